//! The three methods, in plain `f32`. Each counts touching as a hit, and says which of its steps found it.

use kasanari::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    End,
    Foot,
    Corner,
    HorizontalBand,
    VerticalBand,
    BoxesAndCircles,
}

fn is_within(point: Vector<f32>, center: Vector<f32>, radius: f32) -> bool {
    let offset = point - center;
    offset.dot(offset) <= radius * radius
}

/// Whether `point` is in `rect` once that has grown by this much on each side.
fn is_in_grown(point: Vector<f32>, rect: &Rect<f32>, [x, y]: [f32; 2]) -> bool {
    (rect.min().x - x..=rect.max().x + x).contains(&point.x) && (rect.min().y - y..=rect.max().y + y).contains(&point.y)
}

pub fn early_exit(circle: &Circle<f32>, segment: &Segment<f32>) -> Option<Step> {
    let (center, radius, a, b) = (circle.center(), circle.radius(), segment.a(), segment.b());
    if is_within(a, center, radius) || is_within(b, center, radius) {
        return Some(Step::End);
    }
    let share = (center - a).dot(b - a) / (b - a).dot(b - a);
    if !(0.0..=1.0).contains(&share) {
        return None;
    }
    is_within(a + (b - a) * share, center, radius).then_some(Step::Foot)
}

pub fn cases(circle: &Circle<f32>, rect: &Rect<f32>) -> Option<Step> {
    let (center, radius) = (circle.center(), circle.radius());
    if rect.points().any(|corner| is_within(corner, center, radius)) {
        Some(Step::Corner)
    } else if is_in_grown(center, rect, [radius, 0.0]) {
        Some(Step::HorizontalBand)
    } else {
        is_in_grown(center, rect, [0.0, radius]).then_some(Step::VerticalBand)
    }
}

pub fn shortcut(circle: &Circle<f32>, rect: &Rect<f32>) -> Option<Step> {
    let (center, radius) = (circle.center(), circle.radius());
    let boxes_meet = is_in_grown(center, rect, [radius, radius]);
    let circles_meet = is_within(center, rect.center(), radius + rect.size().length() / 2.0);
    (boxes_meet && circles_meet).then_some(Step::BoxesAndCircles)
}
