title How a ring finds a key's server

step Hash onto a circle
vnodes 3
key alice
say A hash turns any text into a number below 2^32. Bend those numbers into a circle, with zero at the top.
say "alice" is always at {position alice}.

step Servers go on it too
add A B C
inspect
say Each server is hashed onto the same circle, under {vnodes} names: A#0, A#1 and so on. These places are its vnodes.

step Walk clockwise
key owl
say A key belongs to the first vnode clockwise from it. "owl" walks to {vnode owl}.
say So each vnode owns the arc that ends at it.
expect owner owl = A

step Your turn
key heidi
ask "heidi" lands just past a vnode of A. Who owns it?
answer {owner heidi}
say The next vnode wins, not the nearest. Keys never walk back.
expect owner heidi = C

step An exact hit
key B#1
ask The key "B#1" hashes exactly onto a vnode of B. Does it stay with B, or walk on to A?
answer {owner B#1}
say The rule is "at or after". In code, that is >= and not >.
expect owner B#1 = B

step The wrap
key img:40
ask "img:40" lands past the very last vnode. Who owns it?
answer {owner img:40}
say It crosses zero and reaches the first vnode, {vnode img:40}. That is what makes it a ring.
expect vnode img:40 = C#0

step What you will code
explain dave
say The circle is only a sorted array. Binary search takes {probes dave} steps here.
