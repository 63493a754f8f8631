//! Seeded inputs as plain numbers, from which each library builds its own shapes.

mod cases;
mod figure;
mod level;
mod outline;
mod probes;
mod random;
mod scene;
mod touching;

pub use cases::{CLEARANCE, Case, Query, Spread, TURN, batch, build_pairs, cases, concave_cases};
pub use figure::{Figure, Kind, Xy, xy};
pub use level::{Level, STEP_HEIGHT, TILE, Walk};
pub use outline::{coastline, outline_cases, ring};
pub use probes::{Ask, Edit, NEIGHBORS, Probe, REACH, edits, probes};
pub use scene::{Frame, Layout, Scene, Simulation};

/// Defines an enum whose variants have the names by which rows are called.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $text:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($(#[$note])* $variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(match self { $(Self::$variant => $text),* })
            }
        }
    };
}
use named;

named! {
    Precision { Single = "f32", Double = "f64" }
}
