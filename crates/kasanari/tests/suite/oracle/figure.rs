//! Any shape as a set of points: edges, perhaps the area that they enclose, and all within a radius of those.

use super::arrangement::{cuts, nesting, pieces_with_faces, winding_number};
use super::plane::{Edge, Ratio, Spot, ratio};
use crate::support::spec::{Spec, Xy};

#[derive(Clone, Debug)]
pub struct Figure {
    /// First the boundary, with the area on its left. Then the edges of a chain, or each spike there and back.
    pub edges: Vec<Edge>,
    boundary_len: usize,
    pub is_chain: bool,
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
    /// `spec` must be valid, or a polygon, which is then filled by the even-odd rule.
    pub fn new(spec: &Spec) -> Self {
        let core = match spec {
            Spec::Rect { min, max } => Self::ring(&spots(&[*min, [max[0], min[1]], *max, [min[0], max[1]]])),
            Spec::Convex { points, .. } => Self::ring(&spots(points)),
            Spec::Polygon { points, holes } => {
                Self::even_odd(&[points].into_iter().chain(holes).map(|ring| spots(ring)).collect::<Vec<_>>())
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
        Self { edges, boundary_len: 0, is_chain: true, filled: false, radius: Ratio::ZERO }
    }

    fn even_odd(rings: &[Vec<Spot>]) -> Self {
        let edges: Vec<Vec<Edge>> = rings.iter().map(|ring| ring_edges(ring)).collect();
        if let Some(depths) = nesting(&edges) {
            let turn = |(ring, depth): (&Vec<Edge>, usize)| {
                if (twice_area(ring) > Ratio::ZERO) == (depth % 2 == 0) { ring.clone() } else { reversed(ring) }
            };
            return Self::of_boundary(edges.iter().zip(depths).flat_map(turn).collect());
        }
        let given = edges.concat();
        let (mut boundary, mut spikes) = (vec![], vec![]);
        for (piece, faces) in pieces_with_faces(&given) {
            match faces.map(|face| winding_number(&given, &face) % 2 != 0) {
                [true, true] => {}
                [true, false] => boundary.push(piece),
                [false, true] => boundary.extend(reversed(&[piece])),
                [false, false] => spikes.extend([Edge::new(&piece.to, &piece.from), piece]),
            }
        }
        for edges in [&mut boundary, &mut spikes] {
            edges.sort_by(|a, b| (&a.from, &a.to).cmp(&(&b.from, &b.to)));
            edges.dedup_by(|a, b| a.from == b.from && a.to == b.to);
        }
        let mut figure = Self::of_boundary(boundary);
        figure.edges.extend(spikes);
        for ring in rings {
            if !figure.holds(&ring[0]) {
                figure.edges.push(Edge::new(&ring[0], &ring[0]));
            }
        }
        figure
    }

    fn of_boundary(edges: Vec<Edge>) -> Self {
        Self { boundary_len: edges.len(), is_chain: false, filled: !edges.is_empty(), edges, radius: Ratio::ZERO }
    }

    pub fn boundary(&self) -> &[Edge] {
        &self.edges[..self.boundary_len]
    }

    pub fn spikes(&self) -> &[Edge] {
        if self.is_chain { &[] } else { &self.edges[self.boundary_len..] }
    }

    pub fn without_spikes(&self) -> Self {
        Self::of_boundary(self.boundary().to_vec())
    }

    /// A filled ring, or the segment from its least corner to its greatest if it is flat.
    pub fn ring(corners: &[Spot]) -> Self {
        let edges = ring_edges(corners);
        let area = twice_area(&edges);
        if area.is_zero() {
            return Self::chain(&[corners.iter().min(), corners.iter().max()].map(|end| end.unwrap().clone()));
        }
        Self::of_boundary(if area > Ratio::ZERO { edges } else { reversed(&edges) })
    }

    pub fn has_area(&self) -> bool {
        self.filled || !self.radius.is_zero()
    }

    /// Without the radius.
    pub fn area(&self) -> f64 {
        twice_area(self.boundary()).to_f64().value() / 2.0
    }

    pub fn shifted(&self, by: &Spot) -> Self {
        let edges = self.edges.iter().map(|edge| Edge::new(&edge.from.plus(by), &edge.to.plus(by))).collect();
        Self { edges, radius: self.radius.clone(), ..*self }
    }

    /// Figures whose union is all that this one passes over on its way along `motion`.
    pub fn trail(&self, motion: &Spot) -> impl Iterator<Item = Self> {
        let strips = self.edges.iter().map(|Edge { from, to, .. }| Self {
            radius: self.radius.clone(),
            ..Self::ring(&[from.clone(), to.clone(), to.plus(motion), from.plus(motion)])
        });
        [self.clone()].into_iter().chain(strips)
    }

    /// Likewise for each spike alone. One that moves along itself stays a spike.
    pub fn spike_trails(&self, motion: &Spot) -> impl Iterator<Item = Self> {
        self.spikes().iter().map(|Edge { from, to, .. }| {
            let strip = Self::ring(&[from.clone(), to.clone(), to.plus(motion), from.plus(motion)]);
            if strip.filled { strip } else { Self::even_odd(&[strip.corners().cloned().collect()]) }
        })
    }

    pub fn corners(&self) -> impl Iterator<Item = &Spot> {
        let open_end = self.edges.last().filter(|_| self.is_chain).map(|edge| &edge.to);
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

    /// Whether `spot` is strictly inside the edges.
    pub fn encloses(&self, spot: &Spot) -> bool {
        self.filled && !self.edges_hold(spot) && winding_number(self.boundary(), spot) != 0
    }

    /// Whether `spot` is on or inside the edges.
    pub fn holds(&self, spot: &Spot) -> bool {
        self.edges_hold(spot) || self.encloses(spot)
    }

    /// In order, the parameters of `edge`'s ends and of its meetings with these edges. Between two of them it lies
    /// wholly inside the edges, on them or outside them.
    pub fn cuts(&self, edge: &Edge) -> Vec<Ratio> {
        cuts(edge, &self.edges)
    }

    /// The middle of each piece that `other` cuts these edges into.
    pub fn samples(&self, other: &Self) -> impl Iterator<Item = Spot> {
        self.edges.iter().flat_map(|edge| {
            other.cuts(edge).windows(2).map(|ends| edge.at(&((&ends[0] + &ends[1]) * ratio(0.5)))).collect::<Vec<_>>()
        })
    }
}
