//! Bounded loads: one key's walk past the full servers, and below it each load against its cap.

use std::sync::Arc;

use ratatui::text::Span;

use super::mechanism::{FLIP, Mechanism, REMOVE, STEP, Shown, block, caption, lower};
use super::view::View;
use crate::keys::KeyId;
use crate::scheme::bounded::{self, Bounded};
use crate::scheme::{Placement, Stop, Visit};
use crate::servers::Server;
use crate::text::{counted, grouped};
use crate::tui::draw::{Bar, Panel, blank, plain, span, strong};
use crate::tui::theme::glyph;
use crate::tui::theme::glyph::{FAIR, GAINED, LOST};

pub static VIEW: View = View {
    caption,
    keys: &[STEP, REMOVE, FLIP],
    ..View::new("Bounded loads: a key walks past a full server", |canvas, model, stage| {
        Mechanism { scheme: &bounded::SCHEME, picture, turn, price }.draw(canvas, model, stage)
    })
};

const STOP_WIDTH: usize = 9;
const ARROW_WIDTH: usize = 5;

/// The keys that have had their turn, counted by server id.
struct Filling {
    held: Vec<u64>,
    /// What each would hold without caps.
    uncapped: Vec<u64>,
    walkers: usize,
    first_walker: Option<KeyId>,
}

fn filling(shown: &Shown) -> Arc<Filling> {
    shown.model.report.extra(&shown.cache_name("caps"), || {
        let spread = shown.spread;
        let bounded: &Bounded = shown.placement();
        let zeros = vec![0; spread.cluster.servers.id_bound()];
        let mut filling =
            Filling { held: zeros.clone(), uncapped: zeros, walkers: 0, first_walker: None };
        for &id in spread.keys.by_text().iter().take(shown.turn.unwrap_or(usize::MAX)) {
            let key = spread.key(id);
            let Some(home) = bounded.home(key.position) else { continue };
            let Some(owner) = bounded.owner(key) else { continue };
            filling.held[owner.index()] += 1;
            filling.uncapped[home.index()] += 1;
            if home != owner {
                filling.walkers += 1;
                filling.first_walker.get_or_insert(id);
            }
        }
        filling
    })
}

/// The key whose turn it is, or the inspected one, or else one that shows what a cap does.
fn subject(shown: &Shown) -> Option<KeyId> {
    let order = shown.spread.keys.by_text();
    match shown.turn {
        Some(turn) => Some(order[turn.checked_sub(1)?]),
        None => shown.inspected().or(filling(shown).first_walker).or(order.first().copied()),
    }
}

fn turn(shown: &Shown, _: usize) -> String {
    let Some(key) = subject(shown).map(|id| shown.spread.key(id)) else { return String::new() };
    let name = |id| shown.spread.cluster.servers.with_id(id).map_or("-", Server::short_name);
    let owner = shown.spread.layout.placement.owner(key);
    match shown.placement::<Bounded>().home(key.position) {
        home if home == owner => format!("{} had room for the key.", name(owner)),
        home => format!("{} was full, so the key walked on to {}.", name(home), name(owner)),
    }
}

fn price(shown: &Shown) -> String {
    match filling(shown).walkers {
        0 => "once a server is full, keys depend on other keys.".into(),
        walkers => format!("{} walked on, as other keys came first.", counted(walkers, "key")),
    }
}

fn picture(panel: &mut Panel, shown: &Shown) {
    lower(panel, 5 + 2 * shown.spread.cluster.servers.len());
    match subject(shown) {
        Some(key) => walk(panel, shown, key),
        None => panel.skip(2),
    }
    panel.gap_if(panel.room() > shown.spread.cluster.servers.len() + 1);
    loads(panel, shown);
}

/// The vnodes clockwise from the key, evenly spaced. Of a long walk, the middle is left out.
fn walk(panel: &mut Panel, shown: &Shown, key: KeyId) {
    let theme = panel.theme;
    let layout = &shown.spread.layout;
    let name = span(format!(" {} ", theme.clip(&shown.spread.keys.text(key), 12)), theme.chip());
    let most = (panel.width().saturating_sub(name.width()) / (STOP_WIDTH + ARROW_WIDTH)).max(2);
    let mut stops: Vec<Stop> = layout.explain(shown.spread.key(key)).walk;
    let left_out = stops.len().saturating_sub(most);
    stops.drain(stops.len().saturating_sub(left_out + 1)..stops.len().saturating_sub(1));

    let mut notes = vec![blank(name.width())];
    let mut path = vec![name];
    let reached = (shown.model.progress.walk * stops.len() as f64) as usize;
    for Stop { arc, visit } in stops.into_iter().take(reached) {
        let Some(server) = shown.spread.cluster.servers.with_id(layout.row(arc).owner) else {
            continue;
        };
        let (note, style) = match visit {
            Visit::Skipped(why) => (why, theme.alarm()),
            Visit::Copy => ("had room", theme.strong()),
        };
        let line = if visit == Visit::Copy && left_out > 0 { '…' } else { glyph::THIN };
        let arrow = format!("{0}{line}{0}{1} ", glyph::THIN, glyph::ARROWS[1]);
        path.extend([strong(arrow), block(server, STOP_WIDTH, &theme)]);
        notes.extend([blank(ARROW_WIDTH), span(format!("{note:^STOP_WIDTH$}"), style)]);
    }
    let clockwise = [span("clockwise", theme.quiet())];
    let fits = theme.width_of(&path) + clockwise[0].width() < panel.width();
    panel.split_row(&path, if fits { &clockwise } else { &[] });
    panel.row(&notes);
}

fn loads(panel: &mut Panel, shown: &Shown) {
    let theme = panel.theme;
    let filling = filling(shown);
    let bounded: &Bounded = shown.placement();
    let held = |server: &Server| filling.held[server.id.index()];
    let uncapped = |server: &Server| filling.uncapped[server.id.index()];

    let mut servers: Vec<&Server> = shown.spread.cluster.servers.iter().collect();
    let most = panel.room().saturating_sub(1);
    let left_out = servers.len().saturating_sub(most);
    if left_out > 0 {
        servers.sort_by_key(|&server| bounded.cap(server) - held(server));
        servers.truncate(most);
    }
    // Some room beyond the cap keeps the scale still while the turns pass.
    let reach = |&server: &&Server| (bounded.cap(server) as f64 * 1.5).max(uncapped(server) as f64);
    let scale = servers.iter().map(reach).fold(1.0, f64::max);
    let digits = servers.iter().map(|&it| grouped(bounded.cap(it)).len()).max().unwrap_or(1);
    let bar_width = panel.width().saturating_sub(STOP_WIDTH + 2 * digits + 12);
    let is_spaced = panel.room() > 2 * servers.len();
    for server in servers {
        let cap = bounded.cap(server);
        let bar = Bar {
            length: held(server) as f64 / scale,
            was: uncapped(server) as f64 / scale,
            tick: Some(cap as f64 / scale),
            style: theme.server(server),
        };
        let state = match server.down {
            true => "down",
            false if held(server) == cap => "full",
            false => "",
        };
        let figures = format!("{:>digits$} of {:>digits$} ", grouped(held(server)), grouped(cap));
        let mut row = vec![strong(shown.pointer(server)), block(server, STOP_WIDTH - 1, &theme)];
        row.extend([blank(1)].into_iter().chain(bar.spans(bar_width, &theme)));
        panel.split_row(&row, &[plain(figures), span(format!("{state:4}"), theme.alarm())]);
        panel.gap_if(is_spaced);
    }
    let legend = format!("{FAIR} cap   {LOST} fewer, {GAINED} more than without caps");
    let more: Option<Span> =
        (left_out > 0).then(|| span(format!("+{} more", grouped(left_out)), theme.quiet()));
    panel.split_row(&[blank(STOP_WIDTH + 1), span(legend, theme.quiet())], more.as_slice());
}
