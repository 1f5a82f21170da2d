title The interview exercise and its traps

step The task
hash exercise
add A
key A#0
show nothing
say Write add_server, remove_server and get_server, with {vnodes} vnodes a server.
say Its hash adds up each character's code times its place in the text.

step The hash huddles
add B
dismiss
explain A#1
say Short texts give small sums.

step One corner
view ring
inspect
say All {points} vnodes lie between {lowest} and {highest}, out of 2^32. On the whole ring they would be one dot, so this view is fitted to them.
expect lowest = 279
expect highest = 535

step About half?
remove B
clear
keys 1000
dismiss
ask A holds {keys} keys, and B joins. The exercise's test expects about half to move. How many do?
add B
show loads
answer {moved}
say Almost every key lies past the last vnode and wraps to {vnode user:1}. A correct ring fails that test.
expect moved = 0

step Collisions
reset
hash exercise
add A B D
dismiss
zoom 279 286
show nothing
say {points} vnodes share only {positions} positions. A#1 and D#0 both sit at {position A#1}. Keep both, and let the smallest token win: {vnode A#1}.
expect position D#0 = 282
expect owner A#1 = A

step Why keep the loser?
ask A leaves. Who owns position {position A#1} now?
remove A
answer {owner A#1}
say A map from position to server has forgotten D#0, and says B.
expect owner A#1 = D

step What to assert
reset
hash exercise
add node-a
keys 1000
add node-b
show flows
say These names happen to move {moved} keys. What always holds: every key that moved went to the newcomer.
say Assert that, then try:
say ringscope exercise init python
expect moved = 490
