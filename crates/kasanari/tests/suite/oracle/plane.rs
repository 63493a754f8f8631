//! Points and edges with rational coordinates.

use dashu_ratio::Relaxed;

pub type Ratio = Relaxed;

pub fn ratio(number: f64) -> Ratio {
    Ratio::try_from(number).expect("a finite number")
}

pub fn square(number: &Ratio) -> Ratio {
    number * number
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Spot {
    pub x: Ratio,
    pub y: Ratio,
}

impl Spot {
    pub fn new([x, y]: [f64; 2]) -> Self {
        Self { x: ratio(x), y: ratio(y) }
    }

    pub fn rounded(&self) -> [f64; 2] {
        [&self.x, &self.y].map(|number| number.to_f64().value())
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self { x: &self.x + &other.x, y: &self.y + &other.y }
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self { x: &self.x - &other.x, y: &self.y - &other.y }
    }

    pub fn times(&self, factor: &Ratio) -> Self {
        Self { x: &self.x * factor, y: &self.y * factor }
    }

    pub fn dot(&self, other: &Self) -> Ratio {
        &self.x * &other.x + &self.y * &other.y
    }

    pub fn cross(&self, other: &Self) -> Ratio {
        &self.x * &other.y - &self.y * &other.x
    }
}

/// A closed segment, whose ends may coincide.
#[derive(Clone, Debug)]
pub struct Edge {
    pub from: Spot,
    pub to: Spot,
    pub along: Spot,
    /// The ends, rounded. They only serve to skip pairs that are plainly far apart.
    pub rough: [[f64; 2]; 2],
}

impl Edge {
    pub fn new(from: &Spot, to: &Spot) -> Self {
        Self { from: from.clone(), to: to.clone(), along: to.minus(from), rough: [from.rounded(), to.rounded()] }
    }

    /// The gap between the boxes around the rounded ends. Rounding keeps order, so it is zero for edges that meet.
    pub fn rough_gap(&self, other: &Self) -> f64 {
        let ([a, b], [c, d]) = (self.rough, other.rough);
        let gap = |i: usize| (a[i].min(b[i]) - c[i].max(d[i])).max(c[i].min(d[i]) - a[i].max(b[i]));
        gap(0).max(gap(1)).max(0.0)
    }

    pub fn at(&self, t: &Ratio) -> Spot {
        self.from.plus(&self.along.times(t))
    }

    /// The parameter of the edge's point nearest to `spot`.
    pub fn nearest(&self, spot: &Spot) -> Ratio {
        let length = self.along.dot(&self.along);
        if length.is_zero() {
            return Ratio::ZERO;
        }
        (spot.minus(&self.from).dot(&self.along) / length).clamp(Ratio::ZERO, Ratio::ONE)
    }

    pub fn squared_distance(&self, spot: &Spot) -> Ratio {
        let gap = self.at(&self.nearest(spot)).minus(spot);
        gap.dot(&gap)
    }

    pub fn holds(&self, spot: &Spot) -> bool {
        let between = |value, a, b| (a <= value && value <= b) || (b <= value && value <= a);
        between(&spot.x, &self.from.x, &self.to.x)
            && between(&spot.y, &self.from.y, &self.to.y)
            && self.along.cross(&spot.minus(&self.from)).is_zero()
    }

    /// This edge's parameter at the one point that it shares with `other`, if that point ends neither.
    pub fn crossing(&self, other: &Self) -> Option<Ratio> {
        let turn = self.along.cross(&other.along);
        if turn.is_zero() {
            return None;
        }
        let offset = other.from.minus(&self.from);
        let inner = |t: Ratio| (Ratio::ZERO < t && t < Ratio::ONE).then_some(t);
        inner(offset.cross(&self.along) / &turn).and_then(|_| inner(offset.cross(&other.along) / &turn))
    }

    /// This edge's parameters where it crosses `other`, or where an end of either lies on the other.
    pub fn meetings(&self, other: &Self) -> Vec<Ratio> {
        if self.rough_gap(other) > 0.0 {
            return vec![];
        }
        let ends = [&self.from, &self.to, &other.from, &other.to];
        let shared = ends.into_iter().filter(|end| self.holds(end) && other.holds(end));
        shared.map(|end| self.nearest(end)).chain(self.crossing(other)).collect()
    }

    pub fn meets(&self, other: &Self) -> bool {
        !self.meetings(other).is_empty()
    }

    /// Whether the two share more than a point.
    pub fn shares_stretch(&self, other: &Self) -> bool {
        let meetings = self.meetings(other);
        meetings.iter().any(|t| *t != meetings[0])
    }
}
