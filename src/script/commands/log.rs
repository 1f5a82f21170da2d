//! The command that steps Kafka's partition.

use std::sync::Arc;

use anyhow::{Context, Result};
use strum::VariantArray;

use crate::script::effect::Effect;
use crate::script::verb::{Offer, Verb, spelled, verb};
use crate::sim::partition::{Acks, BROKERS, LogStep};
use crate::text::args::{choice, within};
use crate::text::{Args, quoted};

const STEPS: [&str; 8] = ["write", "fetch", "lag", "kill", "return", "read", "min-insync", "reset"];

pub const VERBS: &[Verb] =
    &[verb("log STEP", "write ACKS, fetch, lag, kill, return, read, min-insync", |args, state| {
        Arc::make_mut(&mut state.partition).take(read(args)?)?;
        state.view.name = "log";
        Ok(Effect::Edited)
    })
    .offering(Offer::Words(|| spelled(&STEPS)))];

fn read(args: &mut Args) -> Result<LogStep> {
    let which = || format!("name a broker by its number, from 1 to {BROKERS}");
    let broker = |word: String| -> Result<usize> {
        let number = within(&word, "a broker", 1, BROKERS as i64).ok();
        Ok(number.with_context(|| format!("{}, not {}", which(), quoted(&word)))? as usize - 1)
    };
    Ok(match choice(&args.word()?, "step", &STEPS)? {
        "write" => {
            let acks = args.optional()?.unwrap_or(Acks::Default.to_string());
            LogStep::Write(choice(acks.trim_start_matches("acks="), "acks", Acks::VARIANTS)?)
        }
        "fetch" => LogStep::Fetch(args.optional()?.map(broker).transpose()?),
        "lag" => LogStep::Lag(broker(args.optional()?.with_context(which)?)?),
        "kill" => {
            LogStep::Kill(args.optional()?.filter(|word| word != "leader").map(broker).transpose()?)
        }
        "return" => LogStep::Return(broker(args.optional()?.with_context(which)?)?),
        "read" => LogStep::Read,
        "min-insync" => {
            LogStep::MinInSync(within(&args.word()?, "the minimum", 1, BROKERS as i64)? as usize)
        }
        _ => LogStep::Reset,
    })
}

pub fn line(step: &LogStep) -> String {
    match *step {
        LogStep::Write(acks) => format!("log write {acks}"),
        LogStep::Fetch(None) => "log fetch".into(),
        LogStep::Fetch(Some(broker)) => format!("log fetch {}", broker + 1),
        LogStep::Lag(broker) => format!("log lag {}", broker + 1),
        LogStep::Kill(None) => "log kill".into(),
        LogStep::Kill(Some(broker)) => format!("log kill {}", broker + 1),
        LogStep::Return(broker) => format!("log return {}", broker + 1),
        LogStep::Read => "log read".into(),
        LogStep::MinInSync(minimum) => format!("log min-insync {minimum}"),
        LogStep::Reset => "log reset".into(),
    }
}
