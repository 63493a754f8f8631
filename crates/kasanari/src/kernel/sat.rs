//! A convex polygon and any convex core, by the separating axis test, with eight edges a SIMD step.
//!
//! Two convex cores are apart exactly if their boxes are, or one has a face with all of the other outside it. Their
//! distance is then that from a vertex of one to an edge of the other. With a point, this is the point-in-polygon test.

use core::cmp::Ordering;

use fearless_simd::Simd;

use super::polygon::{PolygonLanes, with_polygons};
use super::support::Support;
use super::{FilterResult, Relation, boxes, point_segment};
use crate::exact::{Estimate, Lattice, RadiusSum, orient2d};
use crate::math::{Aabb, F64x8, Float, Lanes, Mask, Vec2, with_simd};
use crate::shape::ConvexCore::{self, Box, Point, Polygon, Segment};
use crate::shape::ConvexPolygon;

#[inline(always)]
pub(crate) fn relate(polygon: &ConvexPolygon, other: ConvexCore, radii @ RadiusSum([r, s, t]): RadiusSum) -> Relation {
    // Each call takes scalars and pairs, which go in registers.
    match other {
        _ if !other.bounds().grown(radii.upper_bound()).meets(polygon.bounds) => Relation::Apart,
        Point(point) => relate_point(polygon, point, r, s, t),
        Segment([a, b]) => relate_segment(polygon, a, b, r, s, t),
        Box(Aabb { min, max }) => relate_box(polygon, min, max, r, s, t),
        Polygon(_, other) => relate_polygon(polygon, other, r, s, t),
    }
}

#[inline(never)]
fn relate_point(polygon: &ConvexPolygon, point: Vec2, r: f64, s: f64, t: f64) -> Relation {
    let [core, gaps] = point_filters(polygon, point, r, s, t);
    core.or(gaps).relation().unwrap_or_else(|| near_tie(polygon, Point(point), RadiusSum([r, s, t])))
}

#[inline(never)]
fn relate_segment(polygon: &ConvexPolygon, a: Vec2, b: Vec2, r: f64, s: f64, t: f64) -> Relation {
    let cores = segment_filter(polygon, [a, b]);
    settled(cores, r + s + t).unwrap_or_else(|| by_gaps(cores, polygon, &Segment([a, b]), [r, s, t]))
}

#[inline(never)]
fn relate_box(polygon: &ConvexPolygon, min: Vec2, max: Vec2, r: f64, s: f64, t: f64) -> Relation {
    let cores = box_filter(polygon, Aabb { min, max });
    settled(cores, r + s + t).unwrap_or_else(|| by_gaps(cores, polygon, &Box(Aabb { min, max }), [r, s, t]))
}

#[inline(never)]
fn relate_polygon(polygon: &ConvexPolygon, other: &ConvexPolygon, r: f64, s: f64, t: f64) -> Relation {
    let cores = with_polygons!(simd, polygon, other => polygons_filter(simd, polygon, other));
    settled(cores, r + s + t).unwrap_or_else(|| by_gaps(cores, polygon, &ConvexCore::of_polygon(other), [r, s, t]))
}

/// The relation, if there is no radius and the filter on the cores has found it.
fn settled(cores: FilterResult<bool>, radii: f64) -> Option<Relation> {
    if radii == 0.0 { cores.relation() } else { None }
}

#[inline(never)]
fn by_gaps(mut result: FilterResult<bool>, polygon: &ConvexPolygon, other: &ConvexCore, radii: [f64; 3]) -> Relation {
    let radii = RadiusSum(radii);
    if !radii.is_zero() && !result.overlapping {
        let mut add = |chain: &[Vec2]| result = result.or(gaps_filter(polygon, chain, &radii));
        match *other {
            Point(point) => add(&[point]),
            Segment(ends) => add(&ends),
            Box(aabb) => add(&[0, 1, 2, 3, 0].map(|at| aabb.corners()[at])),
            Polygon(_, other) => (0..other.len()).step_by(8).for_each(|first| {
                let chain: [Vec2; 9] = core::array::from_fn(|lane| other.block(first).vertex(lane));
                add(&chain[..=(other.len() - first).min(8)]);
            }),
        }
    }
    result.relation().unwrap_or_else(|| near_tie(polygon, *other, radii))
}

/// Whether a polygon holds all within a positive radius of a point.
pub(crate) fn holds_disc(polygon: &ConvexPolygon, center: Vec2, radii @ RadiusSum([r, s, t]): RadiusSum) -> bool {
    let [core, gaps] = point_filters(polygon, center, r, s, t);
    // The disc fits if its centre is inside, and no edge overlaps it.
    if let Some(fits) = core.and(FilterResult { apart: gaps.overlapping, overlapping: gaps.apart }).relation() {
        return fits == Relation::Overlapping;
    }
    is_on_lattice(polygon, Point(center), radii)
        || (exact(ConvexCore::of_polygon(polygon), Point(center), RadiusSum::none()) == Relation::Overlapping
            && polygon.edges().all(|edge| point_segment::relate(center, edge, radii) != Relation::Overlapping))
}

/// The separating axis test on the faces of `polygon` alone: apart if one has all of `other` outside, overlapping if
/// each has some of it inside.
///
/// A height is `v × e − from × e`, which takes half the steps of `(v − from) × e` for each vertex `v`. In return, its
/// error bound grows with the distance from the origin.
#[inline(always)]
pub(super) fn faces_filter<S: Simd>(simd: S, polygon: PolygonLanes, other: impl Support) -> FilterResult<bool> {
    let (limit, mut result) = (other.bounds().max.max(-other.bounds().min), FilterResult::OVERLAPPING);
    for block in polygon.blocks() {
        let ([from, to], like) = (block.edges(simd), F64x8::broadcast(simd, 0.0));
        let (from, to, limit) = (Estimate::point(from), Estimate::point(to), limit.splat(like));
        // Each height has the same error bound, so only the least needs comparing with it.
        let mut least = Estimate::within(other.any_vertex().splat(like), limit).cross(to - from);
        other.each_vertex(
            #[inline(always)]
            |vertex| least = least.least(Estimate::within(vertex.splat(like), limit).cross(to - from)),
        );
        result = result.and(FilterResult::of_gap(least - from.cross(to - from)).all_lanes(block.used));
    }
    result
}

#[inline(always)]
pub(super) fn polygons_filter<S: Simd>(simd: S, a: PolygonLanes, b: PolygonLanes) -> FilterResult<bool> {
    faces_filter(simd, a, b).and(faces_filter(simd, b, a))
}

/// The test on a segment's own normal.
#[inline(always)]
fn line_filter<S: Simd>(simd: S, polygon: PolygonLanes, [a, b]: [Vec2; 2]) -> FilterResult<bool> {
    let (mut any_left, mut any_right, mut all_left, mut all_right) = (0, 0, 0xff, 0xff);
    for block in polygon.blocks() {
        let vertices = block.vertices(simd);
        let sides = point_segment::side_filter(vertices, [a.splat(vertices.x), b.splat(vertices.x)]);
        let (left, right) = (sides.positive.bits(), sides.negative.bits());
        (any_left, any_right, all_left, all_right) =
            (any_left | left, any_right | right, all_left & left, all_right & right);
    }
    FilterResult { apart: (all_left == 0xff) | (all_right == 0xff), overlapping: (any_left != 0) & (any_right != 0) }
}

pub(super) fn segment_filter(polygon: &ConvexPolygon, ends: [Vec2; 2]) -> FilterResult<bool> {
    with_polygons!(simd, polygon => faces_filter(simd, polygon, ends).and(line_filter(simd, polygon, ends)))
}

pub(super) fn box_filter(polygon: &ConvexPolygon, aabb: Aabb) -> FilterResult<bool> {
    let faces = with_simd!(move simd => faces_filter(simd, PolygonLanes::of(polygon), aabb));
    faces.and(boxes::cores_filter(polygon.bounds, aabb))
}

/// Whether a point is in the polygon, and whether it is within the radii of an edge.
#[inline(always)]
fn point_filters(polygon: &ConvexPolygon, point: Vec2, r: f64, s: f64, t: f64) -> [FilterResult<bool>; 2] {
    with_polygons!(simd, polygon => {
        let (radii, mut gaps) = (RadiusSum([r, s, t]), FilterResult::APART);
        if !radii.is_zero() {
            for block in polygon.blocks() {
                let edges @ [from, _] = block.edges(simd);
                let lanes = point_segment::filter(point.splat(from.x), edges, radii.splat(from.x));
                gaps = gaps.or(lanes.any_lane(block.used));
            }
        }
        [faces_filter(simd, polygon, point), gaps]
    })
}

/// Whether a vertex of a polygon or of a chain is within the radii of an edge of the other.
fn gaps_filter(polygon: &ConvexPolygon, chain: &[Vec2], radii: &RadiusSum) -> FilterResult<bool> {
    with_simd!(simd => {
        let mut result = FilterResult::APART;
        for block in PolygonLanes::of(polygon).blocks() {
            let edges @ [vertices, _] = block.edges(simd);
            let (radii, mut last) = (radii.splat(vertices.x), chain[0].splat(vertices.x));
            let mut gaps = point_segment::filter(last, edges, radii);
            for vertex in &chain[1..] {
                let edge @ [_, end] = [last, vertex.splat(vertices.x)];
                gaps = gaps.or(point_segment::filter(end, edges, radii));
                gaps = gaps.or(point_segment::filter(vertices, edge, radii));
                last = end;
            }
            result = result.or(gaps.any_lane(block.used));
        }
        result
    })
}

/// On a coarse lattice, every sign that the filter left open is zero, and so the two touch.
#[cold]
fn near_tie(polygon: &ConvexPolygon, other: ConvexCore, radii: RadiusSum) -> Relation {
    let touches = is_on_lattice(polygon, other, radii);
    if touches { Relation::Touching } else { exact(ConvexCore::of_polygon(polygon), other, radii) }
}

/// It is also false if a core has collapsed, since an edge of no length gives a zero that is no tie.
fn is_on_lattice(polygon: &ConvexPolygon, other: ConvexCore, radii: RadiusSum) -> bool {
    // With coordinates up to `m`, the bound of `faces_filter` is under `24u·m·extent`: below half the square of the
    // lattice's step, for `m` up to 1e8 times what it is made for.
    let bounds = polygon.bounds.union(other.bounds());
    let lattice =
        Lattice::for_extent(bounds.size().max_norm().fast_max(radii.size()).fast_max(1e-8 * bounds.max_norm()));
    let has_vertices = |polygon: &ConvexPolygon| {
        polygon.len() > 2
            && with_simd!(simd => {
                let mut has_all = 0xff;
                for block in PolygonLanes::of(polygon).blocks() {
                    let vertices = block.vertices(simd);
                    let lattice = lattice.splat(vertices.x);
                    has_all &= (lattice.has(vertices.x) & lattice.has(vertices.y)).bits();
                }
                has_all == 0xff
            })
    };
    let Aabb { min, max } = other.bounds();
    lattice.holds([min, max], radii.0)
        && has_vertices(polygon)
        && match other {
            Point(_) => true,
            Segment([a, b]) => a != b,
            Box(_) => other.has_area(),
            Polygon(_, other) => has_vertices(other),
        }
}

/// The exact form, one sign at a time, for any two convex cores.
#[inline(never)]
pub(crate) fn exact(a: ConvexCore, b: ConvexCore, radii: RadiusSum) -> Relation {
    let (p, q) = (&*a.polygon(), &*b.polygon());
    // The axes x and y settle collinear segments and single points, which have no face that could.
    let mut cores = boxes::relate_cores(p.bounds, q.bounds);
    for (faces, vertices) in [(p, q), (q, p)] {
        for [from, to] in faces.edges().filter(|[from, to]| from != to) {
            let mut innermost = Ordering::Less;
            for vertex in vertices.vertices() {
                if cores == Relation::Apart || innermost.is_gt() {
                    break;
                }
                innermost = innermost.max(orient2d(from, to, vertex));
            }
            cores = cores.min(Relation::of_gap(innermost.reverse()));
        }
    }
    if radii.is_zero() {
        return cores;
    }
    let mut closest = if cores == Relation::Apart { cores } else { Relation::Overlapping };
    for (edges, vertices) in [(p, q), (q, p)] {
        for edge in edges.distinct_edges().take_while(|_| cores == Relation::Apart) {
            for vertex in vertices.vertices() {
                closest = closest.max(point_segment::relate(vertex, edge, radii));
            }
        }
    }
    closest
}
