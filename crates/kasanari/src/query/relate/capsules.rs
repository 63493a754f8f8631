//! An edge with a reach against an edge or a box: four tests of a point and an edge, in four lanes.
//!
//! Every SIMD level has four lanes, so this is not worth a dispatch.

use fearless_simd::Simd;

use super::verdict::{self, FilterResult};
use super::{Relation, plain};
use crate::exact::{Grid, RadiusSum};
use crate::math::simd::baseline;
use crate::math::{Aabb, Format, Lanes, Real, Vec2, Vector};
use crate::shape::Core;

type FourPoints<T, S> = Vector<<T as Format>::Four<S>>;

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn gather<T: Real, S: Simd>(simd: S, [a, b, c, d]: [Vector<T>; 4]) -> FourPoints<T, S> {
    Vector::new(Lanes::load(simd, &[a.x, b.x, c.x, d.x]), Lanes::load(simd, &[a.y, b.y, c.y, d.y]))
}

/// What the filter knows of whether the cores meet, and of the gaps from corners to edges.
#[derive(Clone, Copy)]
struct Findings {
    cores: FilterResult<bool>,
    gaps: FilterResult<bool>,
}

impl Findings {
    #[inline(always)]
    fn of<S: Simd, L: Lanes<S>>(cores: FilterResult<bool>, gaps: FilterResult<L::Mask>) -> Self {
        Self {
            cores,
            gaps: FilterResult { apart: L::bits(gaps.apart) == 0b1111, overlapping: L::bits(gaps.overlapping) != 0 },
        }
    }

    #[inline(always)]
    fn relation(self) -> Option<Relation> {
        self.cores.or(self.gaps).relation()
    }
}

/// Each end against the other edge: the edges, and the ends.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn crosswise<T: Real, S: Simd>(
    simd: S,
    p: [Vector<T>; 2],
    q: [Vector<T>; 2],
) -> ([FourPoints<T, S>; 2], FourPoints<T, S>) {
    (
        [gather(simd, [q[0], q[0], p[0], p[0]]), gather(simd, [q[1], q[1], p[1], p[1]])],
        gather(simd, [p[0], p[1], q[0], q[1]]),
    )
}

/// Whether two edges cross, from the lanes of [`crosswise`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn crossing<S: Simd, L: Lanes<S>>(edges: [Vector<L>; 2], ends: Vector<L>) -> FilterResult<bool> {
    let sides = verdict::sides(edges, ends);
    let (left, right) = (L::bits(sides.positive), L::bits(sides.negative));
    FilterResult {
        apart: ((left & left >> 1) | (right & right >> 1)) & 0b101 != 0,
        overlapping: ((left & right >> 1) | (right & left >> 1)) & 0b101 == 0b101,
    }
}

/// Whether an edge meets a box, given that box's corners in lanes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn piercing<S: Simd, L: Lanes<S>>(
    edge: [Vector<L::Element>; 2],
    aabb: Aabb<L::Element>,
    corners: Vector<L>,
) -> FilterResult<bool> {
    let sides = verdict::sides([edge[0].splat(corners.x), edge[1].splat(corners.x)], corners);
    let (left, right, boxes_meet) =
        (L::bits(sides.positive), L::bits(sides.negative), Aabb::between(edge[0], edge[1]).meets(aabb));
    FilterResult {
        apart: !boxes_meet | (left == 0b1111) | (right == 0b1111),
        overlapping: boxes_meet & (left != 0) & (right != 0),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn examine_edges<T: Real, S: Simd>(simd: S, p: [Vector<T>; 2], q: [Vector<T>; 2], radii: RadiusSum<T>) -> Findings {
    let (edges, ends) = crosswise(simd, p, q);
    Findings::of::<S, T::Four<S>>(crossing(edges, ends), verdict::near_edge(edges, ends, radii.splat(ends.x).0))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn examine_edge_and_box<T: Real, S: Simd>(
    simd: S,
    edge: [Vector<T>; 2],
    aabb: Aabb<T>,
    radii: RadiusSum<T>,
) -> Findings {
    let (corners, ends) = (gather(simd, aabb.corners()), gather(simd, [edge[0], edge[1], edge[0], edge[1]]));
    let (like, terms) = (corners.x, radii.splat(corners.x).0);
    let near = verdict::near_edge([edge[0].splat(like), edge[1].splat(like)], corners, terms);
    Findings::of::<S, T::Four<S>>(
        piercing(edge, aabb, corners),
        near.or(verdict::near_box(aabb.splat(like), ends, terms)),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn edges<T: Real>(p: [Vector<T>; 2], q: [Vector<T>; 2], radii: RadiusSum<T>) -> Relation {
    match examine_edges(baseline(), p, q, radii).relation() {
        Some(relation) => relation,
        None => settle_edges(p[0].wide(), p[1].wide(), q[0].wide(), q[1].wide(), radii.wide()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn edge_and_box<T: Real>(edge: [Vector<T>; 2], aabb: Aabb<T>, radii: RadiusSum<T>) -> Relation {
    match examine_edge_and_box(baseline(), edge, aabb, radii).relation() {
        Some(relation) => relation,
        None => settle_edge_and_box(edge[0].wide(), edge[1].wide(), aabb.min.wide(), aabb.max.wide(), radii.wide()),
    }
}

#[cold]
fn settle_edges(a: Vec2, b: Vec2, c: Vec2, d: Vec2, radii: RadiusSum<f64>) -> Relation {
    let findings = examine_edges(baseline(), [a, b], [c, d], radii);
    let quick = settle(findings, (a != b) & (c != d), [a, b, c, d], radii);
    quick.unwrap_or_else(|| plain::relate(Core::Edge([a, b]), Core::Edge([c, d]), radii))
}

#[cold]
fn settle_edge_and_box(a: Vec2, b: Vec2, min: Vec2, max: Vec2, radii: RadiusSum<f64>) -> Relation {
    let findings = examine_edge_and_box(baseline(), [a, b], Aabb { min, max }, radii);
    let quick = settle(findings, a != b, [a, b, min, max], radii);
    quick.unwrap_or_else(|| plain::relate(Core::Edge([a, b]), Core::Box(Aabb { min, max }), radii))
}

/// On a coarse grid, all that `f64` leaves open is zero. Cores that meet without crossing then show a gap below zero.
#[inline(always)]
fn settle(findings: Findings, has_lengths: bool, points: [Vec2; 4], radii: RadiusSum<f64>) -> Option<Relation> {
    findings.relation().or_else(|| {
        let grid = Grid::for_extent(Aabb::around(points).size(), radii.0);
        let relation = if findings.gaps.apart { Relation::Apart } else { Relation::Touching };
        (has_lengths && grid.holds(points, radii.0)).then_some(relation)
    })
}
