//! The shapes. Each is valid by construction, and shows itself to the queries as a [`View`].

mod any;
mod capsule;
mod circle;
mod convex;
mod convex_polygon;
mod convexity;
mod curves;
mod edges;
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

pub use any::{Shape, ShapeKind};
pub use capsule::Capsule;
pub use circle::Circle;
pub use convex::Convex;
pub(crate) use convex_polygon::{ConvexPolygon, VertexBlock};
pub(crate) use edges::{Edge, EdgeList, EdgePacket};
pub use line::{Line, LineCrossing, Side};
pub(crate) use outline::{Outline, SidedPiece, Sides};
pub use point::Point;
pub use polygon::Polygon;
pub use polyline::Polyline;
pub use pose::Pose;
pub(crate) use rect::OUTER_LIMIT;
pub use rect::Rect;
pub(crate) use scratch::TransformScratch;
pub use segment::Segment;
pub(crate) use view::{ConvexCore, Core, View, Viewed};

fn from_i32(point: impl Into<[i32; 2]>) -> [f64; 2] {
    point.into().map(f64::from)
}
