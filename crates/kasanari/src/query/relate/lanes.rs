//! One pair of convex cores, with their edges or corners spread over SIMD lanes. Lanes that the filter leaves open
//! are settled one by one.

use fearless_simd::{Simd, f64x4, f64x8};

use super::verdict::{self, Verdict};
use super::{Relation, plain};
use crate::exact::{Estimate, Reach};
use crate::math::simd::with_simd;
use crate::math::{Aabb, Lanes, Vec2, Vector, set_bits};
use crate::shape::{Core, Corners, Ring};

#[inline(always)]
pub fn gather<S: Simd>(simd: S, [a, b, c, d]: [Vec2; 4]) -> Vector<f64x4<S>> {
    Vector::new(Lanes::load(simd, &[a.x, b.x, c.x, d.x]), Lanes::load(simd, &[a.y, b.y, c.y, d.y]))
}

#[inline(always)]
fn bits<S: Simd, L: Lanes<S>>(verdict: Verdict<L::Mask>) -> Verdict<u32> {
    Verdict { apart: L::bits(verdict.apart), overlapping: L::bits(verdict.overlapping) }
}

/// Each end against the other edge, in four lanes.
pub fn rounded_edges(p: [Vec2; 2], q: [Vec2; 2], reach: Reach<f64>) -> Relation {
    let (near, left, right) = with_simd!(simd => {
        let edges = [gather(simd, [p[0], p[0], q[0], q[0]]), gather(simd, [p[1], p[1], q[1], q[1]])];
        let ends = gather(simd, [q[0], q[1], p[0], p[1]]);
        let sides = verdict::sides(edges, ends);
        let near = bits::<_, f64x4<_>>(verdict::near_edge(edges, ends, reach.spread(ends.x).0));
        (near, four_bits(simd, sides.positive), four_bits(simd, sides.negative))
    });
    // Lanes 0 and 1 are the ends of one edge, and lanes 2 and 3 those of the other.
    let crosses = ((left & right >> 1) | (right & left >> 1)) & 0b101 == 0b101;
    let misses = ((left & left >> 1) | (right & right >> 1)) & 0b101 != 0;
    let overlapping = crosses | (near.overlapping != 0);
    if overlapping != (misses & (near.apart == 0b1111)) {
        return Relation::of_rank(2 * u8::from(overlapping));
    }
    if !misses && plain::relate(Core::Edge(p), Core::Edge(q), Reach::none()) != Relation::Apart {
        return Relation::Overlapping;
    }
    settle_open(near, 0b1111, |lane| plain::near_edge([p, q][lane / 2], [q, p][lane / 2][lane % 2], reach))
}

#[inline(always)]
fn four_bits<S: Simd>(_: S, mask: <f64x4<S> as crate::math::Float>::Mask) -> u32 {
    f64x4::<S>::bits(mask)
}

/// The box's corners against the edge, and the edge's ends against the box.
pub fn rounded_edge_and_box(edge: [Vec2; 2], aabb: Aabb<f64>, reach: Reach<f64>) -> Relation {
    let (near, left, right) = with_simd!(simd => {
        let corners = gather(simd, aabb.corners());
        let (like, ends) = (corners.x, gather(simd, [edge[0], edge[1], edge[0], edge[1]]));
        let (edges, terms) = ([edge[0].spread(like), edge[1].spread(like)], reach.spread(like).0);
        let sides = verdict::sides(edges, corners);
        let near = verdict::near_edge(edges, corners, terms).or(verdict::near_box(aabb.spread(like), ends, terms));
        (bits::<_, f64x4<_>>(near), four_bits(simd, sides.positive), four_bits(simd, sides.negative))
    });
    let boxes_meet = Aabb::between(edge[0], edge[1]).meets(aabb);
    let overlapping = (boxes_meet & (left != 0) & (right != 0)) | (near.overlapping != 0);
    let misses = !boxes_meet | (left == 0b1111) | (right == 0b1111);
    if overlapping != (misses & (near.apart == 0b1111)) {
        return Relation::of_rank(2 * u8::from(overlapping));
    }
    if !misses && plain::relate(Core::Edge(edge), Core::Box(aabb), Reach::none()) != Relation::Apart {
        return Relation::Overlapping;
    }
    settle_open(near, 0b1111, |lane| {
        let end = super::relate(Core::Point(edge[lane % 2]), Core::Box(aabb), reach);
        end.max(plain::near_edge(edge, aabb.corners()[lane], reach))
    })
}

/// The closest relation in any of the `used` lanes.
#[inline(always)]
fn settle_open(verdict: Verdict<u32>, used: u32, exact: impl Fn(usize) -> Relation) -> Relation {
    #[inline(never)]
    fn closest(open: u32, exact: &dyn Fn(usize) -> Relation) -> Relation {
        set_bits(open).map(exact).max().unwrap_or(Relation::Apart)
    }
    let sure = Relation::of_rank(2 * u8::from(verdict.overlapping & used != 0));
    let open = !(verdict.apart | verdict.overlapping) & used;
    if open == 0 { sure } else { sure.max(closest(open, &exact)) }
}

/// Points to try against lanes. A ring gives whole blocks, so that the loop's length is seldom a surprise.
pub trait Points: Copy {
    fn first(self) -> Vec2;
    fn each(self, visit: impl FnMut(Vec2));
    fn across(self, edge: [Vec2; 2]) -> Relation;
}

impl<const N: usize> Points for &[Vec2; N] {
    #[inline(always)]
    fn first(self) -> Vec2 {
        self[0]
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(Vec2)) {
        for &point in self {
            visit(point);
        }
    }

    #[inline(never)]
    fn across(self, edge: [Vec2; 2]) -> Relation {
        plain::across_edge(edge, self.iter().copied())
    }
}

impl Points for Corners<'_> {
    #[inline(always)]
    fn first(self) -> Vec2 {
        self.get(0)
    }

    #[inline(always)]
    fn each(self, visit: impl FnMut(Vec2)) {
        self.each_padded(visit);
    }

    #[inline(never)]
    fn across(self, edge: [Vec2; 2]) -> Relation {
        plain::across_edge(edge, self.iter())
    }
}

/// The relation as far as the lines of the ring's edges show it. `span` is the size of a box around everything.
#[inline(always)]
fn across_edges<S: Simd>(simd: S, ring: Corners<'_>, points: impl Points, span: Vec2) -> Relation {
    let mut relation = Relation::Overlapping;
    for first in ring.blocks() {
        let (from, to) = (ring.lanes(simd, first), ring.lanes(simd, first + 1));
        let limit = span.spread(from.x);
        let edge = Estimate::offset_within(from, to, (to - from).max(from - to));
        let mut outside = Estimate::offset_within(from, points.first().spread(from.x), limit).cross(edge);
        points.each(
            #[inline(always)]
            |point| outside = outside.least(Estimate::offset_within(from, point.spread(from.x), limit).cross(edge)),
        );
        let (verdict, used) = (bits::<S, f64x8<S>>(Verdict::of_gap(outside)), ring.used_lanes(first));
        relation = relation.min(Relation::of_rank(2 * u8::from(verdict.apart & used == 0)));
        for lane in set_bits(!(verdict.apart | verdict.overlapping) & used) {
            if relation != Relation::Apart {
                relation = relation.min(points.across(ring.edge(first + lane)));
            }
        }
    }
    relation
}

/// The closest relation of a point to any edge of the ring.
#[inline(always)]
fn near_edges<S: Simd>(simd: S, ring: Corners<'_>, point: Vec2, reach: Reach<f64>) -> Relation {
    let mut relation = Relation::Apart;
    for first in ring.blocks() {
        let edges = [ring.lanes(simd, first), ring.lanes(simd, first + 1)];
        let near = verdict::near_edge(edges, point.spread(edges[0].x), reach.spread(edges[0].x).0);
        let exact = |lane: usize| plain::near_edge(ring.edge(first + lane), point, reach);
        relation = relation.max(settle_open(bits::<S, f64x8<S>>(near), ring.used_lanes(first), exact));
    }
    relation
}

/// The closest relation of any corner of the ring to an edge.
#[inline(always)]
fn near_corners<S: Simd>(simd: S, ring: Corners<'_>, edge: [Vec2; 2], reach: Reach<f64>) -> Relation {
    let mut relation = Relation::Apart;
    for first in ring.blocks() {
        let corners = ring.lanes(simd, first);
        let edges = [edge[0].spread(corners.x), edge[1].spread(corners.x)];
        let near = verdict::near_edge(edges, corners, reach.spread(corners.x).0);
        let exact = |lane: usize| plain::near_edge(edge, ring.get(first + lane), reach);
        relation = relation.max(settle_open(bits::<S, f64x8<S>>(near), ring.used_lanes(first), exact));
    }
    relation
}

/// Cores that meet overlap once there is any reach.
#[inline(always)]
fn with_reach(cores: Relation) -> Relation {
    Relation::of_rank(2 * u8::from(cores != Relation::Apart))
}

pub fn ring_and_point(ring: &Ring, point: Vec2, reach: Reach<f64>) -> Relation {
    if ring.len() < 3 {
        return plain::relate(Core::Ring(ring), Core::Point(point), reach);
    }
    with_simd!(simd => {
        let corners = ring.corners();
        let cores = across_edges(simd, corners, &[point], ring.bounds.union(Aabb::at(point)).size());
        if reach.is_zero() { cores } else { with_reach(cores).max(near_edges(simd, corners, point, reach)) }
    })
}

pub fn ring_and_edge(ring: &Ring, edge: [Vec2; 2], reach: Reach<f64>) -> Relation {
    if ring.len() < 3 || edge[0] == edge[1] {
        return plain::relate(Core::Ring(ring), Core::Edge(edge), reach);
    }
    with_simd!(simd => {
        let (corners, span) = (ring.corners(), ring.bounds.union(Aabb::between(edge[0], edge[1])).size());
        let (mut left, mut right, mut open) = (0, 0, 0);
        for first in corners.blocks() {
            let lanes = corners.lanes(simd, first);
            let sides = verdict::sides([edge[0].spread(lanes.x), edge[1].spread(lanes.x)], lanes);
            let (on_left, on_right) = (eight_bits(simd, sides.positive), eight_bits(simd, sides.negative));
            (left, right, open) = (left | on_left, right | on_right, open | (on_left | on_right) ^ 0xff);
        }
        let line = match open {
            0 => Relation::of_rank(2 * u8::from((left != 0) & (right != 0))),
            _ => corners.across(edge).min(corners.across([edge[1], edge[0]])),
        };
        let cores = line.min(across_edges(simd, corners, &edge, span));
        if reach.is_zero() || cores == Relation::Overlapping {
            return cores;
        }
        let ends = near_edges(simd, corners, edge[0], reach).max(near_edges(simd, corners, edge[1], reach));
        with_reach(cores).max(ends).max(near_corners(simd, corners, edge, reach))
    })
}

#[inline(always)]
pub fn eight_bits<S: Simd>(_: S, mask: <f64x8<S> as crate::math::Float>::Mask) -> u32 {
    f64x8::<S>::bits(mask)
}

pub fn ring_and_box(ring: &Ring, aabb: Aabb<f64>, reach: Reach<f64>) -> Relation {
    if ring.len() < 3 {
        return plain::relate(Core::Ring(ring), Core::Box(aabb), reach);
    }
    let span = ring.bounds.union(aabb).size();
    let across = with_simd!(simd => across_edges(simd, ring.corners(), &aabb.corners(), span));
    let cores = across.min(Relation::of_boxes(ring.bounds, aabb));
    if reach.is_zero() {
        return cores;
    }
    if cores != Relation::Apart || !ring.bounds.grown(reach.upper_bound()).meets(aabb) {
        return with_reach(cores);
    }
    near_outlines(ring.corners(), crate::shape::Quad::default().aabb(aabb), reach)
}

pub fn rings(a: &Ring, b: &Ring, reach: Reach<f64>) -> Relation {
    if !a.bounds.grown(reach.upper_bound()).meets(b.bounds) {
        return Relation::Apart;
    }
    if a.len().min(b.len()) < 3 {
        return plain::relate(Core::Ring(a), Core::Ring(b), reach);
    }
    let (p, q, span) = (a.corners(), b.corners(), a.bounds.union(b.bounds).size());
    let cores = with_simd!(simd => across_edges(simd, p, q, span).min(across_edges(simd, q, p, span)));
    match cores {
        _ if reach.is_zero() => cores,
        Relation::Apart => near_outlines(p, q, reach),
        _ => Relation::Overlapping,
    }
}

/// The closest relation of a corner of either to an edge of the other.
fn near_outlines(p: Corners<'_>, q: Corners<'_>, reach: Reach<f64>) -> Relation {
    with_simd!(simd => {
        let mut relation = Relation::Apart;
        for (edges, points) in [(p, q), (q, p)] {
            for point in points.iter() {
                relation = relation.max(near_edges(simd, edges, point, reach));
            }
        }
        relation
    })
}
