//! The views. Each is one file here, and one line in the list in `script/view.rs`.

mod view;

pub use view::View;

use crate::script::{State, VIEW_NAMES};

macro_rules! views {
    ($($name:ident,)*) => {
        $(mod $name;)*
        pub static VIEWS: &[(&str, &View)] = &[$((stringify!($name), &$name::VIEW)),*];
    };
}
crate::script::with_views!(views);

/// The view on screen. The default stands for whichever suits the scheme.
pub fn shown(state: &State) -> &'static View {
    let is_default = state.view.name == VIEW_NAMES[0];
    let name = if is_default { state.scene.cluster.scheme.view } else { state.view.name };
    VIEWS.iter().find(|(known, _)| *known == name).expect("only these names are used").1
}
