//! A bar for each server, before and after, against its fair share.

use super::canvas::{Target, blank, plain, span, strong};
use super::panel::{Bar, Panel};
use crate::scene::Spread;
use crate::scheme::Setting;
use crate::servers::{Server, ServerId};
use crate::text::{counted, grouped, percent, rounded};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Keys,
    Hits,
}

impl Measure {
    fn portion(self, spread: &Spread, server: ServerId) -> f64 {
        match self {
            Self::Keys => spread.portion(server),
            Self::Hits => spread.share_of_hits(spread.hits(server)),
        }
    }
}

/// Takes at most `height` rows, and scrolls to the selected server.
pub fn draw(panel: &mut Panel, model: &Model, measure: Measure, height: usize) {
    let theme = panel.theme;
    let report = model.report;
    let height = height.min(panel.room());
    let selected = model.selected();
    let before = report.spread(model.movement.is_some());
    let after = &*report.after;
    let roster = &report.roster;
    if height <= roster.len().clamp(1, 4) {
        return;
    }
    if roster.is_empty() {
        if model.gives_hints() {
            panel.paragraph("No servers. Press a to add one.", theme.strong());
        }
        return;
    }
    let has_keys = report.key_count() > 0;
    let figure = |spread: &Spread, id| {
        if has_keys { rounded(spread.load(id).keys) } else { percent(spread.portion(id)) }
    };
    let has_copies = has_keys && after.cluster.copies() > 1;
    let held = |server: &Server| {
        if has_copies { format!(" ({})", rounded(after.copies(server.id))) } else { String::new() }
    };
    let figures = |server: &Server| match (measure, model.movement) {
        (Measure::Hits, _) => {
            [percent(after.portion(server.id)), percent(measure.portion(after, server.id))]
        }
        (_, Some(_)) => {
            [format!("{} →", figure(before, server.id)), figure(after, server.id) + &held(server)]
        }
        (_, None) if has_copies => [figure(after, server.id), held(server)],
        (_, None) if has_keys => [figure(after, server.id), percent(after.portion(server.id))],
        (_, None) => [String::new(), figure(after, server.id)],
    };
    panel.heading(
        "Servers",
        match (measure, model.movement, has_keys) {
            (Measure::Hits, ..) => "keys  hits",
            _ if has_copies => "serves (holds)",
            (_, Some(_), true) => "keys before → after",
            (_, None, true) => "keys",
            (_, _, false) => "share of the ring",
        },
    );

    let count = if roster.len() < height { roster.len() } else { height - 2 };
    // A server that has just left is last in the roster, and is the one to look at.
    let has_leaver = roster.len() > after.cluster.servers.len() && model.view.server.is_none();
    let anchor = roster.iter().position(|server| Some(server.id) == selected && !has_leaver);
    let anchor = anchor.unwrap_or(roster.len() - 1);
    let shown = &roster[(anchor + 1).saturating_sub(count)..][..count];

    let widest = |width: &dyn Fn(&Server) -> usize| shown.iter().map(width).max().unwrap_or(0);
    let figure_widths =
        [0, 1].map(|column| widest(&|server| theme.width(&figures(server)[column])));
    let mark_width = widest(&|server| theme.width(&model.badge(server.id).content));
    let spare = panel.width().saturating_sub(mark_width + figure_widths[0] + figure_widths[1] + 5);
    // Names come before the bar, which can be very short.
    let name_room = spare.saturating_sub(9).max(spare.saturating_sub(2).min(8));
    let width_without = |end| widest(&|server| theme.width(&detail(model, server, end)));
    let left_out = if width_without(None) > name_room { shared_end(shown) } else { None };
    let name_width = width_without(left_out).min(name_room);
    let bar_width = spare - name_width - usize::from(name_width > 0);
    let extents = |server: &Server| {
        [before, after].map(|spread| {
            measure.portion(spread, server.id).max(spread.fair_share(server.id) * 1.3)
        })
    };
    let longest = shown.iter().flat_map(extents).fold(f64::MIN_POSITIVE, f64::max);

    for server in shown {
        let [was, is] = [before, after].map(|spread| measure.portion(spread, server.id) / longest);
        let tick = Some(report.spread(model.view.before).fair_share(server.id) / longest)
            .filter(|&fair| fair > 0.0);
        let style = theme.server(server);
        let bar = Bar { length: was + (is - was) * model.progress.change, was, tick, style };
        let is_selected = Some(server.id) == selected && model.gives_hints();
        let badge = model.badge(server.id);
        let padding = blank(mark_width + 1 - theme.width(&badge.content));
        let pointer = if is_selected { glyph::SELECTED } else { ' ' };
        let mut left = vec![strong(pointer), badge, padding];
        if name_width > 0 {
            let name_style = if server.down { theme.alarm() } else { theme.text() };
            let name = theme.clip_start(&detail(model, server, left_out), name_width);
            left.push(span(theme.padded(&name, name_width) + " ", name_style));
        }
        match after.cluster.master_of(server.id) {
            Some(master) if was + is == 0.0 => {
                left.push(span(format!("copy of {}", model.mark(master)), theme.quiet()))
            }
            _ => left.extend(bar.spans(bar_width, &theme)),
        }
        let [first, second] = figures(server);
        let right = [
            plain(format!("{first:>0$} ", figure_widths[0])),
            strong(format!("{second:>0$}", figure_widths[1])),
        ];
        panel.clickable_row(&left, &right, Target::Server(server.name.to_string()));
    }
    if height > count + 1 {
        footnote(panel, model, roster.len() - count);
    }
}

fn footnote(panel: &mut Panel, model: &Model, hidden: usize) {
    let theme = panel.theme;
    let spread = model.report.spread(model.view.before);
    let has_weights = spread.cluster.servers.has_weights();
    let fair = match spread.busiest() {
        _ if has_weights && spread.cluster.scheme.uses(Setting::Weight) => " by weight".into(),
        Some((server, _)) => format!(" {}", percent(spread.fair_share(server))),
        None => String::new(),
    };
    let now =
        if model.movement.is_some() && !model.view.before && hidden == 0 { " now" } else { "" };
    let mut left = span(format!(" {} fair share{now}{fair}", glyph::FAIR), theme.quiet());
    if let unserved @ 1.. = spread.load(None).keys {
        let keys = counted(unserved as usize, "key");
        left = span(format!(" {} {keys}: no live copy", glyph::KEY_UNSERVED), theme.alarm());
    }
    let more = (hidden > 0).then(|| span(format!("↑↓ {} more", grouped(hidden)), theme.quiet()));
    panel.split_row(&[left], more.as_slice());
}

/// The domain or port that ends all the names, and so tells none of them apart.
fn shared_end(servers: &[Server]) -> Option<&str> {
    let [first, _, ..] = servers else { return None };
    let mut ends = first.name.match_indices(['.', ':']).map(|(start, _)| &first.name[start..]);
    ends.find(|end| servers.iter().all(|server| server.name.ends_with(end)))
}

/// What the mark alone does not say: the name, zone and weight, and whether it is down.
fn detail(model: &Model, server: &Server, left_out: Option<&str>) -> String {
    let cluster = &model.report.after.cluster;
    let shortened =
        left_out.and_then(|end| server.name.strip_suffix(end)).map(|start| format!("{start}…"));
    let name =
        shortened.or_else(|| (server.name != server.look.mark).then(|| server.name.to_string()));
    let weight = (cluster.weight_of(server) > 1).then(|| format!("×{}", server.weight));
    let down = (server.down && cluster.servers.get(&server.name).is_some()).then(|| "down".into());
    let has_zones = cluster.scheme.uses(Setting::Zone);
    let zone = if has_zones { server.zone.as_deref().map(String::from) } else { None };
    // The badge says that it is down too, so the word gives way to a zone's name.
    let down = if zone.is_some() { None } else { down };
    name.into_iter().chain(zone).chain(weight).chain(down).collect::<Vec<_>>().join(" ")
}
