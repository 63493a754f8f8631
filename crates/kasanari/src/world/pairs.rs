//! The pairs of bodies that meet, as users see them.

use super::World;
use super::body::Id;
use super::finder::{FindAll, Finder};
use super::pair_list::merge_into;
use crate::math::Real;
use crate::query::{Contact, Geometry, Relation};
use crate::shape::Viewed;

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
    #[inline]
    pub fn other(&self, id: Id) -> Option<Id> {
        id.partner_in([self.a, self.b])
    }
}

impl<T: Real, D> World<T, D> {
    /// The pairs of bodies that touch or overlap, each once, in order of their ids.
    ///
    /// Only the pairs of bodies that were edited since the last call are looked for again. Once the world's buffers
    /// have grown to fit, it does not allocate.
    #[inline]
    pub fn pairs(&mut self) -> impl ExactSizeIterator<Item = Pair> + Clone {
        self.update_pairs(Finder::find_all);
        self.known_pairs()
    }

    /// The [`pairs`](Self::pairs), each with the contact of `a` against `b`. For bodies of several shapes, it is the
    /// deepest contact of any two.
    pub fn contacts(&mut self) -> impl Iterator<Item = (Pair, Contact<T>)> {
        self.update_pairs(Finder::find_all);
        let world = &*self;
        world.known_pairs().filter_map(|pair| Some((pair, world.contact(pair.a, pair.b)?)))
    }

    /// The deepest contact of a shape of `a` against a shape of `b`, whatever their layers and groups.
    pub fn contact(&self, a: Id, b: Id) -> Option<Contact<T>> {
        let (own, others) = (&self.bodies.placed[self.row(a)?], &self.bodies.placed[self.row(b)?]);
        let mut deepest: Option<(Contact<T>, [usize; 2])> = None;
        own.any_near(self.bodies.boxes[b.index()], |part, shape| {
            others.any_near(shape.view().bounds(), |other_part, other| {
                let parts = [part, other_part];
                let beats = |new: &Contact<T>| deepest.is_none_or(|(old, its)| (old.depth, parts) < (new.depth, its));
                deepest = shape.contact(other).filter(beats).map(|contact| (contact, parts)).or(deepest);
                false
            })
        });
        deepest.map(|(contact, _)| contact)
    }

    #[inline(always)]
    pub(super) fn known_pairs(&self) -> impl ExactSizeIterator<Item = Pair> + Clone {
        let bodies = &self.bodies;
        self.pairs.entries().map(|entry| {
            let [a, b] = entry.indices();
            Pair { a: bodies.id(a), b: bodies.id(b), relation: entry.relation() }
        })
    }

    /// Brings the list of pairs up to date. After many edits, `find_all` fills it anew.
    pub(super) fn update_pairs(&mut self, find_all: FindAll<T>) {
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
