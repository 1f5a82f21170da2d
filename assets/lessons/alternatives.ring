title Beyond the ring: four other answers

step The ring's flaw
vnodes 1
add A B C
keys 1000
dismiss
show loads
say With one point for each server, luck decides: {busiest} holds {imbalance} its fair share.
say Vnodes mend that, but every client must keep them all.
expect imbalance > 1.3

step Rendezvous: no ring at all
scheme rendezvous
dismiss
show nothing
say Hash the key together with each server's name, and call the result a score. The highest score wins. With no vnodes, the busiest server holds {imbalance} its share.
expect imbalance < 1.1

step A fourth server scores
ask D joins and scores every key. The old scores stay. What percentage of the keys move?
add D
answer {moved%}
show legend
say A key moves only if D beats all the others. But each lookup now takes {steps} scores, and among a thousand servers it would take a thousand.
expect moved% < 30

step Jump: ask only a few
scheme jump
dismiss
show nothing
say Number the servers from 0, and add them one by one. Each key starts in bucket 0. Its hash tells at which later buckets it jumps, so a lookup skips the rest.

step Many buckets, few jumps
add E F G H I J K L
dismiss
say The nth bucket takes one key in n, so jumps get rarer. Among {servers} servers a lookup takes about {steps} steps, and needs no table.
expect steps < 4

step Jump's flaw
remove E F G H I J K L
dismiss
ask B leaves, from the middle. It holds {load% B} of the keys. What percentage move?
remove B
answer {moved%}
show legend
say C and D get new numbers, and the keys stay with the numbers.
expect moved% > 50

step Maglev: let anyone leave
add B
scheme maglev
table-size 13
dismiss
show nothing
turn 4
say Maglev hashes a key to a row of a table. To fill the table, each server's name gives it a wish list of rows, and the servers take turns.

step A wish that is taken
turn 8
say A server whose wish is taken goes on to its next. Turns keep the table even.

step Maglev's price
turn
ask The table is full. B leaves, and the others fill it again. Do only B's rows move?
remove B
answer No
show legend
say Most rows stay, but the turns fall a little differently. A real table has 65,537 rows, and then very few move needlessly.
expect needless > 0

step Even rows are not even keys
add B
table-size 65537
keys 24
dismiss
view bins
say All of these are even only on average. Of these {keys} keys, {busiest} gets {imbalance} its share, and nothing stops it.
expect imbalance > 1.3

step Bounded loads: a promise
scheme bounded
bound 110
dismiss
view ring
say Go back to the ring, and give each server a cap: here 110% of its share, rounded up. A key that finds a server full walks on to the next.

step When to choose which
keys 10000
vnodes 100
bound 125
remove B
add B
remove C
compare
say Few servers: rendezvous. Many, that come and go: the ring. Numbered shards that only grow: jump. The quickest lookup: Maglev. A hard limit on load: bounded.
