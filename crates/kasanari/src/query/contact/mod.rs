//! How to part two shapes that meet, and where they press on each other.

mod boundary;
mod concave;
pub(crate) mod depenetration;
pub(crate) mod manifold;
mod minimum_translation;

use core::ops::Deref;

use manifold::Manifold;

use super::pieces::{allowance, clears_along_axis};
use super::relate::{Relation, outline, relate};
use crate::exact::RadiusSum;
use crate::math::select;
use crate::math::{Aabb, Float, Real, Vec2, Vector};
use crate::shape::form::{Form, Question, RING};
use crate::shape::{View, Viewed};

/// The result of [`contact`](crate::Geometry::contact), called as `a.contact(&b)`.
///
/// `a.translated(normal * depth)` does not overlap `b`, if it is a valid shape: exactly, with every rounding
/// counted. The margin for that is under 256 roundoffs of the largest coordinate or radius, and but for it no shorter
/// move will do, unless concave shapes are tangled along hundreds of edges. A place that fits only to within a rounding
/// may be passed over: a pocket, or for a shape without area, a point where a hole touches the outline.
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
}

/// A point of each shape. Moving the first along the normal by `depth` brings it to the second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContactPoint<T> {
    /// The point of `a`.
    pub on_a: Vector<T>,
    /// The point of `b`.
    pub on_b: Vector<T>,
    /// The depth here, from zero up to that of the contact.
    pub depth: T,
}

/// One or two [`ContactPoint`]s, to be used as a slice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactPoints<T> {
    /// A single point is there twice.
    points: [ContactPoint<T>; 2],
    has_two: bool,
}

impl<T> Deref for ContactPoints<T> {
    type Target = [ContactPoint<T>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.points[..1 + usize::from(self.has_two)]
    }
}

impl<T> IntoIterator for ContactPoints<T> {
    type Item = ContactPoint<T>;
    type IntoIter = core::iter::Take<core::array::IntoIter<ContactPoint<T>, 2>>;

    fn into_iter(self) -> Self::IntoIter {
        self.points.into_iter().take(1 + usize::from(self.has_two))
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
    fn new(manifold: &Manifold, depth: T) -> Self {
        let narrow = |point: ContactPoint<f64>, depth: T| ContactPoint {
            on_a: point.on_a.narrow(),
            on_b: point.on_b.narrow(),
            depth,
        };
        let (Manifold { first, second, has_second, .. }, pick) =
            (*manifold, |second: Vec2, first: Vec2| select(manifold.has_second, second, first));
        let second_depth =
            T::from_f64(select(has_second, second.depth, f64::INFINITY)).fast_max(T::ZERO).fast_min(depth);
        let second =
            ContactPoint { on_a: pick(second.on_a, first.on_a), on_b: pick(second.on_b, first.on_b), ..second };
        let points =
            ContactPoints { points: [narrow(first, depth), narrow(second, second_depth)], has_two: has_second };
        Self { normal: manifold.normal.narrow(), depth, points, edge_a: None, edge_b: None }
    }
}

/// The contact of a shape, which it holds so that a move of it can be tried out, against another.
pub struct ContactQuery<'a, S: ?Sized>(pub &'a S);

impl<T: Real, S: Viewed<T> + ?Sized> Question<T> for ContactQuery<'_, S> {
    type Output = Option<Contact<T>>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, a: Form<'_, T, A>, b: Form<'_, T, B>) -> Self::Output {
        let (own, other) = (a.wide(), b.wide());
        let (relation, manifold) = if const { A == RING || B == RING } {
            // Finding the best face is most of the work of the relation, and far from a tie it shows the relation.
            // For boxes that meet, a face's separation and a witnessed depth are off by under four times the noise.
            let (radii, doubt) = (own.radii(other), 1024.0 * manifold::noise(own, other) + 1e-100);
            if !own.bounds().grown(radii.upper_bound()).meets(other.bounds()) {
                return None;
            }
            let manifold = manifold::of_forms(own, other, radii.sum() + doubt)?;
            let is_deep = manifold.is_witnessed & (manifold.first.depth > doubt);
            (if is_deep { Relation::Overlapping } else { meeting(relate(a, b))? }, manifold)
        } else {
            (meeting(relate(a, b))?, manifold::of_forms(own, other, f64::INFINITY)?)
        };
        Some(of_convex(relation, &manifold, [own.bounds(), other.bounds()], own.radii(other)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> Self::Output {
        let relation =
            meeting(outline::relate(a.core, b.core, RadiusSum::of(a.radius, b.radius), Relation::Overlapping))?;
        Some(contact_dyn(self.0.whole_view(), b, relation))
    }
}

#[inline(always)]
fn meeting(relation: Relation) -> Option<Relation> {
    (relation != Relation::Apart).then_some(relation)
}

/// The contact of any two shapes that have this relation, as a call.
#[inline(never)]
pub fn contact_dyn<T: Real>(a: View<'_, f64>, b: View<'_, f64>, relation: Relation) -> Contact<T> {
    if a.core.convex().is_none() || b.core.convex().is_none() {
        return concave::contact(a, b, relation);
    }
    of_convex(
        relation,
        &manifold::manifold_dyn(&a, &b),
        [a.core.bounds(), b.core.bounds()],
        RadiusSum::of(a.radius, b.radius),
    )
}

/// Given the bounds of the cores.
#[cfg_attr(not(debug_assertions), inline(always))]
fn of_convex<T: Real>(
    relation: Relation,
    manifold: &Manifold,
    [a, b]: [Aabb<f64>; 2],
    radii: RadiusSum<f64>,
) -> Contact<T> {
    Contact::new(manifold, if relation == Relation::Touching { T::ZERO } else { push_out(a, b, radii, manifold) })
}

fn safe_depth<T: Real>(a: View<'_, f64>, b: View<'_, f64>, manifold: &Manifold) -> T {
    push_out(a.core.bounds(), b.core.bounds(), RadiusSum::of(a.radius, b.radius), manifold)
}

/// The depth of an overlap of cores with these bounds, made deep enough that the push-out survives rounding.
#[cfg_attr(not(debug_assertions), inline(always))]
fn push_out<T: Real>(mover: Aabb<f64>, other: Aabb<f64>, radii: RadiusSum<f64>, manifold: &Manifold) -> T {
    let (normal, depth) = (manifold.normal, manifold.first.depth.fast_max(0.0));
    let plain = T::from_f64(depth);
    let padded = T::from_f64(depth + allowance::<T>(mover, other, radii.sum(), depth));
    select(clears_along_axis(mover, other, radii, normal, normal.narrow::<T>() * plain), plain, padded)
}
