use super::mapping::{Mapped, impl_shape, within_limit};
use super::{Circle, Convex, ConvexCore, Pose, Viewed, from_i32};
use crate::error::{Error, check_length, check_point};
use crate::exact::point_gap;
use crate::math::{Aabb, Real, Vector};

/// A shape within the limit of 1e18 has [bounds](crate::Geometry::bounds) within twice that, and their circumscribed
/// circle has a radius under three times that. These two may reach this far, and still be queried and saved.
pub(crate) const OUTER_LIMIT: f64 = 4e18;

/// A solid rectangle with sides along the axes. With no width or height it is a segment or a point.
///
/// ```
/// use kasanari::prelude::*;
///
/// let tile = Rect::new([0.0, 0.0], [16.0, 16.0])?;
/// let next = Rect::from_center_size([24.0, 8.0], [16.0, 16.0])?;
/// assert_eq!(tile.relate(&next), Relation::Touching);
/// assert_eq!(tile.intersection(&next), Some(Rect::from_ltrb(16.0, 0.0, 16.0, 16.0)?));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect<T> {
    pub(crate) aabb: Aabb<T>,
}

impl<T: Real> Rect<T> {
    /// The rectangle with any two opposite corners.
    pub fn new(corner: impl Into<[T; 2]>, opposite: impl Into<[T; 2]>) -> Result<Self, Error> {
        let name = "a coordinate of a corner";
        Ok(Self { aabb: Aabb::between(check_point(name, corner)?, check_point(name, opposite)?) })
    }

    /// The rectangle with these sides, whichever way y points.
    pub fn from_ltrb(left: T, top: T, right: T, bottom: T) -> Result<Self, Error> {
        Self::new([left, top], [right, bottom])
    }

    /// The rectangle of this width and height about `center`. Each side is rounded once.
    pub fn from_center_size(center: impl Into<[T; 2]>, size: impl Into<[T; 2]>) -> Result<Self, Error> {
        let (center, [width, height]) = (check_point("a coordinate of the center", center)?, size.into());
        let half =
            Vector::new(check_length("the width", width)?, check_length("the height", height)?) * T::from_f64(0.5);
        Self::new(center - half, center + half)
    }

    /// The corner with the least x and y.
    pub fn min(&self) -> Vector<T> {
        self.aabb.min
    }

    /// The corner with the greatest x and y.
    pub fn max(&self) -> Vector<T> {
        self.aabb.max
    }

    /// The four corners, in the order that turns the x axis towards the y axis.
    ///
    /// ```
    /// let tile = kasanari::Rect::new([0.0, 0.0], [2.0, 1.0])?;
    /// assert!(tile.points().eq([[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [0.0, 1.0]]));
    /// # Ok::<(), kasanari::Error>(())
    /// ```
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vector<T>> + Clone + use<T> {
        self.aabb.corners().into_iter()
    }

    /// The centre, rounded.
    pub fn center(&self) -> Vector<T> {
        self.aabb.center()
    }

    /// The width and the height, rounded.
    pub fn size(&self) -> Vector<T> {
        self.aabb.size()
    }

    /// The points common to both, exactly. Rects that touch give a collapsed one.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let aabb = Aabb { min: self.min().max(other.min()), max: self.max().min(other.max()) };
        self.aabb.meets(other.aabb).then_some(Self { aabb })
    }

    /// The largest circle about [`center`](Self::center) that this rect contains.
    pub fn inscribed_circle(&self) -> Circle<T> {
        let center = self.center();
        let room = (center - self.min()).min(self.max() - center);
        let radius = room.x.fast_min(room.y);
        let fits = self.aabb.holds(Aabb::at(center).grown_outward(radius));
        Circle { center, radius: if fits { radius } else { radius.next_down() } }
    }

    /// The smallest circle about [`center`](Self::center) that contains this rect.
    ///
    /// Like [`bounds`](crate::Geometry::bounds) it may reach past the limit of 1e18, up to a radius of 4e18.
    pub fn circumscribed_circle(&self) -> Circle<T> {
        let center = self.center();
        let holds = |radius: T| {
            let (center, radii) = (center.wide(), [radius.to_f64(), 0.0, 0.0]);
            self.points().all(|corner| point_gap::exact([corner.wide(), center], radii).is_le())
        };
        let mut radius = (center - self.min()).max(self.max() - center).length();
        while radius > T::ZERO && holds(radius) {
            radius = radius.next_down();
        }
        while !holds(radius) {
            radius = radius.next_up();
        }
        Circle { center, radius: radius.fast_min(T::from_f64(OUTER_LIMIT)) }
    }

    /// This rect turned about the origin and then moved, which makes it a [`Convex`].
    pub fn transformed(&self, pose: Pose<T>) -> Result<Convex<T>, Error> {
        within_limit(Convex::image_of(self.view(), &pose))
    }
}

impl Rect<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(corner: impl Into<[i32; 2]>, opposite: impl Into<[i32; 2]>) -> Result<Self, Error> {
        Self::new(from_i32(corner), from_i32(opposite))
    }
}

impl_shape! {
    Rect, axis_aligned;
    view: |rect| ConvexCore::Box(rect.aabb).without_radius();
    image: |map| Self { aabb: Aabb::between(map.point(rect.min()), map.point(rect.max())) };
}
