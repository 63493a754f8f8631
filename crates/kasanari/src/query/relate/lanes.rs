//! One pair of convex cores with a ring in it, whose edges or corners are spread over SIMD lanes.
//!
//! Lanes that the filter leaves open are ties if everything lies on a coarse grid, and are else settled one by one.

use fearless_simd::{Simd, f64x8};

use super::verdict::{self, Verdict};
use super::{Relation, plain};
use crate::exact::{Estimate, Grid, Reach};
use crate::math::{Aabb, Float, Vec2, eight_bits, rarely, set_bits};
use crate::shape::{Core, Corners, Ring, with_corners};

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
            let grid = grid.spread(corners.x);
            on &= eight_bits(simd, grid.has(corners.x) & grid.has(corners.y));
        }
        on == 0xff
    }
}

/// A ring and the corners of another core.
#[derive(Clone, Copy)]
pub struct Bout<'a, S, P> {
    pub simd: S,
    pub ring: Corners<'a>,
    pub points: P,
    /// The size of a box around both.
    pub span: Vec2,
    pub reach: Reach<f64>,
}

impl<S: Simd, P: Points> Bout<'_, S, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_on_grid(self) -> bool {
        // Seen through, this is hoisted out of the loop over blocks, and then paid for without a tie.
        let grid = Grid::for_extent(core::hint::black_box(self.span), self.reach.0);
        self.ring.are_on(self.simd, grid) & self.points.are_on(self.simd, grid) & grid.holds([], self.reach.0)
    }

    /// For each edge of a block, whether all the points are outside its line, or some inside.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn block_across(self, first: usize) -> Verdict<u32> {
        let (from, to) = (self.ring.lanes(self.simd, first), self.ring.lanes(self.simd, first + 1));
        let limit = self.span.spread(from.x);
        let edge = Estimate::offset_within(from, to, (to - from).max(from - to));
        let mut outside = Estimate::offset_within(from, self.points.get(0).spread(from.x), limit).cross(edge);
        self.points.each(
            #[inline(always)]
            |point| outside = outside.least(Estimate::offset_within(from, point.spread(from.x), limit).cross(edge)),
        );
        self.bits(Verdict::of_gap(outside))
    }

    #[inline(always)]
    fn bits(self, verdict: Verdict<<f64x8<S> as Float>::Mask>) -> Verdict<u32> {
        Verdict { apart: eight_bits(self.simd, verdict.apart), overlapping: eight_bits(self.simd, verdict.overlapping) }
    }

    /// The relation as far as the lines of the ring's edges show it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn across_edges(self) -> Relation {
        let mut relation = Relation::Overlapping;
        for first in self.ring.blocks() {
            let (verdict, used) = (self.block_across(first), self.ring.used_lanes(first));
            relation = relation.min(Relation::of_rank(2 * u8::from(verdict.apart & used == 0)));
            let open = !(verdict.apart | verdict.overlapping) & used;
            if open != 0 {
                rarely();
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
    fn closest(self, first: usize, verdict: Verdict<u32>, exact: impl Fn(usize) -> Relation) -> Relation {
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
        let (Self { simd, ring, reach, .. }, mut relation) = (self, Relation::Apart);
        for first in ring.blocks() {
            let edges = [ring.lanes(simd, first), ring.lanes(simd, first + 1)];
            let near = verdict::near_edge(edges, point.spread(edges[0].x), reach.spread(edges[0].x).0);
            let exact = move |lane: usize| plain::near_edge(ring.edge(first + lane), point, reach);
            relation = relation.max(self.closest(first, self.bits(near), exact));
        }
        relation
    }

    /// The closest relation of any corner of the ring to an edge between two of the points.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn near_corners(self, edge: [Vec2; 2]) -> Relation {
        let (Self { simd, ring, reach, .. }, mut relation) = (self, Relation::Apart);
        for first in ring.blocks() {
            let corners = ring.lanes(simd, first);
            let near = verdict::near_edge(
                [edge[0].spread(corners.x), edge[1].spread(corners.x)],
                corners,
                reach.spread(corners.x).0,
            );
            let exact = move |lane: usize| plain::near_edge(edge, ring.get(first + lane), reach);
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
            let sides = verdict::sides([edge[0].spread(corners.x), edge[1].spread(corners.x)], corners);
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

pub fn ring_and_point(ring: &Ring, point: Vec2, r: f64, s: f64, t: f64) -> Relation {
    if ring.len() < 3 {
        return plain::relate(Core::Ring(ring), Core::Point(point), Reach([r, s, t]));
    }
    with_corners!(simd, corners = ring => {
        let (span, reach) = (ring.bounds.union(Aabb::at(point)).size(), Reach([r, s, t]));
        let bout = Bout { simd, ring: corners, points: [point], span, reach };
        let cores = bout.across_edges();
        if reach.is_zero() { cores } else { with_reach(cores).max(bout.near_edges(point)) }
    })
}

/// Whether a ring with area holds all within `r + s` of a point. That sum is positive.
pub fn ring_holds_disc(ring: &Ring, center: Vec2, r: f64, s: f64) -> bool {
    with_corners!(simd, corners = ring => {
        let (span, reach) = (ring.bounds.union(Aabb::at(center)).size(), Reach::of(r, s));
        let bout = Bout { simd, ring: corners, points: [center], span, reach };
        (bout.across_edges() == Relation::Overlapping) & (bout.near_edges(center) != Relation::Overlapping)
    })
}

pub fn ring_and_edge(ring: &Ring, a: Vec2, b: Vec2, r: f64, s: f64, t: f64) -> Relation {
    if ring.len() < 3 || a == b {
        return plain::relate(Core::Ring(ring), Core::Edge([a, b]), Reach([r, s, t]));
    }
    with_corners!(simd, corners = ring => {
        let (span, reach) = (ring.bounds.union(Aabb::between(a, b)).size(), Reach([r, s, t]));
        let bout = Bout { simd, ring: corners, points: [a, b], span, reach };
        let line = match bout.sides_of([a, b]) {
            (left, right, false) => Relation::of_rank(2 * u8::from(left & right)),
            (left, right, _) if bout.is_on_grid() => Relation::of_rank(1 + u8::from(left & right)),
            _ => plain::across_edge([a, b], corners.iter()).min(plain::across_edge([b, a], corners.iter())),
        };
        let cores = line.min(bout.across_edges());
        if reach.is_zero() {
            return cores;
        }
        with_reach(cores).max(bout.near_edges(a)).max(bout.near_edges(b)).max(bout.near_corners([a, b]))
    })
}

pub fn ring_and_box(ring: &Ring, min: Vec2, max: Vec2, r: f64, s: f64, t: f64) -> Relation {
    let (aabb, reach) = (Aabb { min, max }, Reach([r, s, t]));
    if ring.len() < 3 || (!reach.is_zero() && !aabb.overlaps(aabb)) {
        return plain::relate(Core::Ring(ring), Core::Box(aabb), reach);
    }
    let across = with_corners!(simd, corners = ring => {
        let (aabb, reach) = (Aabb { min, max }, Reach::none());
        Bout { simd, ring: corners, points: aabb.corners(), span: ring.bounds.union(aabb).size(), reach }.across_edges()
    });
    match across.min(Relation::of_boxes(ring.bounds, aabb)) {
        cores if reach.is_zero() => cores,
        Relation::Apart => near_outlines(
            ring.corners(),
            crate::shape::Quad::default().aabb(aabb),
            ring.bounds.union(aabb).size(),
            reach,
        ),
        _ => Relation::Overlapping,
    }
}

pub fn rings(a: &Ring, b: &Ring, r: f64, s: f64, t: f64) -> Relation {
    let reach = Reach([r, s, t]);
    if a.len().min(b.len()) < 3 {
        return plain::relate(Core::Ring(a), Core::Ring(b), reach);
    }
    let cores = with_corners!(simd, p = a, q = b => {
        let (span, reach) = (a.bounds.union(b.bounds).size(), Reach::none());
        Bout { simd, ring: p, points: q, span, reach }.across_edges().min(Bout { simd, ring: q, points: p, span, reach }.across_edges())
    });
    match cores {
        _ if reach.is_zero() => cores,
        Relation::Apart => near_outlines(a.corners(), b.corners(), a.bounds.union(b.bounds).size(), reach),
        _ => Relation::Overlapping,
    }
}

/// The closest relation of a corner of either to an edge of the other.
fn near_outlines(p: Corners<'_>, q: Corners<'_>, span: Vec2, reach: Reach<f64>) -> Relation {
    crate::math::simd::with_simd!(simd => {
        let mut relation = Relation::Apart;
        for (ring, points) in [(p, q), (q, p)] {
            for point in points.iter() {
                relation = relation.max(Bout { simd, ring, points: [point], span, reach }.near_edges(point));
            }
        }
        relation
    })
}
