title Sticky requests behind a load balancer

step Sticky sessions
scheme nginx
add app1:80 app2:80 app3:80
keys 1000 session:
inspect session:7
show legend
say nginx hashes each request's session onto a ring. session:7 always reaches {owner session:7}, whose cache is warm.

step Scale out
inspect
ask A fourth server, or upstream, joins. What percentage of the sessions land somewhere cold?
add app4:80
show flows legend
answer {moved%}
say The rest stay put. Without "consistent" it would be most of them.
expect moved% < 35

step Drain one
down app2:80
say To drain an upstream, mark it down. Its {moved} sessions step on to the next point, and no other session notices.
expect unserved = 0

step Bring it back
up app2:80
say Its points never left, so the same {moved} sessions return to it.

step A bigger machine
weight app1:80 2
show flows loads
say Weight adds points. app1 now takes {load% app1:80} of the sessions, and only it gained any.
expect flow app2:80 app3:80 = 0
