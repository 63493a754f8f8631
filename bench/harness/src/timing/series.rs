//! Frames of a moving scene. A row is the mean over frames, so that occasional upkeep is paid for.

use super::agreement::{self, Tolerance};
use crate::input::{Frame, Scene};
use crate::report::Row;
use crate::{Label, memory};
use std::time::{Duration, Instant};

/// Frames that are run before the clock starts, in which buffers grow to their size.
const WARM_UP: usize = 1;
const FEWEST_FRAMES: usize = 4;
const MOST_REPLAYS: usize = 7;
/// We run for longer than the peers, so that our figure covers the loosening of the tree even in the largest scenes.
const OUR_SHARE: u32 = 8;

/// Applies a frame's edits and counts the pairs.
type Step<'a> = Box<dyn FnMut(&Frame) -> usize + 'a>;

/// One library's way through a scene.
pub struct Runner<'a> {
    name: &'static str,
    scene: &'a Scene,
    start: Box<dyn Fn() -> Step<'a> + 'a>,
}

impl<'a> Runner<'a> {
    /// `start` builds the scene, off the clock, and returns the function that runs a frame.
    pub fn new<S>(name: &'static str, scene: &'a Scene, start: impl Fn(&'a Scene) -> S + 'a) -> Self
    where
        S: FnMut(&Frame) -> usize + 'a,
    {
        Self { name, scene, start: Box::new(move || Box::new(start(scene))) }
    }
}

pub struct Series<'a> {
    pub label: Label,
    pub ours: Runner<'a>,
    pub peers: Vec<Runner<'a>>,
}

impl Series<'_> {
    pub(crate) fn run(self, frames: usize, budget: Duration) -> Row {
        let mut ours = Lane::new(self.ours, budget * OUR_SHARE);
        let mut peers: Vec<Lane> = self.peers.into_iter().map(|peer| Lane::new(peer, budget)).collect();
        let start = Instant::now();
        for _ in 0..MOST_REPLAYS {
            ours.replay(frames);
            peers.iter_mut().for_each(|peer| peer.replay(frames));
            if start.elapsed() > budget * 2 {
                break;
            }
        }
        let times: Vec<_> = peers.iter().map(|peer| (peer.runner.name, peer.nanoseconds_per_body())).collect();
        let answers: Vec<&[f64]> = peers.iter().map(|peer| &peer.answers[..]).collect();
        let agreement = agreement::compare(&ours.answers, &answers, Tolerance::PAIR_COUNT, None);
        let mut row = Row::new(self.label, "ns", ours.nanoseconds_per_body(), &times, &[])
            .checked(agreement.checked, &agreement.disputed, &ours.answers, &answers)
            .allocating(ours.steady_allocations());
        row.frames = Some(ours.best.len());
        row
    }
}

struct Lane<'a> {
    runner: Runner<'a>,
    budget: Duration,
    /// Each frame's shortest time in any replay.
    best: Vec<Duration>,
    answers: Vec<f64>,
    allocations: Vec<usize>,
}

impl<'a> Lane<'a> {
    fn new(runner: Runner<'a>, budget: Duration) -> Self {
        Self { runner, budget, best: Vec::new(), answers: Vec::new(), allocations: Vec::new() }
    }

    /// The first replay runs as many frames as the budget allows, and the others repeat those.
    fn replay(&mut self, frames: usize) {
        let mut step = (self.runner.start)();
        let mut simulation = self.runner.scene.simulation();
        for _ in 0..WARM_UP {
            step(simulation.advance());
        }
        let mut timed_step = || {
            let frame = simulation.advance();
            let start = Instant::now();
            (step(frame), start.elapsed())
        };
        if !self.best.is_empty() {
            return self.best.iter_mut().for_each(|best| *best = timed_step().1.min(*best));
        }
        let mut spent = Duration::ZERO;
        while self.best.len() < frames && (self.best.len() < FEWEST_FRAMES || spent < self.budget) {
            let ((pairs, time), usage) = memory::usage(&mut timed_step);
            self.best.push(time);
            self.answers.push(pairs as f64);
            self.allocations.push(usage.allocations);
            spent += time;
        }
    }

    fn nanoseconds_per_body(&self) -> f64 {
        self.best.iter().sum::<Duration>().as_secs_f64() * 1e9 / (self.best.len() * self.runner.scene.len()) as f64
    }

    fn steady_allocations(&self) -> f64 {
        let later_half = &self.allocations[self.allocations.len() / 2..];
        later_half.iter().sum::<usize>() as f64 / later_half.len() as f64
    }
}
