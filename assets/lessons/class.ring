title A class: from remainders to the ring

step Who holds what?
add A B C
key ann cat dan eve fay hal
inspect
view bins
show nothing
say Six users' data lies on three servers. How do we find one without asking them all, and what moves when a server is added?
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
view versus
show nothing
say A key belongs to the first vnode clockwise from its hash, found by binary search. A change moves about K/N keys. Vnodes even out the load.
