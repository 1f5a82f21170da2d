//! Jump: a lane for each key, along which the buckets grow from left to right.

use ratatui::text::Span;

use super::mechanism::{Mechanism, REMOVE, SELECT, STEP, Shown, caption, key_rows};
use super::view::View;
use crate::scheme::jump;
use crate::servers::{Server, Servers};
use crate::text::grouped;
use crate::tui::draw::{Panel, blank, plain, span};
use crate::tui::theme::{Theme, glyph};

pub static VIEW: View = View {
    caption,
    keys: &[STEP, SELECT, REMOVE],
    ..View::new("Jump: a key's jumps as the buckets grow", |canvas, model, stage| {
        Mechanism { scheme: &jump::SCHEME, picture, turn, price }.draw(canvas, model, stage)
    })
};

const NARROWEST_BUCKET: usize = 4;

fn in_bucket(servers: &Servers, bucket: usize) -> Option<&Server> {
    servers.with_id(servers.ids().get(bucket).copied())
}

fn turn(shown: &Shown, turn: usize) -> String {
    let name = in_bucket(&shown.spread.cluster.servers, turn - 1).map_or("", Server::short_name);
    match turn {
        1 => "With one bucket, every key is in it.".into(),
        _ => format!("{name} is added, and about 1 key in {} jumps to it.", grouped(turn)),
    }
}

fn price(shown: &Shown) -> String {
    let last = shown.spread.cluster.servers.iter().next_back().map_or("", Server::short_name);
    format!("only the last bucket, {last}, can leave cheaply.")
}

fn picture(panel: &mut Panel, shown: &Shown) {
    let theme = panel.theme;
    let servers = &shown.spread.cluster.servers;
    let was = shown.movement.map(|movement| &movement.before.cluster.servers);
    let renumbered = was.filter(|was| was.ids().iter().zip(servers.ids()).any(|(a, b)| a != b));
    let header_rows = 3 + usize::from(renumbered.is_some());
    let (count, is_spaced) = key_rows(panel.room().saturating_sub(header_rows));
    let keys = shown.first_keys(count);
    let indent = keys.first().map_or(6, |(_, label)| label.width()) + 2;

    // The scale suits both sides of a change, so that nothing shifts.
    let most = shown.model.report.after.cluster.servers.len().max(was.map_or(0, Servers::len));
    let width = panel.width().saturating_sub(indent + shown.outcome_width());
    let newest = newest_buckets(most.max(servers.len()), width);
    let grown = shown.turn.unwrap_or(servers.len());

    let mut header = |title: &str, label: &dyn Fn(usize) -> Option<Span<'static>>| {
        let title = span(format!("{title:indent$}"), theme.quiet());
        panel.row(&[vec![title], labels(&newest, label)].concat());
    };
    let pointer = |bucket| in_bucket(servers, bucket).map_or(' ', |server| shown.pointer(server));
    header("bucket", &|bucket| Some(plain(format!("{}{bucket}", pointer(bucket)))));
    if let Some(was) = renumbered {
        let mark =
            |server: &Server| span(format!(" {}", server.look.mark), theme.server(server).bold());
        header("was", &|bucket| in_bucket(was, bucket).map(mark));
    }
    let badge = |bucket| in_bucket(servers, bucket).map(|server| theme.badge(server));
    header("server", &|bucket| if bucket < grown { badge(bucket) } else { None });
    if !is_spaced {
        panel.row(&[span(glyph::RULE.to_string().repeat(panel.width()), theme.grey())]);
    }

    for (key, label) in keys {
        panel.gap_if(is_spaced);
        let hash = shown.spread.key(key).position;
        let bucket_among = |count: usize| jump::bucket(hash, count as u32).map(|it| it as usize);
        let existing = newest.iter().take_while(|&&bucket| bucket < grown);
        let visited: Vec<usize> = existing.filter_map(|newest| bucket_among(newest + 1)).collect();
        let outcome = bucket_among(grown).map(|bucket| {
            let owner = Some(servers.ids()[bucket]);
            shown.outcome(key, owner.filter(|&id| shown.spread.layout.answers(id)))
        });
        let row = [vec![label, blank(2)], lane(&visited, servers, &theme)].concat();
        panel.split_row(&row, &outcome.unwrap_or_default());
    }
}

/// For each column, the newest bucket. Jumps get ever rarer, so many buckets get a log scale.
fn newest_buckets(count: usize, width: usize) -> Vec<usize> {
    match width / count {
        each @ NARROWEST_BUCKET.. => (0..each * count).map(|column| column / each).collect(),
        _ => {
            let last = width.saturating_sub(NARROWEST_BUCKET + 1).max(1);
            let part = |column: usize| (column as f64 / last as f64).min(1.0);
            (0..width).map(|it| (count as f64).powf(part(it)).round() as usize - 1).collect()
        }
    }
}

/// Each bucket's label where the bucket begins, if there is room. The last always has some.
fn labels(newest: &[usize], label: &dyn Fn(usize) -> Option<Span<'static>>) -> Vec<Span<'static>> {
    let last_begins = newest.partition_point(|bucket| Some(bucket) < newest.last());
    let mut spans = Vec::new();
    let mut free_from = 0;
    for (column, &bucket) in newest.iter().enumerate() {
        // The room depends on the bucket alone, so that the rows of labels line up.
        let further_digits = bucket.checked_ilog10().unwrap_or(0).saturating_sub(1) as usize;
        let end = column + NARROWEST_BUCKET + further_digits;
        let begins = column == 0 || newest[column - 1] != bucket;
        if column == last_begins || (begins && column >= free_from && end <= last_begins) {
            let written: usize = spans.iter().map(Span::width).sum();
            spans.push(blank(column.saturating_sub(written)));
            spans.extend(label(bucket));
            free_from = end;
        }
    }
    spans
}

/// A badge where the key lands, and a line in that colour for as long as it stays.
fn lane(visited: &[usize], servers: &Servers, theme: &Theme) -> Vec<Span<'static>> {
    let mut spans = Vec::new();
    for stay in visited.chunk_by(PartialEq::eq) {
        let server = &servers[servers.ids()[stay[0]]];
        let badge = Some(theme.badge(server)).filter(|badge| badge.width() <= stay.len());
        let mut line = vec![glyph::THIN; stay.len() - badge.as_ref().map_or(0, Span::width)];
        if stay.last() != visited.last()
            && let Some(end) = line.last_mut()
        {
            *end = glyph::ARROWS[1];
        }
        spans.extend(badge);
        spans.push(span(String::from_iter(line), theme.server(server)));
    }
    spans
}
