title A 20-minute class: modulo, ring, movement, vnodes

step Consistent hashing
vnodes 3
add A B C
keys 36 img:
say Many keys, a few servers. Who holds which, and what moves when the servers change?
say Space goes on and ← goes back. Try a "what if" at any step; Esc returns.

include modulo
include ring
include movement
include vnodes

step To remember
reset
add A B C
keys 1000
add D
say A key belongs to the first vnode clockwise from its hash.
say A change moves about K/N keys: {moved%} here, against {modulo%} under hash % N.
say Vnodes even out the load.
