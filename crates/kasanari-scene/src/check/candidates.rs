//! The broad phase: which parts are close enough to be judged.

use std::{hint::black_box, ops::Range};

use kasanari::{Body, Found, Id, Rect, World};

use super::{
    groups::Groups,
    options::{CheckOptions, LARGEST},
};
use crate::{Error, Scene, part::Part};

/// How many parts are asked for their neighbours, to estimate the number of pairs.
const SAMPLES: usize = 4096;

/// With more neighbours than this for each part, a list of all pairs would outgrow the scene.
const MOST_NEIGHBOURS: usize = 8;

pub struct Candidates<'a> {
    scene: &'a Scene,
    source: Source<'a>,
}

enum Source<'a> {
    /// All pairs at once, which is several times quicker: the later partners of part `i` start at `starts[i]`.
    Listed { starts: Vec<usize>, partners: Vec<u32> },
    /// One query for each part, which takes no memory.
    Searched(Box<Boxes<'a>>),
}

impl<'a> Candidates<'a> {
    pub fn new(scene: &'a Scene, options: &CheckOptions) -> Self {
        let mut boxes = Boxes::new(scene, options);
        if boxes.are_crowded() {
            return Self { scene, source: Source::Searched(Box::new(boxes)) };
        }
        let pairs = boxes.world.par_pairs();
        let (mut starts, mut partners) = (Vec::with_capacity(scene.parts.len() + 1), Vec::with_capacity(pairs.len()));
        for pair in pairs {
            starts.resize(pair.a.index() + 1, partners.len());
            partners.push(pair.b.index() as u32);
        }
        starts.resize(scene.parts.len() + 1, partners.len());
        Self { scene, source: Source::Listed { starts, partners } }
    }

    /// Reads the partners of some parts in a loop that does nothing else, so that their cache misses overlap.
    pub fn prefetch(&self, parts: Range<usize>) {
        if let Source::Listed { starts, partners } = &self.source {
            let others =
                partners[starts[parts.start]..starts[parts.end]].iter().map(|&at| &self.scene.parts[at as usize]);
            black_box(others.map(|other| other.entry ^ other.figure.kind() as u32).fold(0, |all, bits| all ^ bits));
        }
    }

    /// Visits the parts of later entries that may be listed with a part.
    pub fn for_each_later(&self, index: usize, mut visit: impl FnMut(&Part) -> Result<(), Error>) -> Result<(), Error> {
        let parts = &self.scene.parts;
        match &self.source {
            Source::Listed { starts, partners } => {
                partners[starts[index]..starts[index + 1]].iter().try_for_each(|&other| visit(&parts[other as usize]))
            }
            Source::Searched(boxes) => {
                boxes.neighbours(&parts[index], index + 1).try_for_each(|found| visit(&parts[found.id.index()]))
            }
        }
    }
}

/// A box for each part, in the same order.
struct Boxes<'a> {
    scene: &'a Scene,
    options: CheckOptions,
    world: World<f64>,
    groups: Groups,
}

impl<'a> Boxes<'a> {
    fn new(scene: &'a Scene, options: &CheckOptions) -> Self {
        let (world, groups) = (World::with_capacity(scene.parts.len()), Groups::new(scene, options));
        let mut boxes = Self { scene, options: *options, world, groups };
        for part in &scene.parts {
            let body = Body::new(boxes.around(part)).layers(boxes.groups.layers(part)).mask(boxes.groups.mask(part));
            boxes.world.add(body).expect("a box at the origin is within the limits");
        }
        boxes
    }

    /// A box that holds every point within half the clearance of a part, read as decimals or as floats.
    fn around(&self, part: &Part) -> Rect<f64> {
        let ([min, max], reach) = (part.figure.bounds(), self.options.clearance.length / 2.0);
        // Reading a coordinate, the radius and the reach, and the three sums, each err by at most half an epsilon of
        // the largest magnitude involved. Halving may underflow.
        let error =
            |axis: usize| 4.0 * f64::EPSILON * (min[axis].abs().max(max[axis].abs()) + reach) + f64::MIN_POSITIVE;
        // Clamping keeps order, so boxes that met still meet.
        let corner = |of: [f64; 2], sign: f64| {
            [0, 1].map(|axis| (of[axis] + sign * (reach + error(axis))).clamp(-LARGEST, LARGEST))
        };
        Rect::new(corner(min, -1.0), corner(max, 1.0)).expect("the corners are clamped to the limit")
    }

    /// The parts from the index `first` on whose boxes meet that of `part`, outside its group.
    fn neighbours(&self, part: &Part, first: usize) -> impl ExactSizeIterator<Item = Found> {
        let is_wanted = move |id: Id, _: &()| id.index() >= first;
        self.world.select().layers(self.groups.mask(part)).filter(is_wanted).query(&self.around(part))
    }

    /// A guess, on which only time and memory depend. Many pairs need many parts with many neighbours, so a sample
    /// can hardly miss them.
    fn are_crowded(&self) -> bool {
        let parts = &self.scene.parts;
        let samples = SAMPLES.min(parts.len());
        // Steps of the golden ratio fall in with no pattern that a file is likely to have.
        let sample =
            |step: usize| &parts[((step as f64 * 0.618_033_988_749_895).fract() * parts.len() as f64) as usize];
        let mut neighbours = 0;
        (0..samples).any(|step| {
            neighbours += self.neighbours(sample(step), 0).len();
            neighbours > (MOST_NEIGHBOURS + 1) * samples
        })
    }
}
