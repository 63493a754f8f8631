//! Where the straight and round parts of outlines meet.
//!
//! Whether two lines or circles cross, touch or coincide is exact, and so is whether they do so within a plain edge.
//! The ends of the sides and bends of a rounded shape are irrational: there, a point within `noise` counts.

use core::cmp::Ordering;

use super::Crossing;
use crate::exact::polynomials::point_gap;
use crate::exact::{RadiusSum, beyond_line, cross_sign, crossing_point, dot_sign};
use crate::math::{Aabb, Float, Vec2, unit_scale};
use crate::query::common_point::edges_point;

/// An edge pushed out to its right by `offset`. Without offset, it may be a point.
#[derive(Clone, Copy)]
pub struct OffsetEdge {
    pub edge: [Vec2; 2],
    pub offset: f64,
}

/// The part of a circle from one unit direction leftwards to another, at most half of it; or all of it.
#[derive(Clone, Copy)]
pub struct Arc {
    pub center: Vec2,
    pub radius: f64,
    pub span: Option<[Vec2; 2]>,
}

#[derive(Clone, Copy)]
pub enum Curve {
    OffsetEdge(OffsetEdge),
    Arc(Arc),
}

type Report<'a> = &'a mut dyn FnMut(Crossing<f64>);

/// Where a line meets a circle whose centre is `height` along its unit `normal`, in the order of the line's edge.
pub fn line_meets_circle(normal: Vec2, height: f64, center: Vec2, radius: f64) -> [Vec2; 2] {
    let (foot, half) = (center - normal * height, normal.right() * half_chord(radius, height));
    [foot + half, foot - half]
}

/// Where two circles with different centres meet.
pub fn circles_meet(p: Vec2, a: f64, q: Vec2, b: f64) -> [Vec2; 2] {
    // From the smaller circle, the chord's position matters least.
    let (p, a, q, b) = if a <= b { (p, a, q, b) } else { (q, b, p, a) };
    let distance = (q - p).length();
    let chord = (a * (a / distance) + (distance - b) * ((distance + b) / distance)) / 2.0;
    line_meets_circle((q - p).unit().unwrap_or_default(), -chord.fast_max(-a).fast_min(a), p, a)
}

/// `√(radius² − height²)`, or zero.
#[inline(always)]
fn half_chord(radius: f64, height: f64) -> f64 {
    let scale = unit_scale(radius);
    let square = (radius - height) * scale * ((radius + height) * scale);
    if scale == 1.0 { square.fast_max(0.0).sqrt() } else { square.fast_max(0.0).sqrt() / scale }
}

impl OffsetEdge {
    fn normal(self) -> Vec2 {
        (self.edge[1] - self.edge[0]).right().unit().unwrap_or_default()
    }

    fn ends(self) -> [Vec2; 2] {
        self.edge.map(|end| end + self.normal() * self.offset)
    }

    fn spans(self, point: Vec2, noise: f64) -> bool {
        self.normal().cross(point - self.edge[0]) >= -noise && self.normal().cross(point - self.edge[1]) <= noise
    }

    /// Compares how far `point` is beyond the pushed-out line with `extra`.
    fn beyond(self, point: Vec2, extra: f64) -> Ordering {
        beyond_line(self.edge, self.edge[0], point, RadiusSum::of(self.offset, extra))
    }
}

impl Arc {
    #[inline]
    pub fn spans(self, point: Vec2, noise: f64) -> bool {
        let way = point - self.center;
        self.span.is_none_or(|[from, to]| {
            from.cross(way) >= -noise && way.cross(to) >= -noise && (from + to).dot(way) >= -noise
        })
    }

    fn gap(self, point: Vec2, extra: f64) -> Ordering {
        point_gap::sign([point, self.center], RadiusSum::of(self.radius, extra).0)
    }

    #[inline]
    pub fn at(self, direction: Vec2) -> Vec2 {
        self.center + direction * self.radius
    }
}

pub fn meet(a: Curve, b: Curve, noise: f64, report: Report<'_>) {
    match (a, b) {
        (Curve::OffsetEdge(a), Curve::OffsetEdge(b)) if a.offset <= b.offset => straights(a, b, noise, report),
        (Curve::OffsetEdge(a), Curve::OffsetEdge(b)) => straights(b, a, noise, report),
        (Curve::OffsetEdge(line), Curve::Arc(bend)) | (Curve::Arc(bend), Curve::OffsetEdge(line)) => {
            straight_and_bend(line, bend, noise, report);
        }
        (Curve::Arc(a), Curve::Arc(b)) => bends(a, b, noise, report),
    }
}

/// What two plain edges have in common. `crosses` says that they are known to cross within both.
#[inline]
pub fn edges(p: [Vec2; 2], q: [Vec2; 2], crosses: bool) -> Option<Crossing<f64>> {
    let point = edges_point(p, q, crosses)?;
    Some(if !crosses && cross_sign(p, q).is_eq() && p[0] != p[1] && q[0] != q[1] {
        shared(p, q)
    } else {
        Crossing::Point(point)
    })
}

/// `a` has the smaller offset.
fn straights(a: OffsetEdge, b: OffsetEdge, noise: f64, report: Report<'_>) {
    if b.offset == 0.0 {
        edges(a.edge, b.edge, false).into_iter().for_each(report);
    } else if cross_sign(a.edge, b.edge).is_eq() {
        let facing = if dot_sign(a.edge, b.edge).is_gt() { -a.offset } else { a.offset };
        let ([p, q], [r, s]) = (a.ends(), b.ends());
        if b.beyond(a.edge[0], facing).is_eq() {
            let mut common = [p, q].into_iter().filter(|&end| b.spans(end, noise));
            let (own, others) =
                ([common.next(), common.next()], [r, s].map(|end| (p != q && a.spans(end, noise)).then_some(end)));
            let along = |a: &Vec2, c: &Vec2| b.normal().cross(*a - *c).total_cmp(&0.0);
            let all = own.into_iter().chain(others).flatten();
            if let (Some(from), Some(to)) = (all.clone().min_by(along), all.max_by(along)) {
                report(if (to - from).length() > noise { stretch(from, to) } else { Crossing::Point(from) });
            }
        }
    } else if a.offset == 0.0 {
        let sides = a.edge.map(|end| b.beyond(end, 0.0));
        let point = match sides {
            [Ordering::Equal, _] => a.edge[0],
            [_, Ordering::Equal] => a.edge[1],
            _ => Aabb::between(a.edge[0], a.edge[1]).clamp(crossing_point(a.edge[0], a.edge, b.ends()[0], b.edge)),
        };
        if sides[0] != sides[1] && b.spans(point, noise) {
            report(Crossing::Point(point));
        }
    } else {
        let point = crossing_point(a.ends()[0], a.edge, b.ends()[0], b.edge);
        if a.spans(point, noise) && b.spans(point, noise) {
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
    ends.sort_unstable_by(Vec2::order);
    if ends[1] == ends[2] { Crossing::Point(ends[1]) } else { stretch(ends[1], ends[2]) }
}

fn straight_and_bend(line: OffsetEdge, bend: Arc, noise: f64, report: Report<'_>) {
    let [start, end] = line.edge;
    let mut report = |point: Vec2| {
        if bend.spans(point, noise) {
            report(Crossing::Point(point));
        }
    };
    let gaps = line.edge.map(|end| bend.gap(end, 0.0));
    if line.offset == 0.0 {
        line.edge.into_iter().zip(gaps).filter(|(_, gap)| gap.is_eq()).for_each(|(end, _)| report(end));
    }
    if start == end {
        return;
    }
    let (high, low) = (line.beyond(bend.center, bend.radius), line.beyond(bend.center, -bend.radius));
    if high.is_gt() || low.is_lt() {
        return;
    }
    let is_tangent = high.is_eq() || low.is_eq();
    let height = (bend.center - start).dot(line.normal()) - line.offset;
    let height = if is_tangent { bend.radius * f64::from(high as i8 + low as i8) } else { height };
    let points = line_meets_circle(line.normal(), height, bend.center, bend.radius);
    let within = if line.offset == 0.0 {
        // The line enters the circle before it passes the centre, and leaves after.
        let (starts_before, ends_after) =
            (dot_sign(line.edge, [start, bend.center]).is_gt(), dot_sign(line.edge, [bend.center, end]).is_gt());
        let (enters_later, leaves_sooner) = (gaps[0].is_gt() && starts_before, gaps[1].is_gt() && ends_after);
        [enters_later && (ends_after || gaps[1].is_lt()), leaves_sooner && (starts_before || gaps[0].is_lt())]
    } else {
        points.map(|point| line.spans(point, noise))
    };
    // Near a tangent the chord has half its digits, and may reach past the end of an edge that it is known to be on.
    let on_edge = |point: Vec2| if line.offset == 0.0 { Aabb::between(start, end).clamp(point) } else { point };
    points.into_iter().zip(within).filter(|&(_, within)| within).for_each(|(point, _)| report(on_edge(point)));
}

fn bends(a: Arc, b: Arc, noise: f64, report: Report<'_>) {
    if a.center == b.center {
        if a.radius == b.radius {
            shared_arcs(a, b, noise, report);
        }
        return;
    }
    let (outer, inner) = (a.gap(b.center, b.radius), a.gap(b.center, -b.radius));
    let toward = (b.center - a.center).unit().unwrap_or_default();
    let points = match (outer, inner) {
        (Ordering::Greater, _) | (_, Ordering::Less) => return,
        (_, Ordering::Equal) if a.radius < b.radius => [a.at(-toward); 2],
        (Ordering::Equal, _) | (_, Ordering::Equal) => [a.at(toward); 2],
        _ => circles_meet(a.center, a.radius, b.center, b.radius),
    };
    points
        .into_iter()
        .filter(|&point| a.spans(point, noise) && b.spans(point, noise))
        .for_each(|point| report(Crossing::Point(point)));
}

/// What two parts of one circle have in common.
fn shared_arcs(a: Arc, b: Arc, noise: f64, report: Report<'_>) {
    let arc =
        |from: Vec2, to: Vec2| Crossing::Arc { center: a.center, radius: a.radius, from: a.at(from), to: a.at(to) };
    let (Some(p), Some(q)) = (a.span, b.span) else {
        let [from, to] = a.span.or(b.span).unwrap_or([Vec2::new(1.0, 0.0); 2]);
        let is_point = a.span.or(b.span).is_some() && (a.at(from) - a.at(to)).length() <= noise;
        return report(if is_point { Crossing::Point(a.at(from)) } else { arc(from, to) });
    };
    // A common part starts where one of them does, and ends where the first of them does.
    for (own, other, other_bend) in [(p, q, b), (q, p, a)] {
        let (from, to) = (own[0], if own[0].dot(other[1]) > own[0].dot(own[1]) { other[1] } else { own[1] });
        if other_bend.spans(a.at(from), noise) {
            report(if (a.at(from) - a.at(to)).length() > noise { arc(from, to) } else { Crossing::Point(a.at(from)) });
        }
    }
}
