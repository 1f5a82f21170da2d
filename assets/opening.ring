vnodes 4
add A B C
keys 36
