format 1
keys 300 user:
scheme modulo
hash xxh3
vnodes 100
add 127.0.0.1:7002
add 127.0.0.1:7003
add 127.0.0.1:7004
add 127.0.0.1:7005
add 127.0.0.1:7006
add 127.0.0.1:7001
down 127.0.0.1:7003
scheme redis
slots 127.0.0.1:7001 0-5460
slots 127.0.0.1:7002 5461-10922
slots 127.0.0.1:7003 10923-16383
follows 127.0.0.1:7004 127.0.0.1:7002
follows 127.0.0.1:7005 127.0.0.1:7003
follows 127.0.0.1:7006 127.0.0.1:7001
dismiss
inspect
select 127.0.0.1:7003
view ring
