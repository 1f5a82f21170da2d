title Why hash % N empties a cache

step The obvious way
scheme modulo
add A B C
keys 36
explain user:1
say To spread keys over {servers} caches, hash each key and take the remainder.

step It spreads well
keys 1000
view ring
inspect
say Each dot is a key, in the colour of its server. No server has more than {imbalance} its fair share.
expect imbalance < 1.15

step Add a server
ask Traffic grows, so D joins. How many of the {keys} keys get another server?
add D
answer {moved}
say N changed, so most remainders did. Each ◆ now looks in the wrong cache, misses, and falls on the database.
expect moved = 767

step It gets worse
dismiss
add E F G H I
add J
say From N servers to N+1, N/(N+1) of the keys move. Growing to {servers} servers moved {moved%}, where {fair%} would do.
expect moved% > 85

step There is a better way
reset
add A B C
keys 1000
add D
view versus
say The same keys, and the same newcomer. Modulo moves {modulo}. A ring moves {moved}: only those that D should have.
expect moved = 252
