title When the caches go cold

step Caches shield a database
scheme modulo
add A B C
keys 5000
run 5
say Each request goes to the server that caches its key. A miss ◆ goes on to the database, which can bear 300 a second. These caches are warm: nothing misses.
expect misses = 0

step Scaling up under modulo
ask D joins, to take some of the load. How many of the next second's 1,000 requests will miss?
add D
run 20
answer {peak}
say {moved%} of the keys have a new server, which has never seen them. Adding a cache overloaded the database for {overloaded} seconds.
expect overloaded > 3

step The same under the ring
reset
add A B C
keys 5000
beside modulo
run 5
ask Both sides get the very same requests, and D joins both. How many will miss on the ring in the next second?
add D
run 1
answer {peak}
say Under modulo every cache goes cold. On the ring only D is cold, while A, B and C keep their keys and stay warm.

step The storm passes
run 19
say A moved key misses once. Modulo overloads the database for {under modulo overloaded} seconds, and the ring never does. This is what consistent hashing is for.
expect overloaded = 0
expect under modulo overloaded > 3

step A server that is down
reset
add A B C
keys 5000
run 5
ask C fails, and nobody takes it off the ring. Will the misses fade?
down C
run 10
answer No
say C keeps its place, so no other server caches its keys. They miss every time: still {missing} a second.
expect missing > 250

step A server that is removed
remove C
run 20
say Once C is removed, A and B own its keys. Each misses one last time, and the misses fade to {missing} a second.
expect missing < 30

step A cold restart
reset
add A B C
keys 5000
run 5
ask All three servers restart at once. No key moves. How many of the next 1,000 requests will miss?
down A B C
up A B C
run 20
answer {peak}
say They come back empty, and no scheme can help with that. Restart one at a time, or fill a cache before it serves.
expect peak > 850

step The swamped neighbour
reset
vnodes 1
add B N P T
keys 5000
run 5
ask With one vnode each, a server has a single arc. When P leaves, how many of the 1,000 requests will the busiest server get?
remove P
run 1
answer {requests T}
say All of P's keys go to T, the next server clockwise. Its load doubles just when it is coldest. If it fails too, the next one gets even more.
expect receivers = 1
expect busiest = T
expect requests T > 450

step Vnodes share the blow
reset
vnodes 1000
add B N P T
keys 5000
run 5
remove P
run 1
say With {vnodes} vnodes each, P's keys go to all {receivers} others, and none is swamped. Press R to run on, and try a change of your own.
expect receivers = 3
expect requests T < 380
