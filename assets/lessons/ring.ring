title How a ring finds a key's server

step Bend it into a circle
circle 100
key ann cat dan eve fay hal
inspect
show keys
say Take the hashes 0 to 99, and bend them into a circle.
say Each key sits at its hash, and never leaves that place.

step Servers go on it too
add A at 10
add B at 40
add C at 75
dismiss
show nothing
say Give each server one point on the same circle.

step Walk clockwise
inspect cat
say A key belongs to the first server clockwise from it.
say "cat" starts at {position cat}, and walks to {owner cat}.
expect owner cat = B

step So each has an arc
inspect
focus B
say Every key from 11 to 40 ends up at B.
say A server owns the arc that ends at its point.

step Your turn
focus
inspect dan
ask "dan" is at {position dan}. Who owns it?
answer {owner dan}
say The next server wins, not the nearest. Keys never walk back.
expect owner dan = C

step An exact hit
key kit at 40
ask "kit" lands on 40, just where B is. Who owns it?
answer {owner kit}
say The rule is "at or after". In code, that is >= and not >.
expect owner kit = B

step Past the end
inspect fay
ask "fay" is at {position fay}, beyond every server. Who owns it?
answer {owner fay}
say It walks on through 0. That is what makes this a ring.
expect owner fay = A

step What a lookup costs
inspect eve
say A program does not walk. It keeps the points in a sorted list, 10 40 75, and finds the first at or after {position eve} by binary search.
say Each comparison halves the list: {probes eve} of them here, and 10 for a thousand points.
