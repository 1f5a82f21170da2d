format 1
keys 100 user:
scheme modulo
hash xxh3
vnodes 100
replicas 2
vbuckets 8
add at
add #B
add C;
down at
scheme couchbase
dismiss
up at
inspect
select at
view ring
