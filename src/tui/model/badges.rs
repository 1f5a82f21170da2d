//! How a picture names a server.

use ratatui::text::Span;

use super::instant::Model;
use crate::servers::{Piece, ServerId};
use crate::tui::theme::glyph;

impl<'a> Model<'a> {
    /// A server's mark, or `-` for none.
    pub fn mark(&self, server: impl Into<Option<ServerId>>) -> &'a str {
        server.into().map_or("-", |id| &self.report.server(id).look.mark)
    }

    /// A sign for what the highlighted change did to a server, or for its being down.
    pub fn sign(&self, id: ServerId) -> Option<char> {
        let [was, is] = self.report.sides().map(|it| it.cluster.servers.with_id(id));
        match (was, if self.view.before { was.or(is) } else { is }) {
            (_, None) => Some(glyph::CROSS),
            (_, Some(is)) if is.down => Some(glyph::DOWN),
            (None, _) => Some(glyph::GAINED),
            (Some(was), _) => was.down.then_some(glyph::GAINED),
        }
    }

    /// A server's badge, with its sign: `+D` has come, `×C` has gone and `!B` is down.
    pub fn badge(&self, server: impl Into<Option<ServerId>>) -> Span<'static> {
        let Some(id) = server.into() else { return Span::styled("none", self.theme.alarm()) };
        self.theme.tag(&self.signed(id, self.mark(id)), self.style_of(id))
    }

    pub fn signed(&self, id: ServerId, name: &str) -> String {
        self.sign(id).into_iter().chain(name.chars()).collect()
    }

    /// The servers that the picture is about: the one in focus, or those that the title names.
    pub fn subjects(&self) -> Vec<ServerId> {
        let pieces = self.movement.and(self.report.title()).map_or(&[][..], |title| &title.0);
        let named = pieces.iter().filter_map(|piece| match piece {
            Piece::Server(server) => Some(server.id),
            Piece::Text(_) => None,
        });
        self.focus.map_or_else(|| named.collect(), |focus| vec![focus])
    }

    /// A server's name in its colour, or `-` for none. A name wider than `width` gives way to the
    /// mark, which says more than a start that its fellows share.
    pub fn server_span(&self, server: Option<ServerId>, width: usize) -> Span<'static> {
        let name = self.report.name(server);
        let shown = if self.theme.width(name) > width { self.mark(server) } else { name };
        Span::styled(shown.to_owned(), self.style_of(server).bold())
    }
}
