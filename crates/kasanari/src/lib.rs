//! Exact, fast 2D collision detection that tells touching from overlapping.
//!
//! Every yes/no answer is the one that real arithmetic gives for the stored numbers: there is no epsilon. Lengths,
//! points and normals are rounded, and never contradict those answers. What takes raw numbers returns a `Result`,
//! and what takes built shapes cannot fail.
//!
//! ```
//! use kasanari::prelude::*;
//!
//! let ball = Circle::new([0.0, 0.0], 5.0)?;
//! let wall = Segment::new([5.0, -1.0], [5.0, 1.0])?;
//! assert_eq!(ball.relate(&wall), Relation::Touching);
//! assert_eq!(ball.translated([-2.0, 0.0])?.distance(&wall), 2.0);
//! # Ok::<(), Error>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | shapes, in `f32` or `f64` | [`Point`], [`Segment`], [`Circle`], [`Rect`], [`Capsule`], [`Convex`], [`Polygon`], [`Polyline`], [`Shape`] |
//! | questions about any two | [`Geometry`] |
//! | the first hit on a straight way | [`Ray`], [`Sweep`] |
//! | one shape against many | [`Batch`] |
//! | many moving bodies, and a character mover | [`World`] |
//!
//! Points are taken as `impl Into<[T; 2]>`, so arrays, tuples and the vectors of glam, nalgebra and mint all work.
//!
//! # Features
//!
//! - `std` (default): picks the SIMD level at run time, and makes [`World`] `Sync`. Without it the crate is `no_std`,
//!   and needs `alloc`.
//! - `f32`, `f64` (default): compile the library for that type once, so that your crate rebuilds quickly. Both types
//!   work without them.
//! - `serde`: shapes, poses, ids and worlds. With `serde_json`, turn on its `float_roundtrip` feature, or it misreads
//!   the last bit.
//! - `rayon`: pairs and batches of queries on several threads.
//! - `simd-override`: lets tests run at each SIMD level of the machine.
//! - `cross-check`: asserts each fast cast and contact against the exact path. It is slow, and only for testing.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// The layers, from the bottom up. Each uses only those before it: see `docs/architecture.md`.
mod math;

mod error;
mod exact;
mod rounding;

mod broad;

mod shape;

mod kernel;

mod composite;

mod query;

mod world;

mod mover;

mod precompiled;

#[cfg(feature = "simd-override")]
pub use math::simd::at_each_simd_level;
#[doc(hidden)]
pub use precompiled::precompiled;
#[doc(inline)]
pub use prelude::*;

/// Every public type and trait, for `use kasanari::prelude::*`.
pub mod prelude {
    pub use crate::error::Error;
    pub use crate::math::{Real, Vector};
    pub use crate::mover::{Response, Slide, SlideHits, SlideOptions, Surface};
    pub use crate::query::{
        Batch, BatchShape, Cast, ClosestPoints, Contact, ContactPoint, ContactPoints, Crossing, Geometry, Hit, Ray,
        Relation, Sweep,
    };
    pub use crate::shape::{
        Capsule, Circle, Convex, Line, LineCrossing, Point, Polygon, Polyline, Pose, Rect, Segment, Shape, ShapeKind,
        Side,
    };
    pub use crate::world::{Body, BodyHit, Event, EventKind, Found, Id, Neighbor, Pair, Selection, World};
}
