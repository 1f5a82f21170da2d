title When is a Kafka write safe?

step Partitions
scheme kafka
add P0 P1 P2
keys 36 order:
view log
show nothing
say A key's hash picks a partition. Each partition is a log, copied on servers called brokers. One of those leads, and the others fetch from it. Here is one partition.

step On the leader alone
log write 1
ask A producer sends m1 with acks=1: it waits only for the leader's word, and has it. What can a consumer read?
log read
answer {readable}
say A consumer reads only what every broker in sync has. That line is the high watermark.
expect readable = none

step Followers fetch
log fetch
say Once every in-sync broker has it, the watermark passes {readable}.
expect readable = m1

step acks=1
log write 1
ask m2 is acknowledged. The leader dies before anyone fetches. What is lost?
log kill
answer {lost}
say The producer was told "done", but the new leader never had it.
expect lost = m2

step acks=all
log reset
log write all
say With acks=all there is no reply until every in-sync broker has the record.

step It survives
log fetch
ask Now m1 is acknowledged, and the leader dies. What is lost?
log kill
answer {lost}
say Any broker that can lead has {readable}.
expect lost = none

step "All" can be one
log write all
log lag 3
say Broker 3 lags and leaves the in-sync set. Now "all" is the leader alone, and one disk holds m2.
expect readable = "m1 and m2"

step min.insync.replicas
log min-insync 2
log write all
say With a minimum, the leader refuses {refused} rather than keep a single copy.
expect refused = m3
