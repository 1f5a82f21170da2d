title Copies, and what happens when a server dies

step One copy
circle 100
add A at 10
add B at 32 45
add C at 62
add D at 85
key ann cat dan eve fay hal
inspect
show nothing
ask Each key is on one server. C crashes. How many keys can no longer be read?
down C
answer {unserved}
say Down is not removed. C still owns its arc, and nobody else has that data.
expect unserved = 2

step Walk on
up C
replicas 2
dismiss
inspect dan
say For a second copy, or replica, keep walking clockwise.
say "dan" is kept on {holders dan}.
expect holders dan = "C and D"

step Not twice on one server
inspect cat
ask "cat" has its first copy on B. Who gets the second?
answer C
say B's other point is skipped: two copies on one server would die together.
expect holders cat = "B and C"

step C crashes again
inspect
ask With two copies of every key, how many are cut off when C crashes?
down C
show flows
answer {unserved}
say The next copy serves each of C's {moved} keys. Nothing had to be copied.
expect unserved = 0

step Removing costs copies
up C
remove C
show keys
say If C is gone for good, each key that it held needs a new copy: {copies} in all.
