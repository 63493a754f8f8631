//! Contacts with a concave polygon or a polyline. The pieces are edges, so no normal comes from a cut.

use super::Contact;
use crate::composite::{Composite, Piece, edge_number};
use crate::exact::RadiusSum;
use crate::kernel::{ANY_NORMAL, ContactPoint, Feature, Manifold, Relation, manifold};
use crate::math::{Real, Vec2};
use crate::query::common_point::common_point;
use crate::query::depenetration::ConcavePair;
use crate::rounding::box_margin;
use crate::shape::{ConvexCore, Core, TransformScratch, View};

pub(super) fn contact<T: Real>(a: View, b: View, relation: Relation) -> Contact<T> {
    let pair = ConcavePair::new(a, b);
    let (normal, depth) =
        if relation == Relation::Touching { (pair.resting_normal(), T::ZERO) } else { pair.minimum_translation() };
    let (manifold, edges) = pair.points(normal, depth.to_f64(), 8.0 * pair.margin::<T>(depth.to_f64()));
    let features = edges.map_or([None; 2], |_| manifold.features.map(Some));
    let edge_a = edge_number(a.core, edges.and_then(|edges| edges[0]), features[0], manifold.first.on_a);
    let edge_b = edge_number(b.core, edges.and_then(|edges| edges[1]), features[1], manifold.first.on_b);
    Contact::new(&manifold, depth, [edge_a, edge_b])
}

/// A contact point, with the edges and the manifold that it comes from.
#[derive(Clone, Copy)]
struct Candidate {
    point: ContactPoint<f64>,
    edges: [Option<u32>; 2],
    features: [Feature; 2],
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
        let mut best = (-1.0, ANY_NORMAL);
        self.each_meeting(Relation::Touching, &mut |[a, b], manifold| {
            let outward = |shape: View, piece: Piece| match (shape.core, piece.core) {
                (Core::Outline(outline), ConvexCore::Segment([from, to])) if outline.is_closed => {
                    (to - from).right().unit()
                }
                _ => None,
            };
            // An edge has two sides, of which a polygon's edge shows one.
            let sides = [outward(self.b, b), outward(self.a, a).map(|side| Vec2::ZERO - side)];
            let inward = sides.into_iter().flatten().find(|side| side.dot(manifold.normal) < -0.999_999);
            let length = if manifold.has_second { (manifold.second.on_b - manifold.first.on_b).length() } else { 0.0 };
            let score = if inward.is_some() && length == 0.0 { -0.5 } else { length };
            if score > best.0 {
                best = (score, inward.unwrap_or(manifold.normal));
            }
        });
        best.1
    }

    /// A point where the shapes touch after the move, to within `tolerance`, the point of contact farthest from it, and
    /// the edges at the first.
    fn points(&self, normal: Vec2, depth: f64, tolerance: f64) -> (Manifold, Option<[Option<u32>; 2]>) {
        let (offset, radii, mut scratch) =
            (normal * depth, [self.a.radius, self.b.radius], TransformScratch::default());
        // The leftmost, the rightmost and the deepest.
        let mut extremes: Option<[Candidate; 3]> = None;
        self.each_pair_after(offset, tolerance, &mut |[a, b]| {
            let mut manifold = manifold::of(&a.core, &b.core, radii);
            if manifold.first.depth < -tolerance
                || (manifold.normal * manifold.first.depth - offset).length() > tolerance
            {
                // These pieces would part another way: see where they are left after this move.
                manifold = manifold::of(&scratch.mapped_convex(a.core, |point| point + offset), &b.core, radii);
                if manifold.first.depth < -tolerance {
                    return;
                }
                manifold = manifold.map(|point| ContactPoint { on_a: point.on_a - offset, depth, ..point });
            }
            for point in manifold.points() {
                let new = Candidate { point, edges: [a.edge, b.edge], features: manifold.features };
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
            return (Manifold::single(normal, ContactPoint { on_a: point, on_b: point, depth }), None);
        };
        let is_left_farther =
            normal.cross(left.point.on_b - deepest.point.on_b) > normal.cross(deepest.point.on_b - right.point.on_b);
        let (near, second) = if is_left_farther { (right, left.point) } else { (left, right.point) };
        let Candidate { point, edges, features } =
            if near.point.depth >= deepest.point.depth - tolerance / 8.0 { near } else { deepest };
        let has_second = (second.on_b - point.on_b).length() > tolerance;
        (Manifold { second, has_second, features, ..Manifold::single(normal, point) }, Some(edges))
    }
}
