title What moves when servers come and go

step A server joins
circle 100
add A at 10
add B at 40
add C at 75
key ann cat dan eve fay hal
inspect
show nothing
ask D is about to join at 60. How many keys will move?
add D at 60
show keys
answer {moved}
say D takes 41 to 60, which was C's.
expect moved = 2
expect flow C D = 2

step A server leaves
dismiss
show nothing
inspect cat
ask B is about to leave. Who gets its key, "cat"?
remove B
inspect
show keys
answer {owner cat}
say B's arc passes to the next server clockwise.
expect owner cat = D

step How many, as a rule?
reset
circle 100
add A at 0
add B at 25
add C at 50
add D at 75
keys 40
show nothing
ask {servers} servers share {keys} keys, and have equal arcs. C leaves. About how many keys move?
remove C
show flows
answer {moved}
say Only its own. With K keys on N servers, that is about K/N.
expect moved > 7
expect moved < 14

step Against remainders
view versus
show legend
say The same keys, and the same server leaves. Remainders move {modulo} of them, and the ring {moved}.
