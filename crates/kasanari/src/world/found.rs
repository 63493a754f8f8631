//! The bodies that a query finds, put in order of their ids.

use alloc::vec::Vec;

use super::body::Id;
use crate::broad::sort_few;
use crate::query::Relation;

/// A body that a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Found {
    /// The body.
    pub id: Id,
    /// Its relation to the shape asked about. Only [`within`](crate::World::within) finds bodies that are apart.
    pub relation: Relation,
}

const FEW: usize = 32;

/// Indices, each with a relation in its low two bits.
pub(crate) struct FoundList<'w> {
    generations: &'w [u32],
    few: [u32; FEW],
    /// The rest, and once they are sorted, all.
    many: Vec<u32>,
    len: usize,
    next: usize,
}

impl<'w> FoundList<'w> {
    pub fn new(generations: &'w [u32]) -> Self {
        Self { generations, few: [0; FEW], many: Vec::new(), len: 0, next: 0 }
    }

    /// One that is not taken is overwritten by the next: no branch to miss.
    #[inline]
    pub fn offer(&mut self, index: u32, relation: Relation, is_taken: bool) {
        let entry = index << 2 | relation as u32;
        match self.few.get_mut(self.len) {
            Some(slot) => *slot = entry,
            None => self.many.extend(is_taken.then_some(entry)),
        }
        self.len += usize::from(is_taken);
    }

    pub fn sort(&mut self) {
        if self.len > FEW {
            self.many.extend_from_slice(&self.few);
            self.many.sort_unstable();
        } else if self.len > 1 {
            sort_few(&mut self.few, self.len);
        }
    }
}

impl Iterator for FoundList<'_> {
    type Item = Found;

    #[cfg_attr(not(debug_assertions), inline)]
    fn next(&mut self) -> Option<Found> {
        let entry = *if self.len > FEW { self.many.get(self.next) } else { self.few[..self.len].get(self.next) }?;
        self.next += 1;
        Some(Found { id: Id::at(entry >> 2, self.generations), relation: Relation::of_rank(entry as u8 & 3) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len - self.next, Some(self.len - self.next))
    }
}

impl ExactSizeIterator for FoundList<'_> {}
