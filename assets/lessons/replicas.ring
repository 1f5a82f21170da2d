title Replicas, and what happens when a server dies

step One copy
vnodes 3
add A B C D
keys 36 img:
ask Each key is on one server. C crashes. How many keys can no longer be read?
down C
answer {unserved}
say Down is not removed: C still owns its arcs, and nobody else has that data.
expect unserved = 12

step Walk on
up C
replicas 3
dismiss
key frank
say For more copies, keep walking clockwise. "frank" is kept on {holders frank}.
say A vnode whose server has a copy already is skipped (×). The servers must be distinct.
expect holders frank = "C, A and B"

step The preference list
explain frank
say Dynamo calls this the preference list.

step C crashes again
view ring
ask With every key on several servers, how many are cut off now?
down C
answer {unserved}
say The next copy serves each of C's {moved} keys. "frank" is read from {owner frank}.
expect unserved = 0

step Removing costs copies
up C
remove C
say If C is gone for good, every key that it held needs a new copy: {copies} in all, though only {moved} keys change their first server.
