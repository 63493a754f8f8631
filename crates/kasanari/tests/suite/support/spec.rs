//! A shape as plain numbers, which the oracle and the library each read in their own way.

use serde::{Deserialize, Serialize};

pub type Xy = [f64; 2];

/// Reads and writes as a shape of the scene file, but is not checked in any way.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Spec {
    Point {
        at: Xy,
    },
    Segment {
        a: Xy,
        b: Xy,
    },
    Circle {
        center: Xy,
        radius: f64,
    },
    Rect {
        min: Xy,
        max: Xy,
    },
    Capsule {
        a: Xy,
        b: Xy,
        radius: f64,
    },
    Convex {
        points: Vec<Xy>,
        #[serde(default)]
        radius: f64,
    },
    Polygon {
        points: Vec<Xy>,
        #[serde(default)]
        holes: Vec<Vec<Xy>>,
    },
    Polyline {
        points: Vec<Xy>,
    },
}

impl Spec {
    /// The same kind of shape with every point and the radius replaced.
    pub fn map(&self, mut point: impl FnMut(Xy) -> Xy, length: impl Fn(f64) -> f64) -> Self {
        let mut copy = self.clone();
        let (points, radius): (Vec<&mut Xy>, _) = match &mut copy {
            Self::Point { at } => (vec![at], None),
            Self::Segment { a, b } | Self::Rect { min: a, max: b } => (vec![a, b], None),
            Self::Circle { center, radius } => (vec![center], Some(radius)),
            Self::Capsule { a, b, radius } => (vec![a, b], Some(radius)),
            Self::Convex { points, radius } => (points.iter_mut().collect(), Some(radius)),
            Self::Polygon { points, holes } => (points.iter_mut().chain(holes.iter_mut().flatten()).collect(), None),
            Self::Polyline { points } => (points.iter_mut().collect(), None),
        };
        points.into_iter().for_each(|p| *p = point(*p));
        radius.into_iter().for_each(|r| *r = length(*r));
        copy
    }

    pub fn map_numbers(&self, number: impl Fn(f64) -> f64) -> Self {
        self.map(|p| p.map(&number), &number)
    }

    pub fn shifted(&self, [dx, dy]: Xy) -> Self {
        self.map(|[x, y]| [x + dx, y + dy], |r| r)
    }

    /// The same kind of shape after `edit` has changed each of its lists of points.
    pub fn edit_lists(&self, edit: impl FnMut(&mut Vec<Xy>)) -> Self {
        let mut copy = self.clone();
        let lists = match &mut copy {
            Self::Convex { points, .. } | Self::Polyline { points } => vec![points],
            Self::Polygon { points, holes } => [points].into_iter().chain(holes).collect(),
            _ => vec![],
        };
        lists.into_iter().for_each(edit);
        copy
    }

    pub fn points(&self) -> Vec<Xy> {
        let mut points = vec![];
        let keep = |p| {
            points.push(p);
            p
        };
        self.map(keep, |r| r);
        points
    }

    pub fn radius(&self) -> f64 {
        match self {
            Self::Circle { radius, .. } | Self::Capsule { radius, .. } | Self::Convex { radius, .. } => *radius,
            _ => 0.0,
        }
    }

    /// The largest magnitude among its numbers.
    pub fn magnitude(&self) -> f64 {
        self.points().as_flattened().iter().fold(self.radius(), |most, number| most.max(number.abs()))
    }

    pub fn is_convex_kind(&self) -> bool {
        !matches!(self, Self::Polygon { .. } | Self::Polyline { .. })
    }

    /// The edge that the library's results call `index`, on a polygon or polyline.
    pub fn edge(&self, index: usize) -> Option<Self> {
        let around = |ring: &Vec<Xy>| {
            let count = ring.len() - usize::from(ring.len() > 1 && ring.first() == ring.last());
            (0..count).map(|i| (ring[i], ring[(i + 1) % count])).collect::<Vec<_>>()
        };
        let (a, b) = match self {
            Self::Polygon { points, holes } => [points].into_iter().chain(holes).flat_map(around).nth(index)?,
            Self::Polyline { points } if points.len() == 1 && index == 0 => (points[0], points[0]),
            Self::Polyline { points } => (*points.get(index)?, *points.get(index + 1)?),
            _ => return None,
        };
        Some(Self::Segment { a, b })
    }
}
