//! The contact manifold of two convex shapes: the normal, the depth and one or two points, in closed form.
//!
//! The separating axis test finds the *reference face*, which the other core penetrates least. The other core's
//! *incident edge* is clipped to it, which gives the points. If the cores are apart and only their radii meet, the
//! normal may instead run from vertex to vertex.
//!
//! In every case the depth is how far the projections on the normal overlap, to within [`separation_error`].

use fearless_simd::Simd;

use super::Feature;
use super::magnify::Magnification;
use super::polygon::{PolygonLanes, with_polygons};
use super::support::{Face, FaceScore, Support, SupportPoint, separation};
use crate::math::{Aabb, Float, LEAST_SQUARE, Mask, Select, TINY_LENGTH, Vec2, Vector, select, with_simd};
use crate::rounding::separation_error;
use crate::shape::ConvexCore::{self, Box, Point, Polygon, Segment};
use crate::shape::ConvexPolygon;

/// A point of each shape. Moving the first along the normal by `depth` brings it to the second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContactPoint<T> {
    /// The point of `a`.
    pub on_a: Vector<T>,
    /// The point of `b`.
    pub on_b: Vector<T>,
    /// The depth here, from zero up to that of the contact.
    pub depth: T,
}

/// It is also meaningful for shapes that are apart: their depth is negative.
#[derive(Clone, Copy)]
pub(crate) struct Manifold {
    /// From `b` towards `a`.
    pub normal: Vec2,
    pub first: ContactPoint<f64>,
    /// Meaningless without `has_second`. An `Option` would cost a branch.
    pub second: ContactPoint<f64>,
    pub has_second: bool,
    /// Where the first point lies on each core.
    pub features: [Feature; 2],
    /// Whether the depth is also no greater than the true one: see [`contact_margin`](crate::rounding::contact_margin).
    pub is_witnessed: bool,
}

/// The normal where every direction is as good.
pub(crate) const ANY_NORMAL: Vec2 = Vec2::new(1.0, 0.0);

impl Manifold {
    #[inline(always)]
    pub fn single(normal: Vec2, first: ContactPoint<f64>) -> Self {
        Self { normal, first, second: first, has_second: false, features: [Feature::default(); 2], is_witnessed: false }
    }

    pub fn points(self) -> impl Iterator<Item = ContactPoint<f64>> {
        [self.first, self.second].into_iter().take(1 + usize::from(self.has_second))
    }

    #[inline(always)]
    pub fn map(self, map: impl Fn(ContactPoint<f64>) -> ContactPoint<f64>) -> Self {
        Self { first: map(self.first), second: map(self.second), ..self }
    }

    #[inline(always)]
    fn swapped_if(self, swaps: bool) -> Self {
        let swapped = self.map(|ContactPoint { on_a, on_b, depth }| {
            let [on_a, on_b] = select(swaps, [on_b, on_a], [on_a, on_b]);
            ContactPoint { on_a, on_b, depth }
        });
        let features = select(swaps, [self.features[1], self.features[0]], self.features);
        Self { normal: select(swaps, Vec2::ZERO - self.normal, self.normal), features, ..swapped }
    }

    /// From a manifold of the cores to that of the shapes. A second point stays if it is in contact too.
    #[inline(always)]
    pub fn with_radii(self, [a, b]: [f64; 2], error: f64) -> Self {
        let grown = self.map(|ContactPoint { on_a, on_b, depth }| {
            let (on_a, on_b) = (on_a - self.normal * a, on_b + self.normal * b);
            ContactPoint { on_a, on_b, depth: depth + (a + b) }
        });
        Self { has_second: self.has_second & (grown.second.depth >= grown.first.depth.fast_min(0.0) - error), ..grown }
    }
}

/// What `finish` makes of the manifold of two cores with these bounds and radii. It may be `None` if a face of one has
/// the other over `limit` outside.
#[inline(always)]
pub(crate) fn within<R>(
    ([a, b], [own, other]): ([ConvexCore; 2], [Aabb; 2]),
    radii @ [r, s]: [f64; 2],
    limit: f64,
    finish: impl Fn(&Manifold) -> Option<R>,
) -> Option<R> {
    let (error, swaps) = (separation_error(own, other, r + s), a.comes_after(b));
    let is_tiny = Magnification::needed(own, other, r + s).is_some();
    let of_cores = match (a, b) {
        _ if is_tiny => None,
        (Point(p), Point(q)) => Some(of_points(p, q)),
        (Point(p), Segment(q)) | (Segment(q), Point(p)) => Some(of_point_and_edge(p, q, false)),
        (Point(p), Box(q)) | (Box(q), Point(p)) => Some(of_boxes(Aabb::at(p), q)),
        (Box(p), Box(q)) => Some(of_boxes(p, q)),
        (Point(p), Polygon(_, q)) | (Polygon(_, q), Point(p)) => of_point_and_face(p, q, best_face_for(&p, q, limit)?),
        (Segment(_) | Box(_) | Polygon(..), Segment(_) | Box(_) | Polygon(..)) => None,
    };
    // Apart from the results of calls, which are in memory, these stay in registers.
    if let Some(of_cores) = of_cores {
        return finish(&if swaps { of_cores.swapped_if(true) } else { of_cores }.with_radii(radii, error));
    }
    let manifold = match (a, b) {
        (Segment(a), Segment(b)) if !is_tiny => of_segments(&a, &b, r, s, error, limit),
        (Polygon(_, a), Polygon(_, b)) if !is_tiny => of_polygons(a, b, r, s, error, limit),
        (a, b) => of_any(&a, &b, r, s, error, limit),
    };
    finish(manifold.as_ref()?)
}

/// It is dispatched though it has no lanes: on the baseline, a choice of two floats is a branch.
#[inline(never)]
fn of_segments(a: &[Vec2; 2], b: &[Vec2; 2], r: f64, s: f64, error: f64, limit: f64) -> Option<Manifold> {
    with_simd!(move simd => of_alike(simd, *a, *b, [r, s], error, limit))
}

#[inline(never)]
fn of_polygons(a: &ConvexPolygon, b: &ConvexPolygon, r: f64, s: f64, error: f64, limit: f64) -> Option<Manifold> {
    with_polygons!(simd, a, b => of_alike(simd, a, b, [r, s], error, limit))
}

#[inline(never)]
fn of_any(a: &ConvexCore, b: &ConvexCore, r: f64, s: f64, error: f64, limit: f64) -> Option<Manifold> {
    let Some(magnification @ Magnification { scale, .. }) = Magnification::needed(a.bounds(), b.bounds(), r + s) else {
        return of_polygons(&a.polygon(), &b.polygon(), r, s, error, limit);
    };
    let manifold = magnification.apply([a, b], |[a, b]| of(a, b, [r * scale, s * scale])).map(|point| {
        let (on_a, on_b) = (magnification.undo(point.on_a), magnification.undo(point.on_b));
        ContactPoint { on_a, on_b, depth: point.depth / scale }
    });
    Some(Manifold { is_witnessed: false, ..manifold })
}

/// The manifold of any two cores with these radii, as a call.
#[inline(never)]
pub(crate) fn of(a: &ConvexCore, b: &ConvexCore, radii: [f64; 2]) -> Manifold {
    within(([*a, *b], [a.bounds(), b.bounds()]), radii, f64::INFINITY, |&manifold| Some(manifold))
        .unwrap_or_else(|| unreachable!("nothing is beyond an infinite limit"))
}

/// Scores a face by the square of its separation, with its sign, which needs no root.
#[derive(Clone, Copy)]
struct Separation {
    /// A length.
    limit: f64,
}

impl FaceScore for Separation {
    #[inline(always)]
    fn score<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> F {
        // Padding, and edges so short that their squares underflow, are no faces.
        let square = outward.dot(outward);
        let is_face = square.constant(LEAST_SQUARE).less_than(square);
        // The division need not wait for the height.
        select(is_face, height * (height.abs() * (square.constant(1.0) / square)), square.constant(f64::NEG_INFINITY))
    }

    fn prefers(self, _: Vec2, heights: [f64; 2]) -> bool {
        heights[0] >= heights[1]
    }

    /// With no division, this is known long before the score.
    #[inline(always)]
    fn ends_search<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> bool {
        let square = outward.dot(outward).fast_max(height.constant(TINY_LENGTH * TINY_LENGTH));
        (square * height.splat(self.limit * self.limit)).less_than(height * height.abs()).bits() != 0
    }
}

#[inline(always)]
pub(crate) fn of_points(on_a: Vec2, on_b: Vec2) -> Manifold {
    let (normal, distance) = (on_a - on_b).unit_and_length().unwrap_or((ANY_NORMAL, 0.0));
    Manifold::single(normal, ContactPoint { on_a, on_b, depth: -distance })
}

/// A segment has two sides. A face has its outside on its right, wherever the point is.
#[inline(always)]
fn of_point_and_edge(point: Vec2, [from, to]: [Vec2; 2], is_face: bool) -> Manifold {
    let edge = (to - from).scaled_up();
    let (is_before, is_past) = (edge.dot(point - from) < 0.0, edge.dot(point - to) > 0.0);
    // In each of the three regions the normal is some vector made a unit, so no branch need choose between them.
    let (end, is_at_end) = (select(is_before, from, to), is_before | is_past | (from == to));
    let outward = select(is_face || edge.cross(point - from) <= 0.0, edge.right(), -edge.right());
    let normal = select(is_at_end, point - end, outward).unit().unwrap_or(ANY_NORMAL);
    let height = (point - end).dot(normal);
    let on_b = select(is_at_end, end, Aabb::between(from, to).clamp(point - normal * height));
    Manifold::single(normal, ContactPoint { on_a: point, on_b, depth: -height })
}

#[inline(always)]
fn of_boxes(a: Aabb, b: Aabb) -> Manifold {
    let (above, below) = (a.min - b.max, b.min - a.max);
    let gap = above.max(below);
    if gap.x.fast_min(gap.y) > 0.0 {
        let [on_a, on_b] = a.nearest_points(b);
        return of_points(on_a, on_b);
    }
    let along_x = gap.x > gap.y;
    let is_above = select(along_x, above.x >= below.x, above.y >= below.y);
    let ([side_a, side_b], sign) = (select(is_above, [a.min, b.max], [a.max, b.min]), select(is_above, 1.0, -1.0));
    // A point of a side: its coordinate along the normal comes from the side, and the other from the shared span.
    let on = |side: Vec2, span: Vec2| select(along_x, Vec2::new(side.x, span.y), Vec2::new(span.x, side.y));
    let point =
        |span: Vec2| ContactPoint { on_a: on(side_a, span), on_b: on(side_b, span), depth: -gap.x.fast_max(gap.y) };
    let (first, second) = (point(a.min.max(b.min)), point(a.max.min(b.max)));
    let normal = on(Vec2::new(sign, sign), Vec2::ZERO);
    Manifold { second, has_second: first.on_a != second.on_a, ..Manifold::single(normal, first) }
}

/// The face that a point is farthest outside of, and whether that is sure to be the nearest one. It may be `None` if
/// that distance is over `limit`.
#[inline(never)]
fn best_face_for(point: &Vec2, polygon: &ConvexPolygon, limit: f64) -> Option<(usize, bool)> {
    with_polygons!(simd, polygon => {
        let (point, score) = (*point, Separation { limit });
        let face = Some(polygon.best_face(simd, point, score)).filter(|face| face.score < f64::INFINITY)?;
        // Rounding may have picked a neighbour. So past an end of the face, the point must be in that vertex's normal
        // cone, by products that do not underflow.
        let ([from, to], mut is_nearest) = (face.edge, face.outward.max_norm() >= TINY_LENGTH);
        let [before, _] = polygon.edge(polygon.before(face.number));
        let [_, after] = polygon.edge(polygon.after(face.number));
        for [own, end, next] in [[to, from, before], [from, to, after]] {
            let (offset, onward) = (point - end, next - end);
            let is_in_cone = (offset.dot(face.outward) >= 0.0) & (offset.dot(onward) <= 0.0);
            is_nearest &= is_in_cone | (offset.dot(own - end) >= 0.0);
            is_nearest &= offset.max_norm().fast_min(onward.max_norm()) >= TINY_LENGTH;
        }
        Some((face.number, is_nearest))
    })
}

#[inline(always)]
fn of_point_and_face(point: Vec2, polygon: &ConvexPolygon, (at, is_nearest): (usize, bool)) -> Option<Manifold> {
    let (manifold, features) = (of_point_and_edge(point, polygon.edge(at), true), [Feature::edge(at); 2]);
    is_nearest.then_some(Manifold { features, is_witnessed: true, ..manifold })
}

/// Two cores of one kind can change places with no branch.
#[inline(always)]
fn of_alike<C>(simd: impl Simd, a: C, b: C, radii: [f64; 2], error: f64, limit: f64) -> Option<Manifold>
where
    C: Support + Select<bool>,
{
    let (face_a, face_b) = (a.best_face(simd, b, Separation { limit }), b.best_face(simd, a, Separation { limit }));
    if face_a.score.fast_max(face_b.score) > limit * limit {
        return None;
    }
    let swaps = face_a.score > face_b.score;
    let (face, [incident, reference]) = (select(swaps, face_a, face_b), select(swaps, [b, a], [a, b]));
    Some(on_reference_face(simd, incident, reference, face, error).swapped_if(swaps).with_radii(radii, error))
}

/// For the best of all faces, which is one of `b`.
#[inline(always)]
fn on_reference_face<S: Simd>(simd: S, a: impl Support, b: impl Support, face: Face, error: f64) -> Manifold {
    if face.score == f64::NEG_INFINITY {
        return of_points(a.any_vertex(), b.any_vertex());
    }
    // The search for the deepest vertex need not wait for the root. A face's square does not underflow.
    let (deepest, length) = (a.support(simd, face.edge[0], -face.outward), face.outward.dot(face.outward).sqrt());
    let normal = face.outward / length + Vec2::ZERO;
    let height = (deepest.vertex - face.edge[0]).dot(normal);
    let (manifold, is_over_face) = clip_incident_edge(face, (normal, length), deepest, height, error);
    if is_over_face {
        return Manifold { is_witnessed: true, ..manifold };
    }
    if height < -error {
        // Rounding has picked a face that is all but in line with the best one.
        return of_nearest_points(a.core(), b.core(), normal, height, error);
    }
    // The nearest points are then an end of the face and the deepest vertex, unless several faces are all but as good.
    let on_b = manifold.first.on_b.nearest_on(face.edge[0], face.edge[1]);
    let foot = |side: usize| on_b.nearest_on(deepest.vertex, deepest.neighbours[side]);
    let (back, on) = (foot(0), foot(1));
    let is_back = (back - on_b).dot(back - on_b) <= (on - on_b).dot(on - on_b);
    let vertices = of_points(select(is_back, back, on), on_b);
    let gap = a.project(simd, on_b, vertices.normal)[0] - b.project(simd, on_b, vertices.normal)[1];
    if gap + vertices.first.depth >= -error && gap > error && gap >= height - error {
        let features = [Feature::edge(select(is_back, deepest.edges[0], deepest.edges[1])), Feature::edge(face.number)];
        return Manifold { first: ContactPoint { depth: -gap, ..vertices.first }, features, ..vertices };
    }
    of_nearest_points(a.core(), b.core(), normal, height, error)
}

/// Clips the incident edge to the sides of the reference face, given the deepest vertex and its height over the face.
///
/// Also says whether that vertex, or a point as deep, is over the face.
#[inline(always)]
fn clip_incident_edge(
    face: Face,
    (normal, length): (Vec2, f64),
    deepest: SupportPoint,
    height: f64,
    error: f64,
) -> (Manifold, bool) {
    // Positions are measured along the face from its start, times its length, so that they need not wait for the root.
    let ([from, to], vertex, slack) = (face.edge, deepest.vertex, error * length);
    let along = |step: Vec2| face.outward.cross(step);
    let (back, on) = (deepest.neighbours[0] - vertex, deepest.neighbours[1] - vertex);
    // The incident edge is the flatter of the two at that vertex. Both run against the face if they face it.
    let flatness = |edge: Vec2, other: Vec2| along(edge) * along(edge).abs() * other.dot(other);
    let is_back = (flatness(back, on) > -flatness(on, back)) | (on.max_norm() == 0.0);
    let edge = select(is_back, back, on);
    let (end, start, run, rise) = (along(to - from), along(vertex - from), along(edge), edge.dot(normal));
    let point = |position: f64| {
        let share = select(run != 0.0, ((position - start) / run).fast_max(0.0).fast_min(1.0), 0.0);
        let (on_a, height) = (vertex + edge * share, height + rise * share);
        ContactPoint { on_a, on_b: Aabb::between(from, to).clamp(on_a - normal * height), depth: -height }
    };
    let (near, far) = (start.fast_max(0.0).fast_min(end), (start + run).fast_max(0.0).fast_min(end));
    let (first, second) = (point(near), point(far));
    let reaches_face = (start.fast_max(start + run) >= -slack) & (start.fast_min(start + run) <= end + slack);
    let features = [Feature::edge(select(is_back, deepest.edges[0], deepest.edges[1])), Feature::edge(face.number)];
    let single = Manifold::single(normal, ContactPoint { depth: -height, ..first });
    let manifold = Manifold { second, has_second: (far - near).abs() > slack, features, ..single };
    (manifold, reaches_face & (first.depth >= -height - error))
}

/// By trying every vertex against every edge, once the best face's normal and separation have parted the cores.
#[cold]
#[inline(never)]
fn of_nearest_points(a: ConvexCore, b: ConvexCore, face_normal: Vec2, by_face: f64, error: f64) -> Manifold {
    let (p, q, push) = (&*a.polygon(), &*b.polygon(), face_normal * (-by_face).fast_max(0.0));
    let mut nearest = of_points(a.any_vertex() + push, b.any_vertex());
    for (vertices, edges, swaps) in [(p, q, false), (q, p, true)] {
        let [own, other] = if swaps { [Vec2::ZERO, push] } else { [push, Vec2::ZERO] };
        for (edge, [from, to]) in edges.edges().enumerate() {
            for (at, vertex) in vertices.vertices().enumerate() {
                let manifold = of_points(vertex + own, (vertex + own).nearest_on(from + other, to + other));
                let manifold = Manifold { features: [Feature::vertex(at), Feature::edge(edge)], ..manifold };
                nearest = if manifold.first.depth > nearest.first.depth { manifold.swapped_if(swaps) } else { nearest };
            }
        }
    }
    // Where the cores all but meet, that direction is mostly rounding: trust it only as far as it separates them.
    let gap = separation(a, b, nearest.first.on_b, nearest.normal);
    let separates = by_face >= -error && gap >= by_face - error && -nearest.first.depth > error;
    let (normal, gap) = if separates { (nearest.normal, gap) } else { (face_normal, by_face) };
    let first = ContactPoint { on_a: nearest.first.on_a - push, depth: -gap, ..nearest.first };
    Manifold { normal, first, ..nearest }
}
