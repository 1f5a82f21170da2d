format 1
scheme ring
hash xxh3
vnodes 100
add A
dismiss
log kill 3
log kill 2
log write all
log kill
log write 0
log write 1
log return 1
log read
inspect
select
view log
