//! What has changed among the pairs since the last look.

use alloc::vec::Vec;

use super::World;
use super::body::Id;
use super::pair_list::Entry;
use super::pairs::Pair;
use super::world_core::WorldCore;
use crate::math::Real;
use crate::query::Relation;

/// The relation of two bodies has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    /// The one with the lower id. After a removal, either id may be stale.
    pub a: Id,
    /// The other.
    pub b: Id,
    /// Their relation at the previous call of [`World::events`].
    pub before: Relation,
    /// Their relation now. Bodies that are gone, or no longer pair, are apart.
    pub after: Relation,
}

/// The three kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// They were apart.
    Began,
    /// From touching to overlapping, or back.
    Changed,
    /// They are apart.
    Ended,
}

impl Event {
    /// If `id` is one of the two, the other.
    pub fn other(&self, id: Id) -> Option<Id> {
        id.partner_in([self.a, self.b])
    }

    /// Which kind of change it is.
    pub fn kind(&self) -> EventKind {
        match (self.before, self.after) {
            (Relation::Apart, _) => EventKind::Began,
            (_, Relation::Apart) => EventKind::Ended,
            _ => EventKind::Changed,
        }
    }
}

/// The reported pairs are those flagged so in the world's list, and those that have been retired from it since.
#[derive(Clone, Debug, Default)]
pub struct EventLog {
    is_in_use: bool,
    retired: Vec<u64>,
    /// The generation of each index in the reported pairs.
    generations: Vec<u32>,
    events: Vec<Event>,
}

impl EventLog {
    pub fn retired(&mut self) -> Option<&mut Vec<u64>> {
        self.is_in_use.then_some(&mut self.retired)
    }

    fn reported(&self, entry: Entry) -> Pair {
        let [a, b] = entry.indices().map(|index| Id { index, generation: self.generations[index as usize] });
        Pair { a, b, relation: entry.relation() }
    }

    /// Compares the retired pairs with those that are not yet reported.
    fn compare(&mut self, generations: &[u32], recent: &mut [u64]) {
        let ended = |Pair { a, b, relation }| Event { a, b, before: relation, after: Relation::Apart };
        self.retired.sort_unstable();
        let mut old = 0;
        for bits in recent.iter_mut().filter(|bits| !Entry(**bits).is_reported()) {
            let ([a, b], after) =
                (Entry(*bits).indices().map(|index| Id::at(index, generations)), Entry(*bits).relation());
            let mut before = Relation::Apart;
            while let Some(&entry) = self.retired.get(old).filter(|&&entry| entry >> 3 <= *bits >> 3) {
                match self.reported(Entry(entry)) {
                    pair if (pair.a, pair.b) == (a, b) => before = pair.relation,
                    pair => self.events.push(ended(pair)),
                }
                old += 1;
            }
            if before != after {
                self.events.push(Event { a, b, before, after });
            }
            *bits |= Entry::REPORTED;
        }
        for at in old..self.retired.len() {
            self.events.push(ended(self.reported(Entry(self.retired[at]))));
        }
        self.retired.clear();
        self.generations.resize(generations.len(), 0);
        for id in self.events.iter().filter(|event| event.after != Relation::Apart).flat_map(|event| [event.a, event.b])
        {
            self.generations[id.index()] = id.generation;
        }
    }

    /// The log of a world with this many rows that has reported these pairs, if one could have.
    #[cfg(feature = "serde")]
    pub fn restored(pairs: &[Pair], rows: usize) -> Option<Self> {
        let mut event_log = Self { is_in_use: !pairs.is_empty(), generations: alloc::vec![0; rows], ..Self::default() };
        for &Pair { a, b, relation } in pairs {
            for id in [a, b] {
                let known =
                    event_log.generations.get_mut(id.index()).filter(|known| [0, id.generation].contains(known))?;
                *known = Some(id.generation).filter(|generation| generation % 2 == 1)?;
            }
            let entry = Entry::new([a.index, b.index], relation).0 | Entry::REPORTED;
            let is_in_order = a.index < b.index && event_log.retired.last().is_none_or(|last| last >> 3 < entry >> 3);
            event_log.retired.push((is_in_order && relation != Relation::Apart).then_some(entry)?);
        }
        Some(event_log)
    }
}

impl<T: Real, D> World<T, D> {
    /// The pairs that began, changed or ended since the last call, in order of their indices.
    ///
    /// It compares two moments, so a pair that came and went in between makes no event. The first call reports every
    /// pair as begun.
    ///
    /// ```
    /// use kasanari::prelude::*;
    ///
    /// let mut world = World::<f32>::new();
    /// let coin = world.insert(Circle::new([0.0, 0.0], 1.0)?);
    /// world.insert(Rect::new([0.0, 0.0], [4.0, 4.0])?);
    /// assert!(world.events().map(|event| event.kind()).eq([EventKind::Began]));
    /// assert_eq!(world.events().len(), 0);
    /// world.remove(coin)?;
    /// assert!(world.events().map(|event| event.kind()).eq([EventKind::Ended]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn events(&mut self) -> impl ExactSizeIterator<Item = Event> + Clone {
        self.core.update_events().iter().copied()
    }
}

impl<T: Real> WorldCore<T> {
    #[inline(never)]
    pub fn update_events(&mut self) -> &[Event] {
        let is_quiet = self.edits.few().is_some_and(<[u32]>::is_empty);
        self.update_pairs();
        if !core::mem::replace(&mut self.event_log.is_in_use, true) {
            self.pairs.unsettle();
        }
        self.event_log.events.clear();
        self.event_log.compare(&self.bodies.generations, &mut self.pairs.recent);
        if is_quiet && self.event_log.events.is_empty() {
            self.pairs.settle_if_due(true);
        }
        &self.event_log.events
    }

    /// The pairs as the events so far have left them.
    #[cfg(feature = "serde")]
    pub(super) fn reported_pairs(&self) -> Vec<Pair> {
        let entries = self.pairs.entries().filter(|entry| entry.is_reported());
        let all = entries.chain(self.event_log.retired.iter().map(|&bits| Entry(bits)));
        let mut pairs: Vec<Pair> = all.map(|entry| self.event_log.reported(entry)).collect();
        pairs.sort_unstable();
        pairs
    }
}
