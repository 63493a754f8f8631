//! Shapes as convex pieces: a small convex shape is one, and an outline is one for each edge.

use super::relate::runs::{any_edge_meeting, any_edges_meeting};
use crate::exact::{RadiusSum, gap_along_axis};
use crate::math::{Aabb, Float, Real, Vec2, Vector};
use crate::shape::{Core, Edge, Quad, View, Viewed};

#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// Never an outline.
    pub core: Core<'a, f64>,
    /// The number of the outline's edge that it is.
    pub edge: Option<u32>,
}

impl Piece<'_> {
    #[inline(always)]
    pub fn of_edge(edge: &Edge) -> Self {
        Self { core: Core::Edge(edge.ends), edge: Some(edge.number) }
    }
}

/// Visits at least the pieces of `core` whose boxes meet `area`.
pub fn each_piece<'a>(core: Core<'a, f64>, area: Aabb<f64>, visit: &mut dyn FnMut(Piece<'a>)) {
    match core {
        Core::Outline(outline) => {
            outline.any_edge_near(Core::Box(area), 0.0, &mut |edge| {
                visit(Piece::of_edge(edge));
                false
            });
        }
        _ if core.bounds().meets(area) => visit(Piece { core, edge: None }),
        _ => {}
    }
}

/// Visits the pairs of pieces whose boxes come within `margin` once `a` is moved by `offset`.
pub fn each_piece_pair<'a>(
    [a, b]: [Core<'a, f64>; 2],
    offset: Vec2,
    margin: f64,
    visit: &mut dyn FnMut([Piece<'a>; 2]),
) {
    if let (Core::Outline(a), Core::Outline(b), Vec2::ZERO) = (a, b, offset) {
        a.any_edge_pair(b, margin, &mut |a, b| {
            visit([Piece::of_edge(a), Piece::of_edge(b)]);
            false
        });
        return;
    }
    if let (false, Core::Outline(outline)) = (matches!(a, Core::Outline(_)), b)
        && margin > a.bounds().half_perimeter()
        && outline.edges.len() > 64
    {
        // The corners of a box so much wider hold many edges that are too far.
        let (own, limit) =
            (Piece { core: a, edge: None }, margin + 4.0 * f64::EPSILON * (offset.max_norm() + a.bounds().max_norm()));
        return outline.search_edges(a.bounds().shifted(offset), limit, &mut |edge| {
            visit([own, Piece::of_edge(edge)]);
            limit
        });
    }
    each_piece(a, b.bounds().shifted(-offset).grown(margin), &mut |piece| {
        each_piece(b, piece.core.bounds().shifted(offset).grown(margin), &mut |other| visit([piece, other]));
    });
}

/// Visits at least the pairs of pieces that are within `radii`, each with whether they surely overlap.
#[inline]
pub fn each_meeting_pair<'a>(
    [a, b]: [Core<'a, f64>; 2],
    radii: RadiusSum<f64>,
    mut visit: impl FnMut([Piece<'a>; 2], bool),
) {
    let whole = |core: Core<'a, f64>| Piece { core, edge: None };
    let mut go_on = |pieces: [Piece<'a>; 2], overlaps: bool| {
        visit(pieces, overlaps);
        false
    };
    match (a, b) {
        (Core::Outline(_), Core::Outline(_)) => any_edges_meeting([a, b], radii, &mut |a, b, overlaps| {
            go_on([Piece::of_edge(a), Piece::of_edge(b)], overlaps)
        }),
        (Core::Outline(a), _) => {
            any_edge_meeting(a, &b, &radii, |edge, overlaps| go_on([Piece::of_edge(edge), whole(b)], overlaps))
        }
        (_, Core::Outline(b)) => {
            any_edge_meeting(b, &a, &radii, |edge, overlaps| go_on([whole(a), Piece::of_edge(edge)], overlaps))
        }
        _ => go_on([whole(a), whole(b)], false),
    };
}

/// Visits the pairs of edges whose boxes come within `margin`. A segment is one edge, and so is a point.
pub fn each_edge_pair(cores: [Core<'_, f64>; 2], margin: f64, visit: &mut dyn FnMut([Vec2; 2], [Vec2; 2])) {
    each_piece_pair(cores, Vec2::ZERO, margin, &mut |[a, b]| {
        let (mut room_a, mut room_b) = (Quad::default(), Quad::default());
        let others = b.core.corners(&mut room_b).distinct_edges();
        for edge in a.core.corners(&mut room_a).distinct_edges() {
            let area = Aabb::between(edge[0], edge[1]).grown(margin);
            others.clone().filter(|&[c, d]| area.meets(Aabb::between(c, d))).for_each(|other| visit(edge, other));
        }
    });
}

/// The number of the edge nearest to `point`, if the shape numbers its edges.
#[inline(always)]
pub fn edge_at<T: Real>(shape: &(impl Viewed<T> + ?Sized), point: Vector<T>) -> Option<usize> {
    shape.numbered_edges().map(|outline| outline.nearest_edge(point.wide()).number as usize)
}

/// A piece's edge as results give it. The edges of a large `Convex` are not numbered for users.
#[inline(always)]
pub fn numbered(shape: View<'_, f64>, piece: Piece<'_>) -> Option<usize> {
    piece.edge.filter(|_| shape.core.convex().is_none()).map(|number| number as usize)
}

/// How far apart two convex shapes must be meant to be, so that they still do not overlap when the first is moved by
/// about `travel` in the numbers of `T`.
///
/// The direction, the length and their product are each rounded, which is `3u·travel`, and the moved coordinates add
/// `u(√2·max_norm + travel)`. The next term is for the `f64` steps that found the motion, at eight roundoffs of
/// the extent; it is backed by tests, and not derived.
#[inline(always)]
pub fn allowance<T: Real>(mover: Aabb<f64>, other: Aabb<f64>, radii: f64, travel: f64) -> f64 {
    let extent = mover.half_perimeter() + other.half_perimeter() + radii + travel;
    T::ROUNDOFF * (1.5 * mover.max_norm() + 4.0 * travel) + 4.0 * f64::EPSILON * extent + 3.0 * T::MIN_SUBNORMAL
}

/// Whether `normal` runs along an axis, and `mover`, translated by `offset`, is then exactly clear of `other` along it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn clears_along_axis<T: Real>(
    mover: Aabb<f64>,
    other: Aabb<f64>,
    radii: RadiusSum<f64>,
    normal: Vec2,
    offset: Vector<T>,
) -> bool {
    if normal.x != 0.0 && normal.y != 0.0 {
        return false;
    }
    let moved = mover.cast::<T>().shifted(offset).cast::<f64>();
    let near = moved.min.dot(normal).fast_min(moved.max.dot(normal));
    let far = other.min.dot(normal).fast_max(other.max.dot(normal));
    (near >= far) & (radii.is_zero() || gap_along_axis(near, far, radii).is_ge())
}
