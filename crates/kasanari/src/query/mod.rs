//! The questions that can be asked of shapes, one module a question.

mod batch;
mod contains;
mod geometry;
mod mass;
pub(crate) mod relate;

pub use batch::{Batch, BatchShape};
pub use geometry::Geometry;
pub use relate::Relation;
