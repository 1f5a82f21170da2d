//! One Kafka partition: each broker's log, the in-sync set and the high watermark.
//!
//! ```text
//!  broker 1  leader    [m1] [m2] │ [m3]
//!  broker 2  in sync   [m1] [m2] │
//!                 high watermark ╯
//! ```

use crossterm::event::KeyCode::Char;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use super::view::View;
use crate::sim::partition::{Broker, Partition, Record, Reply, named};
use crate::tui::binding::Action::Run;
use crate::tui::binding::{KeyActions, view_key};
use crate::tui::draw::{Canvas, Panel, blank, plain, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::{Theme, glyph};

const LABEL_WIDTH: usize = 20;
const WRITES: KeyActions = &[
    (Char('0'), Run("log write 0")),
    (Char('1'), Run("log write 1")),
    (Char('w'), Run("log write")),
];

pub static VIEW: View = View {
    caption: |model| model.state.partition.outcome.clone(),
    keys: &[
        view_key("0/1/w", "write", WRITES),
        view_key("f", "fetch", &[(Char('f'), Run("log fetch"))]),
        view_key("r", "read", &[(Char('r'), Run("log read"))]),
        view_key("x", "kill leader", &[(Char('x'), Run("log kill"))]),
    ],
    ..View::new("Kafka's log: what survives when a broker dies", draw)
};

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let partition = &*model.state.partition;
    let margin = Margin::new(1 + stage.width / 30, stage.height.saturating_sub(12) / 6);
    let mut panel = Panel::new(canvas, stage.inner(margin));
    let in_sync = format!("{} in sync, min {}", partition.in_sync().count(), partition.min_in_sync);
    panel.heading(if partition.leader.is_some() { "One partition" } else { "Offline" }, &in_sync);
    logs(&mut panel, partition);
    // The summary would give a question's answer away.
    if !model.is_asking() {
        summary(&mut panel, partition);
    }
    if model.gives_hints() {
        panel.note("Also :log lag 2, :log return 1 and :log min-insync 2.");
        panel.note(
            "Simplified: a fetch copies all, and the leader knows at once. No unclean election.",
        );
    }
}

/// Long logs show their ends, with the high watermark as a line through all three.
fn logs(panel: &mut Panel, partition: &Partition) {
    let theme = panel.theme;
    let is_large = panel.room() > 24;
    let cell_width = format!(" m{}  ", partition.writes.len()).len() + if is_large { 4 } else { 0 };
    let columns = panel.width().saturating_sub(LABEL_WIDTH + 2) / cell_width;
    let longest = partition.brokers.iter().map(|broker| broker.log.len()).max().unwrap_or(0);
    let first = longest.saturating_sub(columns);
    let watermark = partition.high_watermark.max(first);
    let indent = LABEL_WIDTH + (watermark - first) * cell_width;
    let line = [strong(format!("{:indent$}{}", "", glyph::FAIR))];
    let is_roomy = panel.room() > 10;
    for (index, broker) in partition.brokers.iter().enumerate() {
        let (role, style) = match (broker.alive, partition.leader == Some(index), broker.in_sync) {
            (false, ..) => ("× dead", theme.alarm()),
            (_, true, _) => ("leader", theme.strong()),
            (_, _, true) => ("in sync", theme.text()),
            _ => ("lagging", theme.alarm()),
        };
        let label = format!("broker {}  {role:9}{}", index + 1, if first > 0 { '…' } else { ' ' });
        if is_roomy {
            panel.row(&line);
        }
        for has_text in if is_large { &[false, true, false][..] } else { &[true] } {
            let record = |offset| record(&theme, partition, broker, offset, cell_width, *has_text);
            let mut row =
                vec![span(format!("{:LABEL_WIDTH$}", if *has_text { &label } else { "" }), style)];
            row.extend((first..watermark).flat_map(record));
            row.push(strong(format!("{} ", glyph::FAIR)));
            row.extend((watermark..longest).flat_map(record));
            panel.row(&row);
        }
    }
    let label = format!("{:>1$} ╯", "high watermark", indent - 1);
    panel.row(&[strong(label), span("  a consumer reads only to its left", theme.quiet())]);
    panel.gap_if(is_roomy);
}

/// A record keeps its colour on every broker.
fn record(
    theme: &Theme,
    partition: &Partition,
    broker: &Broker,
    offset: usize,
    width: usize,
    has_text: bool,
) -> [Span<'static>; 2] {
    let Some(&record) = broker.log.get(offset) else {
        return [blank(width), Span::default()];
    };
    let text =
        format!("{:^1$}", if has_text { format!("m{record}") } else { String::new() }, width - 3);
    let ink = if broker.alive { theme.series(record - 1) } else { theme.quiet() };
    let ink = if partition.lost().contains(&record) { theme.alarm() } else { ink };
    [theme.tag(&text, ink), plain(' ')]
}

fn summary(panel: &mut Panel, partition: &Partition) {
    let theme = panel.theme;
    let with = |reply| partition.with_reply(reply).collect::<Vec<Record>>();
    let facts = [
        ("readable", partition.readable().to_vec(), theme.text()),
        ("acknowledged", with(Reply::Success), theme.text()),
        ("acked but lost", partition.lost(), theme.alarm()),
        ("refused", with(Reply::Refused), theme.alarm()),
        ("not sent yet", with(Reply::Buffered), theme.text()),
        ("waiting", with(Reply::Waiting), theme.text()),
        ("no answer", with(Reply::Unknown), theme.text()),
    ];
    for (index, (label, records, style)) in facts.into_iter().enumerate() {
        if index < 2 || !records.is_empty() {
            let label = span(format!("{label:LABEL_WIDTH$}"), style);
            panel.row(&[label, span(named(&records), style.bold())]);
        }
    }
}
