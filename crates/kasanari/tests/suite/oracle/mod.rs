//! The right answers, by brute force in rational arithmetic. Nothing here uses the library.
//!
//! The library takes signs of polynomials. The oracle instead constructs the points where edges meet, cuts the edges
//! there and asks where each piece lies, so the two are unlikely to share a mistake.

mod arrangement;
mod figure;
mod paths;
mod plane;
mod validity;

use std::cmp::Ordering;

pub use figure::Figure;
pub use plane::{Ratio, Spot, ratio};
pub use validity::is_valid;

use crate::support::spec::Xy;
use plane::square;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Apart,
    Touching,
    Overlapping,
}

impl Figure {
    pub fn relate(&self, other: &Self) -> Verdict {
        let reach = &self.radius + &other.radius;
        if !reach.is_zero() {
            return match self.squared_core_distance(other).cmp(&square(&reach)) {
                Ordering::Greater => Verdict::Apart,
                Ordering::Equal => Verdict::Touching,
                Ordering::Less => Verdict::Overlapping,
            };
        }
        if !self.cores_meet(other) {
            return Verdict::Apart;
        }
        let deep = self.enters(other)
            || other.enters(self)
            || self.runs_along(other, Ordering::Greater)
            || self.is_chain && other.is_chain && self.edge_pairs(other).any(|(a, b)| a.crossing(b).is_some())
            || paths::cross(self, other);
        if deep { Verdict::Overlapping } else { Verdict::Touching }
    }

    /// How the gap, which is zero for figures that meet, compares with `clearance`.
    pub fn cmp_gap(&self, other: &Self, clearance: f64) -> Ordering {
        let reach = &self.radius + &other.radius;
        self.squared_core_distance(other).max(square(&reach)).cmp(&square(&(reach + ratio(clearance))))
    }

    /// Whether the gap is within `tolerance` of `distance`.
    pub fn gap_is_about(&self, other: &Self, distance: f64, tolerance: f64) -> bool {
        let reach = &self.radius + &other.radius;
        let squared = self.squared_core_distance(other).max(square(&reach));
        let (middle, tolerance) = (reach + ratio(distance), ratio(tolerance));
        square(&(&middle - &tolerance).max(Ratio::ZERO)) <= squared && squared <= square(&(middle + tolerance))
    }

    pub fn contains(&self, other: &Self) -> bool {
        let spare = &self.radius - &other.radius;
        if !self.radius.is_zero() {
            // A rounded figure is convex, so it holds `other` if it holds the disc about each of its corners.
            return other.corners().all(|corner| {
                let squared = self.squared_edge_distance(&Self::chain(std::slice::from_ref(corner)));
                if spare >= Ratio::ZERO {
                    self.encloses(corner) || squared <= square(&spare)
                } else {
                    self.encloses(corner) && squared >= square(&spare)
                }
            });
        }
        if !self.spikes().is_empty() && other.has_area() {
            let area = if other.spikes().is_empty() { other.clone() } else { other.without_spikes() };
            return self.filled
                && self.without_spikes().contains(&area)
                && other.samples(self).all(|it| self.holds(&it));
        }
        let holds_edges = other.samples(self).all(|spot| self.holds(&spot));
        let holds_area = || self.filled && !self.enters(other) && !self.runs_along(other, Ordering::Less);
        let holds_margin = || self.filled && self.squared_edge_distance(other) >= square(&spare);
        holds_edges && (!other.filled || holds_area()) && (spare.is_zero() || holds_margin())
    }

    /// Whether this figure hits `target` on its way along `motion * max_t`.
    pub fn hits(&self, motion: Xy, max_t: f64, target: &Self) -> bool {
        let hit = if self.has_area() { Verdict::Overlapping } else { Verdict::Touching };
        // The target moves backwards instead: a union of closed strips has no seams that the mover's inside could miss.
        let backwards = Spot::new(motion).times(&-ratio(max_t));
        target.trail(&backwards).any(|strip| self.relate(&strip) >= hit)
            // A spike has no inside, and can lie in such a seam.
            || self.spike_trails(&backwards.times(&ratio(-1.0))).any(|strip| strip.relate(target) >= hit)
    }

    /// Whether a ray without end meets this figure.
    pub fn meets_ray(&self, origin: Xy, direction: Xy) -> bool {
        self.relate(&endless(origin, direction).0) != Verdict::Apart
    }

    /// The first and last `t` of each stretch of a ray that lies in this figure, which has no radius.
    pub fn stretches_of_ray(&self, origin: Xy, direction: Xy) -> Vec<[f64; 2]> {
        let (ray, max_t) = endless(origin, direction);
        let (edge, cuts) = (&ray.edges[0], self.cuts(&ray.edges[0]));
        let holds = |share: &Ratio| self.holds(&edge.at(share));
        let mut stretches: Vec<[&Ratio; 2]> = vec![];
        for cut in cuts.iter().filter(|cut| holds(cut)) {
            match stretches.last_mut() {
                Some([_, end]) if holds(&((*end + cut) * ratio(0.5))) => *end = cut,
                _ => stretches.push([cut, cut]),
            }
        }
        stretches.iter().map(|ends| ends.map(|share| (share * &max_t).to_f64().value())).collect()
    }

    /// The points where the edges of the two cross, or where a corner of one lies on an edge of the other.
    pub fn meeting_points(&self, other: &Self) -> Vec<Xy> {
        let points =
            self.edge_pairs(other).flat_map(|(ours, theirs)| ours.meetings(theirs).into_iter().map(|t| ours.at(&t)));
        points.map(|spot| spot.rounded()).collect()
    }

    pub fn shares_stretch(&self, other: &Self) -> bool {
        self.edge_pairs(other).any(|(ours, theirs)| ours.shares_stretch(theirs))
    }

    /// Whether this figure, which has a radius, holds `other` and their outlines do not meet.
    pub fn strictly_contains(&self, other: &Self) -> bool {
        let spare = &self.radius - &other.radius;
        other.corners().all(|corner| {
            let squared = self.squared_edge_distance(&Self::chain(std::slice::from_ref(corner)));
            match spare > Ratio::ZERO {
                true => self.encloses(corner) || squared < square(&spare),
                false => self.encloses(corner) && squared > square(&spare),
            }
        })
    }

    /// Whether `point` is within `tolerance` of the boundary.
    pub fn outline_is_near(&self, point: Xy, tolerance: f64) -> bool {
        let (spot, tolerance) = (Spot::new(point), ratio(tolerance));
        let squared = self.squared_edge_distance(&Self::chain(std::slice::from_ref(&spot)));
        let inner = &self.radius - &tolerance;
        if self.encloses(&spot) {
            return inner <= Ratio::ZERO && squared <= square(&inner);
        }
        square(&inner.max(Ratio::ZERO)) <= squared && squared <= square(&(&self.radius + tolerance))
    }

    fn edges_meet(&self, other: &Self) -> bool {
        self.edge_pairs(other).any(|(ours, theirs)| ours.meets(theirs))
    }

    fn cores_meet(&self, other: &Self) -> bool {
        // An edge that does not follow the one before it may begin a part of its own.
        let has_part_in = |a: &Self, b: &Self| {
            (0..a.edges.len())
                .any(|at| (at == 0 || a.edges[at - 1].to != a.edges[at].from) && b.encloses(&a.edges[at].from))
        };
        has_part_in(self, other) || has_part_in(other, self) || self.edges_meet(other)
    }

    fn squared_core_distance(&self, other: &Self) -> Ratio {
        if self.cores_meet(other) { Ratio::ZERO } else { self.squared_corner_distance(other) }
    }

    fn squared_edge_distance(&self, other: &Self) -> Ratio {
        if self.edges_meet(other) { Ratio::ZERO } else { self.squared_corner_distance(other) }
    }

    /// From a corner of either to an edge of the other.
    fn squared_corner_distance(&self, other: &Self) -> Ratio {
        let starts = || self.edge_pairs(other).map(|(a, b)| [a.rough[0], b.rough[0]]);
        let nearest = starts().map(|[p, q]| (p[0] - q[0]).hypot(p[1] - q[1])).fold(f64::INFINITY, f64::min);
        let largest = starts().flatten().flatten().fold(0.0, |most: f64, number| most.max(number.abs()));
        let near =
            self.edge_pairs(other).filter(|(a, b)| a.rough_gap(b) <= nearest + (nearest + largest) * 1e-9 + 1e-320);
        let corners = near.flat_map(|(a, b)| [(a, &b.from), (a, &b.to), (b, &a.from), (b, &a.to)]);
        corners.map(|(edge, corner)| edge.squared_distance(corner)).min().unwrap()
    }

    /// Whether a point of this figure's edges is strictly inside `other`'s.
    fn enters(&self, other: &Self) -> bool {
        other.filled && self.samples(other).any(|spot| other.encloses(&spot))
    }

    /// Whether two areas share a stretch of edge, lying on the same side of it (`Greater`) or on opposite sides.
    fn runs_along(&self, other: &Self, sense: Ordering) -> bool {
        let along = |(a, b): (&plane::Edge, &plane::Edge)| {
            a.shares_stretch(b) && a.along.dot(&b.along).cmp(&Ratio::ZERO) == sense
        };
        self.boundary().iter().any(|a| other.boundary().iter().any(|b| along((a, b))))
    }
}

/// A segment that runs along a ray until it is past every valid shape, and the `t` of its end.
fn endless(origin: Xy, direction: Xy) -> (Figure, Ratio) {
    let (origin, max_t) = (Spot::new(origin), ratio(1e19) / ratio(direction[0].abs().max(direction[1].abs())));
    let end = origin.plus(&Spot::new(direction).times(&max_t));
    (Figure::chain(&[origin, end]), max_t)
}
