//! The normal, depth and points of two convex shapes, in closed form.

use core::hint::select_unpredictable;

use fearless_simd::Simd;

use super::ContactPoint;
use crate::math::select;
use crate::math::simd::baseline;
use crate::math::{Aabb, Float, Vec2, eight_bits, unit_scale};
use crate::query::nearest::{magnified, piece_distance};
use crate::query::relate::lanes::Points;
use crate::query::support::{Face, Separation, SolidQuestion, SupportMap, SupportPoint, ask_solids, ranked_edge};
use crate::shape::form::{EDGE, Form, POINT, Question, are_axis_aligned, ask};
use crate::shape::{ConvexPolygon, Core, View, with_corners};

/// Rounded, and also meaningful for shapes that are apart: their depth is negative.
#[derive(Clone, Copy)]
pub struct Manifold {
    /// From `b` towards `a`.
    pub normal: Vec2,
    pub first: ContactPoint<f64>,
    /// Meaningless without `has_second`. An `Option` would cost a branch.
    pub second: ContactPoint<f64>,
    pub has_second: bool,
    /// The depth is that of two points at hand, or else the least over all faces. So it is not too great by more than
    /// rounding.
    pub is_witnessed: bool,
}

/// The normal where every direction is as good.
pub const ANY_NORMAL: Vec2 = Vec2::new(1.0, 0.0);

impl Manifold {
    #[inline(always)]
    pub fn single(normal: Vec2, first: ContactPoint<f64>) -> Self {
        Self { normal, first, second: first, has_second: false, is_witnessed: false }
    }

    #[inline(always)]
    pub fn points(self) -> impl Iterator<Item = ContactPoint<f64>> {
        [self.first, self.second].into_iter().take(1 + usize::from(self.has_second))
    }

    #[inline(always)]
    pub fn map(self, normal: Vec2, map: impl Fn(ContactPoint<f64>) -> ContactPoint<f64>) -> Self {
        Self { normal, first: map(self.first), second: map(self.second), ..self }
    }

    #[inline(always)]
    fn swapped_if(self, swaps: bool) -> Self {
        self.map(
            select(swaps, Vec2::ZERO - self.normal, self.normal),
            #[inline(always)]
            |ContactPoint { on_a, on_b, depth }| ContactPoint {
                on_a: select(swaps, on_b, on_a),
                on_b: select(swaps, on_a, on_b),
                depth,
            },
        )
    }

    /// From a manifold of the cores to that of the shapes. A second point stays if it is in contact too.
    #[inline(always)]
    fn grown(self, a: f64, b: f64, noise: f64) -> Self {
        let grow = |point: ContactPoint<f64>| ContactPoint {
            on_a: point.on_a - self.normal * a,
            on_b: point.on_b + self.normal * b,
            depth: point.depth + (a + b),
        };
        let grown = self.map(self.normal, grow);
        Self { has_second: self.has_second & (grown.second.depth >= grown.first.depth.fast_min(0.0) - noise), ..grown }
    }
}

/// Lengths below this may be nothing but rounding, for shapes whose boxes meet.
#[inline(always)]
pub fn noise<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> f64 {
    4.0 * f64::EPSILON * (a.bounds().half_perimeter() + b.bounds().half_perimeter() + (a.radius + b.radius))
}

/// It may be `None` if a face of one core has the other more than `limit` outside.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn of_forms<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>, limit: f64) -> Option<Manifold> {
    let noise = noise(a, b);
    if !are_axis_aligned(A, B)
        && noise < 1e-60
        && let Some(manifold) = of_tiny(a.view(), b.view())
    {
        return Some(manifold);
    }
    let pressing = SatManifold { noise, highest_rank: limit * limit };
    let cores = if const { A <= B } { pressing.cores(a, b)? } else { pressing.cores(b, a)?.swapped_if(true) };
    Some(cores.grown(a.radius, b.radius, noise))
}

/// [`of_forms`] for any two convex shapes, as a call.
#[inline(never)]
pub fn manifold_dyn(a: &View<'_, f64>, b: &View<'_, f64>) -> Manifold {
    struct ContactQuery;

    impl Question<f64> for ContactQuery {
        type Output = Manifold;

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn forms<const A: u8, const B: u8>(self, a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Manifold {
            of_forms(a, b, f64::INFINITY).unwrap_or_else(|| unreachable!("nothing is past no limit"))
        }

        #[cold]
        fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> Manifold {
            let Some((p, q)) = a.core.convex().zip(b.core.convex()) else { unreachable!("a convex shape has a ring") };
            manifold_dyn(&View { core: p, ..a }, &View { core: q, ..b })
        }
    }
    ask(ContactQuery, a, b)
}

/// The manifold of two cores, unless a face ranks higher than this by [`Separation`].
#[derive(Clone, Copy)]
struct SatManifold {
    noise: f64,
    highest_rank: f64,
}

impl SatManifold {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cores<const A: u8, const B: u8>(self, a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Option<Manifold> {
        if const { A > B } {
            unreachable!("the kinds are in order")
        } else if const { B == POINT } {
            Some(of_points(a.at(), b.at()))
        } else if const { are_axis_aligned(A, B) } {
            Some(of_boxes(a.bounds(), b.bounds()))
        } else if const { A == POINT && B == EDGE } {
            Some(of_point_and_edge::<false>(a.at(), b.ends))
        } else if const { A == POINT } {
            self.point_and_ring(a.at(), b.ring())
        } else {
            ask_solids(self, &a, &b)
        }
    }

    /// The face that the point is farthest outside of is the nearest one, unless rounding has picked its neighbour.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn point_and_ring(self, point: Vec2, ring: &ConvexPolygon) -> Option<Manifold> {
        fn best_edge(point: Vec2, ring: &ConvexPolygon, highest_rank: f64) -> Option<usize> {
            with_corners!(simd, corners = ring => {
                // Most points that are too far show it in the first block, and that takes no division.
                let from = corners.lanes(simd, 0);
                let outward = (corners.lanes(simd, 1) - from).right();
                let height = (point.splat(from.x) - from).dot(outward);
                let limit = outward.dot(outward).fast_max(height.constant(1e-100)) * height.splat(highest_rank);
                let is_far = eight_bits(simd, limit.less_than(height * height.abs())) != 0;
                (!is_far).then(#[inline(always)] || ranked_edge(simd, corners, point, Separation).1)
            })
        }
        let (at, corners) = (best_edge(point, ring, self.highest_rank)?, ring.corners());
        let ([from, to], [before, after]) =
            (corners.edge(at), [corners.get(corners.before(at)), corners.get(corners.after(at) + 1)]);
        let is_behind = (to - from).cross(point - from) > 0.0;
        let is_over_next = |end: Vec2, own: Vec2, next: Vec2| {
            ((point - end).dot(own - end) < 0.0) & (is_behind | ((point - end).dot(next - end) > 0.0))
        };
        if is_over_next(from, to, before) | is_over_next(to, from, after) | ((to - from).max_norm() < 1e-60) {
            return self.point_and_ring_carefully(point, ring);
        }
        Some(Manifold { is_witnessed: true, ..of_point_and_edge::<true>(point, [from, to]) })
    }

    #[cold]
    fn point_and_ring_carefully(self, point: Vec2, ring: &ConvexPolygon) -> Option<Manifold> {
        self.solids(baseline(), point, (ring, ring.corners()))
    }
}

/// The best direction is across an edge or, for cores that are apart, from corner to corner.
impl SolidQuestion for SatManifold {
    type Output = Option<Manifold>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn solids<S: Simd>(self, simd: S, a: impl SupportMap, b: impl SupportMap) -> Option<Manifold> {
        let (face_a, face_b) = (a.best_face(simd, b, Separation), b.best_face(simd, a, Separation));
        if face_a.rank.fast_max(face_b.rank) > self.highest_rank {
            None
        } else if face_a.rank > face_b.rank {
            Some(over_face(simd, b, a, face_a, self.noise).swapped_if(true))
        } else {
            Some(over_face(simd, a, b, face_b, self.noise))
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn twins<S: Simd, X: SupportMap>(self, simd: S, a: X, b: X) -> Option<Manifold> {
        let (face_a, face_b) = (a.best_face(simd, b, Separation), b.best_face(simd, a, Separation));
        let swaps = face_a.rank > face_b.rank;
        let face = face_a.select_with(swaps, face_b);
        if face.rank > self.highest_rank {
            return None;
        }
        Some(over_face(simd, b.select_with(swaps, a), a.select_with(swaps, b), face, self.noise).swapped_if(swaps))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn of_points(on_a: Vec2, on_b: Vec2) -> Manifold {
    let (normal, distance) = (on_a - on_b).unit_and_length().unwrap_or((ANY_NORMAL, 0.0));
    Manifold::single(normal, ContactPoint { on_a, on_b, depth: -distance })
}

/// A face has its outside on its right, wherever the point is.
#[cfg_attr(not(debug_assertions), inline(always))]
fn of_point_and_edge<const IS_FACE: bool>(point: Vec2, [from, to]: [Vec2; 2]) -> Manifold {
    let edge = (to - from) * unit_scale((to - from).max_norm());
    let (is_before, is_past) = (edge.dot(point - from) < 0.0, edge.dot(point - to) > 0.0);
    // One way or the other, the normal is some vector made a unit, so no branch need choose between them.
    let (end, is_at_end) = (select(is_before, from, to), is_before | is_past | (from == to));
    let outward = select(IS_FACE || edge.cross(point - from) <= 0.0, edge.right(), -edge.right());
    let normal = select(is_at_end, point - end, outward).unit().unwrap_or(ANY_NORMAL);
    let height = (point - end).dot(normal);
    let on_b = select(is_at_end, end, Aabb::between(from, to).clamp(point - normal * height));
    Manifold::single(normal, ContactPoint { on_a: point, on_b, depth: -height })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn of_boxes(a: Aabb<f64>, b: Aabb<f64>) -> Manifold {
    let (above, below) = (a.min - b.max, b.min - a.max);
    let gap = above.max(below);
    if gap.x.fast_min(gap.y) > 0.0 {
        let [on_a, on_b] = a.nearest_points(b);
        return of_points(on_a, on_b);
    }
    let along_x = gap.x > gap.y;
    let is_above = select_unpredictable(along_x, above.x >= below.x, above.y >= below.y);
    let (side_a, side_b, sign) =
        (select(is_above, a.min, a.max), select(is_above, b.max, b.min), select_unpredictable(is_above, 1.0, -1.0));
    // A point of a side: its coordinate along the normal comes from the side, and the other from the shared span.
    let on = |side: Vec2, span: Vec2| select(along_x, Vec2::new(side.x, span.y), Vec2::new(span.x, side.y));
    let point =
        |span: Vec2| ContactPoint { on_a: on(side_a, span), on_b: on(side_b, span), depth: -gap.x.fast_max(gap.y) };
    let (first, second) = (point(a.min.max(b.min)), point(a.max.min(b.max)));
    Manifold {
        second,
        has_second: first.on_a != second.on_a,
        ..Manifold::single(on(Vec2::new(sign, sign), Vec2::ZERO), first)
    }
}

/// The manifold of shapes that magnifying helps.
#[cold]
fn of_tiny(a: View<'_, f64>, b: View<'_, f64>) -> Option<Manifold> {
    let extent = a.core.bounds().union(b.core.bounds()).half_perimeter() + a.radius + b.radius;
    (extent > 0.0 && extent < 1e-40).then(|| {
        magnified([a.core, b.core], a.radius + b.radius, |[p, q], back, scale| {
            let manifold =
                manifold_dyn(&View { core: p, radius: a.radius * scale }, &View { core: q, radius: b.radius * scale });
            let shrink = |point: ContactPoint<f64>| ContactPoint {
                on_a: back(point.on_a),
                on_b: back(point.on_b),
                depth: point.depth / scale,
            };
            Manifold { is_witnessed: false, ..manifold.map(manifold.normal, shrink) }
        })
    })
}

/// For the best of all faces, which is one of `b`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn over_face<S: Simd>(simd: S, a: impl SupportMap, b: impl SupportMap, face: Face, noise: f64) -> Manifold {
    if face.rank == f64::NEG_INFINITY {
        return of_points(a.points().get(0), b.points().get(0));
    }
    // The search for the corner need not wait for the root.
    let (outward, lowest) = (face.outward.unit().unwrap_or(ANY_NORMAL), a.support(simd, face.edge[0], face.outward));
    let lowest = SupportPoint { height: (lowest.corner - face.edge[0]).dot(outward), ..lowest };
    let (manifold, is_over_face) = clipped(face.edge, outward, lowest, noise);
    if is_over_face | (lowest.height < -noise) {
        return Manifold { is_witnessed: true, ..manifold };
    }
    // The nearest points are then an end of the face and the lowest corner, unless several faces are all but as good.
    let on_b = manifold.first.on_b.nearest_on(face.edge[0], face.edge[1]);
    let feet =
        [on_b.nearest_on(lowest.corner, lowest.neighbours[0]), on_b.nearest_on(lowest.corner, lowest.neighbours[1])];
    let on_a = select((feet[0] - on_b).dot(feet[0] - on_b) <= (feet[1] - on_b).dot(feet[1] - on_b), feet[0], feet[1]);
    let corners = of_points(on_a, on_b);
    let separation = a.project(simd, on_b, corners.normal)[0] - b.project(simd, on_b, corners.normal)[1];
    if separation + corners.first.depth >= -noise && separation > noise && separation >= lowest.height - noise {
        return Manifold { first: ContactPoint { depth: -separation, ..corners.first }, is_witnessed: true, ..corners };
    }
    between_corners(a.points(), b.points(), outward, lowest.height, noise)
}

/// For cores that are apart, from their nearest points of all. The best face has this normal and separation.
#[cold]
fn between_corners(a: impl Points, b: impl Points, outward: Vec2, by_face: f64, noise: f64) -> Manifold {
    let (a_to_b, b_to_a) = (nearest_to_edges(a, b), nearest_to_edges(b, a));
    let [on_a, on_b] = if a_to_b.0 <= b_to_a.0 { a_to_b.1 } else { [b_to_a.1[1], b_to_a.1[0]] };
    let corners = of_points(on_a, on_b);
    // Where the cores all but meet, that direction is mostly rounding: trust it only as far as it parts them.
    let (mut lowest, mut highest) = (f64::INFINITY, f64::NEG_INFINITY);
    a.each(|point| lowest = lowest.min((point - on_b).dot(corners.normal)));
    b.each(|point| highest = highest.max((point - on_b).dot(corners.normal)));
    let separation = lowest - highest;
    let (normal, separation) = if separation >= by_face - noise && -corners.first.depth > noise {
        (corners.normal, separation)
    } else {
        (outward, by_face)
    };
    Manifold::single(normal, ContactPoint { depth: -separation, ..corners.first })
}

/// The corner of `points` that is nearest to an edge between `corners`, after its distance and before its foot.
fn nearest_to_edges(points: impl Points, corners: impl Points) -> (f64, [Vec2; 2]) {
    let mut best = (f64::INFINITY, [Vec2::ZERO; 2]);
    for edge in (0..corners.count()).map(|at| Core::Edge([corners.get(at), corners.get(at + 1)])) {
        for found in (0..points.count()).map(|at| piece_distance(Core::Point(points.get(at)), edge)) {
            best = if found.0 < best.0 { found } else { best };
        }
    }
    best
}

/// Cuts the edge of `a` that faces an edge of `b` to the stretch over it, given the lowest corner of `a`.
///
/// Also says whether that corner, or a point as deep, is over the edge.
#[cfg_attr(not(debug_assertions), inline(always))]
fn clipped([from, to]: [Vec2; 2], outward: Vec2, lowest: SupportPoint, noise: f64) -> (Manifold, bool) {
    let SupportPoint { corner, height: lowest, neighbours } = lowest;
    let (back, on) = (neighbours[0] - corner, neighbours[1] - corner);
    let length = outward.cross(to - from);
    // Of the two edges at that corner, take the flatter. Both run against the face if they face it.
    let flatness = |way: Vec2, other: Vec2| outward.cross(way) * outward.cross(way).abs() * other.dot(other);
    let way = select((flatness(back, on) > -flatness(on, back)) | (on.max_norm() == 0.0), back, on);

    let (start, run, rise) = (outward.cross(corner - from), outward.cross(way), way.dot(outward));
    let point = |along: f64| {
        let share = select(run != 0.0, ((along - start) / run).fast_max(0.0).fast_min(1.0), 0.0);
        let (on_a, height) = (corner + way * share, lowest + rise * share);
        ContactPoint { on_a, on_b: Aabb::between(from, to).clamp(on_a - outward * height), depth: -height }
    };
    let (near, far) = (start.fast_max(0.0).fast_min(length), (start + run).fast_max(0.0).fast_min(length));
    let (first, second) = (point(near), point(far));
    let reaches = (start.fast_max(start + run) >= -noise) & (start.fast_min(start + run) <= length + noise);
    let manifold = Manifold {
        second,
        has_second: (far - near).abs() > noise,
        ..Manifold::single(outward, ContactPoint { depth: -lowest, ..first })
    };
    (manifold, reaches & (first.depth >= -lowest - noise))
}
