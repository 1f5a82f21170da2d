//! One Kafka partition: each broker's log, the in-sync set and the high watermark.

use crossterm::event::KeyCode::Char;

use super::view::View;
use crate::sim::partition::{Record, Reply, named};
use crate::tui::binding::Action::Run;
use crate::tui::binding::view_key;
use crate::tui::draw::{Panel, beside_ring, span};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

const LABEL_WIDTH: usize = 11;

pub static VIEW: View = View {
    caption: |model| model.state.partition.outcome.clone(),
    keys: &[
        view_key(
            "0/1/w",
            "write",
            &[
                (Char('0'), Run("log write 0")),
                (Char('1'), Run("log write 1")),
                (Char('w'), Run("log write")),
            ],
        ),
        view_key("f", "fetch", &[(Char('f'), Run("log fetch"))]),
        view_key("r", "read", &[(Char('r'), Run("log read"))]),
        view_key("x", "kill leader", &[(Char('x'), Run("log kill"))]),
    ],
    ..View::with_panel("Kafka's log: what survives when a broker dies", |canvas, model, stage| {
        beside_ring(canvas, model, stage, draw)
    })
};

fn draw(panel: &mut Panel, model: &Model) {
    let partition = &model.state.partition;
    let theme = panel.theme;
    let in_sync = format!("{} in sync, min {}", partition.in_sync().count(), partition.min_in_sync);
    panel.heading(if partition.leader.is_some() { "Brokers" } else { "Offline" }, &in_sync);

    // Long logs show their ends, with the high watermark as a line through all three.
    let cell_width = format!("m{} ", partition.writes.len()).len();
    let columns = panel.width().saturating_sub(LABEL_WIDTH + 1) / cell_width;
    let longest = partition.brokers.iter().map(|broker| broker.log.len()).max().unwrap_or(0);
    let first = longest.saturating_sub(columns);
    let watermark = partition.high_watermark.max(first);
    for (index, broker) in partition.brokers.iter().enumerate() {
        let (role, style) = match (broker.alive, partition.leader == Some(index), broker.in_sync) {
            (false, ..) => ("dead", theme.alarm()),
            (_, true, _) => ("leader", theme.strong()),
            (_, _, true) => ("in sync", theme.text()),
            _ => ("lagging", theme.alarm()),
        };
        let record = |offset: usize| {
            let record =
                broker.log.get(offset).map_or(String::new(), |record| format!("m{record}"));
            let is_committed = offset < partition.high_watermark && broker.alive && broker.in_sync;
            let style = if !broker.alive {
                theme.quiet()
            } else if is_committed {
                theme.chip()
            } else {
                theme.strong()
            };
            [span(&record, style), span(" ".repeat(cell_width - record.len()), theme.text())]
        };
        let mut row = vec![span(
            format!("{} {role:8}{}", index + 1, if first > 0 { '…' } else { ' ' }),
            style,
        )];
        row.extend((first..watermark).flat_map(record));
        row.push(span(glyph::FAIR, theme.strong()));
        row.extend((watermark..longest).flat_map(record));
        panel.row(&row);
    }
    let (indent, label) = (LABEL_WIDTH + (watermark - first) * cell_width, "high watermark");
    let line = if indent > label.len() + 1 {
        format!("{:>1$} ╯", label, indent - 1)
    } else {
        format!("{:indent$}╰ {label}", "")
    };
    panel.row(&[span(line, theme.quiet())]);

    // The summary would give a question's answer away.
    if model.is_asking() {
        return;
    }

    let with = |reply| partition.with_reply(reply).collect::<Vec<Record>>();
    let facts = [
        ("readable", partition.readable().to_vec(), theme.text()),
        ("acknowledged", with(Reply::Success), theme.text()),
        ("not sent yet", with(Reply::Buffered), theme.text()),
        ("waiting", with(Reply::Waiting), theme.text()),
        ("refused", with(Reply::Refused), theme.alarm()),
        ("no answer", with(Reply::Unknown), theme.text()),
        ("acked but lost", partition.lost(), theme.alarm()),
    ];
    for (index, (label, records, style)) in facts.into_iter().enumerate() {
        if index < 2 || !records.is_empty() {
            panel.split_row(&[span(label, style)], &[span(named(&records), style.bold())]);
        }
    }
    panel.note("Also :log lag 2, :log return 1 and :log min-insync 2.");
    panel
        .note("Simplified: a fetch copies all, and the leader knows at once. No unclean election.");
}
