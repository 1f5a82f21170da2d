title From remainders to interview answers

step Remainders
scheme modulo
circle 100
add A B C
key ann cat dan eve fay hal
inspect
show nothing
say A hash turns each key into a number, here from 0 to 99. Divide it by {servers}, and the remainder picks a server.

step The problem
ask D joins, so now we divide by 4. How many of the {keys} keys get another server?
add D
answer {moved}
say Each is now looked for in the wrong cache.
expect moved = 5

step The ring
reset
circle 100
add A at 10
add B at 40
add C at 75
key ann cat dan eve fay hal
inspect cat
show nothing
say Bend 0 to 99 into a circle, and give each server a point on it.
say A key belongs to the first server clockwise from its hash.

step Your turn
inspect fay
ask "fay" is at {position fay}. Who owns it?
answer {owner fay}
say It walks on through 0.
expect owner fay = A

step A server joins
inspect
ask D is about to join at 60. How many keys will move?
add D at 60
show keys
answer {moved}
say D takes one arc, and all else stays.
expect moved = 2

step A server leaves
remove B
say Its arc passes to the next server clockwise. Again nothing else moves.
expect moved = 1

step Bad luck
reset
circle 100
vnodes 1
add A B C D
keys 1000
show loads
say Real servers sit at a hash of their name, so luck decides. C owns {load% C} of the keys.
expect busiest = C

step Many points each
circle 2^32
vnodes 100
dismiss
show loads legend
say So hash each server {vnodes} times, on a circle of 2^32. These points are its vnodes, and luck averages out.
expect imbalance < 1.2

step What a lookup costs
explain user:1
say The vnodes are a sorted list. Binary search halves it at each step: {probes user:1} steps for {points}.

step Side by side
inspect
remove D
add D
view versus
say The same {keys} keys, and the same newcomer. Remainders move {modulo%} of them, and the ring {moved%}.
expect moved = 252

step Why it matters
reset
add A B C
keys 5000
beside modulo
show flows
run 5
say These servers are caches. A request that misses (◆) falls on the database.
ask Both sides get 1,000 requests a second, and D joins both. How many will miss on the ring in the next second?
add D
run 1
answer {peak}
say Under modulo every cache goes cold. On the ring only D is cold.

step The storm passes
run 19
say A moved key misses once. Modulo overloads the database for {under modulo overloaded} seconds, and the ring never does. This is what consistent hashing is for.
expect overloaded = 0
expect under modulo overloaded > 3

step The exercise's trap
reset
hash exercise
add A
keys 1000
add B
show loads
say The coding exercise has a weak hash. Its vnodes huddle, so B took {moved} keys, not half.
say Assert instead that keys move only to the newcomer.
expect moved = 0

step They will ask
reset
add A B C
keys 1000
add D
show nothing
say Why not hash % N? A new N moves most keys.
say What moves on a ring? About K/N keys, for K keys on N servers.
say Why vnodes? They even out the load, spread a leaver's keys over everyone, and allow weights.
say Now code one:
say ringscope exercise init python
