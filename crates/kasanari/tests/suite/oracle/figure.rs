//! Any shape as a set of points: edges, perhaps the area that they enclose, and all within a radius of those.

use super::plane::{Edge, Ratio, Spot, ratio};
use crate::support::spec::{Spec, Xy};

#[derive(Clone, Debug)]
pub struct Figure {
    /// Where the figure is filled, its area lies to the left of each.
    pub edges: Vec<Edge>,
    pub filled: bool,
    pub radius: Ratio,
}

pub fn spots(points: &[Xy]) -> Vec<Spot> {
    points.iter().copied().map(Spot::new).collect()
}

/// The edges of a closed ring, without those of no length.
pub fn ring_edges(corners: &[Spot]) -> Vec<Edge> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).filter(|(from, to)| from != to).map(|(from, to)| Edge::new(from, to)).collect()
}

pub fn twice_area(edges: &[Edge]) -> Ratio {
    edges.iter().fold(Ratio::ZERO, |sum, edge| sum + edge.from.cross(&edge.to))
}

fn reversed(edges: &[Edge]) -> Vec<Edge> {
    edges.iter().map(|edge| Edge::new(&edge.to, &edge.from)).collect()
}

impl Figure {
    /// `spec` must be valid.
    pub fn new(spec: &Spec) -> Self {
        let core = match spec {
            Spec::Rect { min, max } => Self::ring(&spots(&[*min, [max[0], min[1]], *max, [min[0], max[1]]])),
            Spec::Convex { points, .. } => Self::ring(&spots(points)),
            Spec::Polygon { points, holes } => {
                let mut polygon = Self::ring(&spots(points));
                polygon.edges.extend(holes.iter().flat_map(|hole| reversed(&Self::ring(&spots(hole)).edges)));
                polygon
            }
            _ => Self::chain(&spots(&spec.points())),
        };
        Self { radius: ratio(spec.radius()), ..core }
    }

    pub fn chain(corners: &[Spot]) -> Self {
        let edges = match corners {
            [only] => vec![Edge::new(only, only)],
            _ => corners.windows(2).map(|ends| Edge::new(&ends[0], &ends[1])).collect(),
        };
        Self { edges, filled: false, radius: Ratio::ZERO }
    }

    /// A filled ring, or the segment from its least corner to its greatest if it is flat.
    pub fn ring(corners: &[Spot]) -> Self {
        let edges = ring_edges(corners);
        let area = twice_area(&edges);
        if area.is_zero() {
            return Self::chain(&[corners.iter().min(), corners.iter().max()].map(|end| end.unwrap().clone()));
        }
        Self { edges: if area > Ratio::ZERO { edges } else { reversed(&edges) }, filled: true, radius: Ratio::ZERO }
    }

    pub fn has_area(&self) -> bool {
        self.filled || !self.radius.is_zero()
    }

    pub fn shifted(&self, by: &Spot) -> Self {
        let edges = self.edges.iter().map(|edge| Edge::new(&edge.from.plus(by), &edge.to.plus(by))).collect();
        Self { edges, filled: self.filled, radius: self.radius.clone() }
    }

    /// Figures whose union is all that this one passes over on its way along `motion`.
    pub fn trail(&self, motion: &Spot) -> impl Iterator<Item = Self> {
        let strips = self.edges.iter().map(|Edge { from, to, .. }| Self {
            radius: self.radius.clone(),
            ..Self::ring(&[from.clone(), to.clone(), to.plus(motion), from.plus(motion)])
        });
        [self.clone()].into_iter().chain(strips)
    }

    pub fn corners(&self) -> impl Iterator<Item = &Spot> {
        let open_end = self.edges.last().filter(|_| !self.filled).map(|edge| &edge.to);
        self.edges.iter().map(|edge| &edge.from).chain(open_end)
    }

    pub fn rounded_corners(&self) -> Vec<Xy> {
        self.corners().map(Spot::rounded).collect()
    }

    pub fn edge_pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Edge, &'a Edge)> {
        self.edges.iter().flat_map(|ours| other.edges.iter().map(move |theirs| (ours, theirs)))
    }

    pub fn edges_hold(&self, spot: &Spot) -> bool {
        self.edges.iter().any(|edge| edge.holds(spot))
    }

    /// Whether `spot` is strictly inside the edges, by the even-odd rule.
    pub fn encloses(&self, spot: &Spot) -> bool {
        let passes_right = |edge: &&Edge| {
            (edge.from.y > spot.y) != (edge.to.y > spot.y)
                && edge.at(&((&spot.y - &edge.from.y) / &edge.along.y)).x > spot.x
        };
        self.filled && !self.edges_hold(spot) && self.edges.iter().filter(passes_right).count() % 2 == 1
    }

    /// Whether `spot` is on or inside the edges.
    pub fn holds(&self, spot: &Spot) -> bool {
        self.edges_hold(spot) || self.encloses(spot)
    }

    /// In order, the parameters of `edge`'s ends and of its meetings with these edges. Between two of them it lies
    /// wholly inside the edges, on them or outside them.
    pub fn cuts(&self, edge: &Edge) -> Vec<Ratio> {
        let mut cuts = vec![Ratio::ZERO, Ratio::ONE];
        cuts.extend(self.edges.iter().flat_map(|knife| edge.meetings(knife)));
        cuts.sort();
        cuts.dedup();
        cuts
    }

    /// The middle of each piece that `other` cuts these edges into.
    pub fn samples(&self, other: &Self) -> impl Iterator<Item = Spot> {
        self.edges.iter().flat_map(|edge| {
            other.cuts(edge).windows(2).map(|ends| edge.at(&((&ends[0] + &ends[1]) * ratio(0.5)))).collect::<Vec<_>>()
        })
    }
}
