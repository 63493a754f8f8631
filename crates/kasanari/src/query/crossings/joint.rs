//! Where an edge of a rounded shape ends and an arc begins. That point is irrational, yet which side of a line or a
//! circle it is on is exact: the square roots are squared away, case by case.

use core::cmp::Ordering;

use crate::exact::{
    RadiusSum, cmp_line_gap, cross_sign, dot_sign, joint_circle, joint_line, joint_line_square, joint_offset_line,
    joint_power, point_gap,
};
use crate::math::Vec2;

/// A vertex of an edge, pushed out to the right of that edge by `radius`.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    pub vertex: Vec2,
    pub edge: [Vec2; 2],
    pub radius: f64,
    /// Where that is, rounded.
    pub at: Vec2,
}

/// The sign of `x + y`, from their signs and if need be that of `x² − y²`.
fn sign_of_sum(x: Ordering, y: Ordering, squares: impl FnOnce() -> Ordering) -> Ordering {
    match (x, y) {
        (Ordering::Greater, Ordering::Less) => squares(),
        (Ordering::Less, Ordering::Greater) => squares().reverse(),
        _ => x.then(y),
    }
}

fn sure_sign(value: f64, error: f64) -> Option<Ordering> {
    (value.abs() > error).then(|| value.total_cmp(&0.0))
}

impl Joint {
    /// `Greater` if it is outside a circle. `error` is the [`joint_error`](crate::rounding::joint_error).
    pub fn cmp_circle(&self, center: Vec2, radius: f64, error: f64) -> Ordering {
        let (Self { vertex, edge: [a, b], .. }, radii) = (*self, [self.radius, radius]);
        sure_sign((self.at - center).length() - radius, error).unwrap_or_else(|| {
            if self.radius == 0.0 {
                return point_gap::exact([vertex, center], RadiusSum::of(radius, 0.0).0);
            }
            let (power, outward) = (joint_power::exact([vertex, center], radii), cross_sign([center, vertex], [a, b]));
            sign_of_sum(power, outward, || joint_circle::exact([a, b, vertex, center], radii))
        })
    }

    /// `Greater` if it is beyond the line that another lies on, which has this unit normal.
    pub fn cmp_line(&self, other: &Self, normal: Vec2, error: f64) -> Ordering {
        let (Self { vertex, edge: [a, b], .. }, [p, q], radii) = (*self, other.edge, [self.radius, other.radius]);
        sure_sign((self.at - p).dot(normal) - other.radius, error).unwrap_or_else(|| {
            if self.radius == 0.0 {
                return cmp_line_gap([p, q], p, vertex, RadiusSum::of(other.radius, 0.0));
            }
            let (points, height, lean) =
                ([a, b, vertex, p, q], cross_sign([p, vertex], [p, q]), dot_sign([a, b], [p, q]));
            match sign_of_sum(height, lean, || joint_line::exact(points, [self.radius])) {
                side if other.radius == 0.0 => side,
                Ordering::Greater => {
                    let mixed = (height as i8 * lean as i8).cmp(&0);
                    sign_of_sum(joint_line_square::exact(points, radii), mixed, || {
                        joint_offset_line::exact(points, radii)
                    })
                }
                Ordering::Equal | Ordering::Less => Ordering::Less,
            }
        })
    }
}
