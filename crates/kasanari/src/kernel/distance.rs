//! The rounded distance between two convex cores, and their nearest points.
//!
//! Unless the cores meet, one of those points is a vertex. So this is the least distance from a vertex to an edge,
//! with all of them tried in lanes, and a filter on whether the cores meet.

use fearless_simd::Simd;

use super::magnify::Magnification;
use super::point_segment::SegmentDistance;
use super::segment_segment::{EndLanes, four_points};
use super::support::{Support, argmin};
use super::{Feature, FilterResult, sat, segment_box};
use crate::math::simd::{baseline, with_simd};
use crate::math::{Aabb, F64x4, F64x8, Float, Lanes, Vec2, Vector, select};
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
        Self {
            square,
            ..Self::between([vertex, if wants_points { vertex.nearest_on(from, to) } else { vertex }], false)
        }
    }

    #[inline(always)]
    fn nearer(self, other: Self) -> Self {
        let points = select(self.square <= other.square, self.points, other.points);
        Self { square: self.square.fast_min(other.square), points, ..self }
    }

    #[inline(always)]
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
pub(crate) fn gap(a: ConvexCore<'_, f64>, b: ConvexCore<'_, f64>, wants_points: bool) -> Gap {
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
        (other, Polygon(polygon)) | (Polygon(polygon), other) => with_polygon(&other, polygon, wants_points),
    };
    gap.swapped_if(a.comes_after(b))
}

/// [`gap`] with its points, as a call.
#[inline(never)]
pub(crate) fn gap_with_points(a: &ConvexCore<'_, f64>, b: &ConvexCore<'_, f64>) -> Gap {
    gap(*a, *b, true)
}

/// The distance between two cores that do not cross, at any magnitude, and the gap for its points and features.
pub(crate) fn nearest_points(a: &ConvexCore<'_, f64>, b: &ConvexCore<'_, f64>) -> (f64, Gap) {
    let Some(magnification) = Magnification::needed(a.bounds(), b.bounds(), 0.0) else {
        let gap = gap_with_points(a, b);
        return (gap.square.sqrt(), gap);
    };
    let gap = magnification.apply([a, b], |[a, b]| gap_with_points(a, b));
    (gap.square.sqrt() / magnification.scale, Gap { points: gap.points.map(|point| magnification.undo(point)), ..gap })
}

#[inline(always)]
pub(crate) fn of_point_and_box(point: Vec2, aabb: Aabb<f64>) -> Gap {
    Gap::between([point, aabb.clamp(point)], aabb.meets(Aabb::at(point)))
}

#[inline(always)]
pub(crate) fn of_boxes(a: Aabb<f64>, b: Aabb<f64>) -> Gap {
    Gap::between(a.nearest_points(b), a.meets(b))
}

#[inline(always)]
fn of_segments<S: Simd>(simd: S, p: [Vec2; 2], q: [Vec2; 2], wants_points: bool) -> Gap {
    let lanes = EndLanes::new(simd, p, q);
    let (square, lane) = SegmentDistance::new(lanes.segments).square_to(lanes.ends).argmin();
    let pick = |points: Vector<F64x4<S>>| Vec2::new(points.x[lane], points.y[lane]);
    let gap = Gap::of_vertex_and_edge(
        square,
        pick(lanes.ends),
        [pick(lanes.segments[0]), pick(lanes.segments[1])],
        wants_points,
    );
    Gap { surely_meet: lanes.cores().overlapping, ..gap.swapped_if(lane >= 2) }
}

#[inline(always)]
fn of_segment_and_box<S: Simd>(simd: S, segment: [Vec2; 2], aabb: Aabb<f64>, wants_points: bool) -> Gap {
    let corners = four_points(simd, aabb.corners());
    let (square, lane) = SegmentDistance::new(segment).splat(corners.x).square_to(corners).argmin();
    let by_corner = Gap::of_vertex_and_edge(square, Vec2::new(corners.x[lane], corners.y[lane]), segment, wants_points);
    let gap = by_corner
        .swapped_if(true)
        .nearer(of_point_and_box(segment[0], aabb))
        .nearer(of_point_and_box(segment[1], aabb));
    Gap { surely_meet: segment_box::cores_meet::<f64, S>(segment, aabb, corners).overlapping, ..gap }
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

/// The lanes find the edge of the polygon that is nearest, and the points are then those of that edge alone.
#[inline(never)]
fn with_polygon(other: &ConvexCore<'_, f64>, polygon: &ConvexPolygon, wants_points: bool) -> Gap {
    let cores = sat::cores_filter(polygon, other);
    let (square, at) = match *other {
        Point(point) => {
            with_simd!(simd => argmin(polygon, #[inline(always)] |block| edges_to_vertices(simd, block, point)))
        }
        Segment(segment) => nearest_edge_to_segment(polygon, &segment),
        Box(_) | Polygon(_) if cores.overlapping => return Gap::between([Vec2::ZERO; 2], true),
        Box(aabb) => with_simd!(simd => argmin(polygon, #[inline(always)] |block| {
            let vertices = block.vertices(simd);
            let gaps = aabb.splat(vertices.x).clamp(vertices) - vertices;
            edges_to_vertices(simd, block, aabb).fast_min(gaps.dot(gaps))
        })),
        Polygon(other) => return of_polygons(other, polygon, wants_points).with_cores(cores),
    };
    let points = if wants_points { gap_with_points(other, &Segment(polygon.edge(at))).points } else { [Vec2::ZERO; 2] };
    Gap { square, features: [Feature::default(), Feature::edge(at)], ..Gap::between(points, false) }.with_cores(cores)
}

fn nearest_edge_to_segment(polygon: &ConvexPolygon, segment: &[Vec2; 2]) -> (f64, usize) {
    with_simd!(simd => argmin(polygon, #[inline(always)] |block| {
        let vertices = block.vertices(simd);
        let squares = SegmentDistance::new(*segment).splat(vertices.x).square_to(vertices);
        edges_to_vertices(simd, block, *segment).fast_min(squares)
    }))
}

#[inline(always)]
fn of_polygons(a: &ConvexPolygon, b: &ConvexPolygon, wants_points: bool) -> Gap {
    #[inline(never)]
    fn nearest_edge(edges: &ConvexPolygon, vertices: &ConvexPolygon) -> (f64, usize) {
        with_simd!(simd => argmin(edges, #[inline(always)] |block| edges_to_vertices(simd, block, vertices)))
    }
    let (on_a, on_b) = (nearest_edge(a, b), nearest_edge(b, a));
    let (square, swaps) = (on_a.0.fast_min(on_b.0), on_a.0 <= on_b.0);
    if !wants_points {
        return Gap { square, ..Gap::between([Vec2::ZERO; 2], false) };
    }
    let ([vertices, edges], edge) = (select(swaps, [b, a], [a, b]), select(swaps, on_a.1, on_b.1));
    let segment = edges.edge(edge);
    let (_, vertex) = with_simd!(simd => argmin(vertices, #[inline(always)] |block| {
        let vertices = block.vertices(simd);
        SegmentDistance::new(segment).splat(vertices.x).square_to(vertices)
    }));
    let gap = Gap::of_vertex_and_edge(square, vertices.vertex(vertex), segment, true);
    Gap { features: [Feature::vertex(vertex), Feature::edge(edge)], ..gap }.swapped_if(swaps)
}
