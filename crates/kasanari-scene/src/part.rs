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

    /// The shape on the nearest floats. Rounding may dent a convex one, or push a polygon's corner through an edge.
    pub fn rounded<T: Real>(&self) -> Result<Shape<T>, Error> {
        self.figure.build(T::from_f64).or_else(|error| match self.figure.kind() {
            ShapeKind::Convex => {
                let hull = Convex::hull(self.figure.points().iter().map(|point| point.map(T::from_f64)))?;
                Ok(hull.with_radius(T::from_f64(self.figure.radius()))?.into())
            }
            ShapeKind::Polygon => self.figure.even_odd(T::from_f64),
            _ => Err(error),
        })
    }
}
