//! The moves that leave one convex piece overlapping another: their Minkowski difference, grown by their radii.

use smallvec::SmallVec;

use crate::math::{Float, Vec2};
use crate::shape::{Core, CornerList, Quad, Ring};

pub struct Region {
    ring: Ring,
    reach: f64,
    /// The outward normal of each edge of the ring, and a point on it.
    sides: SmallVec<[[Vec2; 2]; 4]>,
}

/// A part of the rim of a region. A bend is given as its whole circle.
#[derive(Clone, Copy)]
pub enum Rim {
    /// The points `p` with `normal · p = level` and `normal × p` within `span`.
    Straight {
        normal: Vec2,
        level: f64,
        span: [f64; 2],
    },
    Bend {
        center: Vec2,
        radius: f64,
    },
}

impl Region {
    pub fn new([mover, obstacle]: [Core<'_, f64>; 2], reach: f64) -> Self {
        let (mut room_a, mut room_b) = (Quad::default(), Quad::default());
        let (mover, obstacle) = (mover.corners(&mut room_a), obstacle.corners(&mut room_b));
        let mut moves: CornerList = obstacle.iter().flat_map(|b| mover.iter().map(move |a| b - a)).collect();
        let ring = Ring::hull(&mut moves);
        let sides = ring.corners().edges().filter_map(|[from, to]| Some([(to - from).right().unit()?, from])).collect();
        Self { ring, reach, sides }
    }

    /// How far within the region a move is; negative outside.
    pub fn depth(&self, offset: Vec2) -> f64 {
        let (mut distance, mut is_inside) = (f64::INFINITY, self.ring.len() > 2);
        for [from, to] in self.ring.corners().edges() {
            distance = distance.lesser((offset.nearest_on(from, to) - offset).length());
            is_inside = is_inside && crate::exact::side(from, to, offset).is_gt();
        }
        if is_inside { self.reach + distance } else { self.reach - distance }
    }

    /// Whether the depth of a move is above `least`.
    pub fn holds(&self, offset: Vec2, least: f64) -> bool {
        if !self.ring.bounds.grown(self.reach - least.lesser(0.0)).meets(crate::math::Aabb::at(offset)) {
            return false;
        }
        // The height above the sides settles all moves but those near the rim.
        let heights = self.sides.iter().map(|&[normal, on_side]| normal.dot(offset - on_side));
        match heights.reduce(Float::greater) {
            Some(height) if height > self.reach + least.abs() => false,
            Some(height) if height < -2.0 * least.abs() => true,
            _ => self.depth(offset) > least,
        }
    }

    pub fn rim(&self) -> impl Iterator<Item = Rim> {
        self.ring.corners().edges().flat_map(|[from, to]| {
            let straight = (to - from).right().unit().map(|normal| Rim::Straight {
                normal,
                level: normal.dot(from) + self.reach,
                span: [normal.cross(from), normal.cross(to)],
            });
            straight.into_iter().chain((self.reach > 0.0).then_some(Rim::Bend { center: from, radius: self.reach }))
        })
    }
}

impl Rim {
    /// Its point nearest to no move at all.
    pub fn nearest(self) -> Vec2 {
        match self {
            Self::Straight { normal, level, span } => {
                normal * level - normal.right() * 0.0.greater(span[0]).lesser(span[1])
            }
            Self::Bend { center, radius } => center - center.unit().unwrap_or(-super::manifold::ANY_NORMAL) * radius,
        }
    }

    pub fn outward_at(self, point: Vec2) -> Vec2 {
        match self {
            Self::Straight { normal, .. } => normal,
            Self::Bend { center, .. } => (point - center).unit().unwrap_or_default(),
        }
    }

    /// Where two rims cross, or come within `noise` of touching.
    pub fn crossings(self, other: Self, noise: f64) -> impl Iterator<Item = Vec2> {
        use crate::query::crossings::curves::{circles_meet, line_meets_circle};
        let points: Option<[Vec2; 2]> = match (self, other) {
            (Self::Straight { normal: m, level: a, .. }, Self::Straight { normal: n, level: b, .. }) => {
                let (sine, point) = (m.cross(n), n.right() * a - m.right() * b);
                (sine != 0.0).then(|| [Vec2::new(point.x / sine, point.y / sine); 2])
            }
            (Self::Straight { normal, level, .. }, Self::Bend { center, radius })
            | (Self::Bend { center, radius }, Self::Straight { normal, level, .. }) => {
                let height = normal.dot(center) - level;
                (height.abs() <= radius + noise).then(|| line_meets_circle(normal, height, center, radius))
            }
            (Self::Bend { center: p, radius: a }, Self::Bend { center: q, radius: b }) => {
                let distance = (q - p).length();
                (distance > (a - b).abs() && distance <= a + b + noise).then(|| circles_meet(p, a, q, b))
            }
        };
        let distinct = points.map_or(0, |[first, second]| 1 + usize::from(first != second));
        points
            .into_iter()
            .flatten()
            .take(distinct)
            .filter(move |&point| self.spans(point, noise) && other.spans(point, noise))
    }

    fn spans(self, point: Vec2, noise: f64) -> bool {
        match self {
            Self::Straight { normal, span, .. } => (span[0] - noise..=span[1] + noise).contains(&normal.cross(point)),
            Self::Bend { .. } => true,
        }
    }
}
