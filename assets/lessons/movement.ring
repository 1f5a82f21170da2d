title What moves when servers come and go

step Before
vnodes 3
add A B C
keys 36 img:
say {servers} servers hold {keys} keys. Watch the arcs as a server joins.

step A server joins
add D
say D takes the arcs that end at its vnodes: the thick ones. Only the {moved} keys there move, and all go to D.
expect moved = 7
expect flow C D = 0

step A server leaves
remove C
say C's arcs pass to the next vnodes clockwise. Its {moved} keys move, and no others.
expect moved = 12

step About K/N
reset
add A B C
keys 1000
ask Now {keys} keys, on {servers} servers with {vnodes} vnodes each. D joins. How many keys move?
add D
answer {moved}
say About K/N: the keys over the new number of servers.
expect moved = 252

step From everyone
say D's keys come from every server: {flow A D} from A, {flow B D} from B and {flow C D} from C. None moves between those.
expect flow A B = 0
expect flow B C = 0

step One of many
reset
add s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20 s21 s22 s23 s24 s25
add s26 s27 s28 s29 s30 s31 s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47 s48 s49 s50
add s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63 s64 s65 s66 s67 s68 s69 s70 s71 s72 s73 s74 s75
add s76 s77 s78 s79 s80 s81 s82 s83 s84 s85 s86 s87 s88 s89 s90 s91 s92 s93 s94 s95 s96 s97 s98 s99 s100
keys 1000
ask One of {servers} servers leaves. What percentage of the keys move?
remove s50
answer {moved%}
say Only its own {moved} keys move. Modulo would move {modulo%}.
expect moved% < 2
expect modulo% > 95
