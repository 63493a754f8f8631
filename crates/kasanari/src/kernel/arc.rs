//! Arcs, and the rounded points where circles meet lines and each other.

use crate::math::{Float, Vec2, unit_scale};

/// The part of a circle from one unit direction leftwards to another, at most half of it; or all of it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Arc {
    pub center: Vec2,
    pub radius: f64,
    pub span: Option<[Vec2; 2]>,
}

impl Arc {
    /// Whether `point` is in the arc's sector, or within `tolerance` of it.
    pub fn spans(self, point: Vec2, tolerance: f64) -> bool {
        let offset = point - self.center;
        self.span.is_none_or(|[from, to]| {
            from.cross(offset) >= -tolerance && offset.cross(to) >= -tolerance && (from + to).dot(offset) >= -tolerance
        })
    }

    /// The point in this unit direction from the centre.
    pub fn at(self, direction: Vec2) -> Vec2 {
        self.center + direction * self.radius
    }
}

/// Where a line meets a circle whose centre is `height` along its unit `normal`, with that normal on their right.
pub(crate) fn line_meets_circle(normal: Vec2, height: f64, center: Vec2, radius: f64) -> [Vec2; 2] {
    // Half the chord is √(radius² − height²), factored so that a near tangent keeps its digits.
    let scale = unit_scale(radius);
    let half = ((radius - height) * scale * ((radius + height) * scale)).fast_max(0.0).sqrt() / scale;
    let foot = center - normal * height;
    [foot + normal.right() * half, foot - normal.right() * half]
}

/// Where two circles with different centres meet.
pub(crate) fn circles_meet(p: Vec2, a: f64, q: Vec2, b: f64) -> [Vec2; 2] {
    // Their common chord is (a² + d² − b²) / 2d from `p`. An error in that matters least from the smaller circle.
    let (p, a, q, b) = if a <= b { (p, a, q, b) } else { (q, b, p, a) };
    let distance = (q - p).length();
    let chord = (distance + (a - b) / distance * (a + b)) / 2.0;
    line_meets_circle((q - p).unit().unwrap_or_default(), -chord.fast_max(-a).fast_min(a), p, a)
}
