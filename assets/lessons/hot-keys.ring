title A ring balances keys, not traffic

step Even keys
add A B C D
keys 1000
say The keys are spread well: no server holds more than {imbalance} its fair share.

step Uneven traffic
ask But a few keys are far more popular than the rest. What percentage of the requests does the busiest server get?
skew 1.2
view traffic
answer {traffic% D}
say D has {load% D} of the keys, but the hottest are among them.
expect traffic% D > 50

step Find them
top 3
say {hottest} alone gets {hottest%} of all requests.

step Vnodes do not help
vnodes 1000
dismiss
view traffic
say A key has one position, so one server gets all its hits.
say Cache it in the clients, read from replicas, or split the key.
