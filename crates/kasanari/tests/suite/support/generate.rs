//! Seeded inputs, most of them ties or a few roundings from one, at every magnitude.
//!
//! `KASANARI_SEED` picks other inputs, and `KASANARI_EFFORT` multiplies their number.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::marker::PhantomData;

use fastrand::Rng;
use kasanari::Shape;

use super::float::{Float, two_to};
use super::sample::{Sample, build_checked, build_even_odd};
use super::sketch::{Kind, REACH_BITS, Sketch};
use super::spec::{Spec, Xy};
use crate::oracle::is_valid;

fn setting(name: &str) -> Option<usize> {
    std::env::var(name).ok().map(|text| text.parse().expect("a whole number"))
}

pub fn seeded(seed: u64) -> Rng {
    Rng::with_seed(seed + 1000 * setting("KASANARI_SEED").unwrap_or(0) as u64)
}

pub fn rounds(count: usize) -> std::ops::Range<usize> {
    0..count * setting("KASANARI_EFFORT").unwrap_or(1)
}

/// Counts outcomes, so that a test can show that its inputs reached each of them.
pub struct Tally<K>(BTreeMap<K, usize>);

impl<K: Ord + Debug> Tally<K> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn add(&mut self, outcome: K) {
        *self.0.entry(outcome).or_default() += 1;
    }

    #[track_caller]
    pub fn assert_saw(&self, outcomes: usize, each_at_least: usize) {
        let enough = self.0.values().filter(|&&count| count >= each_at_least).count();
        assert!(enough >= outcomes, "the inputs are too one-sided: {:?}", self.0);
    }
}

/// Makes shapes in one frame at a time: a scale, a turn and an offset that take sketches to numbers of type `T`.
pub struct Generator<T> {
    pub rng: Rng,
    on_grid: bool,
    large: bool,
    /// Where the sketch's x axis goes, before `scale`.
    axis: Xy,
    offset: Xy,
    scale: f64,
    nudged: bool,
    float: PhantomData<T>,
}

impl<T: Float> Generator<T> {
    pub fn new(seed: u64) -> Self {
        Self::with_rng(seeded(seed))
    }

    /// Starts on the plain grid.
    pub fn with_rng(rng: Rng) -> Self {
        let (axis, offset) = ([1.0, 0.0], [0.0; 2]);
        Self { rng, on_grid: true, large: false, axis, offset, scale: 1.0, nudged: false, float: PhantomData }
    }

    pub fn next_frame(&mut self) {
        *self = Self::with_rng(self.rng.fork());
        self.large = self.rng.u32(0..16) == 0;
        let mut spare_bits = T::PRECISION - REACH_BITS - 1;
        match self.rng.u32(0..10) {
            0..3 => {}
            // Exact ties whose products need every bit.
            3 => {
                self.axis[0] = 1.0 + (self.rng.f64() * two_to(spare_bits)).floor() / two_to(spare_bits);
                spare_bits = 0;
            }
            // Ties that rounding breaks.
            4 => self.axis[0] = self.rng.choice([0.1, 1.0 / 3.0, 0.7]).unwrap(),
            5 => self.axis = self.sketch().turn(),
            // A nudged zero is subnormal, so one pair spans the whole range of exponents.
            6 => self.nudged = true,
            _ => self.on_grid = false,
        }
        let far_bits = if self.rng.u32(0..5) == 0 { self.rng.i32(0..=spare_bits + REACH_BITS - 3) } else { 0 };
        self.offset = [(); 2].map(|()| ((self.rng.f64() * 2.0 - 1.0) * two_to(far_bits)).trunc());
        let (least, most) = (T::LEAST_POWER, 57 - far_bits.max(REACH_BITS));
        self.scale = two_to(match self.rng.u32(0..10) {
            0 => least + self.rng.i32(1..T::PRECISION),
            1 => most,
            // Where squares and fourth powers underflow.
            2 => least / 2 + self.rng.i32(-8..T::PRECISION / 2),
            3 => least / 4 + self.rng.i32(-8..T::PRECISION / 4),
            4 => self.rng.i32(least + 1..=most),
            _ => 0,
        });
    }

    pub fn sketch(&mut self) -> Sketch<'_> {
        Sketch { rng: &mut self.rng, on_grid: self.on_grid, large: self.large }
    }

    pub fn kind(&mut self) -> Kind {
        // Shapes with outlines have the most ways to go wrong.
        self.rng.choice(Kind::ALL.into_iter().chain([Kind::Convex, Kind::Polygon]).collect::<Vec<_>>()).unwrap()
    }

    pub fn length(&self, sketched: f64) -> f64 {
        T::stored(sketched * self.axis[0].hypot(self.axis[1]) * self.scale)
    }

    pub fn vector(&self, sketched: Xy) -> Xy {
        self.turned(sketched).map(|number| T::stored(number * self.scale))
    }

    fn turned(&self, [x, y]: Xy) -> Xy {
        [x * self.axis[0] - y * self.axis[1], x * self.axis[1] + y * self.axis[0]]
    }

    /// The sketch in this frame, which rounding may have made invalid.
    pub fn place(&mut self, sketch: &Spec) -> Spec {
        let mut rng = self.rng.fork();
        let mut nudge = |number: f64| match rng.u32(0..3) {
            0 if self.nudged => T::neighbor(number, rng.bool()),
            1 if number == 0.0 => -0.0,
            _ => number,
        };
        let point = |p| [0, 1].map(|i| nudge(T::stored((self.turned(p)[i] + self.offset[i]) * self.scale)));
        sketch.map(point, |radius| self.length(radius))
    }

    /// The first of `draw`'s sketches that is valid in this frame, and its sample. Now and then a small polygon may
    /// cross itself.
    fn first_valid(&mut self, draw: impl Fn(&mut Sketch) -> Spec) -> (Spec, Sample<T>) {
        loop {
            let sketch = draw(&mut self.sketch());
            let spec = self.place(&sketch);
            // The oracle takes long over polygons, so here it checks only the refusals.
            let is_wanted = match spec {
                Spec::Polygon { .. } => {
                    spec.points().len() < 16 && self.rng.u32(0..4) == 0 || build_checked::<T>(&spec).is_ok()
                }
                _ => is_valid(&spec),
            };
            if is_wanted {
                return (sketch, Sample::new(&spec));
            }
        }
    }

    pub fn sample(&mut self, kind: Kind) -> Sample<T> {
        self.first_valid(|sketch| sketch.shape(kind)).1
    }

    pub fn any_sample(&mut self) -> Sample<T> {
        let kind = self.kind();
        self.sample(kind)
    }

    /// Two shapes in a new frame.
    pub fn pair_of(&mut self, first: Kind, second: Kind) -> [Sample<T>; 2] {
        self.next_frame();
        self.pair_in_frame(first, second)
    }

    pub fn large_pair_of(&mut self, first: Kind, second: Kind) -> [Sample<T>; 2] {
        self.next_frame();
        self.large = true;
        self.pair_in_frame(first, second)
    }

    pub fn pair_in_frame(&mut self, first: Kind, second: Kind) -> [Sample<T>; 2] {
        let (other, a) = self.first_valid(|sketch| sketch.shape(first));
        let (_, b) = self.first_valid(|sketch| match (sketch.shape(second), sketch.rng.u32(0..5)) {
            (shape, 0) => sketch.leaning(&shape, &other),
            (_, 1) => sketch.relative(second, &other),
            (shape, _) => shape,
        });
        [a, b]
    }

    /// Calls `check` on pairs of all kinds. Half are first moved apart until `question` is about to change its answer,
    /// and are checked on both sides of that point. The library only guides this search; the oracle judges.
    pub fn for_pairs<A: PartialEq>(
        &mut self,
        count: usize,
        question: impl Fn(&Shape<T>, &Shape<T>) -> A,
        mut check: impl FnMut(&mut Self, &Sample<T>, &Sample<T>),
    ) {
        for _ in rounds(count) {
            let (first, second) = (self.kind(), self.kind());
            let [a, b] = self.pair_of(first, second);
            let brink = if self.rng.bool() { self.brink(&b.spec, |b| question(&a.shape, b)) } else { vec![] };
            for b in if brink.is_empty() { vec![b] } else { brink } {
                check(self, &a, &b);
            }
        }
    }

    /// Copies of `spec` on either side of a place where `question` changes its answer, if one is found.
    pub fn brink<A: PartialEq>(&mut self, spec: &Spec, question: impl Fn(&Shape<T>) -> A) -> Vec<Sample<T>> {
        let away = self.sketch().direction();
        let away = self.vector(away.map(|number| number * 32.0));
        let moved = |share: f64| spec.shifted(away.map(|number| number * share)).map_numbers(T::stored);
        let answer = |share| build_even_odd(&moved(share)).ok().map(|shape| question(&shape));
        let at_start = answer(0.0);
        if answer(1.0) == at_start {
            return vec![];
        }
        let (mut near, mut far) = (0.0, 1.0);
        for _ in 0..T::PRECISION + 8 {
            let middle = f64::midpoint(near, far);
            if answer(middle) == at_start { near = middle } else { far = middle }
        }
        [moved(near), moved(far)]
            .iter()
            .filter(|spec| matches!(spec, Spec::Polygon { .. }) || is_valid(spec))
            .map(Sample::new)
            .collect()
    }
}
