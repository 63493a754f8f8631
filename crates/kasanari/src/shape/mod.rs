//! The shapes. Each is valid by construction, and shows itself to the queries as a [`View`].

mod any;
mod capsule;
mod circle;
mod convex;
mod convex_polygon;
mod corners;
mod edges;
pub(crate) mod form;
mod kind;
mod line;
mod mapping;
mod outline;
mod point;
mod polygon;
mod polyline;
mod pose;
mod rect;
mod scratch;
mod segment;
#[cfg(feature = "serde")]
mod serial;
mod view;

pub use any::Shape;
pub use capsule::Capsule;
pub use circle::Circle;
pub use convex::Convex;
pub(crate) use convex_polygon::{ConvexPolygon, with_corners};
pub(crate) use corners::{Corners, Quad};
pub(crate) use edges::{Edge, EdgePacket};
pub use kind::ShapeKind;
pub use line::{Line, LineCrossing, Side};
pub(crate) use outline::Outline;
pub use point::Point;
pub use polygon::Polygon;
pub use polyline::Polyline;
pub use pose::Pose;
pub use rect::Rect;
pub(crate) use scratch::TransformScratch;
pub use segment::Segment;
pub(crate) use view::{Core, View, Viewed};

fn from_i32(point: impl Into<[i32; 2]>) -> [f64; 2] {
    point.into().map(f64::from)
}
