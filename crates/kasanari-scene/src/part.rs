//! One shape of a body, known to be valid as it is written.

use std::{borrow::Cow, cell::LazyCell};

use kasanari::prelude::*;
use smallvec::SmallVec;

use crate::{
    decimal::{Scale, Scales, long_numbers},
    figure::{Figure, Xy},
    number::Number,
};

pub type Parts = SmallVec<[Part; 1]>;

#[derive(Debug)]
pub struct Part {
    pub figure: Figure,
    pub scales: Scales,
    /// The index of the body in its scene, set when it is added.
    pub entry: u32,
}

impl Part {
    pub fn from_numbers(kind: ShapeKind, points: &[[Number; 2]], radius: Number) -> Result<Self, String> {
        let values: SmallVec<[Xy; 4]> = points.iter().map(|point| point.map(|number| number.value)).collect();
        let figure = Figure::new(kind, &values, radius.value);
        let is_decimal = radius.is_decimal && points.as_flattened().iter().all(|number| number.is_decimal);
        let scales = if is_decimal { Scales::of(figure.numbers()) } else { Scales::NONE };
        Self::checked(figure, scales)
    }

    /// The parts of one body, whose numbers a parser has read from `text`.
    pub fn all_from_text(figures: impl IntoIterator<Item = Figure>, text: &str) -> Result<Parts, String> {
        let long = LazyCell::new(|| long_numbers(text));
        let is_long = |number: f64| long.binary_search_by(|other| other.total_cmp(&number)).is_ok();
        let mut figures = figures.into_iter().enumerate().peekable();
        let mut parts = Parts::new();
        while let Some((index, figure)) = figures.next() {
            let mut scales = Scales::of(figure.numbers());
            if scales.coarsest().is_some() && figure.numbers().any(is_long) {
                scales = Scales::NONE;
            }
            let is_alone = index == 0 && figures.peek().is_none();
            let place = |cause| if is_alone { cause } else { format!("part {}: {cause}", index + 1) };
            parts.push(Self::checked(figure, scales).map_err(place)?);
        }
        Ok(parts)
    }

    fn checked(figure: Figure, scales: Scales) -> Result<Self, String> {
        let part = Self { figure, scales, entry: 0 };
        let scale = part.own_scale();
        let Err(mut error) = part.figure.cached(scale, || part.whole(scale)) else { return Ok(part) };
        // Back to the file's units.
        match &mut error {
            Error::Negative { value, .. } => *value = scale.down(*value),
            Error::NotConvex { at } | Error::SelfCrossing { at, .. } | Error::HoleOutside { at, .. } => {
                *at = at.map(|coordinate| coordinate / scale.factor());
            }
            _ => {}
        }
        Err(error.to_string())
    }

    fn own_scale(&self) -> Scale {
        self.scales.coarsest().unwrap_or(Scale::ONE)
    }

    fn whole(&self, scale: Scale) -> Result<Shape<f64>, Error> {
        self.figure.build(|number| scale.up(number))
    }

    /// The shape at one of its scales, or as floats at [`Scale::ONE`].
    pub fn at(&self, scale: Scale) -> Result<Cow<'_, Shape<f64>>, Error> {
        self.figure.cached(scale, || if scale == Scale::ONE { self.rounded() } else { self.whole(scale) })
    }

    /// The shape on the nearest floats. Rounding moves a corner off the edge that it lay on, which is mended here.
    pub fn rounded<T: Real>(&self) -> Result<Shape<T>, Error> {
        self.figure.build(T::from_f64).or_else(|error| match self.figure.kind() {
            ShapeKind::Convex => {
                let hull = Convex::hull(self.figure.points().iter().map(|point| point.map(T::from_f64)))?;
                Ok(hull.with_radius(T::from_f64(self.figure.radius()))?.into())
            }
            ShapeKind::Polygon => self.with_shared_corners()?.build(T::from_f64),
            _ => Err(error),
        })
    }

    /// The same polygon, with a corner added wherever one ring's corner lies on another's edge. Both then round
    /// alike, and the rings still only touch.
    fn with_shared_corners(&self) -> Result<Figure, Error> {
        let whole = |point: Xy| point.map(|number| self.own_scale().up(number));
        let mut points = self.figure.points().to_vec();
        // Where many rings meet, each edge would otherwise find the same corner once for each.
        points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        points.dedup();
        let mut corners = World::<f64>::with_capacity(points.len());
        for &point in &points {
            corners.insert(Point::new(whole(point))?);
        }
        let mut rings = Vec::new();
        for ring in self.figure.rings() {
            let mut shared = Vec::new();
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let start = shared.len();
                let edge = Segment::new(whole(from), whole(to))?;
                shared.extend(corners.query(&edge).map(|found| points[found.id.index()]));
                let along = |point: &Xy| (point[0] - from[0]).abs() + (point[1] - from[1]).abs();
                shared[start..].sort_by(|a, b| along(a).total_cmp(&along(b)));
            }
            rings.push(shared);
        }
        Ok(Figure::polygon(rings))
    }
}
