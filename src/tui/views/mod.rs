//! The views. Each is one file here, and one line in the list in `script/view.rs`.

mod borrowed;
mod mechanism;
mod score;
mod view;
mod yours;

pub use view::View;

use crate::lesson::PageKind;
use crate::script::{State, VIEW_NAMES};
use crate::tui::model::Model;

macro_rules! views {
    ($($name:ident,)*) => {
        $(mod $name;)*
        pub static VIEWS: &[(&str, &View)] = &[$((stringify!($name), &$name::VIEW)),*];
    };
}
crate::script::with_views!(views);

/// The picture that a lesson's page brings with it, unless the user has chosen another view.
pub fn of_page(model: &Model) -> Option<&'static View> {
    match model.script()?.page().kind {
        _ if model.view.name != model.script()?.page().state.view.name => None,
        PageKind::Score => Some(&score::VIEW),
        PageKind::SideBySide(_) => Some(&yours::VIEW),
        PageKind::Plain | PageKind::Question | PageKind::Reveal { .. } => None,
    }
}

/// The view on screen. The default stands for whichever suits the scheme.
pub fn shown(state: &State) -> &'static View {
    let is_default = state.view.name == VIEW_NAMES[0];
    let name = if is_default { state.scene.cluster.scheme.view } else { state.view.name };
    VIEWS.iter().find(|(known, _)| *known == name).expect("only these names are used").1
}
