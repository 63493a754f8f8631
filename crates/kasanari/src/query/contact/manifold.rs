//! The normal, depth and points of two convex shapes, in closed form.

use core::hint::select_unpredictable;

use fearless_simd::Simd;

use super::ContactPoint;
use super::axis::{Face, Solid};
use crate::math::simd::baseline;
use crate::math::{Aabb, Float, Vec2, unit_scale};
use crate::query::nearest::{magnified, nearest_edge, piece_distance, within_lines};
use crate::query::relate::lanes::Points;
use crate::shape::form::{BOX, EDGE, Form, POINT, Question, are_upright, ask};
use crate::shape::{Core, Ring, View, with_corners};

/// Rounded, and also meaningful for shapes that are apart: their depth is negative.
#[derive(Clone, Copy)]
pub struct Manifold {
    /// From `b` towards `a`.
    pub normal: Vec2,
    pub first: ContactPoint<f64>,
    pub second: Option<ContactPoint<f64>>,
}

/// The normal where every direction is as good.
pub const ANY_NORMAL: Vec2 = Vec2::new(1.0, 0.0);

impl Manifold {
    #[inline(always)]
    fn map(self, normal: Vec2, map: impl Fn(ContactPoint<f64>) -> ContactPoint<f64>) -> Self {
        Self { normal, first: map(self.first), second: self.second.map(map) }
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        self.map(Vec2::ZERO - self.normal, |point| ContactPoint { on_a: point.on_b, on_b: point.on_a, ..point })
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
        Self { second: grown.second.filter(|point| point.depth >= grown.first.depth.lesser(0.0) - noise), ..grown }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn of_forms<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Manifold {
    let reach = a.radius + b.radius;
    // Lengths below this may be nothing but rounding.
    let noise = 4.0 * f64::EPSILON * (a.bounds().half_perimeter() + b.bounds().half_perimeter() + reach);
    if !are_upright(A, B)
        && noise < 1e-60
        && let Some(manifold) = of_tiny(a.view(), b.view())
    {
        return manifold;
    }
    let cores = if const { A <= B } { of_cores(a, b, noise) } else { of_cores(b, a, noise).swapped() };
    cores.grown(a.radius, b.radius, noise)
}

/// [`of_forms`] for any two convex shapes, as a call.
#[inline(never)]
pub fn any_manifold(shapes: [View<'_, f64>; 2]) -> Manifold {
    struct Press;

    impl Question<f64> for Press {
        type Output = Manifold;

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn forms<const A: u8, const B: u8>(self, a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Manifold {
            of_forms(a, b)
        }

        fn outlines(self, _: View<'_, f64>, _: View<'_, f64>) -> Manifold {
            unreachable!("a convex shape has a ring")
        }
    }
    let [a, b] = shapes.map(|shape| View { core: shape.core.convex().unwrap_or(shape.core), ..shape });
    ask(Press, &a, &b)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn of_cores<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>, noise: f64) -> Manifold {
    let [p, q] = a.ends;
    match (A, B) {
        (POINT, POINT) => of_points(p, b.at()),
        (POINT | BOX, BOX) => of_boxes(a.bounds(), b.bounds()),
        (POINT, EDGE) => of_point_and_edge(p, b.ends, false),
        (EDGE, EDGE) => of_solids(baseline(), a.ends, b.ends, noise),
        (EDGE, BOX) => of_solids(baseline(), a.ends, b.bounds(), noise),
        (POINT, _) => of_point_and_ring(p, b.ring()),
        (EDGE, _) => of_edge_and_ring(p, q, b.ring(), noise),
        (BOX, _) => of_box_and_ring(p, q, b.ring(), noise),
        _ => of_rings(a.ring(), b.ring(), noise),
    }
}

fn of_edge_and_ring(p: Vec2, q: Vec2, ring: &Ring, noise: f64) -> Manifold {
    with_corners!(simd, corners = ring => of_solids(simd, [p, q], corners, noise))
}

fn of_box_and_ring(min: Vec2, max: Vec2, ring: &Ring, noise: f64) -> Manifold {
    with_corners!(simd, corners = ring => of_solids(simd, Aabb { min, max }, corners, noise))
}

fn of_rings(a: &Ring, b: &Ring, noise: f64) -> Manifold {
    with_corners!(simd, p = a, q = b => of_solids(simd, p, q, noise))
}

/// Inside or out, the nearest edge decides.
#[cfg_attr(not(debug_assertions), inline(always))]
fn of_point_and_ring(point: Vec2, ring: &Ring) -> Manifold {
    /// The edge, and whether the point is surely inside; or none, where rounding could mislead.
    fn deciding_edge(point: Vec2, ring: &Ring) -> Option<(u32, bool)> {
        let span = ring.bounds.union(Aabb::at(point)).size();
        let ((square, at), inside) = with_corners!(simd, corners = ring => {
            (nearest_edge(simd, corners, [point]), within_lines(simd, corners, [point], span))
        });
        // Near a corner, both of its edges are as near to within rounding, and the point may be over the other.
        let (corners, [from, to]) = (ring.corners(), ring.corners().edge(at));
        let next = select_unpredictable((point - to).dot(to - from) > 0.0, corners.after(at), at);
        let at = select_unpredictable((point - from).dot(to - from) < 0.0, corners.before(at), next);
        let is_clear = square > 1e-12 * span.dot(span) && inside.apart != inside.overlapping && ring.len() > 2;
        is_clear.then_some((at as u32, inside.overlapping))
    }
    match deciding_edge(point, ring) {
        Some((at, is_inside)) => of_point_and_edge(point, ring.corners().edge(at as usize), is_inside),
        None => of_edge_and_ring(point, point, ring, 4.0 * f64::EPSILON * ring.bounds.half_perimeter()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn of_points(on_a: Vec2, on_b: Vec2) -> Manifold {
    let (normal, distance) = (on_a - on_b).unit_and_length().unwrap_or((ANY_NORMAL, 0.0));
    Manifold { normal, first: ContactPoint { on_a, on_b, depth: -distance }, second: None }
}

/// With `is_behind`, the edge is one of a ring that holds the point.
#[cfg_attr(not(debug_assertions), inline(always))]
fn of_point_and_edge(point: Vec2, [from, to]: [Vec2; 2], is_behind: bool) -> Manifold {
    let edge = (to - from) * unit_scale((to - from).max_norm());
    let (is_before, is_past) = (edge.dot(point - from) < 0.0, edge.dot(point - to) > 0.0);
    // One way or the other, the normal is some vector made a unit, so no branch need choose between them.
    let (end, is_at_end) = (from.or_else(is_before, to), ((is_before | is_past) & !is_behind) | (from == to));
    let outward = edge.right().or_else(is_behind | (edge.cross(point - from) <= 0.0), -edge.right());
    let normal = (point - end).or_else(is_at_end, outward).unit().unwrap_or(ANY_NORMAL);
    let height = (point - end).dot(normal);
    let on_b = end.or_else(is_at_end, Aabb::between(from, to).clamp(point - normal * height));
    Manifold { normal, first: ContactPoint { on_a: point, on_b, depth: -height }, second: None }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn of_boxes(a: Aabb<f64>, b: Aabb<f64>) -> Manifold {
    let (above, below) = (a.min - b.max, b.min - a.max);
    let gap = above.max(below);
    if gap.x.lesser(gap.y) > 0.0 {
        let [on_a, on_b] = a.nearest_points(b);
        return of_points(on_a, on_b);
    }
    let along_x = gap.x > gap.y;
    let is_above = select_unpredictable(along_x, above.x >= below.x, above.y >= below.y);
    let (side_a, side_b, sign) =
        (a.min.or_else(is_above, a.max), b.max.or_else(is_above, b.min), select_unpredictable(is_above, 1.0, -1.0));
    // A point of a side: its coordinate along the normal comes from the side, and the other from the shared span.
    let on = |side: Vec2, span: Vec2| Vec2::new(side.x, span.y).or_else(along_x, Vec2::new(span.x, side.y));
    let point =
        |span: Vec2| ContactPoint { on_a: on(side_a, span), on_b: on(side_b, span), depth: -gap.x.greater(gap.y) };
    let (first, second) = (point(a.min.max(b.min)), point(a.max.min(b.max)));
    Manifold {
        normal: on(Vec2::new(sign, sign), Vec2::ZERO),
        first,
        second: (first.on_a != second.on_a).then_some(second),
    }
}

/// The manifold of shapes that magnifying helps.
#[cold]
fn of_tiny(a: View<'_, f64>, b: View<'_, f64>) -> Option<Manifold> {
    let extent = a.core.bounds().union(b.core.bounds()).half_perimeter() + a.radius + b.radius;
    (extent > 0.0 && extent < 1e-40).then(|| {
        magnified([a.core, b.core], a.radius + b.radius, |[p, q], back, scale| {
            let manifold =
                any_manifold([View { core: p, radius: a.radius * scale }, View { core: q, radius: b.radius * scale }]);
            let shrink = |point: ContactPoint<f64>| ContactPoint {
                on_a: back(point.on_a),
                on_b: back(point.on_b),
                depth: point.depth / scale,
            };
            manifold.map(manifold.normal, shrink)
        })
    })
}

/// The best direction is across an edge or, for cores that are apart, from corner to corner.
#[cfg_attr(not(debug_assertions), inline(always))]
fn of_solids<S: Simd>(simd: S, a: impl Solid, b: impl Solid, noise: f64) -> Manifold {
    let (face_a, face_b) = (a.best_face(simd, b), b.best_face(simd, a));
    if face_a.separation > face_b.separation {
        over_face(simd, b, a, face_a, noise).swapped()
    } else {
        over_face(simd, a, b, face_b, noise)
    }
}

/// For the best of all faces, which is one of `b`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn over_face<S: Simd>(simd: S, a: impl Solid, b: impl Solid, face: Face, noise: f64) -> Manifold {
    if face.separation < -1e100 {
        return of_points(a.points().get(0), b.points().get(0));
    }
    let (manifold, is_over_face) = clipped(face, a.lowest(simd, face.edge[0], face.outward), noise);
    if is_over_face || face.separation < -noise {
        return manifold;
    }
    // The nearest points are then an end of the face and the lowest corner, unless several faces are all but as good.
    let (corner, _, ways) = a.lowest(simd, face.edge[0], face.outward);
    let on_b = manifold.first.on_b.nearest_on(face.edge[0], face.edge[1]);
    let feet = [on_b.nearest_on(corner, corner + ways[0]), on_b.nearest_on(corner, corner + ways[1])];
    let on_a = feet[0].or_else((feet[0] - on_b).dot(feet[0] - on_b) <= (feet[1] - on_b).dot(feet[1] - on_b), feet[1]);
    let corners = of_points(on_a, on_b);
    let separation = a.lowest(simd, on_b, corners.normal).1 + b.lowest(simd, on_b, -corners.normal).1;
    if separation + corners.first.depth >= -noise && separation > face.separation {
        return Manifold { first: ContactPoint { depth: -separation, ..corners.first }, ..corners };
    }
    between_corners(a.points(), b.points(), face)
}

/// For cores that are apart, from their nearest points of all.
#[cold]
fn between_corners(a: impl Points, b: impl Points, face: Face) -> Manifold {
    let (a_to_b, b_to_a) = (nearest_to_edges(a, b), nearest_to_edges(b, a));
    let [on_a, on_b] = if a_to_b.0 <= b_to_a.0 { a_to_b.1 } else { [b_to_a.1[1], b_to_a.1[0]] };
    let corners = of_points(on_a, on_b);
    // Where the cores all but meet, that direction is mostly rounding: trust it only as far as it parts them.
    let (mut lowest, mut highest) = (f64::INFINITY, f64::NEG_INFINITY);
    a.each(|point| lowest = lowest.min((point - on_b).dot(corners.normal)));
    b.each(|point| highest = highest.max((point - on_b).dot(corners.normal)));
    let separation = lowest - highest;
    let normal = if separation > face.separation { corners.normal } else { face.outward };
    Manifold { normal, first: ContactPoint { depth: -separation.max(face.separation), ..corners.first }, second: None }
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
fn clipped(face: Face, (corner, lowest, [back, on]): (Vec2, f64, [Vec2; 2]), noise: f64) -> (Manifold, bool) {
    let Face { edge: [from, to], outward, .. } = face;
    let length = outward.cross(to - from);
    // Of the two edges at that corner, take the flatter. Both run against the face if they face it.
    let flatness = |way: Vec2, other: Vec2| outward.cross(way) * outward.cross(way).abs() * other.dot(other);
    let way = back.or_else(flatness(back, on) > -flatness(on, back) || on == Vec2::ZERO, on);

    let (start, run, rise) = (outward.cross(corner - from), outward.cross(way), way.dot(outward));
    let point = |along: f64| {
        let share = if run == 0.0 { 0.0 } else { ((along - start) / run).greater(0.0).lesser(1.0) };
        let (on_a, height) = (corner + way * share, lowest + rise * share);
        ContactPoint { on_a, on_b: Aabb::between(from, to).clamp(on_a - outward * height), depth: -height }
    };
    let (near, far) = (start.greater(0.0).lesser(length), (start + run).greater(0.0).lesser(length));
    let (first, second) = (point(near), point(far));
    let reaches = start.greater(start + run) >= -noise && start.lesser(start + run) <= length + noise;
    let manifold = Manifold {
        normal: outward,
        first: ContactPoint { depth: -lowest, ..first },
        second: ((far - near).abs() > noise).then_some(second),
    };
    (manifold, reaches && first.depth >= -lowest - noise)
}
