format 1
key #a #b at at; “c d” e; f zz
scheme modulo
hash xxh3
vnodes 100
add at
add #s
add B;
add “C”
scheme range
range at ''
range #s at
range “C” at;
range B; e;
dismiss
remove at
inspect zz
select
view ring
