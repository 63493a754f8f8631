//! Branch-free filters for points, edges and boxes: for one pair, or for a pair in each SIMD lane.

use crate::exact::polynomials::{cross, point_gap, segment_gap};
use crate::exact::{Estimate, Reach, Signs};
use crate::math::{Aabb, Float, Mask, Vector};

/// What a filter is sure of. Where it is sure of neither, the exact test must decide.
#[derive(Clone, Copy)]
pub struct Verdict<M> {
    pub apart: M,
    pub overlapping: M,
}

/// A core that fits in lanes.
#[derive(Clone, Copy)]
pub enum Simple<F> {
    Point(Vector<F>),
    Edge([Vector<F>; 2]),
    Box(Aabb<F>),
}

impl<M: Mask> Verdict<M> {
    #[inline(always)]
    pub fn of_gap<F: Float<Mask = M>>(gap: Estimate<F>) -> Self {
        let signs = gap.signs();
        Self { apart: signs.positive, overlapping: signs.negative }
    }

    /// The verdict on a whole, from those on two of its parts.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { apart: self.apart & other.apart, overlapping: self.overlapping | other.overlapping }
    }
}

impl<F: Float> Simple<F> {
    #[inline(always)]
    pub fn bounds(self) -> Aabb<F> {
        match self {
            Self::Point(at) => Aabb::at(at),
            Self::Edge([a, b]) => Aabb::between(a, b),
            Self::Box(aabb) => aabb,
        }
    }
}

/// The verdict on any two simple cores. `reach` is `None` where it is known to be zero.
#[inline(always)]
pub fn of<F: Float>(a: Simple<F>, b: Simple<F>, reach: Option<Reach<F>>) -> Verdict<F::Mask> {
    use Simple::{Box, Edge, Point};
    let terms = match reach {
        Some(reach) => reach.0,
        None => [a.bounds().min.x.constant(-0.0); 3],
    };
    match (a, b, reach) {
        (Point(p), Point(q), _) => Verdict::of_gap(point_gap::estimate([p, q], terms)),
        (Point(point), Edge(edge), _) | (Edge(edge), Point(point), _) => near_edge(edge, point, terms),
        (Edge(p), Edge(q), None) => sharp_edges(p, q),
        (Edge(p), Edge(q), Some(_)) => {
            let near_p = near_edge(p, q[0], terms).or(near_edge(p, q[1], terms));
            sharp_edges(p, q).or(near_p).or(near_edge(q, p[0], terms)).or(near_edge(q, p[1], terms))
        }
        (Edge(edge), Box(aabb), None) | (Box(aabb), Edge(edge), None) => sharp_edge_and_box(edge, aabb),
        (Edge(edge), Box(aabb), Some(_)) | (Box(aabb), Edge(edge), Some(_)) => {
            let mut verdict = sharp_edge_and_box(edge, aabb);
            for corner in aabb.corners() {
                verdict = verdict.or(near_edge(edge, corner, terms));
            }
            verdict.or(near_box(aabb, edge[0], terms)).or(near_box(aabb, edge[1], terms))
        }
        (_, _, None) => Verdict { apart: !a.bounds().meets(b.bounds()), overlapping: a.bounds().overlaps(b.bounds()) },
        (Point(point), Box(aabb), _) | (Box(aabb), Point(point), _) => near_box(aabb, point, terms),
        (Box(a), Box(b), _) => Verdict::of_gap(point_gap::estimate(a.nearest_points(b), terms)),
    }
}

#[inline(always)]
pub fn near_edge<F: Float>([a, b]: [Vector<F>; 2], point: Vector<F>, reach: [F; 3]) -> Verdict<F::Mask> {
    Verdict::of_gap(segment_gap::estimate([a, b, point], reach))
}

#[inline(always)]
pub fn near_box<F: Float>(aabb: Aabb<F>, point: Vector<F>, reach: [F; 3]) -> Verdict<F::Mask> {
    Verdict::of_gap(point_gap::estimate([point, aabb.clamp(point)], reach))
}

/// Positive on the left of the edge.
#[inline(always)]
pub fn sides<F: Float>([a, b]: [Vector<F>; 2], point: Vector<F>) -> Signs<F::Mask> {
    cross::estimate([a, b, a, point], []).signs()
}

/// Whether two points are on one side of an edge's line, or on both.
#[inline(always)]
fn across<F: Float>(edge: [Vector<F>; 2], p: Vector<F>, q: Vector<F>) -> Verdict<F::Mask> {
    let (p, q) = (sides(edge, p), sides(edge, q));
    Verdict {
        apart: (p.positive & q.positive) | (p.negative & q.negative),
        overlapping: (p.positive & q.negative) | (p.negative & q.positive),
    }
}

#[inline(always)]
pub fn sharp_edges<F: Float>(p: [Vector<F>; 2], q: [Vector<F>; 2]) -> Verdict<F::Mask> {
    let (first, second) = (across(p, q[0], q[1]), across(q, p[0], p[1]));
    Verdict { apart: first.apart | second.apart, overlapping: first.overlapping & second.overlapping }
}

#[inline(always)]
pub fn sharp_edge_and_box<F: Float>(edge: [Vector<F>; 2], aabb: Aabb<F>) -> Verdict<F::Mask> {
    let ([a, b, c, d], bounds) = (aabb.corners(), Aabb::between(edge[0], edge[1]));
    // The diagonals cross each other, so if neither crosses the line, all corners are on one side of it.
    let line = across(edge, a, c).or(across(edge, b, d));
    Verdict { apart: line.apart | !bounds.meets(aabb), overlapping: line.overlapping & bounds.overlaps(aabb) }
}
