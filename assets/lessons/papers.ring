title The figures in the Chord and Dynamo papers

step Chord's ring
circle 64
add N1 at 1
add N8 at 8
add N14 at 14
add N21 at 21
add N32 at 32
add N38 at 38
add N42 at 42
add N48 at 48
add N51 at 51
add N56 at 56
mark N1 N1 1
mark N8 N8 2
mark N14 N14 3
mark N21 N21 4
mark N32 N32 5
mark N38 N38 6
mark N42 N42 7
mark N48 N48 8
mark N51 N51 9
mark N56 N56 10
key K10 at 10
key K24 at 24
key K30 at 30
key K38 at 38
key K54 at 54
inspect
show keys
say Chord (2001) draws {servers} servers on 0 to 63, each named for its place. It calls a key's owner its successor.
expect owner K10 = N14
expect owner K24 = N32
expect owner K30 = N32
expect owner K54 = N56

step On the dot
inspect K38
show nothing
ask Which server is the successor of K38?
answer {owner K38}
say A server at the key's own place counts.
expect owner K38 = N38

step A server joins
inspect
ask A server joins at 26. How many keys move to it?
add N26 at 26
mark N26 N26 2
show keys
answer {moved}
say K24 moves. K30 lies beyond 26, and stays.
expect owner K24 = N26
expect moved = 1

step Dynamo's ring
reset
circle 100
add A at 4
add B at 22
add C at 36
add D at 50
add E at 64
add F at 77
add G at 90
key K at 9
show nothing
say Dynamo (2007) draws seven servers, A to G. Its figure has no numbers, so these are ours.
say The key K lies between A and B, and so belongs to {owner K}.
expect owner K = B

step Three copies
replicas 3
dismiss
say To outlive a failure, K is also kept on the next two servers.
say The paper calls {holders K} its preference list.
expect holders K = "B, C and D"

step X joins
key J at 97
key I at 83
inspect
ask X joins at 14, between A and B. How many servers give up some of their copies?
add X at 14
show keys
answer 3
say X enters three lists, and pushes the last server off each: B loses I's range, C loses J's and D loses K's.
expect holders I = "G, A and X"
expect holders J = "A, X and B"
expect holders K = "X, B and C"
expect copies = 3
