//! Where the edges and arcs of outlines meet.
//!
//! Whether they do is exact: it follows from the side of each that the ends of the other are on. Only the points are
//! rounded.

use core::cmp::Ordering;

use super::Crossing;
use super::joint::Joint;
use crate::composite::intersection;
use crate::exact::{
    Intersection, RadiusSum, Scaled, cmp_line_gap, cross, cross_sign, crossing_point, dot_sign, line_gap, point_gap,
};
use crate::kernel::segment_segment::common_point;
use crate::kernel::{Arc, circles_meet, line_meets_circle};
use crate::math::{Vec2, sort_by};

/// An edge pushed out to its right. If that is by nothing, it may be a point.
#[derive(Clone, Copy)]
pub(super) struct OffsetEdge {
    pub ends: [Joint; 2],
    normal: Vec2,
}

/// The arc that rounds a vertex: at most half a circle, or with no ends all of it.
#[derive(Clone, Copy)]
pub(super) struct VertexArc {
    pub rounded: Arc,
    ends: Option<[Joint; 2]>,
}

/// A point where two curves meet, as one of them knows it: within it, or exactly at an end.
#[derive(Clone, Copy)]
enum Place {
    Within,
    At(Vec2),
}

impl OffsetEdge {
    pub fn new(edge: [Vec2; 2], radius: f64) -> Self {
        let normal = (edge[1] - edge[0]).right().unit().unwrap_or_default();
        Self { ends: edge.map(|vertex| Joint { vertex, edge, radius, at: vertex + normal * radius }), normal }
    }

    pub fn edge(&self) -> [Vec2; 2] {
        self.ends[0].edge
    }

    pub fn offset(&self) -> f64 {
        self.ends[0].radius
    }

    /// Compares how far `point` is beyond the pushed-out line with `extra`.
    fn beyond(&self, point: Vec2, extra: f64) -> Ordering {
        cmp_line_gap(self.edge(), self.edge()[0], point, RadiusSum::of(self.offset(), extra))
    }

    /// The difference of those two, to 40 bits however small: with the point at a height h, h − R is (h² − R²) / (h + R).
    fn precise_beyond(&self, point: Vec2, extra: f64) -> Scaled {
        let ([a, b], radii) = (self.edge(), RadiusSum::of(self.offset(), extra));
        let square = point_gap::value([a, b], [0.0; 3]);
        match (cross::value([a, point, a, b], []) / square.sqrt()).to_f64() {
            height if height.signum() != radii.sum().signum() || height == 0.0 => Scaled::new(height - radii.sum(), 0),
            height => line_gap::value([a, b, a, point], radii.0) / (square * Scaled::new(height + radii.sum(), 0)),
        }
    }

    /// A rounded point may lie past the end of a curve that it is known to be on.
    fn clamp(&self, point: Vec2) -> Vec2 {
        let [before, after] = self.ends.map(|end| self.normal.cross(point - end.at));
        if before >= 0.0 && after <= 0.0 { point } else { self.ends[usize::from(after > 0.0)].at }
    }
}

impl VertexArc {
    pub fn circle(center: Vec2, radius: f64) -> Self {
        Self { rounded: Arc { center, radius, span: None }, ends: None }
    }

    pub fn between(before: &OffsetEdge, after: &OffsetEdge) -> Self {
        let (center, radius) = (after.edge()[0], after.offset());
        let rounded = Arc { center, radius, span: Some([before.normal, after.normal]) };
        Self { rounded, ends: Some([before.ends[1], after.ends[0]]) }
    }

    /// Whether it holds the point that lies to the right of `direction`, seen from its centre.
    fn holds(&self, direction: [Vec2; 2]) -> bool {
        self.ends
            .is_none_or(|[from, to]| cross_sign(from.edge, direction).is_ge() && cross_sign(direction, to.edge).is_ge())
    }

    /// Which it holds of the two points where its circle, turning left, goes behind another curve and comes out again.
    ///
    /// The circle is farthest out to the right of `axis`, and `side` is `Greater` for a joint that is out.
    fn places(&self, axis @ [a, b]: [Vec2; 2], side: impl Fn(&Joint) -> Ordering) -> [Option<Place>; 2] {
        let Some(ends) = &self.ends else { return [Some(Place::Within); 2] };
        // Once round: out, the first point, behind, the second point.
        let [from, to] = ends.each_ref().map(|end| match side(end) {
            Ordering::Greater => 0,
            Ordering::Less => 2,
            Ordering::Equal if cross_sign(axis, end.edge).is_gt() => 1,
            Ordering::Equal => 3,
        });
        if from == to {
            return [self.holds(if from == 0 { [b, a] } else { axis }).then_some(Place::Within); 2];
        }
        [1, 3].map(|rank: i32| match (rank - from).rem_euclid(4) {
            0 => Some(Place::At(ends[0].at)),
            _ if rank == to => Some(Place::At(ends[1].at)),
            steps => (steps < (to - from).rem_euclid(4)).then_some(Place::Within),
        })
    }

    fn clamp(&self, point: Vec2) -> Vec2 {
        let Some([from, to]) = self.ends.filter(|_| !self.rounded.spans(point, 0.0)) else { return point };
        if (from.at - point).length() <= (to.at - point).length() { from.at } else { to.at }
    }
}

/// Near a tangent, the ends of a chord across `normal` have only half their digits, and may fall together. They are
/// then placed by the exact `square` of half its length.
fn refined(points @ [p, q]: [Vec2; 2], normal: Vec2, radius: f64, square: &dyn Fn() -> Scaled) -> [Vec2; 2] {
    if (q - p).max_norm() > 1e-3 * radius {
        return points;
    }
    [1.0, -1.0].map(|side| p + (q - p) * 0.5 + normal.right() * (side * square().sqrt().to_f64()))
}

/// The direction that has `to` on its right, seen from `from`.
fn with_on_right(from: Vec2, to: Vec2) -> [Vec2; 2] {
    [to.right(), from.right()]
}

/// What two plain edges have in common. `crosses` says that they are known to cross properly.
pub(super) fn edges(p: [Vec2; 2], q: [Vec2; 2], crosses: bool) -> Option<Crossing<f64>> {
    Some(match intersection(p, q, crosses)? {
        Intersection::Improper([[true, true], [true, true]]) => {
            let mut ends = [p[0], p[1], q[0], q[1]];
            sort_by(&mut ends, Vec2::order);
            stretch(ends[1], ends[2])
        }
        intersection => Crossing::Point(common_point(p, q, intersection)),
    })
}

fn stretch(a: Vec2, b: Vec2) -> Crossing<f64> {
    match a.order(&b) {
        Ordering::Less => Crossing::Stretch { from: a, to: b },
        Ordering::Equal => Crossing::Point(a),
        Ordering::Greater => Crossing::Stretch { from: b, to: a },
    }
}

/// `a` has the smaller offset, and `b` has one. `error` is the [`joint_error`](crate::rounding::joint_error).
pub(super) fn offset_edges(a: &OffsetEdge, b: &OffsetEdge, error: f64) -> Option<Crossing<f64>> {
    if cross_sign(a.edge(), b.edge()).is_eq() {
        let is_forward = dot_sign(a.edge(), b.edge()).is_gt();
        b.beyond(a.edge()[0], if is_forward { -a.offset() } else { a.offset() }).is_eq().then_some(())?;
        let order = |p: &Joint, q: &Joint| dot_sign(b.edge(), [q.vertex, p.vertex]);
        let [low, high] = if is_forward { a.ends } else { [a.ends[1], a.ends[0]] };
        let from = if order(&low, &b.ends[0]).is_ge() { low } else { b.ends[0] };
        let to = if order(&high, &b.ends[1]).is_le() { high } else { b.ends[1] };
        return match order(&from, &to) {
            Ordering::Less => Some(stretch(from.at, to.at)),
            // That of a plain edge is exact.
            Ordering::Equal => Some(Crossing::Point(if to.radius == 0.0 { to.at } else { from.at })),
            Ordering::Greater => None,
        };
    }
    let place = |own: &OffsetEdge, other: &OffsetEdge| match own
        .ends
        .each_ref()
        .map(|end| end.cmp_line(&other.ends[0], other.normal, error))
    {
        [Ordering::Equal, _] => Some(Place::At(own.ends[0].at)),
        [_, Ordering::Equal] => Some(Place::At(own.ends[1].at)),
        [first, second] => (first != second).then_some(Place::Within),
    };
    Some(point_at([place(a, b)?, place(b, a)?], || {
        a.clamp(b.clamp(crossing_point(a.ends[0].at, a.edge(), b.ends[0].at, b.edge())))
    }))
}

fn point_at(places: [Place; 2], within_both: impl FnOnce() -> Vec2) -> Crossing<f64> {
    Crossing::Point(match places {
        [Place::At(point), _] | [_, Place::At(point)] => point,
        [Place::Within, Place::Within] => within_both(),
    })
}

/// Where the edge enters the circle, and where it leaves.
pub(super) fn edge_and_arc(line: &OffsetEdge, arc: &VertexArc, error: f64) -> [Option<Crossing<f64>>; 2] {
    let (edge @ [start, end], Arc { center, radius, .. }) = (line.edge(), arc.rounded);
    let gaps = line.ends.each_ref().map(|end| end.cmp_circle(center, radius, error));
    if start == end {
        return [(gaps[0].is_eq() && arc.holds(with_on_right(center, start))).then_some(Crossing::Point(start)), None];
    }
    // The line enters the circle before it passes the centre, and leaves after.
    let (before, after) = (dot_sign(edge, [start, center]), dot_sign(edge, [center, end]));
    let place = |[near, far]: [usize; 2], before: Ordering, after: Ordering| match (gaps[near], gaps[far]) {
        (Ordering::Equal, _) if before.is_ge() => Some(Place::At(line.ends[near].at)),
        (_, Ordering::Equal) if after.is_le() => Some(Place::At(line.ends[far].at)),
        (near, far) => (near.is_gt() && before.is_gt() && (after.is_gt() || far.is_lt())).then_some(Place::Within),
    };
    let on_line = [place([0, 1], before, after), place([1, 0], after, before)];
    if matches!(on_line, [None, None]) {
        return [None; 2];
    }
    let (height, on_arc) = match (line.beyond(center, radius), line.beyond(center, -radius)) {
        (Ordering::Greater, _) | (_, Ordering::Less) => return [None; 2],
        (Ordering::Equal, _) => (radius, [arc.holds([end, start]).then_some(Place::Within), None]),
        (_, Ordering::Equal) => (-radius, [arc.holds(edge).then_some(Place::Within), None]),
        _ => {
            let [leaves, enters] = arc.places(edge, |joint| joint.cmp_line(&line.ends[0], line.normal, error));
            ((center - start).dot(line.normal) - line.offset(), [enters, leaves])
        }
    };
    // The square of half the chord is (r − height)(r + height).
    let gap = |extra: f64| line.precise_beyond(center, extra);
    let square = || gap(radius) * gap(-radius) * Scaled::new(-1.0, 0);
    let points = refined(line_meets_circle(line.normal, height, center, radius), line.normal, radius, &square);
    [0, 1].map(|at| Some(point_at([on_line[at]?, on_arc[at]?], || line.clamp(arc.clamp(points[at])))))
}

/// A shared arc whose ends are within `resolution` is a point, as rounding could make it look like a whole circle.
pub(super) fn arcs(a: &VertexArc, b: &VertexArc, error: f64, resolution: f64) -> [Option<Crossing<f64>>; 2] {
    let (Arc { center: p, radius: r, .. }, Arc { center: q, radius: s, .. }) = (a.rounded, b.rounded);
    if p == q {
        return if r == s { shared_arcs(a, b, resolution) } else { [None; 2] };
    }
    if r > s {
        return arcs(b, a, error, resolution);
    }
    let (toward, away) = (with_on_right(p, q), with_on_right(q, p));
    let tangent = |is_held: bool, direction: Vec2| {
        [is_held.then(|| Crossing::Point(a.rounded.at(direction.unit().unwrap_or_default()))), None]
    };
    match [s, -s].map(|s| point_gap::exact([p, q], RadiusSum::of(r, s).0)) {
        [Ordering::Greater, _] | [_, Ordering::Less] => [None; 2],
        [Ordering::Equal, _] => tangent(a.holds(toward) && b.holds(away), q - p),
        [_, Ordering::Equal] => tangent(a.holds(away) && b.holds(away), p - q),
        _ => {
            let on_a = a.places(away, |joint| joint.cmp_circle(q, s, error));
            let on_b = b.places(toward, |joint| joint.cmp_circle(p, r, error));
            // By Heron's formula, that square is ((r + s)² − d²)(d² − (r − s)²) / 4d².
            let gap = |r: f64, s: f64| point_gap::value([p, q], RadiusSum::of(r, s).0);
            let square = || gap(r, s) * gap(r, -s) / gap(0.0, 0.0) * Scaled::new(-0.25, 0);
            let points = || refined(circles_meet(p, r, q, s), (q - p).unit().unwrap_or_default(), r, &square);
            let point = |at: usize| a.clamp(b.clamp(points()[at]));
            [0, 1].map(|at| Some(point_at([on_a[at]?, on_b[1 - at]?], || point(at))))
        }
    }
}

/// What two parts of one circle have in common.
fn shared_arcs(a: &VertexArc, b: &VertexArc, resolution: f64) -> [Option<Crossing<f64>>; 2] {
    let (Arc { center, radius, .. }, start) = (a.rounded, a.rounded.at(Vec2::new(1.0, 0.0)));
    let part = |[from, to]: [Joint; 2]| match (from.at, to.at) {
        (from, to) if (from - to).length() > resolution => Crossing::Arc { center, radius, from, to },
        (point, _) => Crossing::Point(point),
    };
    let (Some(p), Some(q)) = (a.ends, b.ends) else {
        return [Some(a.ends.or(b.ends).map_or(Crossing::Arc { center, radius, from: start, to: start }, part)), None];
    };
    // A common part starts where one of them does, and ends where the first of them does.
    [(a, p, b, q), (b, q, a, p)].map(|(own, [from, to], other, [_, end])| {
        other.holds(from.edge).then(|| part([from, if own.holds(end.edge) { end } else { to }]))
    })
}
