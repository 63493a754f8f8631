//! The close pairs of a scene, streamed in file order.

mod candidates;
mod judge;

use std::{fmt, ops::Range, str::FromStr};

use rayon::prelude::*;

use crate::{Error, Scene, decimal::Scales, number::Number, text::quoted};
use candidates::Candidates;

/// The largest magnitude that the library takes.
const LARGEST: f64 = 1e18;

/// The most bodies that one task takes on.
const TASK_BODIES: usize = 4096;

/// The fewest tasks in a round: enough to even out their differences on a few threads.
const ROUND_TASKS: usize = 16;

/// A task stops after the body that brings it to this many findings, which bounds the memory in use.
const TASK_FINDINGS: usize = 32_768;

/// How close two listed bodies are. Closer compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Closeness {
    /// Apart, by less than the clearance.
    Near,
    /// With common points, but no depth.
    Touching,
    /// With depth.
    Overlapping,
}

impl Closeness {
    /// Every value, the closest first.
    pub const ALL: [Self; 3] = [Self::Overlapping, Self::Touching, Self::Near];

    /// The word for it, in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Near => "near",
            Self::Touching => "touching",
            Self::Overlapping => "overlapping",
        }
    }
}

impl fmt::Display for Closeness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The gap that pairs must keep. It is parsed from text, so that its decimals count as written. The default is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearance {
    length: f64,
    scales: Scales,
}

impl Default for Clearance {
    fn default() -> Self {
        Self { length: 0.0, scales: Number::ZERO.scales() }
    }
}

impl FromStr for Clearance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Number::parse(text) {
            Some(number) if (0.0..=LARGEST).contains(&number.value) => {
                Ok(Self { length: number.value, scales: number.scales() })
            }
            _ => Err(Error::new(format_args!("{} is not a number from 0 to {LARGEST:e}", quoted(text)))),
        }
    }
}

/// Which pairs [`Scene::check`] lists, beyond those that touch or overlap and share no group.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions {
    /// Also list pairs within one group.
    pub within_groups: bool,
    /// Also list pairs nearer than this.
    pub clearance: Clearance,
}

/// A listed pair, measured in the file's units. For bodies of several parts, the closest two parts are measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// The index of the earlier entry.
    pub a: usize,
    /// The index of the later entry.
    pub b: usize,
    /// The exact verdict.
    pub closeness: Closeness,
    /// The distance: above 0 and below the clearance for a near pair, else 0.
    pub gap: f64,
    /// The length of a move that ends the overlap: above 0 for an overlapping pair, else 0.
    pub depth: f64,
    /// A common point, or the middle of the gap.
    pub point: [f64; 2],
}

impl Scene {
    /// Finds the close pairs on all of rayon's threads, and hands them to `report` in file order, a batch at a time,
    /// with the number of entries finished so far. Memory does not grow with the size of the answer.
    ///
    /// # Errors
    /// The first error of `report`, which ends the check. Or an outline that is only valid as decimals, and lies close
    /// to a shape whose numbers are too long for that.
    pub fn check<E: From<Error>>(
        &self,
        options: &CheckOptions,
        mut report: impl FnMut(&[Finding], usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let check = Check { scene: self, clearance: options.clearance, candidates: Candidates::new(self, options) };
        check.stream(0..self.len(), TASK_BODIES, &mut report)
    }

    /// All the findings of [`check`](Self::check) at once.
    ///
    /// # Errors
    /// Those of `check`.
    pub fn findings(&self, options: &CheckOptions) -> Result<Vec<Finding>, Error> {
        let mut all = Vec::new();
        self.check(options, |findings, _| {
            all.extend_from_slice(findings);
            Ok::<_, Error>(())
        })?;
        Ok(all)
    }
}

struct Check<'a> {
    scene: &'a Scene,
    clearance: Clearance,
    candidates: Candidates<'a>,
}

impl Check<'_> {
    /// Runs rounds of tasks. What a task leaves undone is streamed in smaller tasks before the next one's findings.
    fn stream<E: From<Error>>(
        &self,
        entries: Range<usize>,
        most_bodies: usize,
        report: &mut impl FnMut(&[Finding], usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let round = ROUND_TASKS.max(2 * rayon::current_num_threads());
        // A few large bodies are worth sharing out too.
        let bodies = (entries.len() / (4 * round)).clamp(1, most_bodies);
        let mut tasks = entries.clone().step_by(bodies).map(|start| start..entries.end.min(start + bodies)).peekable();
        while tasks.peek().is_some() {
            let tasks: Vec<_> = tasks.by_ref().take(round).collect();
            let results: Vec<_> = tasks.par_iter().with_max_len(1).map(|task| self.run(task.clone())).collect();
            for (task, result) in tasks.into_iter().zip(results) {
                let (findings, reached) = result?;
                report(&findings, reached)?;
                drop(findings);
                if reached < task.end {
                    self.stream(reached..task.end, (reached - task.start).div_ceil(2), report)?;
                }
            }
        }
        Ok(())
    }

    /// The findings of the first of these entries, and the entry to go on from.
    fn run(&self, mut entries: Range<usize>) -> Result<(Vec<Finding>, usize), Error> {
        let parts_of = |entry: usize| self.scene.entry(entry).part_range();
        self.candidates.prefetch(parts_of(entries.start).start..parts_of(entries.end - 1).end);
        let (mut findings, mut of_entry) = (Vec::new(), Vec::new());
        while findings.len() < TASK_FINDINGS
            && let Some(entry) = entries.next()
        {
            self.find_later_partners(entry, &mut of_entry)?;
            findings.append(&mut of_entry);
        }
        Ok((findings, entries.start))
    }

    fn find_later_partners(&self, entry: usize, findings: &mut Vec<Finding>) -> Result<(), Error> {
        let mut merged = 0;
        for part in self.scene.entry(entry).part_range() {
            self.candidates.for_each_later(part, |other| {
                findings.extend(judge::judge(self.scene, &self.scene.parts[part], other, self.clearance)?);
                Ok(())
            })?;
            // Bodies of many parts would otherwise pile up a finding for every two parts.
            if findings.len() > 2 * merged + TASK_FINDINGS {
                keep_closest(findings);
                merged = findings.len();
            }
        }
        keep_closest(findings);
        Ok(())
    }
}

/// Sorts one entry's findings, and keeps the closest for each partner.
fn keep_closest(findings: &mut Vec<Finding>) {
    findings.sort_by(|p, q| {
        let closer_first = || q.closeness.cmp(&p.closeness).then((p.gap - p.depth).total_cmp(&(q.gap - q.depth)));
        p.b.cmp(&q.b).then_with(closer_first)
    });
    findings.dedup_by_key(|finding| finding.b);
}
