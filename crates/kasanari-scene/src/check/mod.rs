//! The close pairs of a scene, streamed in file order.

mod candidates;
mod finding;
mod groups;
mod judge;
mod options;

use std::ops::Range;

use rayon::prelude::*;

use crate::{Error, Scene};
use candidates::Candidates;
pub use finding::{Closeness, Finding};
pub use options::{CheckOptions, Clearance};

/// The most bodies that one task takes on.
const TASK_BODIES: usize = 4096;

/// The fewest tasks in a round: enough to even out their differences on a few threads.
const ROUND_TASKS: usize = 16;

/// A task stops after the body that brings it to this many findings, which bounds the memory in use.
const TASK_FINDINGS: usize = 32_768;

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
