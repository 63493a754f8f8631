//! Draws kasanari's shapes, and the marks that go with them.

use std::f32::consts::TAU;

use kasanari::{Real, Shape, Vector};
use macroquad::prelude::*;

/// Where the plane of the shapes lies on the canvas.
#[derive(Clone, Copy)]
pub struct Lens {
    pub origin: Vec2,
    /// Pixels to a unit. A negative y makes y point up.
    pub scale: Vec2,
}

impl Lens {
    /// The stage in pixels, with y down.
    pub const STAGE: Self = Self { origin: vec2(super::STAGE.x, super::STAGE.y), scale: Vec2::ONE };

    pub fn to_canvas<T: Real>(self, point: impl Into<[T; 2]>) -> Vec2 {
        self.origin + Vec2::from(point.into().map(|number| number.to_f64() as f32)) * self.scale
    }

    pub fn to_plane(self, point: Vec2) -> DVec2 {
        ((point - self.origin) / self.scale).as_dvec2()
    }

    /// Draws a shape with an outline of this width, filled with its colour at this opacity.
    pub fn shape<T: Real>(self, shape: &Shape<T>, color: Color, width: f32, opacity: f32) {
        let rings = self.rings(shape);
        if let [only] = rings[0][..] {
            return dot(only, 2.0 * width, color);
        }
        let is_closed = !matches!(shape, Shape::Segment(_) | Shape::Polyline(_));
        if is_closed {
            fill(&rings, color.with_alpha(opacity));
        }
        for mut ring in rings {
            ring.extend(is_closed.then_some(ring[0]));
            stroke(&ring, width, color);
        }
    }

    /// The outline and then any holes.
    fn rings<T: Real>(self, shape: &Shape<T>) -> Vec<Vec<Vec2>> {
        let (core, radius): (Vec<Vector<T>>, _) = match shape {
            Shape::Point(point) => (vec![point.at()], None),
            Shape::Segment(segment) => (vec![segment.a(), segment.b()], None),
            Shape::Circle(circle) => (vec![circle.center()], Some(circle.radius())),
            Shape::Capsule(capsule) => (vec![capsule.a(), capsule.b()], Some(capsule.radius())),
            Shape::Convex(convex) => (convex.points().collect(), Some(convex.radius())),
            Shape::Polygon(polygon) => (polygon.points().collect(), None),
            Shape::Polyline(polyline) => (polyline.points().collect(), None),
            Shape::Rect(rect) => (rect.points().collect(), None),
        };
        let mut outline: Vec<Vec2> = core.into_iter().map(|point| self.to_canvas(point)).collect();
        if let Some(radius) = radius.map(|radius| radius.to_f64() as f32).filter(|&radius| radius > 0.0) {
            outline = grown(&outline, radius * self.scale.x);
        }
        let mut rings = vec![outline];
        if let Shape::Polygon(polygon) = shape {
            rings.extend(polygon.holes().map(|hole| hole.map(|point| self.to_canvas(point)).collect()));
        }
        rings
    }
}

/// The outline of convex corners grown by a radius: the farthest point in each of many directions.
fn grown(corners: &[Vec2], radius: f32) -> Vec<Vec2> {
    let steps = (8.0 * radius.sqrt()).clamp(16.0, 128.0) as usize / 4 * 4;
    let farthest = |direction: Vec2| {
        let corner = corners.iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))?;
        Some(*corner + direction * radius)
    };
    (0..steps).filter_map(|step| farthest(Vec2::from_angle(TAU * (step as f32 + 0.5) / steps as f32))).collect()
}

fn fill(rings: &[Vec<Vec2>], color: Color) {
    let nested: Vec<Vec<Vec<f32>>> =
        rings.iter().map(|ring| ring.iter().map(|point| vec![point.x, point.y]).collect()).collect();
    let (numbers, holes, dimensions) = earcutr::flatten(&nested);
    let corner = |index: usize| Vec2::from_slice(&numbers[2 * index..]);
    for triangle in earcutr::earcut(&numbers, &holes, dimensions).unwrap_or_default().chunks(3) {
        draw_triangle(corner(triangle[0]), corner(triangle[1]), corner(triangle[2]), color);
    }
}

/// A line through these points, with round ends and joins.
pub fn stroke(points: &[Vec2], width: f32, color: Color) {
    for ends in points.windows(2) {
        draw_line(ends[0].x, ends[0].y, ends[1].x, ends[1].y, width, color);
    }
    if width > 2.0 {
        points.iter().for_each(|&point| dot(point, width / 2.0, color));
    }
}

/// A disc, with no more sides than its size shows.
pub fn dot(at: Vec2, radius: f32, color: Color) {
    draw_poly(at.x, at.y, (4.0 * radius).clamp(4.0, 40.0) as u8, radius, 45.0, color);
}

pub fn arrow(from: Vec2, to: Vec2, color: Color) {
    let Some(along) = (to - from).try_normalize() else { return };
    let head = along * from.distance(to).min(12.0);
    stroke(&[from, to - head], 2.0, color);
    draw_triangle(to, to - head + head.perp() * 0.45, to - head - head.perp() * 0.45, color);
}
