title Why each server needs many vnodes

step One vnode each
vnodes 1
add A B C D E
keys 1000
say Hashes fall anywhere, so arcs differ wildly. {busiest} is hot: it holds {load% C} of the keys, {imbalance} its fair share.
expect busiest = C

step The swamped neighbour
ask C buckles and leaves. How many servers share its {load C} keys?
remove C
answer {receivers}
say They all land on the next server clockwise. Now {busiest} is the hot one.
expect flow C B = 675

step Many vnodes
undo
vnodes 100
dismiss
say With {vnodes} vnodes each, long and short arcs average out. The busiest server holds {imbalance} its fair share.
expect imbalance < 1.3

step Everyone helps
remove C
say When C leaves now, its arcs have many neighbours, and every server takes a part.
expect flow C A > 0
expect flow C B > 0
expect flow C D > 0
expect flow C E > 0

step Weights
weight A 2
say A bigger machine gets more vnodes. At double weight, A holds {load% A} of the keys.
expect load% A > 33

step How many?
weight A 1
add C F G H I J
dismiss
view chart
say Imbalance falls with the square root of the vnode count, and memory grows with the count itself.
say A hundred or so is a common choice.
