//! The normal, depth and points of two convex shapes, in closed form.

use core::hint::select_unpredictable;

use super::ContactPoint;
use super::axis::{best_faces, lowest_corner};
use crate::math::{Aabb, Float, Vec2};
use crate::query::nearest::{self, magnified};
use crate::shape::{Core, Corners, Quad, View};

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

/// Lengths below this may be nothing but rounding.
#[inline(always)]
fn noise(a: Core<'_, f64>, b: Core<'_, f64>, reach: f64) -> f64 {
    4.0 * f64::EPSILON * (a.bounds().half_perimeter() + b.bounds().half_perimeter() + reach)
}

#[inline(always)]
pub fn of_convex(a: View<'_, f64>, b: View<'_, f64>) -> Manifold {
    let reach = a.radius + b.radius;
    let noise = noise(a.core, b.core, reach);
    let cores = match (a.core, b.core) {
        (Core::Point(p), Core::Point(q)) => of_points(p, q),
        (Core::Point(_) | Core::Box(_), Core::Point(_) | Core::Box(_)) => of_boxes(a.core.bounds(), b.core.bounds()),
        (Core::Point(point), Core::Edge(edge)) => of_point_and_edge(point, edge),
        (Core::Edge(edge), Core::Point(point)) => of_point_and_edge(point, edge).swapped(),
        _ if noise < 1e-60 => of_tiny_cores(a.core, b.core, reach),
        _ => of_cores(a.core, b.core, noise),
    };
    cores.grown(a.radius, b.radius, noise)
}

/// [`of_convex`] as a call, for use off the hottest paths.
#[inline(never)]
pub fn any_manifold([a, b]: [View<'_, f64>; 2]) -> Manifold {
    of_convex(a, b)
}

#[inline(always)]
fn of_points(on_a: Vec2, on_b: Vec2) -> Manifold {
    let normal = (on_a - on_b).unit().unwrap_or(ANY_NORMAL);
    Manifold { normal, first: ContactPoint { on_a, on_b, depth: -(on_a - on_b).length() }, second: None }
}

#[inline(always)]
fn of_point_and_edge(point: Vec2, [from, to]: [Vec2; 2]) -> Manifold {
    let Some(outward) = (to - from).right().unit() else { return of_points(point, from) };
    let (is_before, is_past) = (outward.cross(point - from) < 0.0, outward.cross(point - to) > 0.0);
    if is_before | is_past {
        return of_points(point, select_unpredictable(is_before, from, to));
    }
    let height = (point - from).dot(outward);
    let normal = select_unpredictable(height < 0.0, Vec2::ZERO - outward, outward);
    let on_b = Aabb::between(from, to).clamp(point - outward * height);
    Manifold { normal, first: ContactPoint { on_a: point, on_b, depth: -height.abs() }, second: None }
}

#[inline(always)]
fn of_boxes(a: Aabb<f64>, b: Aabb<f64>) -> Manifold {
    let (above, below) = (a.min - b.max, b.min - a.max);
    let gap = above.max(below);
    if gap.x.lesser(gap.y) > 0.0 {
        let [on_a, on_b] = a.nearest_points(b);
        return of_points(on_a, on_b);
    }
    let along_x = gap.x > gap.y;
    let is_above = select_unpredictable(along_x, above.x >= below.x, above.y >= below.y);
    let (side_a, side_b, sign) = select_unpredictable(is_above, (a.min, b.max, 1.0), (a.max, b.min, -1.0));
    // A point of a side: its coordinate along the normal comes from the side, and the other from the shared span.
    let on =
        |side: Vec2, span: Vec2| select_unpredictable(along_x, Vec2::new(side.x, span.y), Vec2::new(span.x, side.y));
    let point =
        |span: Vec2| ContactPoint { on_a: on(side_a, span), on_b: on(side_b, span), depth: -gap.x.greater(gap.y) };
    let (first, second) = (point(a.min.max(b.min)), point(a.max.min(b.max)));
    Manifold {
        normal: on(Vec2::new(sign, sign), Vec2::ZERO),
        first,
        second: (first.on_a != second.on_a).then_some(second),
    }
}

#[cold]
fn of_tiny_cores(a: Core<'_, f64>, b: Core<'_, f64>, reach: f64) -> Manifold {
    magnified([a, b], reach, |[a, b], back, scale| {
        let manifold = of_cores(a, b, noise(a, b, reach * scale));
        let shrink = |point: ContactPoint<f64>| ContactPoint {
            on_a: back(point.on_a),
            on_b: back(point.on_b),
            depth: point.depth / scale,
        };
        manifold.map(manifold.normal, shrink)
    })
}

/// The best direction is across an edge or, for cores that are apart, from corner to corner.
fn of_cores(a: Core<'_, f64>, b: Core<'_, f64>, noise: f64) -> Manifold {
    let (mut room_a, mut room_b) = (Quad::default(), Quad::default());
    let (p, q) = (a.convex().unwrap_or(a).corners(&mut room_a), b.convex().unwrap_or(b).corners(&mut room_b));
    let [face_a, face_b] = best_faces(p, q);
    let is_on_a = face_a.separation > face_b.separation;
    let (face, reference, incident) = select_unpredictable(is_on_a, (face_a, p, q), (face_b, q, p));
    let edge = reference.edge(face.edge);
    let Some(outward) = (edge[1] - edge[0]).right().unit().filter(|_| face.separation > -1e100) else {
        return of_points(p.get(0), q.get(0));
    };
    let (manifold, is_over_face) = clipped(edge, outward, incident, noise);
    let manifold = if is_on_a { manifold.swapped() } else { manifold };
    if is_over_face || face.separation < -noise {
        return manifold;
    }
    let [on_a, on_b] = nearest::points(a, b).0;
    let corners = of_points(on_a, on_b);
    // Where the cores all but meet, that direction is mostly rounding: trust it only as far as it parts them.
    let separation = lowest_corner(p, on_b, corners.normal).1 + lowest_corner(q, on_b, -corners.normal).1;
    let first = ContactPoint { depth: -separation, ..corners.first };
    if separation > face.separation {
        Manifold { first, ..corners }
    } else {
        Manifold { first: ContactPoint { depth: -face.separation, ..first }, ..manifold }
    }
}

/// Cuts the edge of `incident` that faces `edge` to the stretch over it, with `incident` as `a`.
///
/// Also says whether the deepest corner, or a point as deep, is over the edge.
#[inline(always)]
fn clipped([from, to]: [Vec2; 2], outward: Vec2, incident: Corners<'_>, noise: f64) -> (Manifold, bool) {
    let (at, lowest) = lowest_corner(incident, from, outward);
    let (corner, length) = (incident.get(at), outward.cross(to - from));
    // Of the two edges at that corner, take the flatter. Both run against `edge` if they face it.
    let (back, on) = (incident.get(incident.before(at)) - corner, incident.get(at + 1) - corner);
    let flatness = |way: Vec2, other: Vec2| outward.cross(way) * outward.cross(way).abs() * other.dot(other);
    let way = select_unpredictable(flatness(back, on) > -flatness(on, back), back, on);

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
