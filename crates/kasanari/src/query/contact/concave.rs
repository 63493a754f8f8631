//! Contacts with a concave polygon or a polyline. The pieces are edges, so no normal comes from a cut.

use super::manifold::{ANY_NORMAL, Manifold, manifold_dyn};
use super::{Contact, ContactPoint};
use crate::exact::RadiusSum;
use crate::math::{Real, Vec2};
use crate::query::common_point::common_point;
use crate::query::pieces::{Piece, allowance, each_meeting_pair, each_piece_pair, numbered};
use crate::query::relate::runs::any_edge_meeting;
use crate::query::relate::{Relation, relate_dyn};
use crate::shape::{Core, TransformScratch, View};

/// Two shapes, of which the first is to move.
#[derive(Clone, Copy)]
pub(super) struct ConcavePair<'a> {
    pub a: View<'a, f64>,
    pub b: View<'a, f64>,
}

#[inline(never)]
pub fn contact<T: Real>(a: View<'_, f64>, b: View<'_, f64>, relation: Relation) -> Contact<T> {
    let tangle = ConcavePair { a, b };
    let (normal, depth) =
        if relation == Relation::Touching { (tangle.resting_normal(), T::ZERO) } else { tangle.minimum_translation() };
    let (manifold, edges) = tangle.points::<T>(normal, depth.to_f64());
    Contact { edge_a: edges[0], edge_b: edges[1], ..Contact::new(&manifold, depth) }
}

impl<'a> ConcavePair<'a> {
    #[inline(always)]
    pub fn radii(&self) -> RadiusSum<f64> {
        RadiusSum::of(self.a.radius, self.b.radius)
    }

    #[inline(always)]
    pub fn views(&self, [a, b]: [Piece<'a>; 2]) -> [View<'a, f64>; 2] {
        [View { core: a.core, ..self.a }, View { core: b.core, ..self.b }]
    }

    pub fn allowance<T: Real>(&self, travel: f64) -> f64 {
        allowance::<T>(self.a.core.bounds(), self.b.core.bounds(), self.radii().sum(), travel)
    }

    /// Visits the pairs of pieces that are at least this close.
    pub fn each_meeting(&self, closeness: Relation, mut visit: impl FnMut([Piece<'a>; 2], Manifold)) {
        let radii = self.radii();
        each_meeting_pair([self.a.core, self.b.core], radii, |pieces, overlaps| {
            if overlaps || relate_dyn(pieces[0].core, pieces[1].core, radii) >= closeness {
                let [a, b] = self.views(pieces);
                visit(pieces, manifold_dyn(&a, &b));
            }
        });
    }

    /// Visits at least the pairs of pieces that are within `gap` once the first shape is moved by `offset`.
    fn each_pair_after(&self, offset: Vec2, gap: f64, visit: &mut dyn FnMut([Piece<'a>; 2])) {
        let ([a, b], mut room) = ([self.a.core, self.b.core], TransformScratch::new());
        let radii = RadiusSum([self.a.radius, self.b.radius, gap]);
        let (outline, convex, way) = match (a, b) {
            (Core::Outline(_), Core::Outline(_)) => return each_piece_pair([a, b], offset, radii.sum(), visit),
            (Core::Outline(outline), _) => (outline, b, -offset),
            (_, Core::Outline(outline)) => (outline, a, offset),
            _ => return visit([a, b].map(|core| Piece { core, edge: None })),
        };
        let radii = RadiusSum([
            radii.0[0],
            radii.0[1],
            gap + 4.0 * f64::EPSILON * (convex.bounds().max_norm() + offset.max_norm()),
        ]);
        any_edge_meeting(outline, &room.mapped(convex, &|point| point + way), &radii, |edge, _| {
            let (edge, whole) = (Piece::of_edge(edge), Piece { core: convex, edge: None });
            visit(if matches!(a, Core::Outline(_)) { [edge, whole] } else { [whole, edge] });
            false
        });
    }

    /// The normal of shapes that touch: where they rest along a side if they do, and always out of a polygon.
    fn resting_normal(&self) -> Vec2 {
        let mut best = (-1.0, ANY_NORMAL);
        self.each_meeting(Relation::Touching, |[a, b], manifold| {
            let outward = |shape: View<'_, f64>, piece: Piece<'_>| match (shape.core, piece.core) {
                (Core::Outline(outline), Core::Edge([from, to])) if outline.is_closed => (to - from).right().unit(),
                _ => None,
            };
            // An edge has two sides, of which a polygon's edge shows one.
            let sides = [outward(self.b, b), outward(self.a, a).map(|side| Vec2::ZERO - side)];
            let inward = sides.into_iter().flatten().find(|side| side.dot(manifold.normal) < -0.999_999);
            let length = if manifold.has_second { (manifold.second.on_b - manifold.first.on_b).length() } else { 0.0 };
            let merit = if inward.is_some() && length == 0.0 { -0.5 } else { length };
            if merit > best.0 {
                best = (merit, inward.unwrap_or(manifold.normal));
            }
        });
        best.1
    }

    /// A point where the shapes touch after the move, the point of contact farthest from it, and the edges at the first.
    fn points<T: Real>(&self, normal: Vec2, depth: f64) -> (Manifold, [Option<usize>; 2]) {
        let (offset, noise) = (normal * depth, 8.0 * self.allowance::<T>(depth));
        let mut ends: Option<[(ContactPoint<f64>, [Piece<'_>; 2]); 2]> = None;
        let (mut deepest, mut room) = (None::<(ContactPoint<f64>, [Piece<'_>; 2])>, TransformScratch::new());
        self.each_pair_after(offset, noise, &mut |pieces| {
            let [a, b] = self.views(pieces);
            let mut manifold = manifold_dyn(&a, &b);
            if manifold.first.depth < -noise || (manifold.normal * manifold.first.depth - offset).length() > noise {
                // These pieces would part another way: see where they are left after this move.
                manifold = manifold_dyn(&View { core: room.mapped(a.core, &|point| point + offset), ..a }, &b);
                if manifold.first.depth < -noise {
                    return;
                }
                let undo = |point: ContactPoint<f64>| ContactPoint { on_a: point.on_a - offset, depth, ..point };
                manifold = manifold.map(normal, undo);
            }
            for point in manifold.points() {
                deepest = deepest.filter(|old| old.0.depth >= point.depth).or(Some((point, pieces)));
                let [left, right] = ends.get_or_insert([(point, pieces); 2]);
                if normal.cross(point.on_b - left.0.on_b) > 0.0 {
                    *left = (point, pieces);
                } else if normal.cross(point.on_b - right.0.on_b) < 0.0 {
                    *right = (point, pieces);
                }
            }
        });
        let Some(([left, right], deepest)) = ends.zip(deepest) else {
            let point = common_point(self.a, self.b);
            return (Manifold::single(normal, ContactPoint { on_a: point, on_b: point, depth }), [None; 2]);
        };
        let is_left_farther = normal.cross(left.0.on_b - deepest.0.on_b) > normal.cross(deepest.0.on_b - right.0.on_b);
        let (near, (second, _)) = if is_left_farther { (right, left) } else { (left, right) };
        let (first, [a, b]) = if near.0.depth >= deepest.0.depth - noise / 8.0 { near } else { deepest };
        let has_second = (second.on_b - first.on_b).length() > noise;
        (Manifold { second, has_second, ..Manifold::single(normal, first) }, [numbered(self.a, a), numbered(self.b, b)])
    }
}
