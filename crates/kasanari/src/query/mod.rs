//! The questions that can be asked of shapes, one module a question.

mod batch;
pub(crate) mod cast;
pub(crate) mod common_point;
pub(crate) mod contact;
mod contains;
mod crossings;
pub(crate) mod distance;

mod geometry;
mod mass;
mod nearest;
pub(crate) mod pieces;
pub(crate) mod relate;
pub(crate) mod support;

pub use batch::{Batch, BatchShape};
pub use cast::{Cast, Hit, Ray, Sweep};
pub use contact::{Contact, ContactPoint, ContactPoints};
pub use crossings::Crossing;
pub use distance::ClosestPoints;
pub use geometry::Geometry;
pub use relate::Relation;
