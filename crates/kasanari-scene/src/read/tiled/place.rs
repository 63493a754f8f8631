//! From an object's own coordinates to the map's, with decimals kept exact wherever they can be.

use kasanari::Pose;

use crate::number::Number;

pub type Pair = [Number; 2];

pub const ORIGIN: Pair = [Number::ZERO; 2];

pub fn sum(a: Pair, b: Pair) -> Pair {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn whole(x: impl Into<f64>, y: impl Into<f64>) -> Pair {
    [Number::decimal(x.into()), Number::decimal(y.into())]
}

/// The cosine and sine of an angle in degrees, exact for quarter turns.
pub fn direction(degrees: f64) -> Pair {
    match degrees.rem_euclid(360.0) {
        0.0 => whole(1, 0),
        90.0 => whole(0, 1),
        180.0 => whole(-1, 0),
        270.0 => whole(0, -1),
        degrees => {
            // The library's sine is the same on every machine.
            let turned = Pose::new([0.0, 0.0], degrees.to_radians()).and_then(|pose| pose.apply([1.0, 0.0]));
            <[f64; 2]>::from(turned.expect("angles are checked to be finite")).map(Number::float)
        }
    }
}

/// A factor, kept as a fraction so that a tile's far edge lands exactly on its object's.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub to: Number,
    pub from: Number,
}

impl Ratio {
    pub fn of(self, length: Number) -> Number {
        if self.to == self.from { length } else { length * self.to / self.from }
    }

    pub fn factor(self) -> f64 {
        self.of(Number::decimal(1.0)).value.abs()
    }
}

#[derive(Clone, Copy)]
pub enum Step {
    Shift(Pair),
    /// Takes the x axis to this direction.
    Turn(Pair),
    Stretch([Ratio; 2]),
    SwapAxes,
    /// Negates one axis.
    Flip(usize),
}

impl Step {
    fn apply(self, mut point: Pair) -> Pair {
        let [x, y] = point;
        match self {
            Self::Shift(offset) => sum(point, offset),
            Self::Turn([cos, sin]) => [x * cos - y * sin, x * sin + y * cos],
            Self::Stretch([across, down]) => [across.of(x), down.of(y)],
            Self::SwapAxes => [y, x],
            Self::Flip(axis) => {
                point[axis] = -point[axis];
                point
            }
        }
    }
}

/// Steps, applied in order. At most one is a stretch.
#[derive(Clone)]
pub struct Placement(pub Vec<Step>);

impl Placement {
    pub const IN_PLACE: Self = Self(Vec::new());

    pub fn then(&self, outer: &Self) -> Self {
        Self([&self.0[..], &outer.0[..]].concat())
    }

    pub fn apply(&self, point: Pair) -> Pair {
        self.0.iter().fold(point, |point, step| step.apply(point))
    }

    /// Whether an axis-aligned box stays one.
    pub fn keeps_axes(&self) -> bool {
        self.0.iter().all(|step| !matches!(step, Step::Turn(direction) if !direction.contains(&Number::ZERO)))
    }

    pub fn stretch(&self) -> [Ratio; 2] {
        let one = Ratio { to: Number::decimal(1.0), from: Number::decimal(1.0) };
        self.0
            .iter()
            .find_map(|step| if let Step::Stretch(ratios) = step { Some(*ratios) } else { None })
            .unwrap_or([one; 2])
    }
}
