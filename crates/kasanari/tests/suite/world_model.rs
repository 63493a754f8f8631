//! Long random runs of edits and queries, against brute force.

use kasanari::prelude::*;

use crate::support::float::{Float, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds};
use crate::support::model::{Edit, Model, Twin, Wanted};
use crate::support::sketch::Kind;
use crate::support::spec::Spec;

in_both_floats!(
    small_worlds_at_every_magnitude,
    a_crowded_world,
    plain_circles_that_move_every_frame,
    #[ignore = "slow"]
    a_world_that_grows_and_shrinks,
);

struct Run<T: Float> {
    generator: Generator<T>,
    model: Model<T>,
    /// The side of the field, in the units of a sketch.
    side: u32,
    /// Unturned circles on the default layer, for which the world has quicker paths.
    is_plain: bool,
    tally: Tally<&'static str>,
}

impl<T: Float> Run<T> {
    fn new(seed: u64, side: u32) -> Self {
        Self { generator: Generator::new(seed), model: Model::new(), side, is_plain: false, tally: Tally::new() }
    }

    fn below(&mut self, count: usize) -> usize {
        self.generator.rng.usize(..count)
    }

    fn position(&mut self) -> [T; 2] {
        let sketched = [(); 2].map(|()| self.generator.sketch().number(self.side));
        T::xy(self.generator.vector(sketched))
    }

    fn angle(&mut self) -> T {
        T::from_f64(if self.is_plain || self.below(3) > 0 { 0.0 } else { self.generator.rng.f64() * 14.0 - 7.0 })
    }

    fn bits(&mut self, default: u32) -> u32 {
        if self.is_plain || self.below(2) == 0 { default } else { self.generator.rng.u32(..) & 0x8000_0007 }
    }

    fn shapes(&mut self) -> Vec<Shape<T>> {
        if self.is_plain {
            return vec![self.generator.sample(Kind::Circle).shape];
        }
        let count = if self.below(5) == 0 { self.below(5) } else { 1 };
        (0..count).map(|_| self.generator.any_sample().shape).collect()
    }

    /// Now and then a stale one.
    fn id(&mut self) -> Id {
        let is_live = self.below(12) > 0;
        let live = self.generator.rng.choice(&self.model.bodies).filter(|_| is_live).map(|body| body.0);
        live.unwrap_or_else(|| *self.generator.rng.choice(&self.model.stale).unwrap())
    }

    fn new_body(&mut self) -> Edit<T> {
        let (layers, mask, group, data) = (self.bits(1), self.bits(u32::MAX), self.bits(0), self.below(100) as u32);
        Edit::Add(Twin { angle: self.angle(), layers, mask, group, data, ..Twin::new(self.shapes(), self.position()) })
    }

    fn apply(&mut self, id: Id, edit: &Edit<T>) {
        let accepted = self.model.apply(id, edit);
        self.tally.add(if accepted { "accepted" } else { "refused" });
    }

    fn nudge(&mut self, id: Id) {
        let from = self.model.world.position(id).map_or([0.0; 2], wide);
        let step = self.generator.sketch().direction();
        let step = self.generator.vector(step);
        self.apply(id, &Edit::Position(T::xy([from[0] + step[0] / 2.0, from[1] + step[1] / 2.0])));
    }

    /// Adds or removes so as to stay near `population` bodies.
    fn edit(&mut self, population: usize) {
        let id = self.id();
        // The last is within the limit itself, but can take a shape past it.
        let bad = T::from_f64(self.generator.rng.choice([f64::NAN, f64::INFINITY, -2e18, 1e18]).unwrap());
        let edit = match self.below(20) {
            0..5 if self.model.bodies.len() < population => self.new_body(),
            0..6 => Edit::Remove,
            6..8 => Edit::Position(self.position()),
            8 => Edit::Angle(self.angle()),
            9 => Edit::Pose(self.position(), self.angle()),
            10 => Edit::Shapes(self.shapes()),
            11 => Edit::Layers(self.bits(1)),
            12 => Edit::Mask(self.bits(u32::MAX)),
            13 => Edit::Group(self.bits(0)),
            14 => Edit::Data(self.below(100) as u32),
            15 => match self.below(3) {
                0 => Edit::Position([self.position()[0], bad]),
                1 => Edit::Add(Twin::new(self.shapes(), [bad, self.position()[1]])),
                _ => Edit::Angle(T::from_f64(f64::NAN)),
            },
            _ => return self.nudge(id),
        };
        self.apply(id, &edit);
    }

    fn query(&mut self) {
        let wanted = Wanted { layers: self.bits(u32::MAX), except: self.id(), data_below: self.below(200) as u32 };
        let wanted = (self.below(2) == 0).then_some(wanted);
        let (position, direction) = (self.position(), self.generator.sketch().direction());
        let Ok(shape) = self.generator.any_sample().shape.translated(position) else { return };
        let (motion, count) =
            (T::xy(self.generator.vector(direction.map(|number| number * 8.0))), self.below(6).pow(2));
        let model = &self.model;
        let (name, found) = match self.generator.rng.u32(0..5) {
            0 => ("query", model.check_query(wanted, &shape)),
            1 => ("within", model.check_within(wanted, &shape, T::from_f64(self.generator.length(count as f64)))),
            2 => ("nearest", model.check_nearest(wanted, &shape, count)),
            3 => {
                let origin = self.generator.place(&Spec::Point { at: direction }).points()[0];
                let origin = Vector::from(T::xy(origin)) + position.into();
                let ray = Ray::new(origin, if count % 2 == 0 { T::xy(direction) } else { motion });
                let Ok(ray) = ray else { return };
                let ray = if count % 3 == 0 { ray.up_to(T::from_f64(count as f64)).unwrap() } else { ray };
                let ray = if count > 8 { ray.ignoring_start() } else { ray };
                ("ray", model.check_cast(wanted, &ray, |target| ray.cast(target)))
            }
            _ => {
                let sweep = Sweep::new(&shape, motion).unwrap();
                ("sweep", model.check_cast(wanted, &sweep, |target| sweep.cast(target)))
            }
        };
        self.note(name, found);
    }

    fn list(&mut self) {
        let (name, found) = match self.below(8) {
            0..3 => ("events", self.model.check_events()),
            3 => ("contacts", self.model.check_contacts()),
            choice => ("pairs", self.model.check_pairs(choice == 4)),
        };
        self.note(name, found);
    }

    fn note(&mut self, name: &'static str, found: usize) {
        if found > 0 {
            self.tally.add(name);
        }
    }

    fn move_all(&mut self) {
        self.model.world.ids().collect::<Vec<_>>().into_iter().for_each(|id| self.nudge(id));
    }

    /// The numbers of edits between two questions range from none to more than there are bodies.
    fn steps(&mut self, count: usize, population: usize) {
        for _ in 0..count {
            match self.below(40) {
                0 => self.move_all(),
                1 => (0..population).for_each(|_| self.edit(population)),
                2 if self.below(2) == 0 => self.model.reload(),
                2 => self.model.world = self.model.world.clone(),
                3..7 => self.list(),
                7..20 => self.query(),
                _ => self.edit(population),
            }
        }
    }
}

fn small_worlds_at_every_magnitude<T: Float>() {
    let mut run = Run::<T>::new(40, 24);
    for round in rounds(30) {
        run.generator.next_frame();
        run.model = Model::new();
        run.steps(250, 1 + round % 30 * 2);
    }
    run.tally.assert_saw(10, 20);
}

fn a_crowded_world<T: Float>() {
    let mut run = Run::<T>::new(41, 100);
    kasanari::at_each_simd_level(|_| run.steps(rounds(400).len(), 300));
    run.tally.assert_saw(10, 5);
}

fn plain_circles_that_move_every_frame<T: Float>() {
    let mut run = Run::<T> { is_plain: true, ..Run::new(42, 150) };
    (0..3000).for_each(|_| run.edit(500));
    for frame in rounds(60) {
        run.move_all();
        (0..frame % 3 * 20).for_each(|_| run.edit(500));
        run.list();
        run.query();
    }
    run.tally.assert_saw(5, 3);
}

fn a_world_that_grows_and_shrinks<T: Float>() {
    let mut run = Run::<T>::new(43, 300);
    for population in [50, 2000, 10, 700, 0, 1200] {
        run.steps(rounds(1000).len(), population);
    }
    run.tally.assert_saw(10, 10);
}
