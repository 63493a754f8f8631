use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::{Float, LEAST_SQUARE, Real, select, unit_scale};

/// A point or a displacement, as the library returns it.
///
/// It converts to and from `[T; 2]`, so it can be passed back wherever a point is taken, and
/// [`to`](Self::to) turns it into the vector type of your choice.
///
/// ```
/// let (x, y) = (kasanari::Vector::from([3.0, 4.0]) / 2.0).into();
/// assert_eq!([x, y], [1.5, 2.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector<T> {
    /// The first coordinate.
    pub x: T,
    /// The second coordinate. Nothing assumes that it points up or down.
    pub y: T,
}

/// Rounded results are worked out in `f64`, whatever the type of the shapes.
pub(crate) type Vec2 = Vector<f64>;

impl<T> Vector<T> {
    /// The vector with these coordinates.
    #[inline(always)]
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    /// Converts to any type that is made from `[T; 2]`, such as a vector of glam, nalgebra or mint.
    pub fn to<V: From<[T; 2]>>(self) -> V {
        [self.x, self.y].into()
    }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Vector<T> {
    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` is turned from `self` as the y axis is from the x axis.
    #[inline(always)]
    pub fn cross(self, other: Self) -> T {
        self.x * other.y - self.y * other.x
    }
}

#[expect(private_bounds, reason = "the methods are private too")]
impl<F: Float> Vector<F> {
    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.fast_min(other.x), self.y.fast_min(other.y))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.fast_max(other.x), self.y.fast_max(other.y))
    }

    /// The larger magnitude of the two coordinates.
    #[inline(always)]
    pub(crate) fn max_norm(self) -> F {
        self.x.abs().fast_max(self.y.abs())
    }

    /// A quarter turn towards the right of this direction, where the outside of a polygon lies.
    #[inline(always)]
    pub(crate) fn right(self) -> Self {
        Self::new(self.y, -self.x)
    }
}

impl<T: Real> Vector<T> {
    /// The origin.
    pub const ZERO: Self = Self::new(T::ZERO, T::ZERO);

    /// The length, free of overflow and underflow on the way.
    #[inline(always)]
    pub fn length(self) -> T {
        let wide = self.wide();
        let square = wide.dot(wide);
        let is_in_range = square > LEAST_SQUARE && square < 1.0 / LEAST_SQUARE;
        T::from_f64(if is_in_range { square.sqrt() } else { libm::hypot(wide.x, wide.y) })
    }

    /// This vector mirrored in a surface with this unit `normal`: a velocity after a bounce.
    ///
    /// ```
    /// assert_eq!(kasanari::Vector::new(3.0, -2.0).reflected([0.0, 1.0]), [3.0, 2.0]);
    /// ```
    #[must_use]
    pub fn reflected(self, normal: impl Into<[T; 2]>) -> Self {
        let normal = Self::from(normal.into());
        self - normal * (T::from_f64(2.0) * self.dot(normal))
    }

    /// In `f64`, without loss.
    #[inline(always)]
    pub(crate) fn wide(self) -> Vec2 {
        Vector::new(self.x.to_f64(), self.y.to_f64())
    }

    /// To compare two points with integer instructions.
    #[inline(always)]
    pub(crate) fn bits(self) -> [[u32; 2]; 2] {
        [[self.x.low_bits(), self.y.low_bits()], [self.x.high_bits(), self.y.high_bits()]]
    }

    /// This point in every lane of `like`.
    #[inline(always)]
    pub(crate) fn splat<F: Float<Element = T>>(self, like: F) -> Vector<F> {
        Vector::new(like.splat(self.x), like.splat(self.y))
    }

    /// The order by x, then y. Along any one line it is the order of the points.
    #[inline(always)]
    pub(crate) fn precedes(self, other: Self) -> bool {
        (self.x < other.x) | ((self.x == other.x) & (self.y < other.y))
    }

    /// The two in that order.
    #[inline(always)]
    pub(crate) fn sorted([a, b]: [Self; 2]) -> [Self; 2] {
        if a.precedes(b) { [a, b] } else { [b, a] }
    }

    #[inline(always)]
    pub(crate) fn order(&self, other: &Self) -> core::cmp::Ordering {
        other.precedes(*self).cmp(&self.precedes(*other))
    }
}

impl Vec2 {
    /// Rounded to `T`.
    #[inline(always)]
    pub(crate) fn narrow<T: Real>(self) -> Vector<T> {
        Vector::new(T::from_f64(self.x), T::from_f64(self.y))
    }

    /// The same direction, long enough that its products with other such vectors do not underflow.
    #[inline(always)]
    pub(crate) fn scaled_up(self) -> Self {
        self * unit_scale(self.max_norm())
    }

    /// The unit vector in this direction, if there is one. Along an axis it is exact.
    #[inline(always)]
    pub(crate) fn unit(self) -> Option<Self> {
        self.unit_and_length().map(|(unit, _)| unit)
    }

    #[inline(always)]
    pub(crate) fn unit_and_length(self) -> Option<(Self, f64)> {
        #[cold]
        fn of_tiny(vector: Vec2) -> Option<(Vec2, f64)> {
            let scale = unit_scale(vector.max_norm());
            (vector != Vec2::ZERO).then(|| of_ordinary(vector * scale)).map(|(unit, length)| (unit, length / scale))
        }
        #[inline(always)]
        fn of_ordinary(vector: Vec2) -> (Vec2, f64) {
            let length = vector.dot(vector).sqrt();
            // Adding zero turns -0 into 0.
            (Vec2::new(vector.x / length + 0.0, vector.y / length + 0.0), length)
        }
        if self.dot(self) > LEAST_SQUARE { Some(of_ordinary(self)) } else { of_tiny(self) }
    }

    /// The point of the segment from `a` to `b` that is nearest to this one.
    #[inline(always)]
    pub(crate) fn nearest_on(self, a: Self, b: Self) -> Self {
        let (edge, offset) = (b - a, self - a);
        let scale = unit_scale(edge.max_norm().fast_max(offset.max_norm()));
        let direction = edge * scale;
        let (along, whole) = ((offset * scale).dot(direction), direction.dot(direction));
        let share = along.fast_max(0.0) / whole;
        // A collapsed segment gives NaN or infinity, and so its one point.
        select(share < 1.0, a + edge * share, b)
    }
}

macro_rules! operators {
    ($($trait:ident $(<$parameter:ident>)? $(+ $bound:ident)?: fn $name:ident $arguments:tt $body:block)*) => {$(
        impl<T: $trait<Output = T> $(+ $bound)?> $trait$(<$parameter>)? for Vector<T> {
            type Output = Self;
            #[inline(always)]
            fn $name $arguments -> Self $body
        }
    )*};
}

operators! {
    Add: fn add(self, other: Self) { Self::new(self.x + other.x, self.y + other.y) }
    Sub: fn sub(self, other: Self) { Self::new(self.x - other.x, self.y - other.y) }
    Mul<T> + Copy: fn mul(self, factor: T) { Self::new(self.x * factor, self.y * factor) }
    Div<T> + Copy: fn div(self, divisor: T) { Self::new(self.x / divisor, self.y / divisor) }
    Neg: fn neg(self) { Self::new(-self.x, -self.y) }
}

impl<T: Real> AddAssign for Vector<T> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Real> SubAssign for Vector<T> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<T> From<[T; 2]> for Vector<T> {
    #[inline(always)]
    fn from([x, y]: [T; 2]) -> Self {
        Self { x, y }
    }
}

impl<T> From<Vector<T>> for [T; 2] {
    #[inline(always)]
    fn from(vector: Vector<T>) -> Self {
        [vector.x, vector.y]
    }
}

impl<T> From<Vector<T>> for (T, T) {
    #[inline(always)]
    fn from(vector: Vector<T>) -> Self {
        (vector.x, vector.y)
    }
}

impl<T: PartialEq> PartialEq<[T; 2]> for Vector<T> {
    fn eq(&self, [x, y]: &[T; 2]) -> bool {
        self.x == *x && self.y == *y
    }
}
