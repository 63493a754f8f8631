//! Contenders take turns over the same cases, and each keeps its best round.

use super::agreement::{self, Nearby, Tolerance};
use crate::input::Edit;
use crate::report::Row;
use crate::{Label, memory};
use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

const CHECKED_CASES: usize = 512;
const FEWEST_CASES: usize = 8;
const ROUNDS: Range<usize> = 3..25;
/// Limits that keep very slow calls from holding up the run, in seconds. They override the fewest cases and rounds.
const LONGEST_WARM_UP: f64 = 0.05;
const LONGEST_OVERRUN: f64 = 2.0;

/// One library's way through a list of cases.
pub struct Contender<'a> {
    name: &'static str,
    cases: usize,
    /// Runs a range of cases, which is not empty, and gives the answer to the last.
    run: Box<dyn FnMut(Range<usize>) -> f64 + 'a>,
}

impl<'a> Contender<'a> {
    /// Times `call` on each case. `digest` boils a result down to a number for the comparison of answers.
    pub fn new<Case: 'a, R>(
        name: &'static str,
        cases: Vec<Case>,
        mut call: impl FnMut(&Case) -> R + 'a,
        digest: impl Fn(R) -> f64 + 'a,
    ) -> Self {
        let count = cases.len();
        // `call` appears once, so it is inlined as in a user's loop, and the code checked is the code timed.
        let run = move |range: Range<usize>| {
            let mut rest = &cases[range];
            while let [case, later @ ..] = rest {
                let result = black_box(call(case));
                if later.is_empty() {
                    return digest(result);
                }
                rest = later;
            }
            unreachable!("no cases to run")
        };
        Self { name, cases: count, run: Box::new(run) }
    }

    /// Times `ask` on a world, each time after the next of `edits`, if there are any.
    pub fn editing<World: 'a, Case: 'a, R>(
        name: &'static str,
        (mut world, cases): (World, Vec<Case>),
        edits: &'a [Edit],
        edit: impl Fn(&mut World, Edit) + 'a,
        ask: impl Fn(&World, &Case) -> R + 'a,
        digest: impl Fn(R) -> f64 + 'a,
    ) -> Self {
        let mut edits = edits.iter().cycle();
        let call = move |case: &Case| {
            if let Some(&next) = edits.next() {
                edit(&mut world, next);
            }
            ask(&world, case)
        };
        Self::new(name, cases, call, digest)
    }

    pub fn answers(&mut self) -> Vec<f64> {
        (0..self.cases).map(|case| (self.run)(case..case + 1)).collect()
    }

    fn seconds(&mut self, cases: usize) -> f64 {
        let start = Instant::now();
        (self.run)(0..cases);
        start.elapsed().as_secs_f64()
    }
}

/// The other contenders of a race.
#[derive(Default)]
pub struct Rivals<'a> {
    /// The ratio is taken against the fastest of these.
    pub peers: Vec<Contender<'a>>,
    /// Shown for scale, and not counted.
    pub beside: Vec<Contender<'a>>,
}

impl<'a> From<Vec<Contender<'a>>> for Rivals<'a> {
    fn from(peers: Vec<Contender<'a>>) -> Self {
        Self { peers, beside: Vec::new() }
    }
}

pub struct Race<'a> {
    /// One row each. They share the rivals' timings.
    pub ours: Vec<(Label, Contender<'a>)>,
    pub rivals: Rivals<'a>,
    /// Whether the rivals have the same input, so that answers should agree.
    pub is_comparable: bool,
    pub tolerance: Tolerance,
    pub nearby: Option<Nearby<'a>>,
    /// Times are given for one of this many things that a case deals with.
    pub items_per_case: usize,
    /// Multiplies the time allowed, for rows whose cases must be many enough to overflow the caches.
    pub patience: u32,
}

impl<'a> Race<'a> {
    pub fn new(ours: Vec<(Label, Contender<'a>)>, rivals: impl Into<Rivals<'a>>) -> Self {
        let tolerance = Tolerance::default();
        Self {
            ours,
            rivals: rivals.into(),
            is_comparable: true,
            tolerance,
            nearby: None,
            items_per_case: 1,
            patience: 1,
        }
    }

    pub(crate) fn run(self, budget: Duration, uses_it_all: bool) -> Vec<Row> {
        let budget = budget * self.patience;
        let round = budget.as_secs_f64() / 30.0;
        let (labels, ours): (Vec<_>, Vec<_>) = self.ours.into_iter().unzip();
        let (first_peer, first_beside) = (ours.len(), ours.len() + self.rivals.peers.len());
        let contenders = ours.into_iter().chain(self.rivals.peers).chain(self.rivals.beside);
        let mut lanes: Vec<Lane> = contenders.map(|contender| Lane::warm_up(contender, round)).collect();

        // We and the peers that matter run the same cases. A far slower one runs only the first of them.
        let fastest_peer = lanes[first_peer..first_beside].iter().map(|lane| lane.estimate).reduce(f64::min);
        let pace = lanes[..first_peer].iter().map(|lane| lane.estimate).fold(fastest_peer.unwrap_or(0.0), f64::max);
        for lane in &mut lanes {
            let affordable = round / pace.max(lane.estimate / 3.0);
            lane.cases = (affordable as usize).max(FEWEST_CASES.min(lane.answers.len())).min(lane.contender.cases);
        }
        // A peer that is both slow and far behind keeps the time of its warm-up.
        let hopeless = fastest_peer.map_or(f64::INFINITY, |fastest| (20.0 * fastest).max(LONGEST_WARM_UP / 4.0));
        for lane in lanes[first_peer..].iter_mut().filter(|lane| lane.estimate > hopeless) {
            (lane.cases, lane.best) = (0, lane.estimate);
        }
        let start = Instant::now();
        for done in 0..if uses_it_all { usize::MAX } else { ROUNDS.end } {
            let overrun = start.elapsed().saturating_sub(budget).as_secs_f64();
            if overrun > if done < ROUNDS.start { LONGEST_OVERRUN } else { 0.0 } {
                break;
            }
            lanes.iter_mut().filter(|lane| lane.cases > 0).for_each(|lane| lane.take_turn(round));
        }

        let (ours, others) = lanes.split_at_mut(first_peer);
        let nanoseconds = |lane: &Lane| lane.best * 1e9 / self.items_per_case as f64;
        let times: Vec<_> = others.iter().map(|lane| (lane.contender.name, nanoseconds(lane))).collect();
        let (peers, beside) = times.split_at(first_beside - first_peer);
        let answers: Vec<&[f64]> = others.iter().filter(|_| self.is_comparable).map(|lane| &lane.answers[..]).collect();
        let row = |(label, lane): (Label, &mut Lane)| {
            let agreement = agreement::compare(&lane.answers, &answers, self.tolerance, self.nearby);
            Row::new(label, "ns", nanoseconds(lane), peers, beside)
                .checked(agreement.checked, &agreement.disputed, &lane.answers, &answers)
                .allocating(lane.allocations_per_case())
        };
        labels.into_iter().zip(ours).map(row).collect()
    }
}

struct Lane<'a> {
    contender: Contender<'a>,
    answers: Vec<f64>,
    /// Rough seconds a case, from the warm-up.
    estimate: f64,
    cases: usize,
    /// Seconds a case in the best round so far.
    best: f64,
}

impl<'a> Lane<'a> {
    fn warm_up(mut contender: Contender<'a>, round: f64) -> Self {
        let (mut answers, mut total, mut longest) = (Vec::new(), 0.0, 0.0_f64);
        for case in 0..contender.cases.min(CHECKED_CASES) {
            let start = Instant::now();
            let answer = (contender.run)(case..case + 1);
            let seconds = start.elapsed().as_secs_f64();
            answers.push(answer);
            total += seconds;
            longest = longest.max(seconds);
            if total > LONGEST_WARM_UP || answers.len() >= FEWEST_CASES && total - longest > 2.0 * round {
                break;
            }
        }
        // The longest case is left out, as it may hold an interruption.
        let estimate = if answers.len() > 1 { (total - longest) / (answers.len() - 1) as f64 } else { total };
        Self { contender, answers, estimate, cases: 0, best: f64::INFINITY }
    }

    /// A short pass is run twice, as the first finds the cache full of the previous contender's data.
    /// More passes would teach the branch predictor the answers.
    fn take_turn(&mut self, round: f64) {
        let mut seconds = self.contender.seconds(self.cases);
        if seconds < 6.0 * round {
            seconds = seconds.min(self.contender.seconds(self.cases));
        }
        self.best = self.best.min(seconds / self.cases as f64);
    }

    fn allocations_per_case(&mut self) -> f64 {
        memory::usage(|| (self.contender.run)(0..self.cases)).1.allocations as f64 / self.cases as f64
    }
}
