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

step To remember
reset
add A B C
keys 1000
add D
view versus
show nothing
say A key belongs to the first vnode clockwise from its hash, found by binary search. A change moves about K/N keys. Vnodes even out the load.
