title Five minutes, from modulo to interview answers

step The problem
scheme modulo
add A B C
keys 1000
ask {keys} keys are cached on server hash % {servers}. D joins. How many keys change server?
add D
answer {moved}
say Each ◆ is a cache miss.
expect moved = 767

step The ring
reset
vnodes 3
add A B C
keys 36 img:
inspect img:0
say Hash the keys and the servers onto one circle. A server's places are its vnodes.
say A key walks clockwise to the first vnode, wrapping at zero.

step In code
explain img:0
say That is a binary search of a sorted array.

step A server joins
view ring
add D
say D takes only the arcs that end at its vnodes. {moved} keys move, all to D.
expect moved = 7

step Too few vnodes
reset
vnodes 1
add A B C D
keys 1000
say With one vnode each, luck decides. {busiest} holds {load% C} of the keys.
expect busiest = C

step Many vnodes
vnodes 100
dismiss
say With {vnodes} each, luck averages out. The busiest holds {imbalance} its fair share.
expect imbalance < 1.2

step Side by side
remove D
add D
view versus
say The same keys, and the same newcomer. Modulo moves {modulo%} and the ring {moved%}.
expect moved = 252

step The exercise's trap
reset
hash exercise
add A
keys 1000
add B
say The exercise's hash fills so little of the ring that this view is magnified. The keys lie past all vnodes (#), so B took {moved}, not half.
say Assert instead that keys move only to the newcomer.
expect moved = 0

step They will ask
reset
add A B C
keys 1000
add D
say Why not modulo? A new N moves most keys: {modulo%} here.
say What moves? Only the keys of the server that joins or leaves, about K/N: {moved%} here.
say Why vnodes? They even out the load, spread a leaver's keys over everyone, and allow weights.
say Now code one:
say ringscope exercise init python
