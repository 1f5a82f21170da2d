title Redis and Couchbase are not rings

step Redis has slots
scheme redis
add A B C
keys 1000
explain user:123
say A key hashes to one of a fixed number of slots, and a table names each slot's master. Nothing walks clockwise.
expect position user:123 = 12893

step A master joins
view ring
inspect
ask D joins, and redis-cli rebalances. What percentage of the keys move?
add D
answer {moved%}
say Each old master hands over its lowest slots. A newcomer gets them only with --cluster-use-empty-masters.

step Hash tags
dismiss
key {cart:7}:items
explain {cart:7}:total
say Keys with the same {{tag} share a slot, so one command can use both.
expect position {cart:7}:items = 9546
expect position {cart:7}:total = 9546

step Couchbase has a map
scheme couchbase
replicas 2
dismiss
explain user:123
say A key's vBucket picks a row of servers.
expect position user:123 = 934

step Failover
view ring
down C
say When C fails, its replicas are promoted: {moved} keys switch, and nothing is copied.
expect unserved = 0

step The same goal
up C
rebalance
replicas 1
remove D
add D
compare
say Rings and tables both move close to the least. A table is more even, but every client must fetch it.
