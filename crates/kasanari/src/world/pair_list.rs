//! The pairs that meet, in order, kept so that bodies at rest cost next to nothing.
//!
//! Pairs that have stood for a while are in one sorted list, which is only rewritten when one of their bodies is
//! edited. The rest are in another. Reading merges the two.

use alloc::vec::Vec;

use super::bit_set::BitSet;
use crate::broad::Sorter;
use crate::query::Relation;

/// A pair in 64 bits, which sort as pairs do: the lower index, the higher one, a flag and the relation.
#[derive(Clone, Copy)]
pub struct Entry(pub u64);

impl Entry {
    /// Set once an event has told of the pair as it is.
    pub const REPORTED: u64 = 4;

    pub fn new([a, b]: [u32; 2], relation: Relation) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)) << 3 | relation as u64)
    }

    pub fn indices(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32 >> 3]
    }

    pub fn relation(self) -> Relation {
        Relation::of_rank(self.0 as u8 & 3)
    }

    pub fn is_reported(self) -> bool {
        self.0 & Self::REPORTED != 0
    }
}

/// Sorts entries of a world with this many rows.
pub fn sort_entries(entries: &mut [u64], sorter: &mut Sorter, rows: usize) {
    sorter.sort(entries, rows.next_power_of_two().ilog2());
    // A body has few pairs as a rule. One pass with no branch orders any two, and insertion does the rest.
    if let [first, rest @ ..] = entries {
        let mut previous = first;
        let mut highest = *previous;
        for entry in rest {
            (*previous, highest) = (highest.min(*entry), highest.max(*entry));
            previous = entry;
        }
        *previous = highest;
    }
    let mut at = 1;
    while at < entries.len() {
        let entry = entries[at];
        if entry < entries[at - 1] {
            if at >= 16 && entries[at - 16] >> 32 == entry >> 32 {
                let is_own = |other: &&u64| **other >> 32 == entry >> 32;
                let start = at - entries[..at].iter().rev().take_while(is_own).count();
                at += entries[at..].iter().take_while(is_own).count();
                entries[start..at].sort_unstable();
                continue;
            }
            let mut place = at;
            while place > 0 && entry < entries[place - 1] {
                entries[place] = entries[place - 1];
                place -= 1;
            }
            entries[place] = entry;
        }
        at += 1;
    }
}

/// Merges the sorted `extra` into the sorted `list`.
pub fn merge_into(list: &mut Vec<u64>, extra: &[u64]) {
    list.extend_from_slice(extra);
    merge_from_back(list, extra);
}

/// Likewise, for a list that has room for `extra` at its end.
pub fn merge_from_back(list: &mut [u64], extra: &[u64]) {
    let (mut own, mut others) = (list.len() - extra.len(), extra.len());
    while own > 0 && others > 0 {
        let takes_own = list[own - 1] > extra[others - 1];
        list[own + others - 1] = list[own - 1].max(extra[others - 1]);
        (own, others) = (own - usize::from(takes_own), others - usize::from(!takes_own));
    }
    list[..others].copy_from_slice(&extra[..others]);
}

#[derive(Clone, Debug, Default)]
pub struct PairList {
    pub settled: Vec<u64>,
    pub recent: Vec<u64>,
    /// At least the bodies that have a settled pair.
    has_settled: BitSet,
    /// How many recent pairs have been carried over unchanged since the last were settled.
    carried: usize,
}

impl PairList {
    pub fn entries(&self) -> Merged<'_> {
        Merged { settled: &self.settled, recent: &self.recent }
    }

    /// Drops all pairs. Those that were reported go to `retired`, if events are in use.
    pub fn clear(&mut self, retired: Option<&mut Vec<u64>>) {
        if let Some(retired) = retired {
            retired.extend(self.entries().filter(|entry| entry.is_reported()).map(|entry| entry.0));
        }
        if !self.settled.is_empty() {
            self.has_settled.clear();
        }
        self.settled.clear();
        self.recent.clear();
    }

    /// Likewise for the pairs of the bodies in `edited`, which `is_edited` holds too.
    pub fn drop_pairs_of(&mut self, edited: &[u32], is_edited: &BitSet, mut retired: Option<&mut Vec<u64>>) {
        let reports_events = retired.is_some();
        let mut stays = |&entry: &u64| {
            let [a, b] = Entry(entry).indices();
            let goes = is_edited.has(a) | is_edited.has(b);
            if let Some(retired) = retired.as_mut().filter(|_| goes && Entry(entry).is_reported()) {
                retired.push(entry);
            }
            !goes
        };
        if edited.iter().fold(false, |any, &index| any | self.has_settled.set(index, false)) {
            self.settled.retain(&mut stays);
        }
        self.recent.retain(&mut stays);
        self.settle_if_due(reports_events);
    }

    /// Notes that the recent pairs were gone through once more. Settling costs a pass over both lists, so it waits
    /// until that has cost as much. Events look for news among the recent pairs only.
    pub fn settle_if_due(&mut self, reports_events: bool) {
        self.carried += self.recent.len();
        let has_news = || reports_events && self.recent.iter().any(|&entry| !Entry(entry).is_reported());
        if self.carried > self.settled.len() && !has_news() {
            for &entry in &self.recent {
                Entry(entry).indices().into_iter().for_each(|index| _ = self.has_settled.set(index, true));
            }
            if self.settled.is_empty() {
                core::mem::swap(&mut self.settled, &mut self.recent);
            }
            merge_into(&mut self.settled, &self.recent);
            self.recent.clear();
            self.carried = 0;
        }
    }

    /// Makes every pair recent.
    pub fn unsettle(&mut self) {
        merge_into(&mut self.recent, &self.settled);
        self.settled.clear();
    }
}

/// Both lists, in order.
#[derive(Clone)]
pub struct Merged<'a> {
    settled: &'a [u64],
    recent: &'a [u64],
}

impl Iterator for Merged<'_> {
    type Item = Entry;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry> {
        let entry;
        match (self.settled, self.recent) {
            ([first, rest @ ..], recent) if recent.first().is_none_or(|other| first < other) => {
                (entry, self.settled) = (*first, rest)
            }
            (_, [first, rest @ ..]) => (entry, self.recent) = (*first, rest),
            _ => return None,
        }
        Some(Entry(entry))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.settled.len() + self.recent.len();
        (left, Some(left))
    }
}

impl ExactSizeIterator for Merged<'_> {}
