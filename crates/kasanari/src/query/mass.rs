//! Area and centroid.

use crate::math::{Vec2, unit_scale};
use crate::shape::{ConvexCore, Core, SidedPiece, View};

/// Weights, and the sum of their positions times themselves.
#[derive(Default)]
struct Mass {
    total: f64,
    moment: Vec2,
}

impl Mass {
    fn add(&mut self, weight: f64, at: Vec2) {
        self.total += weight;
        self.moment += at * weight;
    }

    fn center(&self) -> Option<Vec2> {
        (self.total > 0.0).then(|| Vec2::new(self.moment.x / self.total, self.moment.y / self.total))
    }
}

/// The area and the centroid. Without area, the centroid is that of the length.
#[inline(never)]
pub(super) fn area_and_centroid(shape: View) -> (f64, Vec2) {
    // Working from a point of the shape keeps the digits of one that is far out.
    let (origin, bounds) = (shape.core.any_point(), shape.core.bounds());
    let scale = unit_scale(bounds.half_perimeter() + shape.radius);
    let (radius, local) = (shape.radius * scale, |point: Vec2| (point - origin) * scale);
    let (mut area, mut length) = (Mass::default(), Mass::default());
    let has_area = shape.core.has_area();
    let mut add_edge = |[a, b]: [Vec2; 2], has_area: bool| {
        let (a, b) = (local(a), local(b));
        let (middle, span) = ((a + b) * 0.5, (b - a).length());
        length.add(span, middle);
        if has_area {
            area.add(a.cross(b) / 2.0, (a + b) * (1.0 / 3.0));
        }
        if let Some(outward) = (b - a).right().unit() {
            area.add(span * radius, middle + outward * (radius / 2.0));
        }
    };
    match (shape.core.convex(), shape.core) {
        (None, Core::Outline(outline)) if has_area && outline.is_non_simple() => {
            let boundary = outline.edges.iter().filter(|edge| outline.spike(edge.ends).is_none());
            for edge in boundary {
                if outline.is_oriented {
                    add_edge(edge.ends, true);
                    continue;
                }
                for SidedPiece { ends: [a, b], sides, .. } in outline.pieces_of(edge.ends) {
                    add_edge(if sides.left { [a, b] } else { [b, a] }, true);
                }
            }
        }
        (None, Core::Outline(outline)) => outline.edges.iter().for_each(|edge| add_edge(edge.ends, has_area)),
        (core, _) => {
            let corners = core.unwrap_or(ConvexCore::Point(origin)).polygon();
            corners.edges().for_each(|edge| add_edge(edge, has_area));
            // The sectors at the corners make one disc, so their moments about their own corners cancel.
            for at in (0..corners.len()).filter(|_| radius > 0.0) {
                let [before, corner, after] =
                    [corners.before(at), at, corners.after(at)].map(|at| local(corners.vertex(at)));
                let angle = match ((corner - before).unit(), (after - corner).unit()) {
                    (Some(from), Some(to)) => libm::atan2(from.cross(to).abs(), from.dot(to)),
                    _ => core::f64::consts::TAU,
                };
                area.add(angle * radius * radius / 2.0, corner);
            }
        }
    }
    let center = area.center().or(length.center()).unwrap_or(Vec2::ZERO);
    // Rounding can throw the centroid of a sliver anywhere.
    let centroid = shape.bounds().clamp(origin + center * (1.0 / scale));
    (area.total.max(0.0) / scale / scale, centroid)
}
