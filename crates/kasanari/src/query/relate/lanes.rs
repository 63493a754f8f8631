//! One pair of convex cores with a ring in it, whose edges or corners are spread over SIMD lanes.
//!
//! Lanes that the filter leaves open are ties if everything lies on a coarse grid, and are else settled one by one.

use fearless_simd::{Simd, f64x8};

use super::verdict::{self, FilterResult};
use super::{Relation, plain};
use crate::exact::{Estimate, Grid, RadiusSum};
use crate::math::{Aabb, Float, Vec2, cold_path, eight_bits, set_bits};
use crate::shape::{ConvexPolygon, Core, Corners, with_corners};

/// Points to try against lanes. A ring gives whole blocks, so that the loop's length is seldom a surprise.
pub trait Points: Copy {
    fn count(self) -> usize;
    fn get(self, at: usize) -> Vec2;
    fn each(self, visit: impl FnMut(Vec2));
    fn are_on<S: Simd>(self, simd: S, grid: Grid<f64>) -> bool;
}

impl<const N: usize> Points for [Vec2; N] {
    #[inline(always)]
    fn count(self) -> usize {
        N
    }

    #[inline(always)]
    fn get(self, at: usize) -> Vec2 {
        self[at % N]
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(Vec2)) {
        for point in self {
            visit(point);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn are_on<S: Simd>(self, _: S, grid: Grid<f64>) -> bool {
        grid.holds(self, [])
    }
}

impl Points for Corners<'_> {
    #[inline(always)]
    fn count(self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn get(self, at: usize) -> Vec2 {
        Corners::get(self, at)
    }

    #[inline(always)]
    fn each(self, visit: impl FnMut(Vec2)) {
        self.each_padded(visit);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn are_on<S: Simd>(self, simd: S, grid: Grid<f64>) -> bool {
        let mut on = 0xff;
        for first in self.blocks() {
            let corners = self.lanes(simd, first);
            let grid = grid.splat(corners.x);
            on &= eight_bits(simd, grid.has(corners.x) & grid.has(corners.y));
        }
        on == 0xff
    }
}

/// A ring and the corners of another core.
#[derive(Clone, Copy)]
pub struct SatPair<'a, S, P> {
    pub simd: S,
    pub ring: Corners<'a>,
    pub points: P,
    /// The size of a box around both.
    pub span: Vec2,
    pub radii: RadiusSum<f64>,
}

impl<S: Simd, P: Points> SatPair<'_, S, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_on_grid(self) -> bool {
        // Seen through, this is hoisted out of the loop over blocks, and then paid for without a tie.
        let grid = Grid::for_extent(core::hint::black_box(self.span), self.radii.0);
        self.ring.are_on(self.simd, grid) & self.points.are_on(self.simd, grid) & grid.holds([], self.radii.0)
    }

    /// For each edge of a block, whether all the points are outside its line, or some inside.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn block_across(self, first: usize) -> FilterResult<u32> {
        let (from, to) = (self.ring.lanes(self.simd, first), self.ring.lanes(self.simd, first + 1));
        let limit = self.span.splat(from.x);
        let edge = Estimate::offset_within(from, to, (to - from).max(from - to));
        let mut outside = Estimate::offset_within(from, self.points.get(0).splat(from.x), limit).cross(edge);
        self.points.each(
            #[inline(always)]
            |point| outside = outside.least(Estimate::offset_within(from, point.splat(from.x), limit).cross(edge)),
        );
        self.bits(FilterResult::of_gap(outside))
    }

    #[inline(always)]
    fn bits(self, verdict: FilterResult<<f64x8<S> as Float>::Mask>) -> FilterResult<u32> {
        FilterResult {
            apart: eight_bits(self.simd, verdict.apart),
            overlapping: eight_bits(self.simd, verdict.overlapping),
        }
    }

    /// The relation as far as the lines of the ring's edges show it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn separating_axis_test(self) -> Relation {
        let mut relation = Relation::Overlapping;
        for first in self.ring.blocks() {
            let (verdict, used) = (self.block_across(first), self.ring.used_lanes(first));
            relation = relation.min(Relation::of_rank(2 * u8::from(verdict.apart & used == 0)));
            let open = !(verdict.apart | verdict.overlapping) & used;
            if open != 0 {
                cold_path();
                let exact = if self.is_on_grid() {
                    Relation::Touching
                } else {
                    across_exactly(self.ring, first, open, self.points)
                };
                relation = relation.min(exact);
            }
        }
        relation
    }

    /// The closest relation in the used lanes of a block.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn closest(self, first: usize, verdict: FilterResult<u32>, exact: impl Fn(usize) -> Relation) -> Relation {
        let used = self.ring.used_lanes(first);
        let sure = Relation::of_rank(2 * u8::from(verdict.overlapping & used != 0));
        match !(verdict.apart | verdict.overlapping) & used {
            0 => sure,
            _ if self.is_on_grid() => sure.max(Relation::Touching),
            open => sure.max(closest_exactly(open, &exact)),
        }
    }

    /// The closest relation of one of the points to any edge of the ring.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn near_edges(self, point: Vec2) -> Relation {
        let (Self { simd, ring, radii, .. }, mut relation) = (self, Relation::Apart);
        for first in ring.blocks() {
            let edges = [ring.lanes(simd, first), ring.lanes(simd, first + 1)];
            let near = verdict::near_edge(edges, point.splat(edges[0].x), radii.splat(edges[0].x).0);
            let exact = move |lane: usize| plain::near_edge(ring.edge(first + lane), point, radii);
            relation = relation.max(self.closest(first, self.bits(near), exact));
        }
        relation
    }

    /// The closest relation of any corner of the ring to an edge between two of the points.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn near_corners(self, edge: [Vec2; 2]) -> Relation {
        let (Self { simd, ring, radii, .. }, mut relation) = (self, Relation::Apart);
        for first in ring.blocks() {
            let corners = ring.lanes(simd, first);
            let near = verdict::near_edge(
                [edge[0].splat(corners.x), edge[1].splat(corners.x)],
                corners,
                radii.splat(corners.x).0,
            );
            let exact = move |lane: usize| plain::near_edge(edge, ring.get(first + lane), radii);
            relation = relation.max(self.closest(first, self.bits(near), exact));
        }
        relation
    }

    /// Which corners of the ring are surely left of an edge, which right, and whether any is in doubt.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sides_of(self, edge: [Vec2; 2]) -> (bool, bool, bool) {
        let (mut left, mut right, mut open) = (0, 0, 0);
        for first in self.ring.blocks() {
            let corners = self.ring.lanes(self.simd, first);
            let sides = verdict::sides([edge[0].splat(corners.x), edge[1].splat(corners.x)], corners);
            let (on_left, on_right) = (eight_bits(self.simd, sides.positive), eight_bits(self.simd, sides.negative));
            (left, right, open) = (left | on_left, right | on_right, open | (on_left | on_right) ^ 0xff);
        }
        (left != 0, right != 0, open != 0)
    }
}

#[inline(never)]
fn across_exactly(ring: Corners<'_>, first: usize, open: u32, points: impl Points) -> Relation {
    let across =
        |lane: usize| plain::across_edge(ring.edge(first + lane), (0..points.count()).map(|at| points.get(at)));
    set_bits(open).map(across).min().unwrap_or(Relation::Overlapping)
}

#[inline(never)]
fn closest_exactly(open: u32, exact: &dyn Fn(usize) -> Relation) -> Relation {
    set_bits(open).map(exact).max().unwrap_or(Relation::Apart)
}

/// Cores that meet overlap once there is any reach.
#[inline(always)]
fn with_reach(cores: Relation) -> Relation {
    Relation::of_rank(2 * u8::from(cores != Relation::Apart))
}

// The arguments below are scalars and pairs, which are passed in registers.

pub fn ring_and_point(ring: &ConvexPolygon, point: Vec2, r: f64, s: f64, t: f64) -> Relation {
    if ring.len() < 3 {
        return plain::relate(Core::ConvexPolygon(ring), Core::Point(point), RadiusSum([r, s, t]));
    }
    with_corners!(simd, corners = ring => {
        let (span, radii) = (ring.bounds.union(Aabb::at(point)).size(), RadiusSum([r, s, t]));
        let bout = SatPair { simd, ring: corners, points: [point], span, radii };
        let cores = bout.separating_axis_test();
        if radii.is_zero() { cores } else { with_reach(cores).max(bout.near_edges(point)) }
    })
}

/// Whether a ring with area holds all within `r + s` of a point. That sum is positive.
pub fn ring_holds_disc(ring: &ConvexPolygon, center: Vec2, r: f64, s: f64) -> bool {
    with_corners!(simd, corners = ring => {
        let (span, radii) = (ring.bounds.union(Aabb::at(center)).size(), RadiusSum::of(r, s));
        let bout = SatPair { simd, ring: corners, points: [center], span, radii };
        (bout.separating_axis_test() == Relation::Overlapping) & (bout.near_edges(center) != Relation::Overlapping)
    })
}

pub fn ring_and_edge(ring: &ConvexPolygon, a: Vec2, b: Vec2, r: f64, s: f64, t: f64) -> Relation {
    if ring.len() < 3 || a == b {
        return plain::relate(Core::ConvexPolygon(ring), Core::Edge([a, b]), RadiusSum([r, s, t]));
    }
    with_corners!(simd, corners = ring => {
        let (span, radii) = (ring.bounds.union(Aabb::between(a, b)).size(), RadiusSum([r, s, t]));
        let bout = SatPair { simd, ring: corners, points: [a, b], span, radii };
        let line = match bout.sides_of([a, b]) {
            (left, right, false) => Relation::of_rank(2 * u8::from(left & right)),
            (left, right, _) if bout.is_on_grid() => Relation::of_rank(1 + u8::from(left & right)),
            _ => plain::across_edge([a, b], corners.iter()).min(plain::across_edge([b, a], corners.iter())),
        };
        let cores = line.min(bout.separating_axis_test());
        if radii.is_zero() {
            return cores;
        }
        with_reach(cores).max(bout.near_edges(a)).max(bout.near_edges(b)).max(bout.near_corners([a, b]))
    })
}

pub fn ring_and_box(ring: &ConvexPolygon, min: Vec2, max: Vec2, r: f64, s: f64, t: f64) -> Relation {
    let (aabb, radii) = (Aabb { min, max }, RadiusSum([r, s, t]));
    if ring.len() < 3 || (!radii.is_zero() && !aabb.overlaps(aabb)) {
        return plain::relate(Core::ConvexPolygon(ring), Core::Box(aabb), radii);
    }
    let across = with_corners!(simd, corners = ring => {
        let (aabb, radii) = (Aabb { min, max }, RadiusSum::none());
        SatPair { simd, ring: corners, points: aabb.corners(), span: ring.bounds.union(aabb).size(), radii }.separating_axis_test()
    });
    match across.min(Relation::of_boxes(ring.bounds, aabb)) {
        cores if radii.is_zero() => cores,
        Relation::Apart => near_outlines(
            ring.corners(),
            crate::shape::Quad::default().aabb(aabb),
            ring.bounds.union(aabb).size(),
            radii,
        ),
        _ => Relation::Overlapping,
    }
}

pub fn rings(a: &ConvexPolygon, b: &ConvexPolygon, r: f64, s: f64, t: f64) -> Relation {
    let radii = RadiusSum([r, s, t]);
    if a.len().min(b.len()) < 3 {
        return plain::relate(Core::ConvexPolygon(a), Core::ConvexPolygon(b), radii);
    }
    let cores = with_corners!(simd, p = a, q = b => {
        let (span, radii) = (a.bounds.union(b.bounds).size(), RadiusSum::none());
        SatPair { simd, ring: p, points: q, span, radii }.separating_axis_test().min(SatPair { simd, ring: q, points: p, span, radii }.separating_axis_test())
    });
    match cores {
        _ if radii.is_zero() => cores,
        Relation::Apart => near_outlines(a.corners(), b.corners(), a.bounds.union(b.bounds).size(), radii),
        _ => Relation::Overlapping,
    }
}

/// The closest relation of a corner of either to an edge of the other.
fn near_outlines(p: Corners<'_>, q: Corners<'_>, span: Vec2, radii: RadiusSum<f64>) -> Relation {
    crate::math::simd::with_simd!(simd => {
        let mut relation = Relation::Apart;
        for (ring, points) in [(p, q), (q, p)] {
            for point in points.iter() {
                relation = relation.max(SatPair { simd, ring, points: [point], span, radii }.near_edges(point));
            }
        }
        relation
    })
}
