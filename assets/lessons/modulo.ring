title Why hash % N empties a cache

step A hash
scheme modulo
circle 100
key ann cat dan eve fay hal
inspect
show nothing
say A cache stores things under names, called keys. A hash turns each key into a number, here from 0 to 99. The same key always gives the same number.

step Remainders
add A B C
dismiss
say To spread the keys over {servers} servers, divide each hash by {servers}. The remainder picks the server: 0 is A, 1 is B and 2 is C.

step Your turn
key ivy
ask "ivy" hashes to {position ivy}. Which server gets it?
answer {owner ivy}
say {position ivy} is 7 × 3, with nothing left over. One division is all that a lookup costs.
expect position ivy = 21

step A server joins
inspect
ask D joins, so now we divide by 4. How many of the {keys} keys get another server?
add D
answer {moved}
say A new divisor gives new remainders. Most of these keys did not even go to D.
expect moved = 6

step At full size
reset
scheme modulo
add A B C
keys 1000
show legend
ask Now there are {keys} keys, and D joins again. How many move?
add D
answer {moved}
say Each is now looked for on a server that does not have it, and must come from the database.
expect moved = 767

step It gets worse
add E F G H I
add J
say With more servers, more keys move: {moved%} when the tenth joins, where {fair%} would do.
expect moved% > 85
