//! Exact positions along a directed line, where other lines cut it. No float need hold them.

use core::cmp::Ordering;

use super::polynomials::time_gap;
use super::predicates::{cross_sign, crossing_point};
use crate::math::Vec2;

/// A directed line. The direction is given as two points, which differ.
#[derive(Clone, Copy)]
pub(crate) struct Scanline {
    pub origin: Vec2,
    pub direction: [Vec2; 2],
}

/// The point of a [`Scanline`] where another line crosses it.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    /// A point of the other line.
    pub through: Vec2,
    /// Its direction, to the right of the scanline's.
    pub across: [Vec2; 2],
    /// Whether `through` is on the scanline, and so is the cut itself.
    pub is_vertex: bool,
}

impl Scanline {
    pub fn of(segment: [Vec2; 2]) -> Self {
        Self { origin: segment[0], direction: segment }
    }

    /// `Greater` if `point` is on its left.
    pub fn side(self, point: Vec2) -> Ordering {
        cross_sign(self.direction, [self.origin, point])
    }

    /// The point of it that is nearest to `point`.
    pub fn cut_at(self, point: Vec2) -> Cut {
        Cut { through: point, across: self.direction.map(Vec2::right), is_vertex: self.side(point).is_eq() }
    }

    /// Where another line crosses it, which is not parallel.
    pub fn cut_by(self, other: Self) -> Cut {
        let [a, b] = other.direction;
        let across = if cross_sign([a, b], self.direction).is_gt() { [a, b] } else { [b, a] };
        Cut { through: other.origin, across, is_vertex: self.side(other.origin).is_eq() }
    }

    /// The first and the last point that it shares with an edge, if there is any.
    pub fn cuts(self, [a, b]: [Vec2; 2]) -> Option<[Cut; 2]> {
        Some(match (self.side(a), self.side(b)) {
            (Ordering::Equal, Ordering::Equal) => {
                let is_forward = a.precedes(b) == self.direction[0].precedes(self.direction[1]);
                (if is_forward { [a, b] } else { [b, a] }).map(|end| self.cut_at(end))
            }
            (Ordering::Equal, _) => [self.cut_at(a); 2],
            (_, Ordering::Equal) => [self.cut_at(b); 2],
            (Ordering::Greater, Ordering::Less) => [Cut { through: a, across: [a, b], is_vertex: false }; 2],
            (Ordering::Less, Ordering::Greater) => [Cut { through: a, across: [b, a], is_vertex: false }; 2],
            _ => return None,
        })
    }

    /// Compares two positions along it.
    pub fn order(self, first: Cut, second: Cut) -> Ordering {
        let ([a, b], [u, v], [from, to]) = (first.across, second.across, self.direction);
        match (first.is_vertex, second.is_vertex) {
            (true, _) => second.cmp_point(first.through),
            (_, true) => first.cmp_point(second.through).reverse(),
            // One edge, or one spike there and back.
            _ if first.across == second.across
                && [first.through, second.through].iter().all(|it| [a, b].contains(it)) =>
            {
                Ordering::Equal
            }
            _ => time_gap::exact([a, b, first.through, u, v, second.through, self.origin, from, to], []),
        }
    }

    /// Where a cut is: exact at a vertex, and else rounded.
    pub fn point(self, Cut { through, across, is_vertex }: Cut) -> Vec2 {
        if is_vertex { through } else { crossing_point(self.origin, self.direction, through, across) }
    }
}

impl Cut {
    /// Compares the position of a point of the scanline with this one.
    pub fn cmp_point(self, point: Vec2) -> Ordering {
        cross_sign(self.across, [self.through, point])
    }
}
