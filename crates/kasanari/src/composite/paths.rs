//! Whether two paths cross: one comes from one side of the other, and leaves on its other side.
//!
//! A path is a segment, a polyline or the spikes of a polygon. At a point, each way in which a path passes through is a
//! *passage*: two rays. Two passages cross if their rays alternate around the point. If they share a ray, both are
//! followed to where they part, and the sides at the two ends of that stretch are compared.

use super::location::intersection;
use super::{Composite, any_edge_pair};
use crate::exact::{Intersection, RadiusSum, Scanline, intersect_segments, orient2d};
use crate::math::{Aabb, Vec2};
use crate::shape::{ConvexCore, Core, Edge, Outline};

#[derive(Clone, Copy)]
enum Path<'a> {
    Segment([Vec2; 2]),
    Polyline(&'a Outline),
    Spikes(&'a Outline),
}

/// A walk along a segment or a polyline.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    points: &'a [Vec2],
    /// The position of the corner that it heads for.
    next: usize,
    is_forward: bool,
}

impl Cursor<'_> {
    fn target(self) -> Vec2 {
        self.points[self.next]
    }

    /// Heads for the first corner that is not at `point`. `None` at an end, which a closed polyline has not.
    fn past(mut self, point: Vec2) -> Option<Self> {
        let last = self.points.len() - 1;
        let (start, end) = if self.is_forward { (0, last) } else { (last, 0) };
        while self.target() == point {
            self.next = match self.next {
                at if at != end && self.is_forward => at + 1,
                at if at != end => at - 1,
                _ if self.points[start] == point => start,
                _ => return None,
            };
        }
        Some(self)
    }
}

impl<'a> Path<'a> {
    fn of(core: Core<'a>) -> Option<Self> {
        match core {
            Core::Convex(ConvexCore::Point(_)) => None,
            Core::Convex(core) => (!core.has_area()).then(|| Self::Segment(core.first_edge())),
            Core::Outline(outline) if outline.is_closed => {
                (!outline.spikes().is_empty()).then_some(Self::Spikes(outline))
            }
            Core::Outline(outline) => Some(Self::Polyline(outline)),
        }
    }

    fn has(self, edge: Edge) -> bool {
        edge.ends[0] != edge.ends[1] && !matches!(self, Self::Spikes(polygon) if polygon.spike(edge.ends).is_none())
    }

    /// Whether no area lies beside an edge, before or after a line crosses it.
    fn is_bare_at(self, edge: Edge, other: Scanline) -> bool {
        let Self::Spikes(polygon) = self else { return true };
        let ways = [edge, edge.reversed()].map(|edge| Scanline::of(edge.ends));
        ways.into_iter().all(|line| !polygon.sides_after(line, line.cut_by(other), edge.bounds()).has_area())
    }

    /// The walks back and on from a point of an edge, unless the path ends there or is made of spikes.
    fn cursors(&self, edge: Edge, point: Vec2) -> Option<[Cursor<'_>; 2]> {
        let (points, next) = match self {
            Self::Segment(ends) => (&ends[..], 0),
            Self::Polyline(polyline) => (&polyline.points[..], edge.number as usize),
            Self::Spikes(_) => return None,
        };
        let back = Cursor { points, next, is_forward: false }.past(point)?;
        Some([back, Cursor { points, next: next + 1, is_forward: true }.past(point)?])
    }

    /// Whether `test` holds for a passage through a point of an edge, given as a point on each ray.
    fn any_passage(self, edge: Edge, point: Vec2, test: &mut dyn FnMut([Vec2; 2]) -> bool) -> bool {
        let Self::Spikes(polygon) = self else {
            return self.cursors(edge, point).is_some_and(|cursors| test(cursors.map(Cursor::target)));
        };
        let is_bare = move |&end: &Vec2| end != point && !polygon.sides_at(Scanline::of([point, end])).has_area();
        edge.ends.into_iter().filter(is_bare).any(|first| {
            polygon.any_near(&ConvexCore::Box(Aabb::at(point)), &RadiusSum::none(), |other, _| {
                let is_here = self.has(other) && intersect_segments(other.ends, [point; 2]).is_some();
                is_here && other.ends.into_iter().filter(is_bare).any(|second| test([first, second]))
            })
        })
    }

    /// Whether it runs back along any of a stretch that a walk goes over.
    fn doubles_back(self, cursor: Cursor, [from, to]: [Vec2; 2]) -> bool {
        let Self::Polyline(polyline) = self else { return false };
        let (is_rising, [low, high]) = (from.precedes(to), Vec2::sorted([from, to]));
        polyline.any_near(&ConvexCore::Segment([from, to]), &RadiusSum::none(), |Edge { ends: [a, b], .. }, _| {
            let (first, last) = if is_rising == cursor.is_forward { (b, a) } else { (a, b) };
            let overlaps = first.precedes(last) && first.precedes(high) && low.precedes(last);
            overlaps && orient2d(from, to, a).is_eq() && orient2d(from, to, b).is_eq()
        })
    }
}

/// Whether the paths of two cores cross.
pub(crate) fn paths_cross(a: Core, b: Core) -> bool {
    let (Some(p), Some(q)) = (Path::of(a), Path::of(b)) else { return false };
    let mut cross = |[e, f]: [Edge; 2], crosses: bool| {
        if !p.has(e) || !q.has(f) {
            return false;
        }
        let Some(how) = intersection(e.ends, f.ends, crosses) else { return false };
        let Intersection::Improper([[e0, e1], [f0, f1]]) = how else {
            return p.is_bare_at(e, Scanline::of(f.ends)) && q.is_bare_at(f, Scanline::of(e.ends));
        };
        let ends =
            [(e.ends[0], e0, f), (e.ends[1], e1, f), (f.ends[0], f0 && f.ends[0] != e.ends[0], e), (f.ends[1], f1, e)];
        // Where an edge of a chain ends, the next one starts, and is asked.
        let is_left_to_next =
            |path: Path, edge: Edge, point: Vec2| point == edge.ends[1] && !matches!(path, Path::Spikes(_));
        ends.into_iter().any(|(point, is_in_line, other)| {
            is_in_line
                && other.bounds().meets(Aabb::at(point))
                && !(is_left_to_next(p, e, point) || is_left_to_next(q, f, point))
                && cross_at([p, q], [e, f], point)
        })
    };
    any_edge_pair([a, b], &RadiusSum::none(), &mut cross)
}

/// Whether a line crosses the path of a core where it meets this edge, which is not parallel to it.
pub(crate) fn line_crosses_path(line: Scanline, core: Core, edge: Edge) -> bool {
    Path::of(core).filter(|path| path.has(edge)).is_some_and(|path| {
        let Some(vertex) = edge.ends.into_iter().find(|&end| line.side(end).is_eq()) else {
            return path.is_bare_at(edge, line);
        };
        path.any_passage(edge, vertex, &mut |[a, b]| line.side(a) as i8 * (line.side(b) as i8) < 0)
    })
}

/// At this point of an edge of each, or after a stretch that starts there.
fn cross_at(paths @ [p, q]: [Path; 2], [e, f]: [Edge; 2], point: Vec2) -> bool {
    let alternate = |rays: [Vec2; 2], other: [Vec2; 2]| {
        let [a, b] = rays.map(|ray| is_on_left(point, other, ray));
        a.zip(b).is_some_and(|(a, b)| a != b)
    };
    if p.any_passage(e, point, &mut |own| q.any_passage(f, point, &mut |other| alternate(own, other))) {
        return true;
    }
    let (Some([back, own]), Some([first, second])) = (p.cursors(e, point), q.cursors(f, point)) else { return false };
    let [behind, other] = if is_along(point, own.target(), first.target()) { [second, first] } else { [first, second] };
    let Some(came_from_left) = is_on_left(point, [behind.target(), other.target()], back.target()) else {
        return false;
    };
    let is_single = |cursors: [Cursor; 2], stretch| !(0..2).any(|at| paths[at].doubles_back(cursors[at], stretch));
    is_along(point, own.target(), other.target())
        && leaves_on_left(point, [own, other], &|_, _| true) == Some(!came_from_left)
        && leaves_on_left(point, [own, other], &is_single).is_some()
}

/// Follows two walks that start along each other, and gives the side of the second on which the first leaves it. `None`
/// if either ends or turns back first, or `accept` refuses a piece of the stretch.
fn leaves_on_left(
    mut point: Vec2,
    [mut own, mut other]: [Cursor; 2],
    accept: &dyn Fn([Cursor; 2], [Vec2; 2]) -> bool,
) -> Option<bool> {
    loop {
        let (behind, [a, b]) = (point, [own.target(), other.target()]);
        point = if a.precedes(b) == behind.precedes(a) { a } else { b };
        accept([own, other], [behind, point]).then_some(())?;
        (own, other) = (own.past(point)?, other.past(point)?);
        if !is_along(point, own.target(), other.target()) || is_along(point, behind, own.target()) {
            return is_on_left(point, [behind, other.target()], own.target());
        }
    }
}

/// Whether the rays from `center` through two points are one.
fn is_along(center: Vec2, a: Vec2, b: Vec2) -> bool {
    center.precedes(a) == center.precedes(b) && orient2d(center, a, b).is_eq()
}

/// Whether the ray through `point` is on the left of a passage. `None` if it is along it, or the passage turns back.
fn is_on_left(center: Vec2, [before, after]: [Vec2; 2], point: Vec2) -> Option<bool> {
    if is_along(center, before, after) || is_along(center, before, point) || is_along(center, after, point) {
        return None;
    }
    let (of_first, of_second) = (orient2d(before, center, point).is_gt(), orient2d(center, after, point).is_gt());
    Some(if orient2d(before, center, after).is_gt() { of_first && of_second } else { of_first || of_second })
}
