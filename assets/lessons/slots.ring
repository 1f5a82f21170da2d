title Redis and Couchbase are not rings

step Redis has slots
scheme redis
add A B C
keys 1000
inspect user:123
show nothing
say A key hashes to one of a fixed number of slots, and a table names each slot's master. Nothing walks clockwise.
expect position user:123 = 12893

step A master joins
inspect
ask D joins, and redis-cli rebalances. What percentage of the keys move?
add D
show flows
answer {moved%}
say Each old master hands over its lowest slots. A newcomer gets them only with --cluster-use-empty-masters.

step Hash tags
dismiss
key {cart:7}:items {cart:7}:total
show nothing
say Only the part in braces is hashed, if there is one. So {{cart:7}:items has slot {position {cart:7}:items} too, and one command can use both keys.
expect position {cart:7}:items = 9546
expect position {cart:7}:total = 9546

step Couchbase has a map
scheme couchbase
replicas 2
dismiss
inspect user:123
say Couchbase calls its slots vBuckets. Each row of its table lists a server and that server's copies.
expect position user:123 = 934

step Failover
inspect
down C
show flows
say When C fails, the copies are promoted: {moved} keys switch, and nothing is copied.
expect unserved = 0

step The same goal
up C
rebalance
replicas 1
remove D
add D
compare
say Rings and tables both move close to the least. A table is more even, but every client must fetch it.
