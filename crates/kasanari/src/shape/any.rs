use super::mapping::{Map, Mapped, impl_moves};
use super::{Capsule, Circle, Convex, Point, Polygon, Polyline, Pose, Rect, Segment, View, Viewed};
use crate::error::Error;
use crate::math::{Aabb, Real};

/// Declares all that has one case for each kind of shape.
macro_rules! shapes {
    ($($kind:ident),*) => {
        /// Any one of the shapes. Each converts into it with `into`.
        ///
        /// With the `serde` feature it reads and writes the objects of the scene file, through the constructors'
        /// checks.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs, reason = "each variant is its type")]
        pub enum Shape<T: Real> { $($kind($kind<T>)),* }

        /// Which of the shapes a [`Shape`] is, without its numbers. With the `serde` feature it is the scene file's
        /// `type`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
        #[allow(missing_docs, reason = "each variant is named for its type")]
        pub enum ShapeKind { $($kind),* }

        impl ShapeKind {
            /// Every kind, in order.
            pub const ALL: [Self; 8] = [$(Self::$kind),*];
        }

        impl<T: Real> Shape<T> {
            /// Which of the shapes this is.
            pub fn kind(&self) -> ShapeKind {
                match self { $(Self::$kind(_) => ShapeKind::$kind),* }
            }
        }

        $(impl<T: Real> From<$kind<T>> for Shape<T> {
            fn from(shape: $kind<T>) -> Self { Self::$kind(shape) }
        })*

        /// Evaluates the expression on whichever shape this is.
        macro_rules! on_inner {
            ($shape:expr, $inner:ident => $work:expr) => { match $shape { $(Shape::$kind($inner) => $work),* } };
        }
    };
}
shapes!(Point, Segment, Circle, Rect, Capsule, Convex, Polygon, Polyline);

impl<T: Real> Shape<T> {
    /// This shape turned about the origin and then moved. A rect becomes a convex, except by quarter turns.
    #[inline(never)]
    pub fn transformed(&self, pose: Pose<T>) -> Result<Self, Error> {
        match self {
            Self::Rect(rect) if !pose.keeps_axes() => rect.transformed(pose).map(Self::Convex),
            _ => self.mapped(&pose),
        }
    }

    /// Makes `placed` what [`transformed`](Self::transformed) gives, in the memory that it has, and `bounds` its box.
    /// On failure both are unchanged.
    #[inline(always)]
    pub(crate) fn place(&self, pose: &Pose<T>, placed: &mut Self, bounds: &mut Aabb<T>) -> Result<(), Error> {
        macro_rules! replace {
            ($shape:ident, $placed:ident) => {
                $shape.mapped(pose).map(|image| (*bounds, *$placed) = (image.view().bounds(), image))
            };
        }
        match (self, placed) {
            (Self::Circle(circle), Self::Circle(placed)) => replace!(circle, placed),
            (Self::Segment(segment), Self::Segment(placed)) => replace!(segment, placed),
            (Self::Rect(rect), Self::Rect(placed)) if pose.keeps_axes() => replace!(rect, placed),
            (Self::Capsule(capsule), Self::Capsule(placed)) => replace!(capsule, placed),
            // A copy goes to the call, so that the pose can stay in registers on the paths above.
            (_, placed) => self.place_other(&{ *pose }, placed, bounds),
        }
    }

    #[inline(never)]
    fn place_other(&self, pose: &Pose<T>, placed: &mut Self, bounds: &mut Aabb<T>) -> Result<(), Error> {
        match (self, &mut *placed) {
            _ if !self.is_safe_at(pose) => *placed = self.transformed(*pose)?,
            (Self::Convex(source), Self::Convex(placed)) => placed.assign_image(source.view(), pose),
            (Self::Rect(source), Self::Convex(placed)) if !pose.keeps_axes() => {
                placed.assign_image(source.view(), pose)
            }
            (Self::Polygon(source), Self::Polygon(placed)) => pose.outline(&source.outline, &mut placed.outline),
            (Self::Polyline(source), Self::Polyline(placed)) => pose.outline(&source.outline, &mut placed.outline),
            _ => *placed = self.transformed(*pose)?,
        }
        *bounds = placed.view().bounds();
        Ok(())
    }

    /// Whether [`place`](Self::place) is sure to stay within the limit, and so to succeed.
    #[inline]
    pub(crate) fn is_safe_at(&self, pose: &Pose<T>) -> bool {
        self.view().core.bounds().max_norm().fast_max(pose.position.max_norm()) <= T::LIMIT * T::from_f64(0.25)
            && self.view().radius <= T::LIMIT
    }
}

impl<T: Real> Viewed<T> for Shape<T> {
    const IS_SHAPE: bool = true;

    #[inline(always)]
    fn as_shape(&self) -> Option<&Self> {
        Some(self)
    }

    #[inline(always)]
    fn view(&self) -> View<'_, T> {
        on_inner!(self, shape => shape.view())
    }
}

impl<T: Real> Mapped<T> for Shape<T> {
    fn image(&self, map: &impl Map<T>) -> Self {
        on_inner!(self, shape => shape.image(map).into())
    }

    fn mapped(&self, map: &impl Map<T>) -> Result<Self, Error> {
        on_inner!(self, shape => shape.mapped(map).map(Self::from))
    }
}

impl_moves!(axis_aligned Shape);
