format 1
keys 1 million
key at 5
scheme ring
hash xxh3
vnodes 100
add A
add B
dismiss
remove A
inspect 5
select
view ring
