//! Maglev: the table above, and below it the wish lists from which the servers fill it.

use std::sync::Arc;

use crossterm::event::KeyCode::Char;
use ratatui::text::Span;

use super::mechanism::{FLIP, Mechanism, REMOVE, STEP, Shown, block, caption, lower};
use super::view::View;
use crate::scene::Spread;
use crate::scheme::maglev::{self, Filled, TABLE_SIZE, Wishes};
use crate::servers::{Server, ServerId};
use crate::text::{counted, grouped, listed};
use crate::tui::binding::Action::Run;
use crate::tui::binding::view_key;
use crate::tui::draw::{Panel, blank, plain, span, strong};
use crate::tui::theme::glyph;

pub static VIEW: View = View {
    caption,
    keys: &[STEP, view_key("z", "13 rows", &[(Char('z'), Run("table-size 13"))]), REMOVE, FLIP],
    ..View::new("Maglev: the table fills, turn by turn", |canvas, model, stage| {
        Mechanism { scheme: &maglev::SCHEME, picture, turn, price }.draw(canvas, model, stage)
    })
};

const INDENT: usize = 6;
const NEEDLESS: char = '!';

fn size(spread: &Spread) -> u32 {
    spread.cluster.settings.get(&TABLE_SIZE)
}

fn filled(shown: &Shown) -> Arc<Filled> {
    let turns = shown.turn.unwrap_or(usize::MAX);
    let fill = || maglev::fill(&shown.spread.cluster.servers, size(shown.spread), turns);
    shown.model.report.extra(&shown.cache_name("wishes"), fill)
}

/// The table before the change, and what became of each row.
struct Rewrite {
    old: Vec<Option<ServerId>>,
    /// A moved row's sign: whether it had to move, or went between servers that did not change.
    signs: Vec<char>,
    needed: usize,
    needless: usize,
}

fn rewrite(shown: &Shown) -> Option<Arc<Rewrite>> {
    if !shown.is_after {
        return None;
    }
    let before = &shown.movement?.before;
    let was = &before.cluster.servers;
    let now = &shown.spread.cluster.servers;
    let work_out = || {
        let (old, _) = maglev::fill(was, size(before), usize::MAX);
        let weight = |server: Option<&Server>| server.map(|server| server.weight);
        let is_same =
            |id: Option<_>| id.is_some() && weight(was.with_id(id)) == weight(now.with_id(id));
        let sign = |(&old, &new)| match old == new {
            true => ' ',
            false if is_same(old) && is_same(new) => NEEDLESS,
            false => glyph::KEY_MOVED,
        };
        let signs: Vec<char> = old.iter().zip(&filled(shown).0).map(sign).collect();
        let count = |sign| signs.iter().filter(|&&it| it == sign).count();
        Rewrite { needed: count(glyph::KEY_MOVED), needless: count(NEEDLESS), old, signs }
    };
    let is_same_size = size(before) == size(shown.spread);
    let rewrite = is_same_size.then(|| shown.model.report.extra("rewrite", work_out));
    rewrite.filter(|rewrite| rewrite.needed + rewrite.needless > 0)
}

fn turn(shown: &Shown, _: usize) -> String {
    let (table, last) = &*filled(shown);
    let Some((row, id)) = last.and_then(|row| Some((row, table[row]?))) else {
        return String::new();
    };
    let server = &shown.spread.cluster.servers[id];
    let earlier: Vec<usize> =
        Wishes::of(server, size(shown.spread)).take_while(|&wish| wish != row).collect();
    let since_last_claim =
        earlier.rsplit(|&wish| table[wish] == Some(id)).next().unwrap_or_default();
    let taken: Vec<String> = since_last_claim.iter().map(|&wish| grouped(wish)).collect();
    let name = server.short_name();
    let row = grouped(row);
    match &taken[..] {
        [] => format!("{name} claims its next wish, row {row}."),
        [only] => format!("{name} finds row {only} taken, and claims row {row}."),
        _ => format!("{name} finds {} taken, and claims row {row}.", listed(&taken, 3, "row")),
    }
}

fn price(shown: &Shown) -> String {
    match rewrite(shown) {
        Some(rewrite) if rewrite.needless > 0 => {
            format!("{} ({NEEDLESS}) moved needlessly.", counted(rewrite.needless, "row"))
        }
        _ => "a change may move a few rows needlessly.".into(),
    }
}

fn picture(panel: &mut Panel, shown: &Shown) {
    let theme = panel.theme;
    let filled = filled(shown);
    let (table, last) = &*filled;
    let room = panel.width().saturating_sub(INDENT);
    let narrowest = ((table.len() - 1).to_string().len() + 2).max(4);
    let cell = (room / table.len()).clamp(narrowest, 10);
    let mut servers = maglev::in_turn_order(&shown.spread.cluster.servers);
    let roomy_height = 9 + 2 * shown.model.report.roster.len();
    let is_tall = panel.room() >= roomy_height - 1;
    lower(panel, roomy_height);
    draw_table(panel, shown, &filled, cell, is_tall);

    let is_spaced = panel.room() > 2 * servers.len() + 1;
    panel.gap_if(panel.room() > servers.len() + 1);
    let most = panel.room().saturating_sub(1).max(1);
    let playing = shown.turn.and(*last).and_then(|row| table[row]);
    let first = servers.iter().position(|it| Some(it.id) == playing).unwrap_or(0) / most * most;
    let title = match servers.len() {
        all if all > most => format!("Wish lists of {most} of {}", counted(all, "server")),
        _ => "Wish lists".into(),
    };
    panel.heading(&title, "lit: claimed   ×: already taken");
    for server in servers.drain(first..).take(most) {
        let rows = table.iter().filter(|&&owner| owner == Some(server.id)).count();
        let pointer =
            if playing == Some(server.id) { glyph::SELECTED } else { shown.pointer(server) };
        let mut row = vec![strong(pointer), block(server, INDENT - 3, &theme), blank(2)];
        let count = room.saturating_sub(narrowest + 6) / (narrowest + 1);
        row.extend(wish_list(shown, table, server, rows, count, narrowest));
        panel.split_row(&row, &[plain(counted(rows, "row"))]);
        panel.gap_if(is_spaced);
    }
}

fn draw_table(
    panel: &mut Panel,
    shown: &Shown,
    (table, last): &Filled,
    cell: usize,
    is_tall: bool,
) {
    let theme = panel.theme;
    let report = shown.model.report;
    let rewrite = rewrite(shown);
    let position = shown.inspected().map(|key| shown.spread.key(key).position);
    let read = position.map(|position| (position % table.len() as u64) as usize);
    let claimed = shown.turn.and(*last);

    // Of a large table, the part in which something happens.
    let count = ((panel.width().saturating_sub(INDENT) + 1) / cell).max(1);
    let first = claimed.or(read).unwrap_or(0) / count * count;
    let rows = first..(first + count).min(table.len());

    let width = cell - 1;
    let mut line = |title: &str, content: &dyn Fn(usize) -> Span<'static>| {
        let cells = rows.clone().flat_map(|row| [content(row), blank(1)]);
        let title = span(format!("{title:INDENT$}"), theme.quiet());
        let mut spans: Vec<Span> = [title].into_iter().chain(cells).collect();
        spans.pop();
        panel.row(&spans);
    };
    let centred = |text: &dyn std::fmt::Display, style| span(format!("{text:^width$}"), style);
    line("row", &|row| centred(&row, theme.quiet()));
    if let Some(rewrite) = &rewrite {
        line("was", &|row| match rewrite.old[row].map(|id| report.server(id)) {
            Some(old) if rewrite.signs[row] != ' ' => block(old, width, &theme),
            _ => blank(width),
        });
    }
    line("", &|row| match rewrite.as_ref().map(|rewrite| rewrite.signs[row]) {
        _ if claimed == Some(row) => centred(&glyph::ARROWS[2], theme.strong()),
        _ if read == Some(row) => centred(&glyph::INSPECTED, theme.strong()),
        Some(NEEDLESS) => centred(&NEEDLESS, theme.filled(theme.alarm())),
        Some(' ') | None => blank(width),
        Some(_) => centred(&glyph::ARROWS[2], theme.strong()),
    });
    let fill = |row: usize| match table[row].map(|id| report.server(id)) {
        Some(server) => span(" ".repeat(width), theme.filled(theme.server(server))),
        None => span(glyph::LOST.to_string().repeat(width), theme.grey()),
    };
    if is_tall {
        line("", &fill);
    }
    line("table", &|row| {
        table[row].map_or(fill(row), |id| block(report.server(id), width, &theme))
    });
    if is_tall {
        line("", &fill);
    }
    if rows.len() < table.len() {
        let part = format!("{} of {}", grouped(rows.len()), counted(table.len(), "row"));
        panel.split_row(&[], &[span(part, theme.quiet())]);
    }
}

/// `count` wishes of a server that has claimed so many `rows`. A turn shows the latest.
fn wish_list(
    shown: &Shown,
    table: &[Option<ServerId>],
    server: &Server,
    rows: usize,
    count: usize,
    width: usize,
) -> Vec<Span<'static>> {
    let theme = shown.model.theme;
    let wishes = Wishes::of(server, table.len() as u32).take(table.len()).enumerate();
    let is_own = |row: usize| table[row] == Some(server.id);
    let claims = wishes.clone().filter(|&(_, row)| is_own(row)).take(rows);
    let passed = claims.last().map_or(0, |(place, _)| place + 1);
    let first = shown.turn.map_or(0, |_| (passed + 1).min(table.len()).saturating_sub(count));
    let wish = |(place, row)| {
        let (text, style) = match is_own(row) {
            true if theme.spells_arcs() => (format!("[{row}]"), theme.filled(theme.server(server))),
            true => (format!("{row} "), theme.filled(theme.server(server))),
            false if place < passed => (format!("{row}{}", glyph::SKIPPED), theme.quiet()),
            false if shown.turn.is_some() => (format!("{row} "), theme.text()),
            false => (format!("{row} "), theme.grey()),
        };
        [span(format!("{text:>width$}"), style), blank(1)]
    };
    wishes.skip(first).take(count).flat_map(wish).collect()
}
