title When ranges beat hashing

step Hashing scatters
add A B C D
key mon:00 mon:01 mon:02 mon:03 mon:04 mon:05 mon:06 mon:07 mon:08 mon:09 mon:10 mon:11
key mon:12 mon:13 mon:14 mon:15 mon:16 mon:17 mon:18 mon:19 mon:20 mon:21 mon:22 mon:23
inspect
show nothing
ask A query wants mon:07 to mon:11. How many of the {servers} servers must it ask?
scan mon:07 mon:11
answer all {servers}
say A hash scatters neighbours. Any server may hold some of the {scanned mon:07 mon:11} keys.
expect touched mon:07 mon:11 > 2

step Ranges keep order
scheme range
dismiss
scan mon:07 mon:11
say Cut the sorted keys into ranges, and neighbours stay together. The same scan touches {touched mon:07 mon:11} server.
expect touched mon:07 mon:11 = 1

step The hot spot
view ring
ask Tuesday's keys arrive: tue:0, tue:1 and so on. Which server gets them?
keys 24 tue:
show loads
answer {owner tue:0}, all of them
say Keys that grow with time always sort into the last range.
expect load D = 30

step Split it
add E
show flows
say A newcomer splits the fullest range. But Wednesday's keys will all land on one server again.
expect flow D E = 15

step Which one?
dismiss
show nothing
say Prefer ranges when you scan in order and can split as you grow.
say Prefer a hash when you read single keys, or write them in sequence.
