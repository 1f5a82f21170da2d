//! What is being looked at. Lessons and saved scenes set it, so it lives beside the scene.

use anyhow::Result;

use super::Scene;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Panel {
    #[default]
    Ring,
    Moved,
    Strip,
    Versus,
    Explain,
    Compare,
    Chart,
    Traffic,
    Top,
    Scan,
    Log,
    Present,
}

#[derive(Debug, Clone, PartialEq)]
pub struct View {
    pub panel: Panel,
    /// The key being inspected.
    pub key: Option<String>,
    /// The selected server. Without one, the newest counts as selected.
    pub server: Option<String>,
    /// Whether all but the selected server are greyed out.
    pub focus: bool,
    /// The strip's first and last position, as the scheme writes them.
    pub zoom: Option<(i64, i64)>,
    /// Whether the picture shows the state before the highlighted change.
    pub before: bool,
    pub top: usize,
    pub scan: (String, String),
}

impl Default for View {
    fn default() -> Self {
        let scan = ("a".into(), "z".into());
        Self {
            panel: Panel::Ring,
            key: None,
            server: None,
            focus: false,
            zoom: None,
            before: false,
            top: 3,
            scan,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum ViewEdit {
    Show(Panel),
    /// Drops the key first, if it is new.
    Inspect(Option<String>),
    Explain(String),
    Select(Option<String>),
    Focus(Option<String>),
    Zoom(Option<(i64, i64)>),
    Before(bool),
    Top(usize),
    Scan(String, String),
}

impl View {
    pub(super) fn edit(&mut self, edit: &ViewEdit, scene: &Scene) -> Result<()> {
        match edit.clone() {
            ViewEdit::Show(panel) => self.panel = panel,
            ViewEdit::Inspect(key) => self.key = key,
            ViewEdit::Explain(key) => (self.key, self.panel) = (Some(key), Panel::Explain),
            ViewEdit::Select(None) => (self.server, self.focus) = (None, false),
            ViewEdit::Select(Some(name)) | ViewEdit::Focus(Some(name)) => {
                scene.cluster.servers.find(&name)?;
                self.server = Some(name);
                self.focus |= matches!(edit, ViewEdit::Focus(_));
            }
            ViewEdit::Focus(None) => self.focus = false,
            ViewEdit::Zoom(zoom) => (self.zoom, self.panel) = (zoom, Panel::Strip),
            ViewEdit::Before(before) => self.before = before,
            ViewEdit::Top(count) => (self.top, self.panel) = (count, Panel::Top),
            ViewEdit::Scan(from, to) => (self.scan, self.panel) = ((from, to), Panel::Scan),
        }
        Ok(())
    }

    /// Lets go of a key or a server that the scene no longer has.
    pub(super) fn forget_missing(&mut self, scene: &Scene) {
        self.key.take_if(|key| scene.keys.id_of(key).is_none());
        if self.server.take_if(|name| scene.cluster.servers.get(name).is_none()).is_some() {
            self.focus = false;
        }
    }
}
