//! The pairs of bodies that meet, as users see them.

use super::World;
use super::body::Id;
use super::finder::{FindAll, Finder};
use super::pair_list::{Merged, merge_into};
use super::world_core::WorldCore;
use crate::math::Real;
use crate::query::{Contact, Relation};

/// Two bodies that touch or overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// The one with the lower id.
    pub a: Id,
    /// The other.
    pub b: Id,
    /// Never [`Relation::Apart`].
    pub relation: Relation,
}

impl Pair {
    /// If `id` is one of the two, the other.
    pub fn other(&self, id: Id) -> Option<Id> {
        id.partner_in([self.a, self.b])
    }
}

impl<T: Real, D> World<T, D> {
    /// The pairs of bodies that touch or overlap, each once, in order of their ids.
    ///
    /// Only the pairs of bodies that were edited since the last call are looked for again. Once the world's buffers
    /// have grown to fit, it does not allocate.
    pub fn pairs(&mut self) -> impl ExactSizeIterator<Item = Pair> + Clone {
        self.core.update_pairs();
        self.core.known_pairs()
    }

    /// The [`pairs`](Self::pairs), each with the contact of `a` against `b`. For bodies of several shapes, it is the
    /// deepest contact of any two.
    pub fn contacts(&mut self) -> impl Iterator<Item = (Pair, Contact<T>)> {
        self.core.update_pairs();
        let world = &*self;
        world.core.known_pairs().filter_map(|pair| Some((pair, world.contact(pair.a, pair.b)?)))
    }

    /// The deepest contact of a shape of `a` against a shape of `b`, whatever their layers and groups.
    pub fn contact(&self, a: Id, b: Id) -> Option<Contact<T>> {
        self.core.contact(a, b)
    }
}

impl<T: Real> WorldCore<T> {
    #[inline(never)]
    pub fn contact(&self, a: Id, b: Id) -> Option<Contact<T>> {
        let parts = |id: Id| Some(&self.bodies.placed[self.bodies.index_of(id).ok()?]);
        parts(a)?.deepest_contact(parts(b)?)
    }

    pub(super) fn known_pairs(&self) -> Pairs<'_> {
        Pairs { entries: self.pairs.entries(), generations: &self.bodies.generations }
    }

    #[inline(never)]
    pub fn update_pairs(&mut self) {
        self.update_pairs_by(Finder::find_all);
    }

    /// Brings the list of pairs up to date. After many edits, `find_all` fills it anew.
    pub(super) fn update_pairs_by(&mut self, find_all: FindAll<T>) {
        let Self { bodies, index, pairs, edits, event_log, finder, .. } = self;
        match edits.few() {
            Some([]) => {}
            Some(edited) => {
                edited.iter().for_each(|&index| _ = finder.edited.set(index, true));
                pairs.drop_pairs_of(edited, &finder.edited, event_log.retired());
                let tree = index.get_for_pairs(bodies.items());
                merge_into(&mut pairs.recent, finder.find_edited(bodies, tree, edited));
            }
            None => {
                pairs.clear(event_log.retired());
                find_all(finder, bodies, index, &mut pairs.recent);
            }
        }
        edits.clear();
    }
}

#[derive(Clone)]
pub(super) struct Pairs<'a> {
    entries: Merged<'a>,
    generations: &'a [u32],
}

impl Iterator for Pairs<'_> {
    type Item = Pair;

    /// In a debug build this is a call into the library, which may be optimised though the caller is not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Pair> {
        let entry = self.entries.next()?;
        let [a, b] = entry.indices();
        Some(Pair { a: Id::at(a, self.generations), b: Id::at(b, self.generations), relation: entry.relation() })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.entries.size_hint()
    }
}

impl ExactSizeIterator for Pairs<'_> {}
