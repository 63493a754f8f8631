//! Random shapes a few units across, before they are scaled and rounded. Not all of them are valid.

use std::f64::consts::TAU;

use fastrand::Rng;
pub use kasanari::ShapeKind as Kind;

use super::sample::build_checked;
use super::spec::{Spec, Xy};

/// No number of a sketch, or of a pair of them, is larger than two to this power.
pub const REACH_BITS: i32 = 10;

pub struct Sketch<'a> {
    pub rng: &'a mut Rng,
    /// Whole numbers, on which ties are common.
    pub on_grid: bool,
    /// Outlines of up to 100 corners, on which the library changes its methods.
    pub large: bool,
}

impl Sketch<'_> {
    pub fn number(&mut self, most: u32) -> f64 {
        if self.on_grid { self.rng.u32(0..=most).into() } else { self.rng.f64() * f64::from(most) }
    }

    pub fn point(&mut self) -> Xy {
        let side = if self.large { 40 } else { 8 };
        [self.number(side), self.number(side)]
    }

    pub fn shape(&mut self, kind: Kind) -> Spec {
        let (a, mut b) = (self.point(), self.point());
        // Collapse one axis or both, now and then.
        for axis in 0..2 {
            if self.one_in(5) {
                b[axis] = a[axis];
            }
        }
        let radius = if self.one_in(10) { 0.0 } else { self.number(5) };
        match kind {
            Kind::Point => Spec::Point { at: a },
            Kind::Segment => Spec::Segment { a, b },
            Kind::Circle => Spec::Circle { center: a, radius },
            Kind::Rect => Spec::Rect { min: a, max: b },
            Kind::Capsule => Spec::Capsule { a, b, radius: (radius / 2.0).ceil().min(radius) },
            Kind::Convex => {
                let ring = self.convex_ring();
                Spec::Convex { points: self.untidy(ring), radius: if self.one_in(3) { self.number(2) } else { 0.0 } }
            }
            Kind::Polygon => self.polygon(),
            Kind::Polyline => {
                let count = if self.large { self.rng.usize(9..=60) } else { self.rng.usize(2..=6) };
                Spec::Polyline { points: if self.one_in(12) { vec![a; count] } else { self.walk(a, count) } }
            }
        }
    }

    /// A shape made of `other`'s own corners: a key for its hole, a chord, a copy, a piece.
    pub fn relative(&mut self, kind: Kind, other: &Spec) -> Spec {
        let mut points = match other {
            Spec::Polygon { holes, .. } if !holes.is_empty() && self.rng.bool() => holes[0].clone(),
            Spec::Polygon { points, .. } => points.clone(),
            _ => other.points(),
        };
        if self.rng.bool() {
            points.retain(|_| !self.one_in(3));
        }
        let Some((&a, &b)) = self.rng.choice(&points).zip(self.rng.choice(&points)) else { return self.shape(kind) };
        let radius = if self.rng.bool() { other.radius() } else { self.number(2) };
        match kind {
            Kind::Point => Spec::Point { at: midpoint(a, b) },
            Kind::Segment => Spec::Segment { a, b },
            Kind::Circle => Spec::Circle { center: midpoint(a, b), radius },
            Kind::Rect => Spec::Rect { min: a, max: b },
            Kind::Capsule => Spec::Capsule { a, b, radius },
            Kind::Convex => Spec::Convex { points, radius: other.radius() },
            Kind::Polygon => Spec::Polygon { points, holes: vec![] },
            Kind::Polyline => Spec::Polyline { points },
        }
    }

    /// `shape`, moved so that its outermost corner in some direction rests against `other`'s.
    pub fn leaning(&mut self, shape: &Spec, other: &Spec) -> Spec {
        let reach = shape.radius() + other.radius();
        let toward = if reach == 0.0 { self.direction() } else { self.rng.choice(AXES).unwrap() };
        let height = |p: &Xy| p[0] * toward[0] + p[1] * toward[1];
        let top = other.points().into_iter().max_by(|p, q| height(p).total_cmp(&height(q))).unwrap();
        let bottom = shape.points().into_iter().min_by(|p, q| height(p).total_cmp(&height(q))).unwrap();
        shape.shifted([0, 1].map(|i| top[i] - bottom[i] + toward[i] * reach))
    }

    pub fn direction(&mut self) -> Xy {
        let direction = [self.number(8) - 4.0, self.number(8) - 4.0];
        if direction == [0.0; 2] || self.one_in(4) { self.rng.choice(AXES).unwrap() } else { direction }
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(0..count) == 0
    }

    fn walk(&mut self, mut at: Xy, count: usize) -> Vec<Xy> {
        let mut step = || {
            let [dx, dy] = self.direction();
            at = [at[0] + dx, at[1] + dy];
            at
        };
        (0..count).map(|_| step()).collect()
    }

    /// Steps that add up to nothing, in order of angle, go once round a convex ring.
    fn convex_ring(&mut self) -> Vec<Xy> {
        let (count, longest) = if self.large { (self.rng.usize(8..100), 6) } else { (self.rng.usize(2..8), 3) };
        let mut steps: Vec<Xy> =
            (0..count).map(|_| [(); 2].map(|()| self.number(2 * longest) - f64::from(longest))).collect();
        steps.push([0, 1].map(|i| -steps.iter().map(|step| step[i]).sum::<f64>()));
        sort_by_angle(&mut steps, [0.0; 2]);
        let mut at = [0.0; 2];
        let ring: Vec<Xy> = steps
            .iter()
            .map(|step| {
                at = [at[0] + step[0], at[1] + step[1]];
                at
            })
            .collect();
        let (center, target) = (midpoint(ring[0], ring[count / 2]), self.point());
        ring.iter().map(|p| [0, 1].map(|i| p[i] - center[i].round() + target[i])).collect()
    }

    fn polygon(&mut self) -> Spec {
        let count = if self.large { self.rng.usize(9..=60) } else { self.rng.usize(3..=9) };
        let mut points: Vec<Xy> = (0..count).map(|_| self.point()).collect();
        match self.rng.u32(0..7) {
            6 if !self.large => points = self.lobes(),
            0 => points = self.convex_ring(),
            1 => points = self.skyline(count.div_ceil(2)),
            2 => points = vec![[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]],
            3 if count < 7 => {}
            _ => {
                let center = [0, 1].map(|i| points.iter().map(|p| p[i]).sum::<f64>() / count as f64 + 0.01);
                sort_by_angle(&mut points, center);
            }
        }
        let mut holes = vec![];
        for _ in 0..if points.len() < 20 && self.rng.bool() { 8 } else { 0 } {
            let (corner, count) = (self.point(), self.rng.usize(3..=4));
            holes.push(self.walk(corner, count));
            if build_checked::<f64>(&Spec::Polygon { points: points.clone(), holes: holes.clone() }).is_err() {
                holes.pop();
            }
        }
        // A bridge makes a hole a part of the outline. A spike goes out to a point and back.
        while points.len() < 14 && self.one_in(4) {
            let at = self.rng.usize(..points.len());
            let mut detour = holes.pop().unwrap_or_else(|| vec![self.point()]);
            if (twice_area(&detour) > 0.0) == (twice_area(&points) > 0.0) {
                detour.reverse();
            }
            points.splice(at..at, [&[points[at]], &detour[..], &detour[..1]].concat());
        }
        Spec::Polygon { points: self.untidy(points), holes: holes.into_iter().map(|hole| self.untidy(hole)).collect() }
    }

    /// Three triangles that meet at a point. It is a corner of each, or lies within three edges.
    fn lobes(&mut self) -> Vec<Xy> {
        let center = self.point();
        let mut spokes: Vec<Xy> = (0..3).map(|_| self.direction()).flat_map(|[x, y]| [[x, y], [-x, -y]]).collect();
        sort_by_angle(&mut spokes, [0.0; 2]);
        let at = |spoke: usize| [0, 1].map(|i| center[i] + spokes[spoke][i]);
        match self.rng.bool() {
            true => [0, 1, 4, 5, 2, 3].map(at).to_vec(),
            false => [0, 2, 4].into_iter().flat_map(|spoke| [center, at(spoke), at(spoke + 1)]).collect(),
        }
    }

    fn skyline(&mut self, columns: usize) -> Vec<Xy> {
        let mut ring = vec![[2.0 * columns as f64, 0.0], [0.0, 0.0]];
        for column in 0..columns {
            let (left, height) = (2.0 * column as f64, 1.0 + self.number(7));
            ring.extend([[left, height], [left + 2.0, height]]);
        }
        ring
    }

    /// Either winding, any start, and sometimes a closing or a repeated corner.
    fn untidy(&mut self, mut ring: Vec<Xy>) -> Vec<Xy> {
        if self.rng.bool() {
            ring.reverse();
        }
        let [start, repeated] = [(); 2].map(|()| self.rng.usize(0..ring.len()));
        ring.rotate_left(start);
        if self.one_in(8) {
            ring.insert(repeated, ring[repeated]);
        }
        if self.one_in(8) {
            ring.push(ring[0]);
        }
        ring
    }

    /// A cosine and a sine.
    pub fn turn(&mut self) -> Xy {
        let (sin, cos) = libm::sincos(self.rng.f64() * TAU);
        [cos, sin]
    }
}

const AXES: [Xy; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

pub fn midpoint(a: Xy, b: Xy) -> Xy {
    [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
}

fn twice_area(ring: &[Xy]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum()
}

fn sort_by_angle(points: &mut [Xy], center: Xy) {
    let angle = |p: &Xy| libm::atan2(p[1] - center[1], p[0] - center[0]);
    points.sort_by(|p, q| angle(p).total_cmp(&angle(q)));
}
