//! The shapes that Tiled's objects have, and the figures that they become.

use std::{f64::consts::FRAC_PI_2, rc::Rc};

use kasanari::{Polyline, ShapeKind};

use super::{
    place::{ORIGIN, Pair, Placement, sum},
    xml::Element,
};
use crate::{Error, number::Number, part::Part, text::quoted};

/// How far inside a curve its polygon may lie, in pixels.
const TOLERANCE: f64 = 0.05;

/// The tolerance of a huge curve, as a part of its radius. It bounds the number of corners.
const RELATIVE_TOLERANCE: f64 = 1e-6;

#[derive(Clone)]
pub enum Form {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    /// A polygon or polyline.
    Path(ShapeKind, Rc<[Pair]>),
}

/// A figure's numbers, still open to exact arithmetic.
pub struct Sketch {
    kind: ShapeKind,
    pub points: Vec<Pair>,
    radius: Number,
    /// For a polygon that stands for a curve, how far off it may be.
    pub tolerance: Option<f64>,
}

impl Sketch {
    fn new(kind: ShapeKind, points: &[Pair], radius: Number, placement: &Placement) -> Self {
        Self { kind, points: points.iter().map(|&point| placement.apply(point)).collect(), radius, tolerance: None }
    }

    pub fn part_at(&self, offset: Pair) -> Result<Part, String> {
        let points: smallvec::SmallVec<[Pair; 4]> = self.points.iter().map(|&point| sum(point, offset)).collect();
        Part::from_numbers(self.kind, &points, self.radius)
    }
}

impl Form {
    /// The form that an `<object>` names, if it names one.
    pub fn of(object: &Element) -> Result<Option<Self>, Error> {
        let mut forms = object.children.iter().filter(|child| &*child.name != "properties");
        let Some(child) = forms.next() else { return Ok(None) };
        Ok(Some(match &*child.name {
            "ellipse" => Self::Ellipse,
            "capsule" => Self::Capsule,
            "point" => Self::Point,
            "text" => Self::Text,
            "polygon" => Self::Path(ShapeKind::Polygon, points(child)?),
            "polyline" => Self::Path(ShapeKind::Polyline, points(child)?),
            other => return Err(child.fault(format_args!("<{other}> is not a known shape"))),
        }))
    }

    /// The figure for an object of this size, with its top left corner at the origin before it is placed.
    pub fn sketch(&self, size: Pair, placement: &Placement) -> Option<Sketch> {
        let plain = |kind, points: &[Pair]| Sketch::new(kind, points, Number::ZERO, placement);
        let [width, height] = size;
        let is_flat = width.value == 0.0 || height.value == 0.0;
        let half = size.map(|side| side.half().abs());
        Some(match self {
            Self::Text => return None,
            Self::Point => plain(ShapeKind::Point, &[ORIGIN]),
            Self::Path(kind, points) => plain(*kind, points),
            _ if is_flat => plain(ShapeKind::Segment, &[ORIGIN, size]),
            Self::Rectangle if placement.keeps_axes() => plain(ShapeKind::Rect, &[ORIGIN, size]),
            Self::Rectangle => plain(ShapeKind::Convex, &[ORIGIN, [width, Number::ZERO], size, [Number::ZERO, height]]),
            Self::Ellipse => rounded(size, half, placement),
            Self::Capsule => rounded(size, [half[usize::from(half[1].value < half[0].value)]; 2], placement),
        })
    }
}

fn points(element: &Element) -> Result<Rc<[Pair]>, Error> {
    let parse = |point: &str| point.split_once(',').and_then(|(x, y)| Some([Number::parse(x)?, Number::parse(y)?]));
    let bad = |point| element.fault(format_args!("{} in <{}> is not a point", quoted(point), element.name));
    element.get("points").unwrap_or("").split_whitespace().map(|point| parse(point).ok_or_else(|| bad(point))).collect()
}

/// A box whose corners are quarter ellipses with these radii: a circle or capsule if they come out round.
fn rounded(size: Pair, radii: Pair, placement: &Placement) -> Sketch {
    let middle = size.map(Number::half);
    let [reach_x, reach_y] = [0, 1].map(|axis| middle[axis].abs() - radii[axis]);
    let centers = [[reach_x, reach_y], [-reach_x, reach_y], [-reach_x, -reach_y], [reach_x, -reach_y]];
    let centers = centers.map(|offset| sum(middle, offset));
    let [across, down] = placement.stretch();
    if radii[0].value == radii[1].value && across.factor() == down.factor() {
        let kind = if centers[0] == centers[2] { ShapeKind::Circle } else { ShapeKind::Capsule };
        return Sketch::new(kind, &[centers[0], centers[2]], across.of(radii[0]).abs(), placement);
    }

    // An ellipse is the circle of its larger radius, squeezed. Even the smallest gets eight sides.
    let radius = radii[0].value.max(radii[1].value) * across.factor().max(down.factor());
    let relative = (TOLERANCE / radius).max(RELATIVE_TOLERANCE);
    let mut corners: Vec<Pair> = Vec::new();
    for (quarter, center) in (0..).zip(centers) {
        let arc = Polyline::arc([0.0, 0.0], 1.0, f64::from(quarter) * FRAC_PI_2, FRAC_PI_2, relative.min(0.1));
        let arc = arc.expect("the tolerance is within range");
        let spokes = arc.points();
        corners.extend(spokes.map(|to| sum(center, [radii[0] * Number::float(to.x), radii[1] * Number::float(to.y)])));
    }
    let tolerance = Some(TOLERANCE.max(RELATIVE_TOLERANCE * radius));
    Sketch { tolerance, ..Sketch::new(ShapeKind::Polygon, &corners, Number::ZERO, placement) }
}
