//! What the tests share: inputs, and ways to hand them to the library.

pub mod corpus;
pub mod float;
pub mod generate;
pub mod model;
pub mod sample;
pub mod sketch;
pub mod spec;
