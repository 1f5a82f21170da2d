//! Rendezvous: a row for each key and a column for each server. The highest score is lit.

use ratatui::text::Span;

use super::mechanism::{FLIP, Mechanism, REMOVE, STEP, Shown, block, caption, key_rows};
use super::view::View;
use crate::keys::KeyId;
use crate::scheme::rendezvous::{self, Score};
use crate::servers::{Server, ServerId};
use crate::text::{counted, grouped};
use crate::tui::draw::{Panel, blank, span, strong};
use crate::tui::theme::glyph;

pub static VIEW: View = View {
    caption,
    keys: &[STEP, REMOVE, FLIP],
    ..View::new("Rendezvous: every server scores every key", |canvas, model, stage| {
        Mechanism { scheme: &rendezvous::SCHEME, picture, turn, price }.draw(canvas, model, stage)
    })
};

/// A score with a space on each side, and the gap to the next column.
const NARROWEST_COLUMN: usize = 5;
const WIDEST_COLUMN: usize = 22;

fn turn(shown: &Shown, turn: usize) -> String {
    let servers = &shown.spread.cluster.servers;
    let name = servers[servers.ids()[turn - 1]].short_name();
    format!("{name} scores every key, and takes those where it is highest.")
}

fn price(shown: &Shown) -> String {
    let servers = shown.spread.cluster.servers.len();
    format!("a lookup asks every server: {} a key.", counted(servers, "score"))
}

fn picture(panel: &mut Panel, shown: &Shown) {
    let theme = panel.theme;
    let (count, is_spaced) = key_rows(panel.room().saturating_sub(2));
    let keys = shown.first_keys(count);
    let indent = keys.first().map_or(0, |(_, label)| label.width()) + 1;
    let width = panel.width().saturating_sub(indent + shown.outcome_width());
    let holders: Vec<Vec<ServerId>> = keys.iter().map(|&(key, _)| holders(shown, key)).collect();
    let (servers, left_out) = columns(shown, &holders, width / NARROWEST_COLUMN);
    let column = (width / servers.len().max(1)).clamp(NARROWEST_COLUMN, WIDEST_COLUMN);

    let mut header = vec![blank(indent - 1)];
    for server in &servers {
        let pointer = strong(shown.pointer(server));
        header.extend([pointer, heading(shown, server, column - 1)]);
    }
    let more = (left_out > 0).then(|| span(format!("+{} more", grouped(left_out)), theme.quiet()));
    panel.split_row(&header, more.as_slice());
    for ((key, label), holders) in keys.into_iter().zip(&holders) {
        panel.gap_if(is_spaced);
        let mut row = vec![label, blank(1)];
        for server in &servers {
            let place = holders.iter().position(|&id| id == server.id);
            row.extend(cell(shown, server, key, place, column));
        }
        let server = holders.iter().copied().find(|&id| shown.spread.layout.answers(id));
        let outcome = (!holders.is_empty()).then(|| shown.outcome(key, server));
        panel.split_row(&row, &outcome.unwrap_or_default());
    }
}

/// The best of the servers that have had their turn.
fn holders(shown: &Shown, key: KeyId) -> Vec<ServerId> {
    let Some(turn) = shown.turn else { return shown.spread.layout.holders(shown.spread.key(key)) };
    let cluster = &shown.spread.cluster;
    let score = |server| Score::of(server, shown.spread.key(key).position);
    let mut servers: Vec<_> =
        cluster.servers.iter().take(turn).map(|it| (score(it), it.id)).collect();
    servers.sort_by(|a, b| b.0.compare(&a.0));
    servers.into_iter().take(cluster.copies()).map(|(_, id)| id).collect()
}

/// The servers that get a column, and how many get none. The selected one and those that win
/// a row come first.
fn columns<'a>(
    shown: &Shown<'a>,
    holders: &[Vec<ServerId>],
    most: usize,
) -> (Vec<&'a Server>, usize) {
    let mut servers: Vec<&Server> = match shown.movement {
        Some(_) => shown.model.report.roster.iter().collect(),
        None => shown.spread.cluster.servers.iter().collect(),
    };
    let left_out = servers.len().saturating_sub(most);
    let row_won = |id| holders.iter().position(|holders| holders.first() == Some(&id));
    let is_selected = |id| shown.model.selected() == Some(id);
    servers.sort_by_key(|it| (!is_selected(it.id), row_won(it.id).unwrap_or(usize::MAX)));
    servers.truncate(most);
    servers.sort_by_key(|server| server.turn);
    (servers, left_out)
}

fn heading(shown: &Shown, server: &Server, width: usize) -> Span<'static> {
    let theme = &shown.model.theme;
    let absent = |why: &str, style| {
        let mark = &server.look.mark;
        let text = if width > mark.len() + why.len() { &format!(" {why}") } else { "×" };
        span(theme.padded(&format!("{:^width$}", format!("{mark}{text}")), width), style)
    };
    match shown.spread.cluster.servers.with_id(server.id) {
        Some(present) if present.down => absent("is down", theme.alarm()),
        Some(_) => block(server, width, theme),
        None if shown.is_after => absent("left", theme.server(server)),
        None => blank(width),
    }
}

/// A score and its bar. `place` is the server's among the key's holders.
fn cell(
    shown: &Shown,
    server: &Server,
    key: KeyId,
    place: Option<usize>,
    width: usize,
) -> Vec<Span<'static>> {
    let theme = shown.model.theme;
    let servers = &shown.spread.cluster.servers;
    let present = servers.with_id(server.id);
    let last_to_score = shown.turn.map(|turn| servers.ids()[..turn].last());
    let is_waiting =
        last_to_score.is_some_and(|it| it.is_none_or(|&id| servers[id].turn < server.turn));
    let is_new =
        shown.movement.is_some_and(|it| it.before.cluster.servers.get(&server.name).is_none());
    let growth = if is_new { (shown.model.progress.change / 0.6).min(1.0) } else { 1.0 };
    if is_waiting || growth == 0.0 {
        return vec![blank(width)];
    }
    let score = Score::of(present.unwrap_or(server), shown.spread.key(key).position);
    let colour = theme.server(server);
    let (figure, bar, ink) = match place {
        Some(0) if theme.spells_arcs() => (theme.filled(colour), glyph::FULL, colour),
        Some(0) => (theme.filled(colour), ' ', theme.filled(colour)),
        Some(_) => (colour.bold(), glyph::LOST, colour),
        None if present.is_none() && !is_new => (theme.quiet().crossed_out(), ' ', theme.grey()),
        None if theme.spells_arcs() => (theme.quiet(), glyph::THIN, theme.grey()),
        None => (theme.quiet(), glyph::BAR, theme.grey()),
    };
    let room = width - NARROWEST_COLUMN;
    let length = (score.fraction() * growth * room as f64).round() as usize;
    vec![
        span(format!(" {:2} ", score.out_of_100()), figure),
        span(bar.to_string().repeat(length), ink),
        blank(room - length + 1),
    ]
}
