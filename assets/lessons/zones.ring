title Zones, and what happens when a rack fails

step Two copies of each key
circle 100
add A at 4
add B at 12
add C at 37
add D at 58
add E at 67
add F at 86
replicas 2
keys 29
key photo at 1
dismiss
show loads
say Each key is kept on the next two servers clockwise. "photo" is on {holders photo}, so it outlives either.
expect holders photo = "A and B"

step A rack fails
inspect
ask A and B stand in the same rack, and it loses power. How many of the {keys} keys are cut off?
down A B
answer {unserved}
say Those keys had both copies in that rack. The ring knew nothing about racks.
expect unserved > 0

step Name the zones
up A B
zone east A B
zone north C D
zone west E F
dismiss
say A zone is what fails together: a rack, or a building. Here A and B are east, C and D north, and E and F west.

step The walk skips
inspect photo
say Now the walk passes over a server whose zone has a copy already. "photo" skips B, and is kept on {holders photo}.
expect holders photo = "A and C"

step The rack fails again
inspect
ask The zone east loses power. How many keys are cut off now?
down east
answer {unserved}
say Another zone has a copy of each of its {covered} keys.
expect unserved = 0

step The price
up east
zone north E
replicas 3
dismiss
inspect photo
say Keep zones the same size. With three copies and three zones, each zone holds every key. F is now alone in west, so it stores all {stored F}.
expect stored F = 30
