//! A shape's numbers as a file gives them, from which the library's shape can be built at any scale.

use std::{borrow::Cow, iter, sync::OnceLock};

use kasanari::prelude::*;

use crate::decimal::Scale;

pub type Xy = [f64; 2];

#[derive(Debug)]
pub enum Figure {
    /// Up to two points, held inline: a million circles must fit in little memory.
    Small {
        kind: ShapeKind,
        ends: [Xy; 2],
        radius: f64,
    },
    Outline(Box<Outline>),
}

#[derive(Debug)]
pub struct Outline {
    kind: ShapeKind,
    points: Vec<Xy>,
    /// Where each ring after the first starts in `points`.
    hole_starts: Vec<usize>,
    radius: f64,
    /// Whether it is a polygon whose rings may cross.
    is_even_odd: bool,
    built: OnceLock<Box<Built>>,
}

/// An outline is dear to build, so each scale that is asked for is kept, in a list that threads can add to.
#[derive(Debug)]
struct Built {
    scale: Scale,
    shape: Result<Shape<f64>, kasanari::Error>,
    next: OnceLock<Box<Built>>,
}

impl Figure {
    /// Any kind but a polygon with holes. Points and circles take one point; segments, rects and capsules two.
    pub fn new(kind: ShapeKind, points: &[Xy], radius: f64) -> Self {
        match kind {
            ShapeKind::Convex | ShapeKind::Polygon | ShapeKind::Polyline => {
                Self::outline(kind, points.to_vec(), Vec::new(), radius)
            }
            _ => Self::Small { kind, ends: [points[0], points[points.len() - 1]], radius },
        }
    }

    /// The first ring is the outline, and the others are holes.
    pub fn polygon(rings: impl IntoIterator<Item = impl IntoIterator<Item = Xy>>) -> Self {
        let (mut points, mut hole_starts) = (Vec::new(), Vec::new());
        for ring in rings {
            points.extend(ring);
            hole_starts.push(points.len());
        }
        hole_starts.pop();
        Self::outline(ShapeKind::Polygon, points, hole_starts, 0.0)
    }

    /// The same polygon, filled by the even-odd rule and never refused for crossing itself.
    pub fn into_even_odd(mut self) -> Self {
        if let Self::Outline(outline) = &mut self {
            outline.is_even_odd = true;
        }
        self
    }

    fn outline(kind: ShapeKind, points: Vec<Xy>, hole_starts: Vec<usize>, radius: f64) -> Self {
        Self::Outline(Box::new(Outline {
            kind,
            points,
            hole_starts,
            radius,
            is_even_odd: false,
            built: OnceLock::new(),
        }))
    }

    pub fn kind(&self) -> ShapeKind {
        match self {
            Self::Small { kind, .. } => *kind,
            Self::Outline(outline) => outline.kind,
        }
    }

    pub fn points(&self) -> &[Xy] {
        match self {
            Self::Small { kind: ShapeKind::Point | ShapeKind::Circle, ends, .. } => &ends[..1],
            Self::Small { ends, .. } => ends,
            Self::Outline(outline) => &outline.points,
        }
    }

    pub fn radius(&self) -> f64 {
        match self {
            Self::Small { radius, .. } => *radius,
            Self::Outline(outline) => outline.radius,
        }
    }

    /// The points ring by ring. Only a polygon has more than one.
    pub fn rings(&self) -> impl Iterator<Item = &[Xy]> {
        let hole_starts = match self {
            Self::Small { .. } => &[][..],
            Self::Outline(outline) => &outline.hole_starts,
        };
        let points = self.points();
        let ends = hole_starts.iter().copied().chain([points.len()]);
        iter::once(0).chain(hole_starts.iter().copied()).zip(ends).map(|(start, end)| &points[start..end])
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> + Clone {
        self.points().as_flattened().iter().copied().chain([self.radius()])
    }

    /// The least and greatest corner of the bounding box, rounded to nearest.
    pub fn bounds(&self) -> [Xy; 2] {
        let [min, max] = bounds_of(self.points().iter().copied());
        [min.map(|low| low - self.radius()), max.map(|high| high + self.radius())]
    }

    /// The library's shape, with each number passed through `convert`.
    pub fn build<T: Real>(&self, convert: impl Fn(f64) -> T + Copy) -> Result<Shape<T>, kasanari::Error> {
        let point = |index: usize| self.points()[index].map(convert);
        let mut rings = self.rings().map(|ring| ring.iter().map(|point| point.map(convert)));
        let mut outline = || rings.next().into_iter().flatten();
        let radius = convert(self.radius());
        Ok(match self.kind() {
            ShapeKind::Point => Point::new(point(0))?.into(),
            ShapeKind::Segment => Segment::new(point(0), point(1))?.into(),
            ShapeKind::Circle => Circle::new(point(0), radius)?.into(),
            ShapeKind::Rect => Rect::new(point(0), point(1))?.into(),
            ShapeKind::Capsule => Capsule::new(point(0), point(1), radius)?.into(),
            ShapeKind::Convex => Convex::new(outline())?.with_radius(radius)?.into(),
            ShapeKind::Polyline => Polyline::new(outline())?.into(),
            ShapeKind::Polygon if matches!(self, Self::Outline(it) if it.is_even_odd) => self.even_odd(convert)?,
            ShapeKind::Polygon => Polygon::with_holes(outline(), rings)?.into(),
        })
    }

    /// As [`build`](Self::build), for a polygon whose rings may cross.
    pub fn even_odd<T: Real>(&self, convert: impl Fn(f64) -> T + Copy) -> Result<Shape<T>, kasanari::Error> {
        Polygon::even_odd(self.rings().map(|ring| ring.iter().map(|point| point.map(convert)))).map(Shape::from)
    }

    /// The shape at a scale. `build` makes it, once for an outline and each time for a small figure.
    pub fn cached(
        &self,
        scale: Scale,
        build: impl Fn() -> Result<Shape<f64>, kasanari::Error>,
    ) -> Result<Cow<'_, Shape<f64>>, kasanari::Error> {
        let Self::Outline(outline) = self else { return build().map(Cow::Owned) };
        let mut slot = &outline.built;
        loop {
            let built = slot.get_or_init(|| Box::new(Built { scale, shape: build(), next: OnceLock::new() }));
            if built.scale == scale {
                return built.shape.as_ref().map(Cow::Borrowed).map_err(Clone::clone);
            }
            slot = &built.next;
        }
    }
}

/// The least and greatest corner of the box around some points.
pub fn bounds_of(points: impl Iterator<Item = Xy>) -> [Xy; 2] {
    points.fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[min, max], [x, y]| {
        [[min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]]
    })
}
