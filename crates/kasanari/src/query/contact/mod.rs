//! How to part two shapes that meet, and where they press on each other.

mod concave;

use core::ops::Deref;

use super::depenetration::safe_depth;
use super::relate::{cross_check_placement, relate_dyn};
use crate::composite::edge_number;
use crate::exact::RadiusSum;
use crate::kernel::{self, ContactPoint, Manifold, Relation, boxes, manifold};
use crate::math::{Aabb, Real, Vector, select};
use crate::rounding::{CROSS_CHECK, contact_margin, separation_error};
use crate::shape::ConvexCore::{self, Point, Polygon, Segment};
use crate::shape::{Core, Shape, View, Viewed};

/// The result of [`contact`](crate::Geometry::contact), called as `a.contact(&b)`.
///
/// `a.translated(normal * depth)` does not overlap `b`: exactly, with every rounding counted. The margin for that is
/// under 256 roundoffs of the largest coordinate or radius, and but for it no shorter move will do, if
/// [`is_shortest`](Self::is_shortest). A place that fits only to within a rounding may be passed over. Either way,
/// `b.contact(&a)` has the same depth, to within that margin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<T> {
    /// The unit direction in which to move `a`.
    pub normal: Vector<T>,
    /// How far to move it: zero exactly when the shapes are touching.
    pub depth: T,
    /// One point, or two where flat sides meet. The deepest comes first.
    pub points: ContactPoints<T>,
    /// The edge at the first point, if `a` is a polygon or a polyline.
    pub edge_a: Option<usize>,
    /// Likewise for `b`.
    pub edge_b: Option<usize>,
    /// False if the search for the shortest move ran out of work, and this one may be longer. That takes concave shapes
    /// that are tangled along many edges: the manual's page on measuring has the limit.
    pub is_shortest: bool,
}

/// One or two [`ContactPoint`]s, to be used as a slice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactPoints<T> {
    /// A single point is there twice.
    points: [ContactPoint<T>; 2],
    len: u32,
}

impl<T> Deref for ContactPoints<T> {
    type Target = [ContactPoint<T>];

    fn deref(&self) -> &Self::Target {
        &self.points[..self.len as usize]
    }
}

impl<T> IntoIterator for ContactPoints<T> {
    type Item = ContactPoint<T>;
    type IntoIter = core::iter::Take<core::array::IntoIter<ContactPoint<T>, 2>>;

    fn into_iter(self) -> Self::IntoIter {
        self.points.into_iter().take(self.len as usize)
    }
}

impl<'a, T> IntoIterator for &'a ContactPoints<T> {
    type Item = &'a ContactPoint<T>;
    type IntoIter = core::slice::Iter<'a, ContactPoint<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Real> Contact<T> {
    #[inline(always)]
    fn new(manifold: &Manifold, depth: T, [edge_a, edge_b]: [Option<usize>; 2]) -> Self {
        let &Manifold { normal, first, second, has_second, .. } = manifold;
        let [on_a, on_b] = select(has_second, [second.on_a, second.on_b], [first.on_a, first.on_b]);
        let second_depth =
            T::from_f64(select(has_second, second.depth, f64::INFINITY)).fast_max(T::ZERO).fast_min(depth);
        let points = [
            ContactPoint { on_a: first.on_a.narrow(), on_b: first.on_b.narrow(), depth },
            ContactPoint { on_a: on_a.narrow(), on_b: on_b.narrow(), depth: second_depth },
        ];
        let points = ContactPoints { points, len: 1 + u32::from(has_second) };
        Self { normal: normal.narrow(), depth, points, edge_a, edge_b, is_shortest: true }
    }

    /// For convex cores with these bounds, which are not apart.
    #[inline(always)]
    fn of_convex(manifold: &Manifold, relation: Relation, bounds: [Aabb; 2], radii: RadiusSum) -> Self {
        let depth = if relation == Relation::Touching { T::ZERO } else { safe_depth(manifold, bounds, radii) };
        Self::new(manifold, depth, [None; 2])
    }
}

#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn contact<T: Real>(a: View<T>, b: View<T>) -> Option<Contact<T>> {
    if CROSS_CHECK { cross_checked(a.wide(), b.wide(), find(a, b)) } else { find(a, b) }
}

#[inline(always)]
fn find<T: Real>(a: View<T>, b: View<T>) -> Option<Contact<T>> {
    let (radii, r, s) = (a.radii(b), a.radius.to_f64(), b.radius.to_f64());
    match (a.core, b.core) {
        (Core::Convex(Point(p)), Core::Convex(Point(q))) => {
            let (relation, p, q) = (meeting(boxes::relate_points(p, q, radii))?, p.wide(), q.wide());
            let manifold = manifold::of_points(p, q).with_radii([r, s], 0.0);
            Some(Contact::of_convex(&manifold, relation, [Aabb::at(p), Aabb::at(q)], radii.wide()))
        }
        (Core::Convex(p), Core::Convex(q)) => {
            // For these, finding the best face is most of the work of the relation. So the manifold comes first.
            let are_capsules = matches!((p, q), (Segment(_), Segment(_))) && !radii.is_zero();
            let is_costly = are_capsules || matches!((p, q), (Polygon(..), _) | (_, Polygon(..)));
            let known = if is_costly { None } else { Some(kernel::relate(p, q, radii)) };
            if known == Some(Relation::Apart) { None } else { of_convex(p.wide(), q.wide(), r, s, known) }
        }
        _ => Some(of_any(&a.wide(), &b.wide(), meeting(relate_dyn(a.wide(), b.wide()))?)),
    }
}

#[inline(always)]
fn meeting(relation: Relation) -> Option<Relation> {
    (relation != Relation::Apart).then_some(relation)
}

/// The commonest pairs have copies of their own, in which the views stay in registers.
#[inline(never)]
pub(crate) fn contact_of_shapes<T: Real>(a: &Shape<T>, b: &Shape<T>) -> Option<Contact<T>> {
    #[inline(never)]
    fn of_others<T: Real>(a: &Shape<T>, b: &Shape<T>) -> Option<Contact<T>> {
        let b = b.view();
        contact(a.view(), b)
    }
    match (a, b) {
        (Shape::Circle(a), Shape::Circle(b)) => contact(a.view(), b.view()),
        (Shape::Circle(a), Shape::Convex(b)) => contact(a.view(), b.view()),
        (Shape::Convex(a), Shape::Convex(b)) => contact(a.view(), b.view()),
        _ => of_others(a, b),
    }
}

/// If the relation is not `known`, the manifold shows it, far from a tie.
#[inline(always)]
fn of_convex<T: Real>(a: ConvexCore, b: ConvexCore, r: f64, s: f64, known: Option<Relation>) -> Option<Contact<T>> {
    let (bounds @ [own, other], radii) = ([a.bounds(), b.bounds()], RadiusSum::of(r, s));
    if known.is_none() && !own.grown(radii.upper_bound()).meets(other) {
        return None;
    }
    let margin = contact_margin(separation_error(own, other, r + s));
    manifold::within(
        ([a, b], bounds),
        [r, s],
        r + s + margin,
        #[inline(always)]
        |manifold| {
            let relation = match known {
                Some(relation) => relation,
                None if manifold.is_witnessed & (manifold.first.depth > margin) => Relation::Overlapping,
                None => meeting(kernel::relate_dyn(&{ a }, &{ b }, &{ radii }))?,
            };
            Some(Contact::of_convex(manifold, relation, bounds, radii))
        },
    )
}

#[inline(never)]
pub(super) fn of_any<T: Real>(a: &View, b: &View, relation: Relation) -> Contact<T> {
    let Some((p, q)) = a.core.convex().zip(b.core.convex()) else { return concave::contact(*a, *b, relation) };
    let manifold @ Manifold { first, features, .. } = manifold::of(&p, &q, [a.radius, b.radius]);
    let edge_a = edge_number(a.core, None, Some(features[0]), first.on_a);
    let edge_b = edge_number(b.core, None, Some(features[1]), first.on_b);
    Contact { edge_a, edge_b, ..Contact::of_convex(&manifold, relation, [p.bounds(), q.bounds()], a.radii(*b)) }
}

/// Asserts that a contact of convex shapes agrees with the exact relation, and that its move ends the overlap.
#[inline(never)]
fn cross_checked<T: Real>(a: View, b: View, contact: Option<Contact<T>>) -> Option<Contact<T>> {
    let (Core::Convex(p), Core::Convex(q)) = (a.core.simplified(), b.core.simplified()) else { return contact };
    let implied = contact.map_or(Relation::Apart, |contact| Relation::of_rank(1 + u8::from(contact.depth > T::ZERO)));
    assert_eq!(implied, kernel::sat::exact(p, q, a.radii(b)), "{contact:?} of {a:?} and {b:?}");
    if let Some(contact) = contact {
        cross_check_placement(a, contact.normal * contact.depth, b);
    }
    contact
}
