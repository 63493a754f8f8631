//! Point location: whether points and segments lie inside a region, outside it or along its boundary.
//!
//! A segment changes location only where it meets the boundary. So its locations are that of its start, and those that
//! it heads into from each such meeting.

use core::cmp::Ordering;
use core::ops::{BitOr, BitOrAssign};

use super::outline::any_packets_in;
use super::{Composite, non_simple};
use crate::exact::{Intersection, RadiusSum, Scanline, cross_sign, intersect_segments, orient2d};
use crate::kernel::{Relation, packets};
use crate::math::{Aabb, Vec2};
use crate::shape::{ConvexCore, Edge, Outline, Sides};

/// A set of locations in a region.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Location(u8);

impl Location {
    pub const INSIDE: Self = Self(1);
    pub const OUTSIDE: Self = Self(2);
    pub const BOUNDARY: Self = Self(4);
    /// Along the boundary, with the area of its own shape on the side where the region is.
    pub const ALONG: Self = Self(8);
    /// Along the boundary, with that area on a side where the region is not.
    pub const AGAINST: Self = Self(16);

    pub fn has_any(self, wanted: Self) -> bool {
        self.0 & wanted.0 != 0
    }

    /// Those that show a relation to the region that is at least this close.
    pub fn showing(relation: Relation) -> Self {
        if relation == Relation::Overlapping { Self::INSIDE } else { Self::INSIDE | Self::BOUNDARY }
    }

    /// The relation to the region of something that has these locations.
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

/// A composite of edges that bound an area.
pub(crate) trait Region: Composite<Piece = Edge> {
    fn bounds(self) -> Aabb;

    /// `INSIDE`, `OUTSIDE` or `BOUNDARY`.
    fn locate(self, point: Vec2) -> Location;

    /// The location of the very start of the way from `point` in a direction, with the area of its own on its left.
    fn locate_heading(self, point: Vec2, direction: [Vec2; 2]) -> Location;

    /// The locations of a segment. The search ends at the first that is `enough`.
    fn locate_segment(self, segment: [Vec2; 2], enough: Location) -> Location;

    /// If the line through `point` in `direction` meets an edge at a vertex, the location that it heads into there.
    fn locate_past_vertex(self, edge: Edge, point: Vec2, direction: [Vec2; 2]) -> Option<Location> {
        let vertex = edge.ends.into_iter().find(|&vertex| cross_sign(direction, [point, vertex]).is_eq())?;
        Some(self.locate_heading(vertex, direction))
    }
}

/// For one that is closed.
impl Region for &Outline {
    fn bounds(self) -> Aabb {
        self.bounds
    }

    fn locate(self, point: Vec2) -> Location {
        if !self.bounds.meets(Aabb::at(point)) {
            return Location::OUTSIDE;
        }
        let mut is_inside = false;
        let is_on_edge = any_packets_in(self, Aabb { min: point, max: Vec2::new(f64::INFINITY, point.y) }, |numbers| {
            packets::crossing_parity(&self.edges, numbers, point).map(|is_odd| is_inside ^= is_odd).is_none()
        });
        if !is_on_edge {
            return Location(2 - u8::from(is_inside));
        }
        let is_on_inner_spike = !self.spikes().is_empty() && !self.is_on_boundary(point) && self.is_inside(point);
        if is_on_inner_spike { Location::INSIDE } else { Location::BOUNDARY }
    }

    fn locate_heading(self, origin: Vec2, direction: [Vec2; 2]) -> Location {
        match self.is_simple {
            true => locate_heading(self, origin, direction),
            false => Location::of_sides(self.sides_at(Scanline { origin, direction }), || Sides::LEFT),
        }
    }

    fn locate_segment(self, segment: [Vec2; 2], enough: Location) -> Location {
        match self.is_simple {
            true => locate_segment(self, segment, enough),
            false => non_simple::locate_segment(self, segment, enough),
        }
    }
}

/// [`Region::locate_heading`] for a region whose edges have its area on their left, and meet only at their ends.
fn locate_heading(region: impl Region, point: Vec2, direction: [Vec2; 2]) -> Location {
    // Of the edges that meet here, the first to the right of the heading has it on its inner side or not.
    let (mut first_on_right, mut along) = (None::<(Ordering, Vec2, bool)>, None);
    region.any_near(&ConvexCore::Box(Aabb::at(point)), &RadiusSum::none(), |Edge { ends: [a, b], .. }, _| {
        if a != point && b != point && orient2d(a, b, point).is_ne() {
            return false;
        }
        for (far_end, leaves) in [(b, true), (a, false)].into_iter().filter(|(far_end, _)| *far_end != point) {
            let half = cross_sign(direction, [point, far_end]);
            if half.is_eq() && point.precedes(far_end) == direction[0].precedes(direction[1]) {
                along = Some(if leaves { Location::ALONG } else { Location::AGAINST });
                return true;
            }
            let is_sooner =
                |(other_half, other, _)| half.cmp(&other_half).then_with(|| orient2d(point, far_end, other)).is_lt();
            if first_on_right.is_none_or(is_sooner) {
                first_on_right = Some((half, far_end, leaves));
            }
        }
        false
    });
    let beside = first_on_right.map(|(_, _, leaves)| if leaves { Location::INSIDE } else { Location::OUTSIDE });
    along.or(beside).unwrap_or_else(|| region.locate(point))
}

/// [`Region::locate_segment`] for such a region.
fn locate_segment(region: impl Region, segment: [Vec2; 2], enough: Location) -> Location {
    let mut found = Location::default();
    let has_ended = region.any_near(&ConvexCore::Segment(segment), &RadiusSum::none(), |edge, crosses| {
        if let Some(intersection) = intersection(segment, edge.ends, crosses) {
            found |= after_meeting(region, edge, segment, intersection, enough);
        }
        found.has_any(enough)
    });
    let bounds = Aabb::between(segment[0], segment[1]);
    if has_ended { found } else { found | locate_start(region, segment[0], bounds, found) }
}

/// How two edges meet, given whether a filter is sure that they cross.
pub(crate) fn intersection(p: [Vec2; 2], q: [Vec2; 2], crosses: bool) -> Option<Intersection> {
    if crosses { Some(Intersection::Proper) } else { intersect_segments(p, q) }
}

/// The location where a chain of edges with these bounds starts, given those of its meetings with the boundary.
fn locate_start(region: impl Region, start: Vec2, bounds: Aabb, met: Location) -> Location {
    if met == Location::default() && !region.bounds().holds(bounds) { Location::OUTSIDE } else { region.locate(start) }
}

/// The locations that a segment has at, and just after, its meeting with one edge of a region.
fn after_meeting(region: impl Region, edge: Edge, segment: [Vec2; 2], how: Intersection, enough: Location) -> Location {
    let ([from, to], mut found) = (segment, Location::BOUNDARY);
    if found.has_any(enough) {
        return found;
    }
    let Intersection::Improper([[from_is_in_line, _], [vertex_is_in_line, _]]) = how else {
        return found | Location::INSIDE | Location::OUTSIDE;
    };
    let vertex = edge.ends[0];
    if vertex_is_in_line && vertex != to && Aabb::between(from, to).meets(Aabb::at(vertex)) {
        found |= region.locate_heading(vertex, [vertex, to]);
    }
    if from_is_in_line && from != to && !edge.ends.contains(&from) && edge.bounds().meets(Aabb::at(from)) {
        found |= region.locate_heading(from, [from, to]);
    }
    found
}

/// The locations of the edges of `a` in `b`, and of `b` in `a`; none in an outline that is open.
///
/// The search ends when either has a location that is `enough`. The spikes of `b` count only `with_spikes`.
pub(crate) fn locate_outlines(a: &Outline, b: &Outline, with_spikes: bool, enough: [Location; 2]) -> [Location; 2] {
    let mut found = [Location::default(); 2];
    if a.is_non_simple() || b.is_non_simple() {
        for (at, edges, with_spikes, region) in [(0, a, true, b), (1, b, with_spikes, a)] {
            if region.is_closed && !found[0].has_any(enough[0]) {
                found[at] = non_simple::locate_edges(edges, with_spikes, region, enough[at]);
            }
        }
        return found;
    }
    let is_done = |found: [Location; 2]| found[0].has_any(enough[0]) || found[1].has_any(enough[1]);
    a.any_pair(b, &RadiusSum::none(), &mut |[edge_a, edge_b], crosses| {
        let Some(intersection) = intersection(edge_a.ends, edge_b.ends, crosses) else { return false };
        if b.is_closed {
            found[0] |= after_meeting(b, edge_b, edge_a.ends, intersection, enough[0]);
        }
        if a.is_closed {
            found[1] |= after_meeting(a, edge_a, edge_b.ends, intersection.swapped(), enough[1]);
        }
        is_done(found)
    });
    for (at, edges, region) in [(0, a, b), (1, b, a)] {
        for ring in 0..edges.ring_count() {
            if is_done(found) || !region.is_closed {
                break;
            }
            let start = edges.points[edges.ring_range(ring).start];
            let bounds = if edges.ring_count() == 1 { edges.bounds } else { Aabb::at(start) };
            found[at] |= locate_start(region, start, bounds, found[at]);
        }
    }
    found
}
