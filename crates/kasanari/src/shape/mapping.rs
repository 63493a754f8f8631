//! Moving, turning, scaling and mirroring, written once for all shapes.

use alloc::boxed::Box;

use super::outline::RoundedMap;
use super::{ConvexCore, ConvexPolygon, Outline, Pose, Viewed};
use crate::error::{Error, check_number};
use crate::math::{Real, Vec2, Vector};
use crate::rounding::{feature_size_error, pose_error};

/// An affine map of the plane. One that is used on a shape with a radius keeps shapes similar.
pub(super) trait Map<T: Real> {
    fn point(&self, point: Vector<T>) -> Vector<T>;

    fn length(&self, length: T) -> T {
        length
    }

    fn mirrors(&self) -> bool {
        false
    }

    /// The least and the most that it multiplies a length by.
    fn scales(&self) -> [f64; 2] {
        [1.0; 2]
    }

    /// Whether it rounds nothing.
    fn is_exact(&self) -> bool;

    /// Makes `image` the image of an outline.
    fn outline(&self, source: &Outline, image: &mut Outline) {
        let [scale, most] = self.scales();
        let magnitude = source.bounds.max_norm() * most + self.point(Vector::ZERO).max_norm().to_f64();
        let error = if self.is_exact() { 0.0 } else { feature_size_error::<T>(magnitude) };
        let point = &|point: Vec2| self.wide_point(point);
        image.assign_image(source, RoundedMap { point, mirrors: self.mirrors(), scale, error });
    }

    /// Makes `image` the image of a convex core.
    fn polygon(&self, core: ConvexCore, image: &mut ConvexPolygon) {
        image.assign_mapped(&core.polygon(), &|point| self.wide_point(point));
    }

    /// For corners that are kept in `f64` but are values of `T`.
    fn wide_point(&self, point: Vec2) -> Vec2 {
        self.point(point.narrow()).wide()
    }
}

impl Outline {
    pub(super) fn image_of<T: Real>(source: &Self, map: &impl Map<T>) -> Box<Self> {
        let mut image = Box::default();
        map.outline(source, &mut image);
        image
    }
}

impl<T: Real> Map<T> for Pose<T> {
    #[inline]
    fn point(&self, point: Vector<T>) -> Vector<T> {
        self.place(point)
    }

    fn is_exact(&self) -> bool {
        self.keeps_axes() && self.position == Vector::ZERO
    }

    #[inline(never)]
    fn polygon(&self, core: ConvexCore, image: &mut ConvexPolygon) {
        let error = pose_error::<T>(core.bounds().max_norm() + self.position.max_norm().to_f64());
        if self.is_unturned() {
            image.assign_moved(core, error, |point| (point.narrow::<T>() + self.position).wide());
        } else {
            image.assign_moved(core, error, |point| self.place_turned(point).wide());
        }
    }
}

/// A factor for each axis.
pub(super) struct Stretch<T>(pub T, pub T);

impl<T: Real> Map<T> for Stretch<T> {
    #[inline]
    fn point(&self, point: Vector<T>) -> Vector<T> {
        Vector::new(point.x * self.0 + T::ZERO, point.y * self.1 + T::ZERO)
    }

    fn length(&self, length: T) -> T {
        length * self.0.abs()
    }

    fn mirrors(&self) -> bool {
        (self.0 < T::ZERO) != (self.1 < T::ZERO)
    }

    fn scales(&self) -> [f64; 2] {
        let (x, y) = (self.0.abs().to_f64(), self.1.abs().to_f64());
        [x.min(y), x.max(y)]
    }

    fn is_exact(&self) -> bool {
        self.scales() == [1.0; 2]
    }
}

pub(super) trait Mapped<T: Real>: Viewed<T> + Sized {
    /// The image, which may be beyond the limit.
    fn image(&self, map: &impl Map<T>) -> Self;

    /// The image, if it is within the limit.
    #[inline(always)]
    fn mapped(&self, map: &impl Map<T>) -> Result<Self, Error> {
        within_limit(self.image(map))
    }
}

#[inline(always)]
pub(super) fn within_limit<T: Real, S: Viewed<T>>(shape: S) -> Result<S, Error> {
    let view = shape.view();
    check_number("the magnitude of a moved coordinate or radius", view.core.bounds().max_norm().fast_max(view.radius))?;
    Ok(shape)
}

/// Gives a shape `translated`, `scaled`, `mirrored_x` and `mirrored_y`, and unless it is `axis_aligned`, `transformed`.
macro_rules! impl_moves {
    (axis_aligned $shape:ident) => {
        impl<T: Real> $shape<T> {
            /// This shape moved by `offset`. Each coordinate is rounded once.
            #[inline]
            pub fn translated(&self, offset: impl Into<[T; 2]>) -> Result<Self, Error> {
                let position = $crate::error::check_point("the offset", offset)?;
                self.mapped(&$crate::shape::Pose { position, ..$crate::shape::Pose::IDENTITY })
            }

            /// This shape scaled about the origin. A negative factor also gives it half a turn.
            pub fn scaled(&self, factor: T) -> Result<Self, Error> {
                let factor = $crate::error::check_number("the scale", factor)?;
                self.mapped(&$crate::shape::mapping::Stretch(factor, factor))
            }

            /// This shape with every x negated. Exact.
            #[must_use]
            pub fn mirrored_x(&self) -> Self {
                self.image(&$crate::shape::mapping::Stretch(-T::ONE, T::ONE))
            }

            /// This shape with every y negated. Exact.
            #[must_use]
            pub fn mirrored_y(&self) -> Self {
                self.image(&$crate::shape::mapping::Stretch(T::ONE, -T::ONE))
            }
        }
    };
    ($shape:ident) => {
        $crate::shape::mapping::impl_moves!(axis_aligned $shape);

        impl<T: Real> $shape<T> {
            /// This shape turned about the origin and then moved. Start from the original each time, so that
            /// roundings do not add up.
            #[inline]
            pub fn transformed(&self, pose: $crate::shape::Pose<T>) -> Result<Self, Error> {
                self.mapped(&pose)
            }
        }
    };
}

/// Gives a shape its view, its image under a map, and with that its moves.
macro_rules! impl_shape {
    ($shape:ident $(, $moves:ident)?; view: |$it:ident| $view:expr; image: |$map:ident| $image:expr;) => {
        impl<T: Real> $crate::shape::Viewed<T> for $shape<T> {
            #[inline]
            fn view(&self) -> $crate::shape::View<'_, T> { let $it = self; $view }
        }

        impl<T: Real> $crate::shape::mapping::Mapped<T> for $shape<T> {
            #[inline]
            fn image(&self, $map: &impl $crate::shape::mapping::Map<T>) -> Self { let $it = self; $image }
        }

        $crate::shape::mapping::impl_moves!($($moves)? $shape);
    };
}
pub(super) use {impl_moves, impl_shape};
