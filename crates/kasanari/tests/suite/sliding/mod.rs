//! `move_and_slide`: its promises, its responses and its platformer options.

mod gaps;
mod ground;
mod options;
mod promises;
mod sensors;
mod solids;
mod steps;
mod wandering;
mod way_out;

use kasanari::prelude::*;

use crate::support::float::{Float, apart_by, wide};
use crate::support::sample::build;
use crate::support::spec::{Spec, Xy};

/// The side of a tile: in pixels, in metres, and in metres that no float holds.
const UNITS: [f64; 3] = [16.0, 1.0, 0.3];

/// A box, a circle and a capsule, each three quarters of a tile wide and standing on its origin.
fn movers() -> [Spec; 3] {
    [
        Spec::Rect { min: [-0.375, 0.0], max: [0.375, 0.875] },
        Spec::Circle { center: [0.0, 0.375], radius: 0.375 },
        Spec::Capsule { a: [0.0, 0.375], b: [0.0, 0.5], radius: 0.375 },
    ]
}

fn tile(x: i32, y: i32) -> Spec {
    Spec::Rect { min: [x, y].map(f64::from), max: [x + 1, y + 1].map(f64::from) }
}

/// Tiles whose tops are at `y`.
fn floor(columns: std::ops::Range<i32>, y: i32) -> impl Iterator<Item = Spec> {
    columns.map(move |x| tile(x, y - 1))
}

/// One mover among obstacles. All lengths that go in or come out are in tiles.
struct Stage<T: Float> {
    world: World<T>,
    mover: Id,
    unit: f64,
}

impl<T: Float> Stage<T> {
    fn new(unit: f64, mover: &Spec, at: Xy, obstacles: impl IntoIterator<Item = Spec>) -> Self {
        let mut world = World::new();
        let mover = world.insert(build(&mover.map_numbers(|number| number * unit)).unwrap());
        let mut stage = Self { world, mover, unit };
        stage.put(at);
        obstacles.into_iter().for_each(|spec| _ = stage.add(&spec));
        stage
    }

    /// The same scene for each unit and each mover.
    fn each(at: Xy, obstacles: impl IntoIterator<Item = Spec>) -> impl Iterator<Item = Self> {
        let obstacles: Vec<_> = obstacles.into_iter().collect();
        let kinds = UNITS.into_iter().flat_map(|unit| movers().map(|mover| (unit, mover)));
        kinds.map(move |(unit, mover)| Self::new(unit, &mover, at, obstacles.clone()))
    }

    fn add(&mut self, spec: &Spec) -> Id {
        self.world.insert(build(&spec.map_numbers(|number| number * self.unit)).unwrap())
    }

    fn scaled(&self, tiles: Xy) -> [T; 2] {
        T::xy(tiles.map(|number| number * self.unit))
    }

    fn put(&mut self, at: Xy) {
        self.world.set_position(self.mover, self.scaled(at)).unwrap();
    }

    fn at(&self) -> Xy {
        wide(self.world.position(self.mover).unwrap()).map(|number| number / self.unit)
    }

    fn shape(&self) -> &Shape<T> {
        self.world.shape(self.mover).unwrap()
    }

    /// The closest relation of the mover to any obstacle.
    fn relation(&self) -> Relation {
        let others = self.world.select().except(self.mover);
        others.query(self.shape()).map(|found| found.relation).max().unwrap_or(Relation::Apart)
    }

    /// What rounding can amount to in one move, here.
    fn tolerance(&self) -> f64 {
        T::roundings(32.0, apart_by(self.at(), [0.0; 2]) + 4.0)
    }

    /// Moves, and checks what holds for every move that is blocked by all obstacles.
    #[track_caller]
    fn step_with(&mut self, motion: Xy, options: &SlideOptions<T>) -> Slide<T> {
        let (from, scaled) = (self.world.position(self.mover).unwrap(), self.scaled(motion));
        let dry = self.world.test_slide(self.mover, scaled, options, |_, _| Response::Slide).unwrap();
        assert_eq!(self.world.position(self.mover), Some(from));
        let slide = self.world.move_and_slide_with(self.mover, scaled, options, |_, _| Response::Slide).unwrap();
        let report = || format!("from {from:?} by {scaled:?}: {slide:?}\n{self}");
        assert_eq!(dry, slide, "{}", report());
        assert!(
            !slide.stuck && (options.one_way_layers != 0 || self.relation() != Relation::Overlapping),
            "{}",
            report()
        );
        let arrived = wide(from + slide.moved).map(|number| number / self.unit);
        assert!(apart_by(arrived, self.at()) <= self.tolerance(), "{}", report());
        assert!(
            slide.hits.iter().all(|hit| hit.id != self.mover && crate::measures::is_unit(hit.normal)),
            "{}",
            report()
        );
        slide
    }

    #[track_caller]
    fn step(&mut self, motion: Xy) -> Slide<T> {
        self.step_with(motion, &SlideOptions::default())
    }

    #[track_caller]
    fn assert_at(&self, expected: Xy) {
        assert!(apart_by(self.at(), expected) <= self.tolerance(), "expected at {expected:?}: {self}");
    }
}

impl<T: Float> std::fmt::Display for Stage<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "at {:?} in tiles of {}, {:?}", self.at(), self.unit, self.shape())
    }
}
