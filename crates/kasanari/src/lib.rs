//! Exact 2D collision detection.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod error;
mod exact;
mod math;
mod query;
mod shape;
mod tree;
mod world;

#[cfg(feature = "simd-override")]
pub use math::simd::at_each_simd_level;
#[doc(inline)]
pub use prelude::*;

/// Every public type and trait, for `use kasanari::prelude::*`.
pub mod prelude {
    pub use crate::error::Error;
    pub use crate::math::{Real, Vector};
    pub use crate::query::{
        Batch, BatchShape, Cast, ClosestPoints, Contact, ContactPoint, ContactPoints, Crossing, Geometry, Hit, Ray,
        Relation, Sweep,
    };
    pub use crate::shape::{
        Capsule, Circle, Convex, Line, LineCrossing, Point, Polygon, Polyline, Pose, Rect, Segment, Shape, Side,
    };
    pub use crate::world::{
        Body, BodyHit, Event, EventKind, Found, Id, Neighbor, Pair, Response, Selection, Slide, SlideHits,
        SlideOptions, Surface, World,
    };
}
