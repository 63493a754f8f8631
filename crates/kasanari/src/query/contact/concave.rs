//! Contacts with a concave polygon or a polyline. The pieces are edges, so no normal comes from a cut.

use super::Contact;
use crate::composite::{Composite, Piece, edge_number};
use crate::exact::{RadiusSum, Scanline};
use crate::kernel::{self, ANY_NORMAL, ContactPoint, Feature, Manifold, Relation, manifold, project, separation};
use crate::math::{Aabb, Real, Vec2};
use crate::query::common_point::common_point;
use crate::query::depenetration::ConcavePair;
use crate::rounding::box_margin;
use crate::shape::{ConvexCore, Core, TransformScratch, View};

pub(super) fn contact<T: Real>(a: View, b: View, relation: Relation) -> Contact<T> {
    let pair = ConcavePair::new(a, b);
    let ((normal, depth), is_shortest) = if relation == Relation::Touching {
        ((pair.resting_normal(), T::ZERO), true)
    } else {
        pair.minimum_translation()
    };
    let (manifold, Candidate { edges, features, .. }) =
        pair.points(normal, depth.to_f64(), 8.0 * pair.margin::<T>(depth.to_f64()));
    let edge_a = edge_number(a.core, edges[0], features[0], manifold.first.on_a);
    let edge_b = edge_number(b.core, edges[1], features[1], manifold.first.on_b);
    Contact { is_shortest, ..Contact::new(&manifold, depth, [edge_a, edge_b]) }
}

/// A contact point, with the edges or the features that it lies on, where those are known.
#[derive(Clone, Copy)]
struct Candidate {
    point: ContactPoint<f64>,
    edges: [Option<u32>; 2],
    features: [Option<Feature>; 2],
}

impl<'a> ConcavePair<'a> {
    /// Visits at least the pairs of pieces that are within `gap` once the first shape is moved by `offset`.
    fn each_pair_after(&self, offset: Vec2, gap: f64, visit: &mut dyn FnMut([Piece<'a>; 2])) {
        let (a, b, mut scratch) = (self.a.core, self.b.core, TransformScratch::default());
        let rounding = box_margin(a.bounds().union(b.bounds()).max_norm() + offset.max_norm());
        let radii = RadiusSum([self.a.radius, self.b.radius, gap + rounding]);
        let around_b = if let Core::Convex(core) = b { core } else { ConvexCore::Box(b.bounds()) };
        a.any_near(&scratch.mapped_convex(around_b, |point| point - offset), &radii, |own, _| {
            let mut scratch = TransformScratch::default();
            b.any_near(&scratch.mapped_convex(own.core, |point| point + offset), &radii, |other, _| {
                visit([own, other]);
                false
            })
        });
    }

    /// The normal of shapes that touch: where they rest along a side if they do, and always out of a polygon.
    fn resting_normal(&self) -> Vec2 {
        let (mut best, tolerance) = ((f64::MIN, ANY_NORMAL), 8.0 * self.margin::<f64>(0.0));
        let mut offer = |pieces @ [a, b]: [Piece<'a>; 2],
                         Manifold { normal, first, second, has_second, .. }: Manifold| {
            let length = if has_second { (second.on_b - first.on_b).length() } else { 0.0 };
            // A longer side scores more. Below zero are points whose normal is in doubt.
            let found = if !self.a.radii(self.b).is_zero() {
                (length, normal)
            } else if length > 0.0 {
                let faces = |normal: Vec2| self.face_each_other(pieces, [first.on_a, first.on_b], normal);
                (length, if !faces(normal) && faces(-normal) { -normal } else { normal })
            } else if best.0 < 0.0 {
                // At a vertex, an axis that separates two pieces need not separate their neighbours.
                let [own, other] = [a.core.polygon(), b.core.polygon()];
                let sides = other.edges().chain(own.edges()).filter_map(|[from, to]| (to - from).right().unit());
                let axes = [normal].into_iter().chain(sides).flat_map(|axis| [axis, -axis]);
                let mut axes = axes.filter(|&axis| self.separates(pieces, first, axis, 0.0, tolerance));
                let of_all = axes.clone().find(|&axis| self.are_extreme(first, axis, tolerance));
                of_all.map(|axis| (0.0, axis)).or_else(|| Some((-1.0, axes.next()?))).unwrap_or((-2.0, normal))
            } else {
                return;
            };
            best = if found.0 > best.0 { found } else { best };
        };
        self.each_meeting(Relation::Touching, &mut offer);
        best.1 + Vec2::ZERO
    }

    /// Whether no polygon has its area in front of its piece, at these points.
    fn face_each_other(&self, [a, b]: [Piece; 2], [on_a, on_b]: [Vec2; 2], normal: Vec2) -> bool {
        let faces =
            |outward: Option<Vec2>, direction: Vec2| outward.is_none_or(|outward| outward.dot(direction) > -1e-9);
        faces(outward(self.a.core, a, on_a), -normal) && faces(outward(self.b.core, b, on_b), normal)
    }

    /// Whether a move by `depth` along `normal` leaves the first piece in front of the second.
    fn separates(
        &self,
        pieces @ [a, b]: [Piece; 2],
        at: ContactPoint<f64>,
        normal: Vec2,
        depth: f64,
        tolerance: f64,
    ) -> bool {
        separation(a.core, b.core, at.on_b, normal) + depth >= self.a.radius + self.b.radius - tolerance
            && self.face_each_other(pieces, [at.on_a, at.on_b], normal)
    }

    /// How well the points of two pieces that touch after the move belong to its normal. Only the best are given.
    fn rank(&self, pieces: [Piece; 2], manifold: &Manifold, normal: Vec2, depth: f64, tolerance: f64) -> u8 {
        if !self.separates(pieces, manifold.first, normal, depth, tolerance) {
            // In a wedge there is no better pair than one that pushes along the normal.
            return u8::from(manifold.normal.dot(normal) > 1e-9);
        }
        // With a radius, or along a side, a pair has only one normal.
        let is_flat = manifold.has_second && manifold.first.on_b != manifold.second.on_b;
        2 + u8::from(is_flat || !self.a.radii(self.b).is_zero() || self.are_extreme(manifold.first, normal, tolerance))
    }

    /// Whether `normal` separates all the pieces that meet at a point, for shapes without a radius.
    fn are_extreme(&self, at: ContactPoint<f64>, normal: Vec2, tolerance: f64) -> bool {
        is_extreme(self.a.core, at.on_a, -normal, tolerance) && is_extreme(self.b.core, at.on_b, normal, tolerance)
    }

    /// A point where the shapes touch after the move, to within `tolerance`, the point of contact farthest from it, and
    /// where the first lies.
    fn points(&self, normal: Vec2, depth: f64, tolerance: f64) -> (Manifold, Candidate) {
        let (offset, radii, mut scratch) =
            (normal * depth, [self.a.radius, self.b.radius], TransformScratch::default());
        // The leftmost, the rightmost and the deepest.
        let (mut extremes, mut best_rank): (Option<[Candidate; 3]>, u8) = (None, 0);
        self.each_pair_after(offset, tolerance, &mut |[a, b]| {
            let mut manifold = manifold::of(&a.core, &b.core, radii);
            let mut features = manifold.features.map(Some);
            if manifold.first.depth < -tolerance
                || (manifold.normal * manifold.first.depth - offset).length() > tolerance
            {
                // These pieces would part another way: see where they are left after this move.
                let moved = scratch.mapped_convex(a.core, |point| point + offset);
                manifold = manifold::of(&moved, &b.core, radii);
                // Rounding may have renumbered the vertices of the copy.
                features = [None, Some(manifold.features[1])];
                if manifold.first.depth < -tolerance {
                    return;
                }
                if manifold.first.depth > tolerance {
                    // Edges can cross with no overlap, where an area is pinched to a point.
                    let point = common_point(moved.with_radius(radii[0]), b.core.with_radius(radii[1]));
                    manifold = Manifold::single(manifold.normal, ContactPoint { on_a: point, on_b: point, depth });
                }
                manifold = manifold.map(|point| ContactPoint { on_a: point.on_a - offset, depth, ..point });
            }
            let rank = self.rank([a, b], &manifold, normal, depth, tolerance);
            if rank < best_rank {
                return;
            }
            (extremes, best_rank) = (extremes.filter(|_| rank == best_rank), rank);
            for point in manifold.points() {
                let new = Candidate { point, edges: [a.edge, b.edge], features };
                let [left, right, deepest] = extremes.get_or_insert([new; 3]);
                if point.depth > deepest.point.depth {
                    *deepest = new;
                }
                if normal.cross(point.on_b - left.point.on_b) > 0.0 {
                    *left = new;
                } else if normal.cross(point.on_b - right.point.on_b) < 0.0 {
                    *right = new;
                }
            }
        });
        let Some([left, right, deepest]) = extremes else {
            let point = common_point(self.a, self.b);
            let point = ContactPoint { on_a: point, on_b: point, depth };
            return (Manifold::single(normal, point), Candidate { point, edges: [None; 2], features: [None; 2] });
        };
        let is_left_farther =
            normal.cross(left.point.on_b - deepest.point.on_b) > normal.cross(deepest.point.on_b - right.point.on_b);
        let (near, second) = if is_left_farther { (right, left.point) } else { (left, right.point) };
        let first @ Candidate { point, .. } =
            if near.point.depth >= deepest.point.depth - tolerance / 8.0 { near } else { deepest };
        let has_second = (second.on_b - point.on_b).length() > tolerance;
        (Manifold { second, has_second, ..Manifold::single(normal, point) }, first)
    }
}

/// The outward normal of a polygon's edge, near a point. A polyline's edge and a spike have none.
fn outward(core: Core, piece: Piece, near: Vec2) -> Option<Vec2> {
    let (Core::Outline(outline), ConvexCore::Segment([from, to])) = (core, piece.core) else { return None };
    let right = (to - from).right().unit().filter(|_| outline.is_closed)?;
    if outline.is_simple {
        return Some(right);
    }
    let is_past_middle = (near - (from + to) * 0.5).dot(right.right()) < 0.0;
    let (line, right) =
        if is_past_middle { (Scanline::of([to, from]), -right) } else { (Scanline::of([from, to]), right) };
    let cut = line.cut_at(near);
    let cut = if cut.cmp_point(line.origin).is_ge() { line.cut_at(line.origin) } else { cut };
    let sides = outline.sides_after(line, cut, Aabb::between(from, to));
    (sides.left != sides.right).then_some(if sides.left { right } else { -right })
}

/// Whether no piece through a point of a core leads farther in a unit direction.
fn is_extreme(core: Core, point: Vec2, direction: Vec2, tolerance: f64) -> bool {
    let (spot, radii) = (ConvexCore::Point(point), RadiusSum::of(tolerance, 0.0));
    !core.any_near(&spot, &radii, |piece, _| {
        project(piece.core, point, direction)[1] > 2.0 * tolerance
            && kernel::relate_dyn(&spot, &piece.core, &radii) != Relation::Apart
    })
}
