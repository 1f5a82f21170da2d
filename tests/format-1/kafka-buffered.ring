format 1
scheme ring
hash xxh3
vnodes 100
add A
dismiss
log kill 3
log kill 2
log kill
log write 1
log return 1
log return 2
log fetch
log write all
log lag 2
log min-insync 2
log write all
inspect
select
view log
