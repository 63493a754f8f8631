//! Box2D, through its C interface.
//!
//! Every unsafe block here is a call into Box2D with pointers to live values of the declared types.

mod pairs;
mod queries;
mod shapes;

pub use pairs::pairs;
pub use queries::{insert, queries};
pub use shapes::{build, transform};

const NAME: &str = "Box2D";
