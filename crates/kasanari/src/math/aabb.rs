use fearless_simd::Simd;

use super::{Float, Lanes, Real, Vector};

/// An axis-aligned box, or lanes of them. Unlike a `Rect` it may be empty.
///
/// Rounding to nearest never reverses an order, so boxes whose sides were each rounded once still meet
/// whenever the true boxes do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aabb<F = f64> {
    pub min: Vector<F>,
    pub max: Vector<F>,
}

impl<F: Float> Aabb<F> {
    #[inline(always)]
    pub fn at(point: Vector<F>) -> Self {
        Self { min: point, max: point }
    }

    #[inline(always)]
    pub fn between(a: Vector<F>, b: Vector<F>) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline(always)]
    pub fn of_sides([left, low, right, high]: [F; 4]) -> Self {
        Self { min: Vector::new(left, low), max: Vector::new(right, high) }
    }

    /// Least x, least y, greatest x, greatest y.
    #[inline(always)]
    pub fn sides(self) -> [F; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }

    /// One box a lane, from a column for each side.
    #[inline(always)]
    pub fn load<S: Simd>(simd: S, [left, low, right, high]: [&[F::Element]; 4]) -> Self
    where
        F: Lanes<S>,
    {
        Self::of_sides([F::load(simd, left), F::load(simd, low), F::load(simd, right), F::load(simd, high)])
    }

    /// One box a lane, from the sides of each.
    #[inline(always)]
    pub fn gathered<S: Simd>(simd: S, boxes: &[[F::Element; 4]]) -> Self
    where
        F: Lanes<S>,
    {
        let (flat, width) = (boxes[..F::WIDTH].as_flattened(), F::WIDTH);
        let (first_xs, first_ys) = F::load(simd, flat).unzip(F::load(simd, &flat[width..]));
        let (second_xs, second_ys) = F::load(simd, &flat[2 * width..]).unzip(F::load(simd, &flat[3 * width..]));
        let ((left, right), (low, high)) = (first_xs.unzip(second_xs), first_ys.unzip(second_ys));
        Self::of_sides([left, low, right, high])
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn grown(self, margin: F) -> Self {
        let margin = Vector::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline(always)]
    pub fn shifted(self, offset: Vector<F>) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> F::Mask {
        (self.min.x.at_most(other.max.x) & other.min.x.at_most(self.max.x))
            & (self.min.y.at_most(other.max.y) & other.min.y.at_most(self.max.y))
    }

    /// Whether they meet with depth along both axes.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> F::Mask {
        (self.min.x.less_than(other.max.x) & other.min.x.less_than(self.max.x))
            & (self.min.y.less_than(other.max.y) & other.min.y.less_than(self.max.y))
    }

    #[inline(always)]
    pub fn holds(self, other: Self) -> F::Mask {
        (self.min.x.at_most(other.min.x) & other.max.x.at_most(self.max.x))
            & (self.min.y.at_most(other.min.y) & other.max.y.at_most(self.max.y))
    }

    /// The point of the box nearest to `point`. No arithmetic, so no rounding.
    #[inline(always)]
    pub fn clamp(self, point: Vector<F>) -> Vector<F> {
        point.max(self.min).min(self.max)
    }

    /// A point of each box, as near to each other as can be.
    #[inline(always)]
    pub fn nearest_points(self, other: Self) -> [Vector<F>; 2] {
        let on_self = self.clamp(other.min);
        [on_self, other.clamp(on_self)]
    }

    /// The corners, with the inside on the left.
    #[inline(always)]
    pub fn corners(self) -> [Vector<F>; 4] {
        [self.min, Vector::new(self.max.x, self.min.y), self.max, Vector::new(self.min.x, self.max.y)]
    }

    #[inline(always)]
    pub fn size(self) -> Vector<F> {
        self.max - self.min
    }

    #[inline(always)]
    pub fn center(self) -> Vector<F> {
        (self.min + self.max) * self.min.x.constant(0.5)
    }

    #[inline(always)]
    pub fn half_perimeter(self) -> F {
        self.size().x + self.size().y
    }

    /// The largest magnitude of any coordinate.
    #[inline(always)]
    pub fn max_norm(self) -> F {
        let far = self.max.max(-self.min);
        far.x.fast_max(far.y)
    }
}

impl<T: Real> Aabb<T> {
    /// The box around all the places that this one passes as it moves by `motion`.
    #[inline(always)]
    pub fn swept(self, motion: Vector<T>) -> Self {
        self.union(self.shifted(motion))
    }

    #[inline(always)]
    pub fn empty() -> Self {
        let far = Vector::new(T::INFINITE, T::INFINITE);
        Self { min: far, max: -far }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub fn around(points: impl IntoIterator<Item = Vector<T>>) -> Self {
        points.into_iter().fold(Self::empty(), |bounds, point| bounds.union(Self::at(point)))
    }

    /// Like [`grown`](Self::grown), but each side is rounded away from the box.
    #[inline]
    pub fn grown_outward(self, margin: T) -> Self {
        let up = |side: T| {
            // Knuth's two-sum: `lost` is exactly what the addition rounded away.
            let sum = side + margin;
            let part = sum - side;
            let lost = (side - (sum - part)) + (margin - part);
            if lost > T::ZERO { sum.next_up() } else { sum }
        };
        Self {
            min: Vector::new(T::ZERO - up(-self.min.x), T::ZERO - up(-self.min.y)),
            max: Vector::new(up(self.max.x), up(self.max.y)),
        }
    }

    #[inline(always)]
    pub fn cast<U: Real>(self) -> Aabb<U> {
        Aabb { min: self.min.wide().narrow(), max: self.max.wide().narrow() }
    }

    /// This box in every lane of `like`.
    #[inline(always)]
    pub fn splat<F: Float<Element = T>>(self, like: F) -> Aabb<F> {
        Aabb { min: self.min.splat(like), max: self.max.splat(like) }
    }
}
