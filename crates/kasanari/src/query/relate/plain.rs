//! The relation of convex cores, one exact sign at a time. It settles what the filters leave open.

use core::cmp::Ordering;

use super::{Relation, point_and_edge};
use crate::exact::{RadiusSum, orient2d};
use crate::math::select;
use crate::math::{Aabb, Vec2};
use crate::shape::{Core, Corners, Quad};

#[inline(never)]
pub fn relate(a: Core<'_, f64>, b: Core<'_, f64>, radii: RadiusSum<f64>) -> Relation {
    let (mut room_a, mut room_b) = (Quad::default(), Quad::default());
    let (p, q) = (a.corners(&mut room_a), b.corners(&mut room_b));
    let mut cores = Relation::of_boxes(a.bounds(), b.bounds());
    for (core, edges, points) in [(a, p, q), (b, q, p)] {
        // The sides of a box have been tried with the bounds.
        if cores != Relation::Apart && !matches!(core, Core::Box(_)) {
            cores = cores.min(separating_axis_test(edges, points));
        }
    }
    match cores {
        _ if radii.is_zero() => cores,
        Relation::Apart => near_edges(p, q, radii).max(near_edges(q, p, radii)),
        _ => Relation::Overlapping,
    }
}

/// [`relate`] with no reach, by the two corners of the box that are farthest to the sides of the edge.
#[inline(never)]
pub fn edge_and_box(a: Vec2, b: Vec2, min: Vec2, max: Vec2) -> Relation {
    let boxes = Relation::of_boxes(Aabb::between(a, b), Aabb { min, max });
    if (a.x == b.x) | (a.y == b.y) {
        return boxes;
    }
    let corner = |is_left: bool| {
        Vec2::new(select((a.y < b.y) == is_left, min.x, max.x), select((a.x < b.x) == is_left, max.y, min.y))
    };
    boxes.min(Relation::of_gap(orient2d(a, b, corner(false)).max(orient2d(a, b, corner(true)).reverse())))
}

/// The relation as far as the lines of `edges` show it.
fn separating_axis_test(edges: Corners<'_>, points: Corners<'_>) -> Relation {
    match edges.len() {
        1 => Relation::Overlapping,
        2 => {
            let [a, b] = edges.edge(0);
            let (low, high) = points
                .iter()
                .map(|point| orient2d(a, b, point))
                .fold((Ordering::Greater, Ordering::Less), |(low, high), side| (low.min(side), high.max(side)));
            Relation::of_gap(low.max(high.reverse()))
        }
        _ => edges.edges().map(|edge| across_edge(edge, points.iter())).min().unwrap_or(Relation::Overlapping),
    }
}

/// Apart if all points are outside the edge's line, touching if the innermost is on it.
pub fn across_edge([a, b]: [Vec2; 2], points: impl Iterator<Item = Vec2>) -> Relation {
    Relation::of_gap(points.map(|point| orient2d(a, b, point)).max().unwrap_or(Ordering::Less).reverse())
}

fn near_edges(edges: Corners<'_>, points: Corners<'_>, radii: RadiusSum<f64>) -> Relation {
    let relations =
        edges.distinct_edges().flat_map(|edge| points.iter().map(move |point| near_edge(edge, point, radii)));
    relations.max().unwrap_or(Relation::Apart)
}

#[inline(never)]
pub fn near_edge(edge: [Vec2; 2], point: Vec2, radii: RadiusSum<f64>) -> Relation {
    point_and_edge(point, edge, radii)
}
