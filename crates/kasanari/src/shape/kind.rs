use super::Shape;
use crate::math::Real;

/// Which of the shapes a [`Shape`] is, without its numbers. With the `serde` feature it is the scene file's `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[allow(missing_docs, reason = "each variant is named for its type")]
pub enum ShapeKind {
    Point,
    Segment,
    Circle,
    Rect,
    Capsule,
    Convex,
    Polygon,
    Polyline,
}

impl ShapeKind {
    /// Every kind, in order.
    pub const ALL: [Self; 8] = [
        Self::Point,
        Self::Segment,
        Self::Circle,
        Self::Rect,
        Self::Capsule,
        Self::Convex,
        Self::Polygon,
        Self::Polyline,
    ];
}

impl<T: Real> Shape<T> {
    /// Which of the shapes this is.
    pub fn kind(&self) -> ShapeKind {
        match self {
            Self::Point(_) => ShapeKind::Point,
            Self::Segment(_) => ShapeKind::Segment,
            Self::Circle(_) => ShapeKind::Circle,
            Self::Rect(_) => ShapeKind::Rect,
            Self::Capsule(_) => ShapeKind::Capsule,
            Self::Convex(_) => ShapeKind::Convex,
            Self::Polygon(_) => ShapeKind::Polygon,
            Self::Polyline(_) => ShapeKind::Polyline,
        }
    }
}
