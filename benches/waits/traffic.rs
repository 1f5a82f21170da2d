//! Simulated requests, and the frames of the live view.

use std::time::Duration;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::subcommands::run;
use crate::visualizer::{app, type_keys};
use crate::{adds, header, median, millis};

pub fn traffic() {
    header(&["`simulate`, 10 servers (M requests/s)", "1,000 keys", "100,000", "1,000,000"]);
    for setting in ["skew 0", "skew 1", "replicas 3", "cache 50", "cache 50000"] {
        let [few, some, many] = [1_000, 100_000, 1_000_000].map(|keys| {
            let scene = format!("{setting}\n{}keys {keys}\nrate 1000000\nrun 20", adds(10));
            20_000.0 / median(3, || run(&scene, &["simulate"], ""))
        });
        println!("| `{setting}` | {few:.0} | {some:.0} | {many:.0} |");
    }
    println!();
    header(&["two schemes live at 80x24 (ms)", "a frame", "the slowest, with a join"]);
    for (keys, rate) in [(5_000, 1_000), (100_000, 1_000), (100_000, 1_000_000)] {
        let mut times = frames(keys, rate);
        times.sort_by(f64::total_cmp);
        let [usual, slowest] = [times[times.len() / 2], times[times.len() - 1]];
        println!("| {keys} keys, rate {rate} | {usual:.2} | {slowest:.1} |");
    }
}

/// The time of each frame in twenty seconds, half-way through which a server joins.
fn frames(keys: usize, rate: usize) -> Vec<f64> {
    let area = Rect::new(0, 0, 80, 24);
    let mut app = app(&format!("rate {rate}"), 4, keys);
    type_keys(&mut app, "Rv");
    let mut shown = Buffer::empty(area);
    let time_frame = |number: u32| {
        millis(|| {
            type_keys(&mut app, if number == 300 { "a" } else { "" });
            let frame = app.frame(area, Duration::from_secs(1) / 30 * number);
            CrosstermBackend::new(Vec::new()).draw(shown.diff(&frame).into_iter()).unwrap();
            shown = frame;
        })
    };
    (0..600).map(time_frame).collect()
}
