format 1
keys 12 #p
key x at 7 #x '# y' A; ; “alice smith” ‘q’ a,b '"dq"' 1,000
hits hot 3
key # to ' a ' AT
hits #x 9
hits at 4
scheme ring
hash xxh3
vnodes 3
add at
add #x
add A;
add “B”
add 50
add to
mark at Z 3
dismiss
add q"r #y=2
inspect #x
select at
view ring
