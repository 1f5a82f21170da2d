# What the visualizer opens on. With these keys the load looks sensible, the first
# newcomer takes keys from two servers, and the inspected key is one of them.
vnodes 3
add A B C
keys 36 img:
inspect img:0
