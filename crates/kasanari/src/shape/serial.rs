//! Shapes as the objects of the scene file. Reading goes through the constructors.
//!
//! The library makes two things that those refuse: a polygon that rounding has made cross itself, and bounds or a
//! circle past the limit. Text marks them with a key, and binary formats with a variant that wraps them.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::mapping::within_limit;
use super::{Capsule, Circle, Convex, OUTER_LIMIT, Point, Polygon, Polyline, Pose, Rect, Segment, Shape};
use crate::error::{Error, check_length};
use crate::math::{Aabb, Real, Vector};

/// Declares the written form of a shape once for each way of tagging it.
macro_rules! written_form {
    ($(#[$attribute:meta])* $name:ident; #[$mark:meta] $(; or $marked:ident)?) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Shape", rename_all = "lowercase", deny_unknown_fields)]
        $(#[$attribute])*
        enum $name<T: Default> {
            Point { at: [T; 2] },
            Segment { a: [T; 2], b: [T; 2] },
            Circle { center: [T; 2], radius: T, #[$mark] past_limit: bool },
            Rect { min: [T; 2], max: [T; 2], #[$mark] past_limit: bool },
            Capsule { a: [T; 2], b: [T; 2], radius: T },
            Convex { points: Vec<[T; 2]>, #[serde(default)] radius: T, #[$mark] past_limit: bool },
            Polygon { points: Vec<[T; 2]>, #[serde(default)] holes: Vec<Vec<[T; 2]>>, #[$mark] even_odd: bool },
            Polyline { points: Vec<[T; 2]> },
            $($marked($marked<T>),)?
        }

        impl<T: Real> $name<T> {
            fn of(shape: &Shape<T>, is_marked: bool) -> Self {
                $(if is_marked { return Self::$marked($marked::of(shape, true)); })?
                let (past_limit, even_odd) = (is_marked, is_marked);
                match shape {
                    Shape::Point(point) => Self::Point { at: point.at().into() },
                    Shape::Segment(segment) => Self::Segment { a: segment.a().into(), b: segment.b().into() },
                    Shape::Circle(it) => Self::Circle { center: it.center().into(), radius: it.radius(), past_limit },
                    Shape::Rect(rect) => Self::Rect { min: rect.min().into(), max: rect.max().into(), past_limit },
                    Shape::Capsule(it) => Self::Capsule { a: it.a().into(), b: it.b().into(), radius: it.radius() },
                    // One that has collapsed is written as the capsule that it has become.
                    Shape::Convex(convex) => match list(convex.points())[..] {
                        [a @ b] | [a, b] if !past_limit => Self::Capsule { a, b, radius: convex.radius() },
                        _ => Self::Convex { points: list(convex.points()), radius: convex.radius(), past_limit },
                    },
                    Shape::Polygon(it) => {
                        Self::Polygon { points: ring(it.points()), holes: it.holes().map(ring).collect(), even_odd }
                    }
                    Shape::Polyline(polyline) => Self::Polyline { points: list(polyline.points()) },
                }
            }

            fn build(self) -> Result<Shape<T>, Error> {
                Ok(match self {
                    Self::Point { at } => Point::new(at)?.into(),
                    Self::Segment { a, b } => Segment::new(a, b)?.into(),
                    Self::Circle { center, radius, past_limit: true } if is_outer(&[center, [radius; 2]]) => {
                        check_length("the radius", radius.fast_min(T::LIMIT))?;
                        Circle { center: center.into(), radius }.into()
                    }
                    Self::Circle { center, radius, .. } => Circle::new(center, radius)?.into(),
                    Self::Rect { min, max, past_limit: true } if is_outer(&[min, max]) => {
                        Rect { aabb: Aabb::between(min.into(), max.into()) }.into()
                    }
                    Self::Rect { min, max, .. } => Rect::new(min, max)?.into(),
                    Self::Capsule { a, b, radius } => Capsule::new(a, b, radius)?.into(),
                    Self::Convex { points, radius, past_limit: true } if is_outer(&points) => {
                        let mut corners = points.into_iter().map(|point| Vector::from(point).wide()).collect();
                        Convex::of_hull(&mut corners).with_radius(radius)?.into()
                    }
                    Self::Convex { points, radius, .. } => Convex::new(points)?.with_radius(radius)?.into(),
                    Self::Polygon { points, holes, even_odd: false } => Polygon::with_holes(points, holes)?.into(),
                    Self::Polygon { points, holes, .. } => Polygon::even_odd([points].into_iter().chain(holes))?.into(),
                    Self::Polyline { points } => Polyline::new(points)?.into(),
                    $(Self::$marked(marked) => marked.build()?,)?
                })
            }
        }
    };
}
written_form!(
    #[serde(tag = "type")]
    Readable;
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
);
// Binary formats do not name their fields, and so cannot find a tag among them.
written_form!(Compact; #[serde(skip)]; or Marked);
written_form!(Marked; #[serde(skip, default = "always")]);

fn always() -> bool {
    true
}

fn is_outer<T: Real>(points: &[[T; 2]]) -> bool {
    !points.is_empty() && points.as_flattened().iter().all(|number| number.abs() <= T::from_f64(OUTER_LIMIT))
}

fn list<T>(points: impl Iterator<Item = Vector<T>>) -> Vec<[T; 2]> {
    points.map(Into::into).collect()
}

/// Reading drops one repeat of the first corner, so a ring that ends in one is written with another.
fn ring<T: Real>(points: impl Iterator<Item = Vector<T>>) -> Vec<[T; 2]> {
    let mut ring = list(points);
    if ring.first() == ring.last() {
        ring.push(ring[0]);
    }
    ring
}

impl<T: Real + Serialize> Serialize for Shape<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mark = within_limit(self).is_err() || matches!(self, Self::Polygon(polygon) if !polygon.outline.is_valid());
        if to.is_human_readable() {
            Readable::of(self, mark).serialize(to)
        } else {
            Compact::of(self, mark).serialize(to)
        }
    }
}

impl<'de, T: Real + Deserialize<'de>> Deserialize<'de> for Shape<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let built = if from.is_human_readable() {
            Readable::deserialize(from)?.build()
        } else {
            Compact::deserialize(from)?.build()
        };
        built.map_err(D::Error::custom)
    }
}

/// Each concrete shape is written as the `Shape` that holds it.
macro_rules! impl_serde {
    ($($shape:ident $(or $other:ident)?),*) => {$(
        impl<T: Real + Serialize> Serialize for $shape<T> {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                Shape::from(Self::clone(self)).serialize(to)
            }
        }

        impl<'de, T: Real + Deserialize<'de>> Deserialize<'de> for $shape<T> {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                match Shape::deserialize(from)? {
                    Shape::$shape(shape) => Ok(shape),
                    $(Shape::$other(shape) => Ok(shape.into()),)?
                    _ => Err(D::Error::custom(concat!("the shape is not a ", stringify!($shape)))),
                }
            }
        }
    )*};
}
impl_serde!(Point, Segment, Circle, Rect, Capsule, Convex or Capsule, Polygon, Polyline);

impl<T: Serialize> Serialize for Vector<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        [&self.x, &self.y].serialize(to)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Vector<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        <[T; 2]>::deserialize(from).map(Self::from)
    }
}

/// A pose is written with its cosine and sine, as an angle would not bring back the same bits.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Pose", deny_unknown_fields)]
struct WrittenPose<T> {
    position: [T; 2],
    axis: [T; 2],
}

impl<T: Real + Serialize> Serialize for Pose<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        WrittenPose { position: self.position.into(), axis: self.axis.into() }.serialize(to)
    }
}

impl<'de, T: Real + Deserialize<'de>> Deserialize<'de> for Pose<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let WrittenPose { position, axis } = WrittenPose::<T>::deserialize(from)?;
        let (unturned, axis) = (Pose::at(position).map_err(D::Error::custom)?, Vector::from(axis));
        // A save from an `f32` world may be opened as `f64`.
        let is_unit = (axis.wide().length() - 1.0).abs() <= 2.0 * f64::from(f32::EPSILON);
        is_unit
            .then_some(Pose { axis, ..unturned })
            .ok_or_else(|| D::Error::custom("the pose's axis is not a unit vector"))
    }
}
