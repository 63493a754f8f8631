//! Points and axis-aligned boxes. Their nearest points come from comparisons alone, so one polynomial decides.

use super::{FilterResult, Relation};
use crate::exact::{Lattice, RadiusSum, cmp_axis_gap, point_gap};
use crate::math::{Aabb, Float, Real, Vec2, Vector, cold_path};

#[inline(always)]
pub(crate) fn points_filter<F: Float>(points: [Vector<F>; 2], radii: RadiusSum<F>) -> FilterResult<F::Mask> {
    FilterResult::of_gap(point_gap::estimate(points, radii.0))
}

/// With a radius.
#[inline(always)]
pub(crate) fn point_filter<F: Float>(point: Vector<F>, aabb: Aabb<F>, radii: RadiusSum<F>) -> FilterResult<F::Mask> {
    points_filter([point, aabb.clamp(point)], radii)
}

/// Without a radius. Nothing rounds, so boxes that it leaves open touch.
#[inline(always)]
pub(crate) fn cores_filter<F: Float>(a: Aabb<F>, b: Aabb<F>) -> FilterResult<F::Mask> {
    FilterResult { apart: !a.meets(b), overlapping: a.overlaps(b) }
}

/// Where [`points_filter`] leaves two points open, whether a lattice proves that they are exactly `r + s` apart, and
/// that this is not zero.
#[inline(always)]
pub(crate) fn tie_filter<F: Float>(points @ [p, q]: [Vector<F>; 2], r: F, s: F) -> F::Mask {
    let lattice = Lattice::for_quadratic(point_gap::estimate(points, [r, s, r.constant(-0.0)]).bound());
    // Equal coordinates drop out of the polynomial, on the lattice or off it.
    let (same_x, same_y) = (p.x.at_most(q.x) & q.x.at_most(p.x), p.y.at_most(q.y) & q.y.at_most(p.y));
    let has_points = (same_x | lattice.has(p.x) & lattice.has(q.x)) & (same_y | lattice.has(p.y) & lattice.has(q.y));
    has_points & lattice.has(r) & lattice.has(s) & r.constant(0.0).less_than(r + s)
}

#[inline(always)]
pub(crate) fn relate_points<T: Real>(p: Vector<T>, q: Vector<T>, radii: RadiusSum<T>) -> Relation {
    let gap = point_gap::estimate([p, q], radii.0);
    if let Some(sign) = gap.sign() {
        return Relation::of_rank(2 * u8::from(sign.is_lt()));
    }
    cold_path();
    if Lattice::for_quadratic(gap.bound()).holds([p, q], radii.0) {
        return Relation::Touching;
    }
    Relation::of_gap(point_gap::exact([p.wide(), q.wide()], radii.wide().0))
}

#[inline(always)]
pub(crate) fn relate_point<T: Real>(point: Vector<T>, aabb: Aabb<T>, radii: RadiusSum<T>) -> Relation {
    if radii.is_zero() {
        return relate_cores(Aabb::at(point), aabb);
    }
    // `clamp` would share a comparison with the test above, and then compile to a branch.
    relate_points(point, aabb.min.max(aabb.max.min(point)), radii)
}

#[inline(always)]
pub(crate) fn relate<T: Real>(a: Aabb<T>, b: Aabb<T>, radii: RadiusSum<T>) -> Relation {
    let [p, q] = a.nearest_points(b);
    if radii.is_zero() { relate_cores(a, b) } else { relate_points(p, q, radii) }
}

#[inline(always)]
pub(crate) fn relate_cores<T: Real>(a: Aabb<T>, b: Aabb<T>) -> Relation {
    Relation::of_rank(u8::from(a.meets(b)) + u8::from(a.overlaps(b)))
}

/// Whether `normal` is axis-aligned, and the first box, once translated by `offset` in `T`, is exactly clear of the
/// other on that side. Where it holds, a result needs no margin, and shapes on tiles end up touching.
#[inline(always)]
pub(crate) fn clears_along_axis<T: Real>(bounds: [Aabb; 2], radii: RadiusSum, normal: Vec2, offset: Vector<T>) -> bool {
    if normal.x != 0.0 && normal.y != 0.0 {
        return false;
    }
    // A rounded normal need not be exactly 1 long, and products with it would then round.
    let sign = |part: f64| f64::from(i8::from(part > 0.0) - i8::from(part < 0.0));
    let axis = Vec2::new(sign(normal.x), sign(normal.y));
    let (moved, other) = (bounds[0].cast::<T>().shifted(offset).cast::<f64>(), bounds[1]);
    let near = moved.min.dot(axis).fast_min(moved.max.dot(axis));
    let far = other.min.dot(axis).fast_max(other.max.dot(axis));
    (near >= far) & (radii.is_zero() || cmp_axis_gap(near, far, radii).is_ge())
}
