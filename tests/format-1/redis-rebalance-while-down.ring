format 1
keys 300 user:
scheme modulo
hash xxh3
vnodes 100
add A
add B
add C
down C
scheme redis
dismiss
add D
inspect
select
view ring
