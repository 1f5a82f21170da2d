format 1
keys 36 img:
skew 1
key 'my key' img:1
hits img:1 9
scheme ring
hash xxh3
vnodes 3
replicas 2
add B
add C
mark B B 2
mark C C 3
dismiss
weight C 2
log write 1
inspect 'my key'
select C
zoom 5 500
view strip
