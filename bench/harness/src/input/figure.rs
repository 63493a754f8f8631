//! A shape as plain numbers.

pub use glam::{DVec2 as Xy, dvec2 as xy};

super::named! {
    Kind {
        Point = "point",
        Circle = "circle",
        Segment = "segment",
        Rect = "rect",
        Capsule = "capsule",
        Convex = "convex",
        Polygon = "polygon",
        Polyline = "polyline",
    }
}

impl Kind {
    pub fn is_convex(self) -> bool {
        self <= Self::Convex
    }

    pub fn is_round(self) -> bool {
        matches!(self, Self::Circle | Self::Capsule)
    }
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub kind: Kind,
    /// A rect has its least and its greatest corner. Rings run counter-clockwise.
    pub points: Vec<Xy>,
    pub radius: f64,
}

impl Figure {
    pub fn new(kind: Kind, points: impl Into<Vec<Xy>>, radius: f64) -> Self {
        Self { kind, points: points.into(), radius }
    }

    pub fn circle(center: Xy, radius: f64) -> Self {
        Self::new(Kind::Circle, [center], radius)
    }

    pub fn rect(min: Xy, max: Xy) -> Self {
        Self::new(Kind::Rect, [min, max], 0.0)
    }

    pub fn translated(&self, offset: Xy) -> Self {
        Self { points: self.points.iter().map(|&point| point + offset).collect(), ..*self }
    }

    /// The points, with all four of a rect.
    pub fn corners(&self) -> Vec<Xy> {
        match (self.kind, &self.points[..]) {
            (Kind::Rect, &[min, max]) => vec![min, xy(max.x, min.y), max, xy(min.x, max.y)],
            _ => self.points.clone(),
        }
    }

    pub fn bounds(&self) -> [Xy; 2] {
        let fold = |pick: fn(Xy, Xy) -> Xy| self.points.iter().copied().fold(self.points[0], pick);
        [fold(Xy::min) - self.radius, fold(Xy::max) + self.radius]
    }

    pub fn center(&self) -> Xy {
        let [min, max] = self.bounds();
        min.midpoint(max)
    }
}
