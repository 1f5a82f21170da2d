format 1
scheme modulo
hash xxh3
vnodes 100
replicas 2
vbuckets 8
add A
add B
add C
add D
scheme couchbase
map 0-1 A B
map 2-2 D C
map 3-4 B A
map 5-5 D C
map 6-7 C D
map generated
dismiss
inspect
view ring
