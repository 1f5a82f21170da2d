format 1
keys 30 user:
scheme modulo
hash xxh3
vnodes 100
add A
add B
add C
add D
scheme range
range A ''
range D user:13
range B user:18
range C user:27
dismiss
remove A
inspect
view ring
