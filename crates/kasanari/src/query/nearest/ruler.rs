//! Rounded squared distances from points to edges.

use crate::math::{Float, Vec2, Vector};

/// An edge, or lanes of them, ready to measure points against.
#[derive(Clone, Copy)]
pub(super) struct SegmentDistance<F> {
    start: Vector<F>,
    edge: Vector<F>,
    per_square: F,
}

impl<F: Float> SegmentDistance<F> {
    #[inline(always)]
    pub fn new([start, end]: [Vector<F>; 2]) -> Self {
        let edge = end - start;
        Self { start, edge, per_square: edge.x.constant(1.0) / edge.dot(edge).fast_max(edge.x.constant(1e-290)) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn square_distance(self, point: Vector<F>) -> F {
        let offset = point - self.start;
        let share = (offset.dot(self.edge) * self.per_square).fast_max(offset.x.constant(0.0));
        let gap = offset - self.edge * share.fast_min(share.constant(1.0));
        gap.dot(gap)
    }
}

impl SegmentDistance<f64> {
    #[inline(always)]
    pub fn splat<F: Float<Element = f64>>(self, like: F) -> SegmentDistance<F> {
        SegmentDistance {
            start: self.start.splat(like),
            edge: self.edge.splat(like),
            per_square: like.splat(self.per_square),
        }
    }
}

#[inline(always)]
pub fn square_to_edge(point: Vec2, edge: [Vec2; 2]) -> f64 {
    SegmentDistance::new(edge).square_distance(point)
}
