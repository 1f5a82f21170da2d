title A ring balances keys, not traffic

step Even keys
add A B C D
keys 1000
show loads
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

step One hot key
reset
add A B C D
keys 1000
hot viral
show loads settings
run 5
say Now one key gets half of all requests. Its server, {owner viral}, is asked {requests C} times a second.
expect owner viral = C

step More vnodes
ask Give each server ten times the vnodes. How many requests a second will the hot key's server get?
stop
vnodes 1000
run 5
answer {requests C}
say Vnodes even out the keys. But a key has one position, so one server still gets all its requests.
expect owner viral = C
expect requests C > 550

step Read from replicas
stop
replicas 3
run 5
say With a copy on {holders viral}, they take turns, and C gets only {requests C}. Or cache the key in the clients, or split it.
expect requests C < 400
