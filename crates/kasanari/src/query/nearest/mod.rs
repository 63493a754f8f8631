//! The nearest points of two cores that do not cross.

mod outline;
mod ruler;

use core::hint::select_unpredictable;

use fearless_simd::{Simd, f64x4, f64x8};

use super::relate::capsules::{crossing, crosswise, gather, piercing};
use super::relate::lanes::{Points, SatPair};
use crate::math::select;
pub use outline::{Nearest, of_cores};
use ruler::SegmentDistance;
pub use ruler::square_to_edge;

use super::relate::verdict::FilterResult;
use crate::exact::RadiusSum;
use crate::math::simd::baseline;
use crate::math::{Aabb, Float, Lanes, Vec2, Vector, unit_scale};
use crate::shape::form::{BOX, EDGE, Form, POINT, Question, RING, ask};
use crate::shape::{ConvexPolygon, Core, Corners, TransformScratch, View, with_corners};

/// Below this, a squared distance may have lost digits to underflow.
const LEAST_SQUARE: f64 = 1e-270;

#[inline(always)]
fn square_to_box<F: Float>(aabb: Aabb<F>, point: Vector<F>) -> F {
    let gap = aabb.clamp(point) - point;
    gap.dot(gap)
}

/// The least of the lanes, and the lowest lane that holds it.
#[inline(always)]
fn least_lane<S: Simd, L: Lanes<S, Element = f64>>(lanes: L) -> (f64, usize) {
    let least = lanes.least();
    (least, L::bits(lanes.at_most(lanes.splat(least))).trailing_zeros() as usize % L::WIDTH)
}

/// The least value over all blocks of a ring, and the corner or edge that has it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn least_of_ring<S: Simd>(ring: Corners<'_>, mut values: impl FnMut(usize) -> f64x8<S>) -> (f64, usize) {
    let mut best = least_lane(values(0));
    for first in ring.blocks().skip(1) {
        let (least, lane) = least_lane(values(first));
        best = select_unpredictable(least < best.0, (least, first + lane), best);
    }
    best
}

/// The least squared distance from any of `points` to an edge of `ring`, and which edge that is.
#[cfg_attr(not(debug_assertions), inline(always))]
fn nearest_edge<S: Simd>(simd: S, ring: Corners<'_>, points: impl Points) -> (f64, usize) {
    let (square, at) = least_of_ring(
        ring,
        #[inline(always)]
        |first| {
            let ruler = SegmentDistance::<f64x8<S>>::new([ring.lanes(simd, first), ring.lanes(simd, first + 1)]);
            let mut squares = f64x8::broadcast(simd, f64::INFINITY);
            points.each(
                #[inline(always)]
                |point| squares = ruler.square_distance(point.splat(squares)).fast_min(squares),
            );
            squares
        },
    );
    // Padding stands for the first corner, which ends the last edge.
    (square, at.min(ring.len() - 1))
}

/// The least squared distance from a corner of `ring` to an edge, and which corner that is.
#[cfg_attr(not(debug_assertions), inline(always))]
fn nearest_corner<S: Simd>(simd: S, ring: Corners<'_>, edge: [Vec2; 2]) -> (f64, usize) {
    least_of_ring(
        ring,
        #[inline(always)]
        |first| {
            let corners = ring.lanes(simd, first);
            SegmentDistance::new(edge).splat(corners.x).square_distance(corners)
        },
    )
}

/// What is known of the distance between two cores.
#[derive(Clone, Copy)]
pub struct Gap {
    /// The least squared distance from a corner to an edge, off by a few roundoffs of the extent of the cores.
    pub square: f64,
    /// If they meet and neither flag says so, they do so by no more than rounding, and `square` is that small.
    pub surely_meet: bool,
    pub may_meet: bool,
    /// A nearest point of each, if they were asked for.
    pub points: [Vec2; 2],
}

impl Gap {
    const MET: Self = Self { square: 0.0, surely_meet: true, may_meet: false, points: [Vec2::ZERO; 2] };

    #[inline(always)]
    fn between(points: [Vec2; 2], surely_meet: bool) -> Self {
        Self { square: (points[0] - points[1]).dot(points[0] - points[1]), surely_meet, may_meet: false, points }
    }

    /// For a corner, and the edge of the other core that it is nearest to.
    #[inline(always)]
    fn of<const POINTS: bool>(square: f64, corner: Vec2, [from, to]: [Vec2; 2], corner_is_first: bool) -> Self {
        let foot = if POINTS { corner.nearest_on(from, to) } else { corner };
        let points = [select(corner_is_first, corner, foot), select(corner_is_first, foot, corner)];
        Self { square, surely_meet: false, may_meet: false, points }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let keeps = self.square <= other.square;
        let points = [select(keeps, self.points[0], other.points[0]), select(keeps, self.points[1], other.points[1])];
        Self { square: self.square.fast_min(other.square), points, ..self }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn meeting(self, cores: FilterResult<bool>) -> Self {
        Self { surely_meet: cores.overlapping, may_meet: cores.apart == cores.overlapping, ..self }
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Self { points: [self.points[1], self.points[0]], ..self }
    }
}

/// Without `POINTS`, the nearest points are left out.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn gap<const POINTS: bool, const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Gap {
    if const { A <= B } { ordered_gap::<POINTS, A, B>(a, b) } else { ordered_gap::<POINTS, B, A>(b, a).swapped() }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn ordered_gap<const POINTS: bool, const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Gap {
    let [p, q] = a.ends;
    match (A, B) {
        (POINT, POINT) => Gap::between([p, b.at()], false),
        (POINT, EDGE) => Gap::of::<POINTS>(SegmentDistance::new(b.ends).square_distance(p), p, b.ends, true),
        (POINT, BOX) => Gap::between([p, b.bounds().clamp(p)], a.bounds().meets(b.bounds())),
        (BOX, BOX) => Gap::between(a.bounds().nearest_points(b.bounds()), a.bounds().meets(b.bounds())),
        (EDGE, EDGE) => edges_gap::<POINTS, _>(baseline(), a.ends, b.ends),
        (EDGE, BOX) => edge_and_box_gap::<POINTS, _>(baseline(), a.ends, b.bounds()),
        (POINT, RING) => point_and_ring_gap::<POINTS>(p, b.ring()),
        (EDGE, RING) => edge_and_ring_gap::<POINTS>(p, q, b.ring()),
        (BOX, RING) => box_and_ring_gap::<POINTS>(p, q, b.ring()),
        _ => rings_gap::<POINTS>(a.ring(), b.ring()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn edges_gap<const POINTS: bool, S: Simd>(simd: S, p: [Vec2; 2], q: [Vec2; 2]) -> Gap {
    let (edges, ends) = crosswise(simd, p, q);
    let (square, lane) = least_lane::<S, f64x4<S>>(SegmentDistance::new(edges).square_distance(ends));
    let pick = |lanes: Vector<f64x4<S>>| Vec2::new(lanes.x[lane], lanes.y[lane]);
    let gap = Gap::of::<POINTS>(square, pick(ends), [pick(edges[0]), pick(edges[1])], lane < 2);
    Gap { surely_meet: crossing(edges, ends).overlapping, ..gap }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn edge_and_box_gap<const POINTS: bool, S: Simd>(simd: S, edge: [Vec2; 2], aabb: Aabb<f64>) -> Gap {
    let corners = gather(simd, aabb.corners());
    let (square, lane) =
        least_lane::<S, f64x4<S>>(SegmentDistance::new(edge).splat(corners.x).square_distance(corners));
    let gap = Gap::of::<POINTS>(square, Vec2::new(corners.x[lane], corners.y[lane]), edge, false);
    let end = |end: Vec2| Gap::between([end, aabb.clamp(end)], false);
    Gap { surely_meet: piercing(edge, aabb, corners).overlapping, ..gap.or(end(edge[0])).or(end(edge[1])) }
}

/// Whether some of the points are inside the line of each edge of a ring, or all are outside one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn within_lines<S: Simd>(simd: S, ring: Corners<'_>, points: impl Points, span: Vec2) -> FilterResult<bool> {
    let (bout, mut outside, mut not_inside) = (SatPair { simd, ring, points, span, radii: RadiusSum::none() }, 0, 0);
    for first in ring.blocks() {
        let verdict = bout.block_across(first);
        (outside, not_inside) = (outside | verdict.apart, not_inside | !verdict.overlapping & ring.used_lanes(first));
    }
    FilterResult { apart: outside != 0, overlapping: not_inside == 0 }
}

fn point_and_ring_gap<const POINTS: bool>(point: Vec2, ring: &ConvexPolygon) -> Gap {
    with_corners!(simd, corners = ring => {
        let (square, at) = nearest_edge(simd, corners, [point]);
        let cores = within_lines(simd, corners, [point], ring.bounds.union(Aabb::at(point)).size());
        Gap::of::<POINTS>(square, point, corners.edge(at), true).meeting(cores)
    })
}

fn edge_and_ring_gap<const POINTS: bool>(p: Vec2, q: Vec2, ring: &ConvexPolygon) -> Gap {
    with_corners!(simd, corners = ring => {
        let span = ring.bounds.union(Aabb::between(p, q)).size();
        let (left, right, open) = SatPair { simd, ring: corners, points: [p, q], span, radii: RadiusSum::none() }.sides_of([p, q]);
        let (square, at) = nearest_corner(simd, corners, [p, q]);
        let mut gap = Gap::of::<POINTS>(square, corners.get(at), [p, q], false);
        for end in [p, q] {
            let (square, at) = nearest_edge(simd, corners, [end]);
            gap = gap.or(Gap::of::<POINTS>(square, end, corners.edge(at), true));
        }
        let line = FilterResult { apart: !(left & right) & !open, overlapping: left & right };
        gap.meeting(line.and(within_lines(simd, corners, [p, q], span)))
    })
}

fn box_and_ring_gap<const POINTS: bool>(min: Vec2, max: Vec2, ring: &ConvexPolygon) -> Gap {
    with_corners!(simd, corners = ring => {
        let aabb = Aabb { min, max };
        let boxes = FilterResult { apart: !ring.bounds.meets(aabb), overlapping: ring.bounds.meets(aabb) };
        let cores = boxes.and(within_lines(simd, corners, aabb.corners(), ring.bounds.union(aabb).size()));
        if cores.overlapping {
            return Gap::MET;
        }
        let (square, at) = least_of_ring(corners, #[inline(always)] |first| {
            let lanes = corners.lanes(simd, first);
            square_to_box(aabb.splat(lanes.x), lanes)
        });
        let by_corner = Gap { square, points: [aabb.clamp(corners.get(at)), corners.get(at)], ..Gap::MET };
        let (square, at) = nearest_edge(simd, corners, aabb.corners());
        let (own, edge) = (gather(simd, aabb.corners()), corners.edge(at));
        let lane = if POINTS { least_lane(SegmentDistance::new(edge).splat(own.x).square_distance(own)).1 } else { 0 };
        by_corner.or(Gap::of::<POINTS>(square, Vec2::new(own.x[lane], own.y[lane]), edge, true)).meeting(cores)
    })
}

fn rings_gap<const POINTS: bool>(a: &ConvexPolygon, b: &ConvexPolygon) -> Gap {
    with_corners!(simd, p = a, q = b => {
        let span = a.bounds.union(b.bounds).size();
        let cores = within_lines(simd, p, q, span).and(within_lines(simd, q, p, span));
        if cores.overlapping {
            return Gap::MET;
        }
        let (on_p, on_q) = (nearest_edge(simd, p, q), nearest_edge(simd, q, p));
        if !POINTS {
            return Gap { square: on_p.0.fast_min(on_q.0), ..Gap::MET }.meeting(cores);
        }
        let ((square, at), edges, corners) = if on_q.0 < on_p.0 { (on_q, q, p) } else { (on_p, p, q) };
        Gap::of::<POINTS>(square, corners.get(nearest_corner(simd, corners, edges.edge(at)).1), edges.edge(at), on_q.0 < on_p.0).meeting(cores)
    })
}

/// [`gap`] for two pieces, as a call.
#[inline(never)]
fn piece_gap(a: Core<'_, f64>, b: Core<'_, f64>) -> Gap {
    struct Measure;

    impl Question<f64> for Measure {
        type Output = Gap;

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn forms<const A: u8, const B: u8>(self, a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Gap {
            gap::<true, A, B>(a, b)
        }

        fn outlines(self, _: View<'_, f64>, _: View<'_, f64>) -> Gap {
            unreachable!("a piece is no outline")
        }
    }
    ask(Measure, &a.without_radius(), &b.without_radius())
}

/// The distance between two pieces, at any magnitude, and their nearest points.
pub fn piece_distance(a: Core<'_, f64>, b: Core<'_, f64>) -> (f64, [Vec2; 2]) {
    match piece_gap(a, b) {
        Gap { square, points, .. } if square > LEAST_SQUARE => (square.sqrt(), points),
        _ => magnified([a, b], 0.0, |[a, b], back, scale| {
            let gap = piece_gap(a, b);
            (gap.square.sqrt() / scale, gap.points.map(back))
        }),
    }
}

/// Runs `work` on two pieces blown up so that squares of their lengths, and of `radii`, do not underflow.
///
/// It gets them with the way back for a point and the scale for a length.
pub fn magnified<R>(
    [a, b]: [Core<'_, f64>; 2],
    radii: f64,
    work: impl FnOnce([Core<'_, f64>; 2], &dyn Fn(Vec2) -> Vec2, f64) -> R,
) -> R {
    let bounds = a.bounds().union(b.bounds());
    let scale = unit_scale(bounds.half_perimeter() + radii);
    if scale == 1.0 {
        return work([a, b], &|point| point, scale);
    }
    // Numbers within a factor of two subtract exactly, and the others are small enough as they are.
    let near = |low: f64, size: f64| if 2.0 * size <= low.abs() { low } else { 0.0 };
    let origin = Vec2::new(near(bounds.min.x, bounds.size().x), near(bounds.min.y, bounds.size().y));
    let (mut room_a, mut room_b) = (TransformScratch::new(), TransformScratch::new());
    let map = |point: Vec2| (point - origin) * scale;
    work([room_a.mapped(a, &map), room_b.mapped(b, &map)], &|point| origin + point * (1.0 / scale), scale)
}
