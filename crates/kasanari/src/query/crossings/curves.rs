//! Where the edges and arcs of outlines meet.
//!
//! Whether two lines or circles cross, touch or coincide is exact, and so is whether they do so within a plain edge.
//! The joints between the edges and arcs of a rounded shape are irrational: there, a point within `tolerance` counts.

use core::cmp::Ordering;

use super::Crossing;
use crate::composite::intersection;
use crate::exact::{Intersection, RadiusSum, cmp_line_gap, cross_sign, crossing_point, dot_sign, point_gap};
use crate::kernel::segment_segment::common_point;
use crate::kernel::{Arc, circles_meet, line_meets_circle};
use crate::math::{Aabb, Vec2, sort_by};

/// An edge pushed out to its right by `offset`. Without offset, it may be a point.
#[derive(Clone, Copy)]
pub(super) struct OffsetEdge {
    pub edge: [Vec2; 2],
    pub offset: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Curve {
    OffsetEdge(OffsetEdge),
    Arc(Arc),
}

type Report<'a> = &'a mut dyn FnMut(Crossing<f64>);

impl OffsetEdge {
    fn normal(self) -> Vec2 {
        (self.edge[1] - self.edge[0]).right().unit().unwrap_or_default()
    }

    fn ends(self) -> [Vec2; 2] {
        self.edge.map(|end| end + self.normal() * self.offset)
    }

    fn spans(self, point: Vec2, tolerance: f64) -> bool {
        self.normal().cross(point - self.edge[0]) >= -tolerance
            && self.normal().cross(point - self.edge[1]) <= tolerance
    }

    /// Compares how far `point` is beyond the pushed-out line with `extra`.
    fn beyond(self, point: Vec2, extra: f64) -> Ordering {
        cmp_line_gap(self.edge, self.edge[0], point, RadiusSum::of(self.offset, extra))
    }
}

/// Compares the distance from the centre of an arc to `point` with its radius plus `extra`.
fn cmp_arc_gap(arc: Arc, point: Vec2, extra: f64) -> Ordering {
    point_gap::exact([point, arc.center], RadiusSum::of(arc.radius, extra).0)
}

pub(super) fn meet(a: Curve, b: Curve, tolerance: f64, report: Report) {
    match (a, b) {
        (Curve::OffsetEdge(a), Curve::OffsetEdge(b)) if a.offset <= b.offset => offset_edges(a, b, tolerance, report),
        (Curve::OffsetEdge(a), Curve::OffsetEdge(b)) => offset_edges(b, a, tolerance, report),
        (Curve::OffsetEdge(line), Curve::Arc(arc)) | (Curve::Arc(arc), Curve::OffsetEdge(line)) => {
            edge_and_arc(line, arc, tolerance, report);
        }
        (Curve::Arc(a), Curve::Arc(b)) => arcs(a, b, tolerance, report),
    }
}

/// What two plain edges have in common. `crosses` says that they are known to cross properly.
pub(super) fn edges(p: [Vec2; 2], q: [Vec2; 2], crosses: bool) -> Option<Crossing<f64>> {
    Some(match intersection(p, q, crosses)? {
        Intersection::Improper([[true, true], [true, true]]) => shared(p, q),
        intersection => Crossing::Point(common_point(p, q, intersection)),
    })
}

/// `a` has the smaller offset.
fn offset_edges(a: OffsetEdge, b: OffsetEdge, tolerance: f64, report: Report) {
    if b.offset == 0.0 {
        edges(a.edge, b.edge, false).into_iter().for_each(report);
    } else if cross_sign(a.edge, b.edge).is_eq() {
        let facing = if dot_sign(a.edge, b.edge).is_gt() { -a.offset } else { a.offset };
        let ([p, q], [r, s]) = (a.ends(), b.ends());
        if b.beyond(a.edge[0], facing).is_eq() {
            let mut common = [p, q].into_iter().filter(|&end| b.spans(end, tolerance));
            let (own, others) =
                ([common.next(), common.next()], [r, s].map(|end| (p != q && a.spans(end, tolerance)).then_some(end)));
            let along = |a: &Vec2, c: &Vec2| b.normal().cross(*a - *c).total_cmp(&0.0);
            let all = own.into_iter().chain(others).flatten();
            if let (Some(from), Some(to)) = (all.clone().min_by(along), all.max_by(along)) {
                report(if (to - from).length() > tolerance { stretch(from, to) } else { Crossing::Point(from) });
            }
        }
    } else if a.offset == 0.0 {
        let sides = a.edge.map(|end| b.beyond(end, 0.0));
        let point = match sides {
            [Ordering::Equal, _] => a.edge[0],
            [_, Ordering::Equal] => a.edge[1],
            _ => Aabb::between(a.edge[0], a.edge[1]).clamp(crossing_point(a.edge[0], a.edge, b.ends()[0], b.edge)),
        };
        if sides[0] != sides[1] && b.spans(point, tolerance) {
            report(Crossing::Point(point));
        }
    } else {
        let point = crossing_point(a.ends()[0], a.edge, b.ends()[0], b.edge);
        if a.spans(point, tolerance) && b.spans(point, tolerance) {
            report(Crossing::Point(point));
        }
    }
}

fn stretch(a: Vec2, b: Vec2) -> Crossing<f64> {
    if a.precedes(b) { Crossing::Stretch { from: a, to: b } } else { Crossing::Stretch { from: b, to: a } }
}

/// What two edges that meet, and lie on one line, have in common.
fn shared(p: [Vec2; 2], q: [Vec2; 2]) -> Crossing<f64> {
    let mut ends = [p[0], p[1], q[0], q[1]];
    sort_by(&mut ends, Vec2::order);
    if ends[1] == ends[2] { Crossing::Point(ends[1]) } else { stretch(ends[1], ends[2]) }
}

fn edge_and_arc(line: OffsetEdge, arc: Arc, tolerance: f64, report: Report) {
    let [start, end] = line.edge;
    let mut report = |point: Vec2| {
        if arc.spans(point, tolerance) {
            report(Crossing::Point(point));
        }
    };
    let gaps = line.edge.map(|end| cmp_arc_gap(arc, end, 0.0));
    if line.offset == 0.0 {
        line.edge.into_iter().zip(gaps).filter(|(_, gap)| gap.is_eq()).for_each(|(end, _)| report(end));
    }
    if start == end {
        return;
    }
    let (high, low) = (line.beyond(arc.center, arc.radius), line.beyond(arc.center, -arc.radius));
    if high.is_gt() || low.is_lt() {
        return;
    }
    let is_tangent = high.is_eq() || low.is_eq();
    let height = (arc.center - start).dot(line.normal()) - line.offset;
    let height = if is_tangent { arc.radius * f64::from(high as i8 + low as i8) } else { height };
    let points = line_meets_circle(line.normal(), height, arc.center, arc.radius);
    let within = if line.offset == 0.0 {
        // The line enters the circle before it passes the centre, and leaves after.
        let (starts_before, ends_after) =
            (dot_sign(line.edge, [start, arc.center]).is_gt(), dot_sign(line.edge, [arc.center, end]).is_gt());
        let (enters_later, leaves_sooner) = (gaps[0].is_gt() && starts_before, gaps[1].is_gt() && ends_after);
        [enters_later && (ends_after || gaps[1].is_lt()), leaves_sooner && (starts_before || gaps[0].is_lt())]
    } else {
        points.map(|point| line.spans(point, tolerance))
    };
    // Near a tangent the chord has half its digits, and may reach past the end of an edge that it is known to be on.
    let on_edge = |point: Vec2| if line.offset == 0.0 { Aabb::between(start, end).clamp(point) } else { point };
    points.into_iter().zip(within).filter(|&(_, within)| within).for_each(|(point, _)| report(on_edge(point)));
}

fn arcs(a: Arc, b: Arc, tolerance: f64, report: Report) {
    if a.center == b.center {
        if a.radius == b.radius {
            shared_arcs(a, b, tolerance, report);
        }
        return;
    }
    let (outer, inner) = (cmp_arc_gap(a, b.center, b.radius), cmp_arc_gap(a, b.center, -b.radius));
    let toward = (b.center - a.center).unit().unwrap_or_default();
    let points = match (outer, inner) {
        (Ordering::Greater, _) | (_, Ordering::Less) => return,
        (_, Ordering::Equal) if a.radius < b.radius => [a.at(-toward); 2],
        (Ordering::Equal, _) | (_, Ordering::Equal) => [a.at(toward); 2],
        _ => circles_meet(a.center, a.radius, b.center, b.radius),
    };
    for point in points.into_iter().filter(|&point| a.spans(point, tolerance) && b.spans(point, tolerance)) {
        report(Crossing::Point(point));
    }
}

/// What two parts of one circle have in common.
fn shared_arcs(a: Arc, b: Arc, tolerance: f64, report: Report) {
    let (Arc { center, radius, .. }, start) = (a, a.at(Vec2::new(1.0, 0.0)));
    let part = |from: Vec2, to: Vec2| match (a.at(from), a.at(to)) {
        (from, to) if (from - to).length() > tolerance => Crossing::Arc { center, radius, from, to },
        (point, _) => Crossing::Point(point),
    };
    let (Some(p), Some(q)) = (a.span, b.span) else {
        let whole = Crossing::Arc { center, radius, from: start, to: start };
        return report(a.span.or(b.span).map_or(whole, |[from, to]| part(from, to)));
    };
    // A common part starts where one of them does, and ends where the first of them does.
    for (own, other, other_arc) in [(p, q, b), (q, p, a)] {
        let (from, to) = (own[0], if own[0].dot(other[1]) > own[0].dot(own[1]) { other[1] } else { own[1] });
        if other_arc.spans(a.at(from), tolerance) {
            report(part(from, to));
        }
    }
}
