format 1
scheme modulo
hash xxh3
vnodes 100
add A
add B
add C
add D
scheme redis
slots D 0-1364
slots A 1365-5460
slots D 5461-6826
slots B 6827-10922
slots D 10923-12287
slots C 12288-16383
dismiss
down B
inspect
select B
view ring
