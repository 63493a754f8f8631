//! The rounded distance between two convex cores, and their nearest points.
//!
//! Unless the cores meet, one of those points is a vertex. So this is the least distance from a vertex to an edge,
//! with all of them tried in lanes, and a filter on whether the cores meet.

use fearless_simd::Simd;

use super::magnify::Magnification;
use super::point_segment::SegmentDistance;
use super::polygon::{PolygonLanes, argmin, with_polygons};
use super::segment_segment::{EndLanes, four_points};
use super::support::Support;
use super::{Feature, FilterResult, sat, segment_box};
use crate::math::{Aabb, F64x4, F64x8, Float, Lanes, Mask, Vec2, Vector, baseline, select, with_simd};
use crate::shape::ConvexCore::{self, Box, Point, Polygon, Segment};
use crate::shape::{ConvexPolygon, VertexBlock};

/// What is known of the distance between two cores.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    /// The least squared distance from a vertex to an edge: see [`distance_error`](crate::rounding::distance_error).
    pub square: f64,
    /// If they meet and neither flag says so, they do so by no more than rounding, and `square` is that small.
    pub surely_meet: bool,
    pub may_meet: bool,
    /// A nearest point of each, and where those lie, if they were asked for.
    pub points: [Vec2; 2],
    pub features: [Feature; 2],
}

impl Gap {
    #[inline(always)]
    pub fn between(points @ [p, q]: [Vec2; 2], surely_meet: bool) -> Self {
        Self { square: (p - q).dot(p - q), surely_meet, may_meet: false, points, features: [Feature::default(); 2] }
    }

    #[inline(always)]
    fn of_vertex_and_edge(square: f64, vertex: Vec2, [from, to]: [Vec2; 2], wants_points: bool) -> Self {
        let foot = if wants_points { vertex.nearest_on(from, to) } else { vertex };
        Self { square, ..Self::between([vertex, foot], false) }
    }

    #[inline(always)]
    fn nearer(self, other: Self) -> Self {
        let points = select(self.square <= other.square, self.points, other.points);
        Self { square: self.square.fast_min(other.square), points, ..self }
    }

    fn with_cores(self, cores: FilterResult<bool>) -> Self {
        Self { surely_meet: cores.overlapping, may_meet: cores.apart == cores.overlapping, ..self }
    }

    #[inline(always)]
    pub fn swapped_if(self, swaps: bool) -> Self {
        let ([p, q], [f, g]) = (self.points, self.features);
        Self { points: select(swaps, [q, p], [p, q]), features: select(swaps, [g, f], [f, g]), ..self }
    }
}

#[inline(always)]
pub(crate) fn gap(a: ConvexCore, b: ConvexCore, wants_points: bool) -> Gap {
    let gap = match (a, b) {
        (Point(p), Point(q)) => Gap::between([p, q], false),
        (Point(point), Segment(segment)) | (Segment(segment), Point(point)) => {
            Gap::of_vertex_and_edge(SegmentDistance::new(segment).square_to(point), point, segment, wants_points)
        }
        (Point(point), Box(aabb)) | (Box(aabb), Point(point)) => of_point_and_box(point, aabb),
        (Segment(p), Segment(q)) => of_segments(baseline(), p, q, wants_points),
        (Segment(segment), Box(aabb)) | (Box(aabb), Segment(segment)) => {
            of_segment_and_box(baseline(), segment, aabb, wants_points)
        }
        (Box(p), Box(q)) => of_boxes(p, q),
        (other, Polygon(_, polygon)) | (Polygon(_, polygon), other) => with_polygon(other, polygon, wants_points),
    };
    gap.swapped_if(a.comes_after(b))
}

/// [`gap`] with its points, as a call.
#[inline(never)]
pub(crate) fn gap_with_points(a: &ConvexCore, b: &ConvexCore) -> Gap {
    gap(*a, *b, true)
}

/// The distance between two cores that do not cross, at any magnitude, and the gap for its points and features.
pub(crate) fn nearest_points(a: &ConvexCore, b: &ConvexCore) -> (f64, Gap) {
    let Some(magnification) = Magnification::needed(a.bounds(), b.bounds(), 0.0) else {
        let gap = gap_with_points(a, b);
        return (gap.square.sqrt(), gap);
    };
    let gap = magnification.apply([a, b], |[a, b]| gap_with_points(a, b));
    (gap.square.sqrt() / magnification.scale, Gap { points: gap.points.map(|point| magnification.undo(point)), ..gap })
}

#[inline(always)]
fn of_point_and_box(point: Vec2, aabb: Aabb) -> Gap {
    Gap::between([point, aabb.clamp(point)], aabb.meets(Aabb::at(point)))
}

#[inline(always)]
fn of_boxes(a: Aabb, b: Aabb) -> Gap {
    Gap::between(a.nearest_points(b), a.meets(b))
}

#[inline(always)]
fn of_segments<S: Simd>(simd: S, p: [Vec2; 2], q: [Vec2; 2], wants_points: bool) -> Gap {
    let lanes = EndLanes::new(simd, p, q);
    let (square, lane) = SegmentDistance::new(lanes.segments).square_to(lanes.ends).argmin();
    let pick = |points: Vector<F64x4<S>>| Vec2::new(points.x[lane], points.y[lane]);
    let edge = [pick(lanes.segments[0]), pick(lanes.segments[1])];
    let gap = Gap::of_vertex_and_edge(square, pick(lanes.ends), edge, wants_points);
    Gap { surely_meet: lanes.cores().overlapping, ..gap.swapped_if(lane >= 2) }
}

#[inline(always)]
fn of_segment_and_box<S: Simd>(simd: S, segment: [Vec2; 2], aabb: Aabb, wants_points: bool) -> Gap {
    let corners = four_points(simd, aabb.corners());
    let (square, lane) = SegmentDistance::new(segment).splat(corners.x).square_to(corners).argmin();
    let by_corner = Gap::of_vertex_and_edge(square, Vec2::new(corners.x[lane], corners.y[lane]), segment, wants_points);
    let by_ends = of_point_and_box(segment[0], aabb).nearer(of_point_and_box(segment[1], aabb));
    let gap = by_corner.swapped_if(true).nearer(by_ends);
    Gap { surely_meet: segment_box::cores_meet(simd, segment, aabb).overlapping, ..gap }
}

/// For each edge of a block, the least squared distance to a vertex of `other`.
#[inline(always)]
fn edges_to_vertices<S: Simd>(simd: S, block: &VertexBlock, other: impl Support) -> F64x8<S> {
    let (edges, mut squares) = (SegmentDistance::new(block.edges(simd)), F64x8::broadcast(simd, f64::INFINITY));
    other.each_vertex(
        #[inline(always)]
        |vertex| squares = edges.square_to(vertex.splat(squares)).fast_min(squares),
    );
    squares
}

/// The lanes find the polygon's nearest edge, and the points are then those of that edge alone.
#[inline(always)]
fn with_polygon(other: ConvexCore, polygon: &ConvexPolygon, wants_points: bool) -> Gap {
    let (cores, (square, at)) = match other {
        Point(point) => with_polygons!(simd, polygon => {
            (sat::faces_filter(simd, polygon, point), argmin!(polygon, |block| edges_to_vertices(simd, block, point)))
        }),
        Segment(segment) => (sat::segment_filter(polygon, segment), nearest_edge_to_segment(polygon, &segment)),
        Box(aabb) => (sat::box_filter(polygon, aabb), nearest_edge_to_box(polygon, &aabb)),
        Polygon(_, other) => return of_polygons(other, polygon, wants_points),
    };
    let [from, to] = polygon.edge(at);
    let points = match other {
        _ if !wants_points => [Vec2::ZERO; 2],
        Point(point) => [point, point.nearest_on(from, to)],
        _ => gap_with_points(&{ other }, &Segment([from, to])).points,
    };
    Gap { square, features: [Feature::edge(at); 2], ..Gap::between(points, false) }.with_cores(cores)
}

#[inline(never)]
fn nearest_edge_to_segment(polygon: &ConvexPolygon, segment: &[Vec2; 2]) -> (f64, usize) {
    with_simd!(simd => argmin!(PolygonLanes::of(polygon), |block| {
        edges_to_vertices(simd, block, *segment).fast_min(vertices_to_edge(simd, block, *segment))
    }))
}

#[inline(never)]
fn nearest_edge_to_box(polygon: &ConvexPolygon, aabb: &Aabb) -> (f64, usize) {
    with_simd!(simd => argmin!(PolygonLanes::of(polygon), |block| {
        let vertices = block.vertices(simd);
        let gaps = vertices - aabb.splat(vertices.x).clamp(vertices);
        edges_to_vertices(simd, block, *aabb).fast_min(gaps.dot(gaps))
    }))
}

#[inline(always)]
fn vertices_to_edge<S: Simd>(simd: S, block: &VertexBlock, edge: [Vec2; 2]) -> F64x8<S> {
    let vertices = block.vertices(simd);
    SegmentDistance::new(edge).splat(vertices.x).square_to(vertices)
}

#[inline(always)]
fn of_polygons(a: &ConvexPolygon, b: &ConvexPolygon, wants_points: bool) -> Gap {
    /// The least square, a bit for each lane of the edges of `a` and then of `b` that has it, and whether the two meet.
    #[inline(never)]
    fn search(a: &ConvexPolygon, b: &ConvexPolygon) -> (f64, u32, FilterResult<bool>) {
        with_polygons!(simd, a, b => {
            let cores = sat::polygons_filter(simd, a, b);
            if cores.overlapping {
                return (0.0, 0, cores);
            }
            let (on_a, on_b) = (edges_to_polygon(simd, a, b), edges_to_polygon(simd, b, a));
            let least = on_a.splat(on_a.fast_min(on_b).reduce_min());
            (least[0], on_a.at_most(least).bits() | on_b.at_most(least).bits() << 8, cores)
        })
    }
    let (square, lanes, cores) = search(a, b);
    let gap = Gap { square, ..Gap::between([Vec2::ZERO; 2], false) }.with_cores(cores);
    if !wants_points || cores.overlapping {
        return gap;
    }
    let (swaps, lane) = (lanes & 0xff != 0, lanes.trailing_zeros() as usize % 8);
    let [vertices, edges] = select(swaps, [b, a], [a, b]);
    let (vertex, edge) = nearest_in_lane(vertices, edges, lane);
    let points = Gap::of_vertex_and_edge(square, vertices.vertex(vertex), edges.edge(edge), true).points;
    Gap { points, features: [Feature::vertex(vertex), Feature::edge(edge)], ..gap }.swapped_if(swaps)
}

/// The least of [`edges_to_vertices`] in each lane, over all blocks.
#[inline(always)]
fn edges_to_polygon<S: Simd>(simd: S, polygon: PolygonLanes, other: PolygonLanes) -> F64x8<S> {
    let mut squares = F64x8::broadcast(simd, f64::INFINITY);
    for block in polygon.blocks() {
        squares = edges_to_vertices(simd, block, other).fast_min(squares);
    }
    squares
}

/// The vertex and the edge that are nearest each other, of the edges in this lane of each block.
#[inline(never)]
fn nearest_in_lane(vertices: &ConvexPolygon, edges: &ConvexPolygon, lane: usize) -> (usize, usize) {
    with_simd!(simd => {
        let mut nearest = (f64::INFINITY, (0, 0));
        for edge in (lane..edges.len()).step_by(8) {
            let (square, vertex) =
                argmin!(PolygonLanes::of(vertices), |block| vertices_to_edge(simd, block, edges.edge(edge)));
            nearest = if square < nearest.0 { (square, (vertex, edge)) } else { nearest };
        }
        nearest.1
    })
}
