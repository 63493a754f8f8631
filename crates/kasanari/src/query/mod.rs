//! The questions that can be asked of shapes, one module a question. Each picks a kernel for convex cores, and goes
//! through the composite interface for outlines.
//!
//! The modules are declared in order: each uses only those above it.

mod mass;

pub(crate) mod relate;

pub(crate) mod common_point;

pub(crate) mod contains;
pub(crate) mod crossings;
pub(crate) mod depenetration;
pub(crate) mod distance;

pub(crate) mod contact;

mod geometry;

mod batch;
pub(crate) mod cast;

pub(crate) mod compound;

pub use batch::{Batch, BatchShape};
pub use cast::{Cast, Hit, Ray, Sweep};
pub use contact::{Contact, ContactPoints};
pub use crossings::Crossing;
pub use distance::ClosestPoints;
pub use geometry::Geometry;

pub use crate::kernel::{ContactPoint, Relation};
