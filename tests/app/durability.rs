//! The claims that the Kafka model is there to show.

use proptest::prelude::*;
use ringscope::sim::partition::{Acks, LogStep, Partition, Reply};

use crate::support::{seeded, session};

fn after(steps: &str) -> Partition {
    (*session(&format!("log {}", steps.replace(", ", "; log "))).state().partition).clone()
}

#[test]
fn a_record_on_the_leader_alone_is_unreadable() {
    assert!(after("write 1").readable().is_empty());
    assert!(after("write 1, fetch 2").readable().is_empty());
    assert_eq!(after("write 1, fetch 2, fetch 3").readable(), [1]);
}

#[test]
fn acks_one_can_lose_an_acknowledged_write() {
    assert_eq!(after("write 1, kill").lost(), [1]);
    assert!(after("write 1, kill, return 1, fetch 1").brokers[0].log.is_empty());
    assert_eq!(after("write all, kill").writes[0].reply, Reply::Unknown);
}

#[test]
fn the_minimum_refuses_acks_all_and_freezes_the_watermark() {
    let partition = after("min-insync 2, kill 2, kill 3, write all, write 1");
    assert_eq!(
        [partition.writes[0].reply, partition.writes[1].reply],
        [Reply::Refused, Reply::Success]
    );
    assert_eq!((&partition.brokers[0].log[..], partition.high_watermark), (&[2][..], 0));
}

fn step() -> impl Strategy<Value = LogStep> {
    prop_oneof![
        3 => proptest::sample::select(&[Acks::Zero, Acks::One, Acks::All][..])
            .prop_map(LogStep::Write),
        3 => proptest::option::of(0..3usize).prop_map(LogStep::Fetch),
        1 => (0..3usize).prop_map(LogStep::Lag),
        1 => proptest::option::of(0..3usize).prop_map(LogStep::Kill),
        2 => (0..3usize).prop_map(LogStep::Return),
        1 => (1..=3usize).prop_map(LogStep::MinInSync),
    ]
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn what_is_committed_stays_on_every_in_sync_broker(
        steps in proptest::collection::vec(step(), 1..60),
    ) {
        let mut partition = Partition::default();
        let mut committed = Vec::new();
        for step in steps {
            let before = partition.clone();
            if partition.take(step).is_err() {
                prop_assert_eq!(&partition, &before);
            }
            prop_assert!(partition.high_watermark >= before.high_watermark);
            prop_assert!(
                partition.high_watermark == before.high_watermark
                    || partition.in_sync().count() >= partition.min_in_sync
            );
            if partition.leader.is_some() {
                prop_assert!(partition.readable().starts_with(&committed));
                committed = partition.readable().to_vec();
            }
            prop_assert!(
                partition.in_sync().count() > 0
                    && partition.in_sync().all(|broker| broker.log.starts_with(&committed))
            );
            for record in partition
                .with_reply(Reply::Success)
                .filter(|record| partition.writes[record - 1].acks == Acks::All)
            {
                prop_assert!(committed.contains(&record));
            }
        }
    }
}
