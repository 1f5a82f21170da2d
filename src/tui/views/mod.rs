//! The views. Each is one file here, and one line in the list in `script/view.rs`.

mod view;

pub use view::View;

macro_rules! views {
    ($($name:ident,)*) => {
        $(mod $name;)*
        pub static VIEWS: &[(&str, &View)] = &[$((stringify!($name), &$name::VIEW)),*];
    };
}
crate::script::with_views!(views);

pub fn named(name: &str) -> &'static View {
    VIEWS.iter().find(|(known, _)| *known == name).expect("commands take only these names").1
}
