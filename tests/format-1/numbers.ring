format 1
keys 10 000
key million
scheme modulo
hash xxh3
vnodes 100
add 1
add 000
add at
tokens 1 4 611 686 18
tokens at -5 100 200
scheme cassandra
dismiss
down 1 000
inspect million
select 000
scan #a at
