title Why each server needs many points

step Bad luck
circle 100
vnodes 1
add A B C D
keys 1000
show loads
say Nobody places real servers by hand. Each is put at a hash of its name, so luck decides.
say C owns {load% C} of the keys, and D {load% D}.
expect busiest = C

step The swamped neighbour
show nothing
ask C buckles and leaves. How many servers share its keys?
remove C
show flows
answer {receivers}
say They all land on the next server clockwise.
expect receivers = 1

step More points
undo
vnodes 5
dismiss
show loads
say Hash each server {vnodes} times, as C#0, C#1 and so on. These points are its virtual nodes, or vnodes.
say Long and short arcs start to cancel out.
expect imbalance < 1.4

step Room for more
circle 2^32
vnodes 100
dismiss
show loads legend
say A real hash has 2^32 values, room for {vnodes} vnodes a server. The arcs are slivers now, and the loads are close.
expect imbalance < 1.2

step Everyone helps
remove C
show flows legend
say When C leaves now, its slivers have many neighbours. Every server takes a part.
expect receivers = 3

step A bigger machine
undo
weight A 2
show flows loads
say Twice the vnodes draw about twice the keys. This is called a weight.
expect load% A > 33

step The price
undo
explain user:1
say {points} vnodes make a longer list, but a search of only {probes user:1} steps.

step How many?
inspect
add E F G H I J
dismiss
view chart
say Each row tries many rings. A hundred times the vnodes cut the spread to a tenth, for a hundred times the memory. About 100 is a common choice.
