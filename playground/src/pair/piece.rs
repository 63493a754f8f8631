//! A shape as the user holds it: a kind, a size, a turn and a place.

use kasanari::prelude::*;
use macroquad::math::{DVec2, dvec2};

pub const KINDS: [(ShapeKind, &str); 8] = [
    (ShapeKind::Point, "Point"),
    (ShapeKind::Segment, "Segment"),
    (ShapeKind::Circle, "Circle"),
    (ShapeKind::Rect, "Rect"),
    (ShapeKind::Capsule, "Capsule"),
    (ShapeKind::Convex, "Convex"),
    (ShapeKind::Polygon, "Polygon"),
    (ShapeKind::Polyline, "Polyline"),
];

/// The corners of the shapes that have many, in units of the piece's size.
const CONVEX: [[f64; 2]; 5] = [[-1.0, -1.0], [0.5, -1.0], [1.0, 0.0], [1.0, 1.0], [-0.5, 1.0]];
const POLYGON: [[f64; 2]; 7] =
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [0.5, 1.0], [0.5, 0.25], [0.0, 0.25], [-1.0, 1.0]];
const HOLE: [[f64; 2]; 4] = [[-0.75, -0.5], [-0.25, -0.5], [-0.25, 0.0], [-0.75, 0.0]];
const POLYLINE: [[f64; 2]; 5] = [[-1.0, 1.0], [-0.5, -1.0], [0.0, 0.0], [0.5, -1.0], [1.0, 1.0]];

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: ShapeKind,
    pub position: DVec2,
    pub degrees: f64,
    /// From the centre to the handle that resizes it. A circle takes x as its radius, and a capsule y.
    pub size: DVec2,
}

impl Piece {
    pub fn shape(&self) -> Result<Shape<f64>, Error> {
        let size = self.size;
        let stretch = |corner: [f64; 2]| DVec2::from(corner) * size;
        let local: Shape<f64> = match self.kind {
            ShapeKind::Point => Point::new([0.0, 0.0])?.into(),
            ShapeKind::Segment => Segment::new([-size.x, 0.0], [size.x, 0.0])?.into(),
            ShapeKind::Circle => Circle::new([0.0, 0.0], size.x)?.into(),
            ShapeKind::Rect => Rect::new(-size, size)?.into(),
            ShapeKind::Capsule => Capsule::new([-size.x, 0.0], [size.x, 0.0], size.y)?.into(),
            ShapeKind::Convex => Convex::new(CONVEX.map(stretch))?.into(),
            ShapeKind::Polygon => Polygon::with_holes(POLYGON.map(stretch), [HOLE.map(stretch)])?.into(),
            ShapeKind::Polyline => Polyline::new(POLYLINE.map(stretch))?.into(),
        };
        local.transformed(self.pose()?)
    }

    /// Where the handles that resize and turn it are, if it has them.
    pub fn handles(&self) -> Result<[Option<Vector<f64>>; 2], Error> {
        let DVec2 { x, y } = self.size;
        let handles = match self.kind {
            ShapeKind::Point => [None, None],
            ShapeKind::Circle => [Some([-x, 0.0]), None],
            ShapeKind::Segment => [Some([x, 0.0]), Some([0.0, 2.0])],
            _ => [Some([x, y]), Some([0.0, y + 1.0])],
        };
        let pose = self.pose()?;
        let [resize, turn] = handles.map(|handle| handle.map(|at| pose.apply(at)).transpose());
        Ok([resize?, turn?])
    }

    pub fn resize_to(&mut self, handle: DVec2) {
        let local = DVec2::from_angle(-self.degrees.to_radians()).rotate(handle - self.position).abs();
        self.size = match self.kind {
            ShapeKind::Circle | ShapeKind::Segment => dvec2(local.length(), self.size.y),
            _ => local,
        };
    }

    pub fn turn_to(&mut self, handle: DVec2) {
        self.degrees = (handle - self.position).to_angle().to_degrees() - 90.0;
    }

    /// Rounds it to whole units and to steps of 15 degrees.
    pub fn snap(&mut self) {
        self.position = self.position.round();
        self.size = self.size.round().max(DVec2::ONE);
        self.degrees = (self.degrees / 15.0).round() * 15.0;
    }

    /// Keeps its centre on the stage, and its size sensible.
    pub fn confine(&mut self, reach: DVec2) {
        self.position = self.position.clamp(-reach, reach);
        self.size = self.size.clamp(DVec2::splat(0.25), DVec2::splat(reach.x));
        self.degrees = self.degrees.rem_euclid(360.0);
    }

    fn pose(&self) -> Result<Pose<f64>, Error> {
        Pose::new(self.position, self.degrees.to_radians())
    }
}
