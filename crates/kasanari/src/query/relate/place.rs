//! Where points and segments lie in a polygon: inside, outside or along its boundary.
//!
//! A segment changes place only where it meets the boundary. So its places are that of its start, and those that it
//! heads into from each such meeting.

use core::cmp::Ordering;

use core::ops::{BitOr, BitOrAssign};

use super::runs::{any_edge_meeting, any_edges_meeting};
use super::{Relation, verdict};
use crate::exact::{Grid, RadiusSum, cross_sign, cross_sign_near_tie, orient2d};
use crate::math::simd::with_simd;
use crate::math::{Aabb, Float, Vec2, cold_path, eight_bits, set_bits};
use crate::shape::{Core, Edge, Outline};

/// A set of places in a polygon.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Location(u8);

impl Location {
    pub const INSIDE: Self = Self(1);
    pub const OUTSIDE: Self = Self(2);
    pub const BOUNDARY: Self = Self(4);
    /// Along the boundary, with the inside on the left.
    pub const ALONG: Self = Self(8);
    /// Along the boundary, with the inside on the right.
    pub const AGAINST: Self = Self(16);

    #[inline(always)]
    pub fn has_any(self, wanted: Self) -> bool {
        self.0 & wanted.0 != 0
    }

    /// Those that show a relation to the polygon that is at least this close.
    #[inline(always)]
    pub fn showing(relation: Relation) -> Self {
        if relation == Relation::Overlapping { Self::INSIDE } else { Self::INSIDE | Self::BOUNDARY }
    }

    /// The relation to the polygon of something that has these places.
    #[inline(always)]
    pub fn relation(self) -> Relation {
        Relation::of_rank(2 * u8::from(self.has_any(Self::INSIDE)) + u8::from(self.has_any(Self::BOUNDARY)))
    }
}

impl BitOr for Location {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Location {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[inline]
pub fn of_point(polygon: &Outline, point: Vec2) -> Location {
    if polygon.bounds.meets(Aabb::at(point)) { of_point_in_bounds(polygon, point) } else { Location::OUTSIDE }
}

/// Counts the edges that cross a level line from the point rightwards.
pub fn of_point_in_bounds(polygon: &Outline, point: Vec2) -> Location {
    let mut crossed = 0;
    let ray = Aabb { min: point, max: Vec2::new(f64::INFINITY, point.y) };
    let is_on_boundary = polygon.any_runs_in(
        ray,
        #[inline(always)]
        |runs| {
            let (lanes, is_on_boundary) = crossed_lanes(polygon, runs, point);
            crossed ^= lanes;
            is_on_boundary
        },
    );
    // The bits of a number of four bits are odd where this has a one.
    let is_inside = 0x6996 >> ((crossed ^ crossed >> 4) & 15) & 1;
    if is_on_boundary { Location::BOUNDARY } else { Location(2 - is_inside as u8) }
}

/// The lanes in which an odd number of edges cross that line, and whether the point is on one.
#[inline(always)]
fn crossed_lanes(polygon: &Outline, runs: &[u32], point: Vec2) -> (u32, bool) {
    with_simd!(simd => {
        let mut crossed = 0;
        for run in runs.iter().map(|&at| polygon.edges.run(at as usize)) {
            let [from, to] = run.lanes(simd);
            let (at, bounds) = (point.splat(from.x), Aabb::between(from, to));
            let rises = eight_bits(simd, at.y.less_than(to.y));
            let spans = (eight_bits(simd, at.y.less_than(from.y)) ^ rises) & run.used();
            let sides = verdict::sides([from, to], at);
            let (mut left, right) = (eight_bits(simd, sides.positive), eight_bits(simd, sides.negative));
            // Beside its box, the point's x tells which side of an edge it is on.
            let (is_near, is_before) = (eight_bits(simd, bounds.meets(Aabb::at(at))), eight_bits(simd, at.x.less_than(bounds.min.x)));
            for lane in set_bits(is_near & !(left | right) & run.used()) {
                cold_path();
                let [from, to] = run.edge(lane).ends;
                match cross_sign_near_tie(from, to, from, point) {
                    Ordering::Equal => return (0, true),
                    side => left |= u32::from(side.is_gt()) << lane,
                }
            }
            crossed ^= spans & (is_before | is_near & !(left ^ rises));
        }
        (crossed, false)
    })
}

/// The place where a chain of edges with these bounds starts, given the places of its meetings with the boundary.
fn of_start(polygon: &Outline, start: Vec2, bounds: Aabb<f64>, met: Location) -> Location {
    if met == Location::default() && !polygon.bounds.holds(bounds) {
        Location::OUTSIDE
    } else {
        of_point(polygon, start)
    }
}

/// The place of the very start of the way from `point` in a direction, which is given as from and to.
pub fn of_heading(polygon: &Outline, point: Vec2, direction: [Vec2; 2]) -> Location {
    // Of the edges that meet here, the first to the right of the heading has it on its inner side or not.
    let mut first_on_right: Option<(Ordering, Vec2, bool)> = None;
    let mut along = Location::default();
    let runs_along = polygon.any_edge_near(Core::Point(point), 0.0, &mut |&Edge { ends: [a, b], .. }| {
        if a != point && b != point && orient2d(a, b, point).is_ne() {
            return false;
        }
        for (spoke, leaves) in [(b, true), (a, false)].into_iter().filter(|(spoke, _)| *spoke != point) {
            let half = cross_sign(direction, [point, spoke]);
            if half.is_eq() && point.precedes(spoke) == direction[0].precedes(direction[1]) {
                along = if leaves { Location::ALONG } else { Location::AGAINST };
                return true;
            }
            let is_sooner =
                |(other_half, other, _)| half.cmp(&other_half).then_with(|| orient2d(point, spoke, other)).is_lt();
            if first_on_right.is_none_or(is_sooner) {
                first_on_right = Some((half, spoke, leaves));
            }
        }
        false
    });
    match first_on_right {
        _ if runs_along => along,
        Some((_, _, true)) => Location::INSIDE,
        Some(_) => Location::OUTSIDE,
        None => of_point(polygon, point),
    }
}

/// How two edges meet.
#[derive(Clone, Copy)]
enum Meeting {
    /// At a point that ends neither.
    Crossing,
    /// Otherwise, with whether the start of each lies on the other's line.
    Touch([bool; 2]),
}

#[inline]
fn meeting([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Meeting> {
    let (c_side, d_side) = (orient2d(a, b, c) as i8, orient2d(a, b, d) as i8);
    let (a_side, b_side) = (orient2d(c, d, a) as i8, orient2d(c, d, b) as i8);
    match (a_side * b_side).max(c_side * d_side) {
        -1 => Some(Meeting::Crossing),
        0 if Aabb::between(a, b).meets(Aabb::between(c, d)) => Some(Meeting::Touch([a_side == 0, c_side == 0])),
        _ => None,
    }
}

/// The relation of the edge from `a` to `b` and that from `c` to `d`, one exact sign at a time.
#[inline(never)]
pub fn relate_edges(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> Relation {
    if Grid::for_extent(Aabb::around([a, b, c, d]).size(), [0.0; 3]).holds([a, b, c, d], []) {
        // Each difference is under 2^10 steps of the grid, so nothing rounds.
        let across = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).cross(c - a) * (b - a).cross(d - a);
        let (gap, boxes_meet) =
            (across([a, b], [c, d]).fast_max(across([c, d], [a, b])), Aabb::between(a, b).meets(Aabb::between(c, d)));
        return Relation::of_rank(u8::from(boxes_meet & (gap <= 0.0)) + u8::from(gap < 0.0));
    }
    // An edge along an axis is its own box.
    for ([a, b], [c, d]) in [([a, b], [c, d]), ([c, d], [a, b])] {
        if (a.x == b.x) | (a.y == b.y) {
            return super::plain::edge_and_box(c, d, a.min(b), a.max(b));
        }
    }
    match meeting([a, b], [c, d]) {
        Some(Meeting::Crossing) => Relation::Overlapping,
        Some(Meeting::Touch(_)) => Relation::Touching,
        None => Relation::Apart,
    }
}

/// The places that the segment `[from, to]` has at, and just after, its meeting with one edge of the polygon.
fn after_meeting(
    polygon: &Outline,
    edge: &Edge,
    [from, to]: [Vec2; 2],
    meeting: Meeting,
    enough: Location,
) -> Location {
    let mut places = Location::BOUNDARY;
    if places.has_any(enough) {
        return places;
    }
    let Meeting::Touch([from_in_line, corner_in_line]) = meeting else {
        // Where another ring touches the edge, its corner is a meeting of its own, and that one decides.
        let at_junction = polygon.has_t_junctions()
            && polygon.t_junctions_on(edge).any(|junction| orient2d(from, to, junction).is_eq());
        return if at_junction { places } else { places | Location::INSIDE | Location::OUTSIDE };
    };
    let corner = edge.ends[0];
    if corner_in_line && corner != to && Aabb::between(from, to).meets(Aabb::at(corner)) {
        places |= of_heading(polygon, corner, [corner, to]);
    }
    if from_in_line && from != to && !edge.ends.contains(&from) && edge.bounds().meets(Aabb::at(from)) {
        places |= of_heading(polygon, from, [from, to]);
    }
    places
}

impl Meeting {
    fn swapped(self) -> Self {
        match self {
            Self::Crossing => self,
            Self::Touch([first, second]) => Self::Touch([second, first]),
        }
    }
}

/// The places of a segment. The search ends at the first that is `enough`.
pub fn of_segment(polygon: &Outline, segment: [Vec2; 2], enough: Location) -> Location {
    let mut places = Location::default();
    let ended = any_edge_meeting(polygon, &Core::Edge(segment), &RadiusSum::none(), |edge, crosses| {
        if let Some(meeting) = if crosses { Some(Meeting::Crossing) } else { meeting(segment, edge.ends) } {
            places |= after_meeting(polygon, edge, segment, meeting, enough);
        }
        places.has_any(enough)
    });
    if ended { places } else { places | of_start(polygon, segment[0], Aabb::between(segment[0], segment[1]), places) }
}

/// The places of the edges of `a` in `b`, and of `b` in `a`; none in an outline that is open.
///
/// The search ends when either has a place that is `enough`.
pub fn of_outlines(a: &Outline, b: &Outline, enough: [Location; 2]) -> [Location; 2] {
    let mut places = [Location::default(); 2];
    let is_done = |places: [Location; 2]| places[0].has_any(enough[0]) || places[1].has_any(enough[1]);
    any_edges_meeting([Core::Outline(a), Core::Outline(b)], RadiusSum::none(), &mut |edge_a, edge_b, crosses| {
        let Some(meeting) = (if crosses { Some(Meeting::Crossing) } else { meeting(edge_a.ends, edge_b.ends) }) else {
            return false;
        };
        if b.is_closed {
            places[0] |= after_meeting(b, edge_b, edge_a.ends, meeting, enough[0]);
        }
        if a.is_closed {
            places[1] |= after_meeting(a, edge_a, edge_b.ends, meeting.swapped(), enough[1]);
        }
        is_done(places)
    });
    for (at, (edges, polygon)) in [(a, b), (b, a)].into_iter().enumerate().filter(|(_, pair)| pair.1.is_closed) {
        for start in edges.ring_starts() {
            if is_done(places) {
                return places;
            }
            let bounds = if edges.ring_count() == 1 { edges.bounds } else { Aabb::at(start) };
            places[at] |= of_start(polygon, start, bounds, places[at]);
        }
    }
    places
}
