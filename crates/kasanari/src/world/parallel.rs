//! Pairs and batches of queries on rayon's threads, with the results that one thread gives.

use alloc::vec::Vec;

use rayon::prelude::*;
use smallvec::SmallVec;

use super::bodies::Bodies;
use super::finder::{Finder, Searcher};
use super::index::Index;
use super::pair_list::merge_from_back;
use super::{BodyHit, Found, Id, Pair, Selection, World, WorldCore};
use crate::broad::strips::{Bins, Layout};
use crate::math::Real;
use crate::query::{Cast, Geometry};

/// With fewer bodies than this for each thread, waking it costs more than it gives.
const BODIES_A_THREAD: usize = 2000;

impl<T: Real, D> World<T, D> {
    /// As [`pairs`](Self::pairs), on several threads. A call of [`events`](Self::events) or
    /// [`contacts`](Self::contacts) after it uses its work.
    pub fn par_pairs(&mut self) -> impl ExactSizeIterator<Item = Pair> + Clone {
        self.core.update_pairs_in_parallel();
        self.core.known_pairs()
    }
}

impl<T: Real> WorldCore<T> {
    #[inline(never)]
    pub fn update_pairs_in_parallel(&mut self) {
        self.update_pairs_by(find_all);
    }
}

impl<T: Real, D: Sync> World<T, D> {
    /// [`query`](Self::query) for each shape, on several threads.
    pub fn par_query(&self, shapes: &[impl Geometry<T> + Sync]) -> Vec<Vec<Found>> {
        self.select().par_query(shapes)
    }

    /// [`cast`](Self::cast) for each ray or sweep, on several threads.
    pub fn par_cast(&self, casts: &[impl Cast<T> + Sync]) -> Vec<Option<BodyHit<T>>> {
        self.select().par_cast(casts)
    }
}

impl<T: Real, D: Sync, F: Fn(Id, &D) -> bool + Sync> Selection<'_, T, D, F> {
    /// As [`World::par_query`].
    pub fn par_query(&self, shapes: &[impl Geometry<T> + Sync]) -> Vec<Vec<Found>> {
        shapes.par_iter().map(|shape| self.query(shape).collect()).collect()
    }

    /// As [`World::par_cast`].
    pub fn par_cast(&self, casts: &[impl Cast<T> + Sync]) -> Vec<Option<BodyHit<T>>> {
        casts.par_iter().map(|cast| self.cast(cast)).collect()
    }
}

fn find_all<T: Real>(finder: &mut Finder<T>, bodies: &Bodies<T>, index: &mut Index<T>, found: &mut Vec<u64>) {
    let threads = rayon::current_num_threads().min(bodies.len / BODIES_A_THREAD);
    if threads < 2 {
        return finder.find_all(bodies, index, found);
    }
    let Finder { shares, bins, leaf_pairs, strips_rest, .. } = finder;
    shares.resize_with(threads, Default::default);
    bins.resize_with(threads, Bins::default);
    // Each thread takes a run of things that lie close, so it reads its own part of memory.
    let run = |thread: usize, count: usize| count * thread / threads..count * (thread + 1) / threads;
    let in_strips = strips_rest.try_unless_resting(|| {
        let layout = Layout::of(&bodies.boxes)?;
        bins.par_iter_mut().enumerate().try_for_each(|(thread, bins)| {
            let own = run(thread, bodies.boxes.len());
            bins.fill(&layout, &bodies.boxes[own.clone()], own.start)
        })?;
        shares.par_iter_mut().enumerate().try_for_each(|(thread, (searcher, found))| {
            searcher.in_strips(bodies, (&layout, run(thread, layout.strips)), bins, found)
        })
    });
    if !in_strips {
        let tree = index.get_for_pairs(bodies.items());
        tree.find_leaf_pairs(leaf_pairs);
        shares.par_iter_mut().enumerate().for_each(|(thread, (searcher, found))| {
            searcher.in_leaves(bodies, tree, &leaf_pairs.pairs[run(thread, leaf_pairs.pairs.len())], found);
        });
    }
    merge_in_parallel(shares, found);
}

/// Each thread merges what all have found for its own run of bodies.
fn merge_in_parallel<T: Real>(shares: &[(Searcher<T>, Vec<u64>)], merged: &mut Vec<u64>) {
    let lists = || shares.iter().map(|share| &share.1[..]);
    let longest = lists().max_by_key(|list| list.len()).unwrap_or_default();
    let part = |thread: usize, list: &[u64]| {
        let cut = |thread: usize| match longest.get(longest.len() * thread / shares.len()) {
            _ if thread == 0 => 0,
            Some(pivot) => list.partition_point(|entry| entry < pivot),
            None => list.len(),
        };
        cut(thread)..cut(thread + 1)
    };
    merged.resize(lists().map(<[u64]>::len).sum(), 0);
    let mut rest = &mut merged[..];
    let mut rooms: SmallVec<[&mut [u64]; 16]> = SmallVec::new();
    for thread in 0..shares.len() {
        rooms.extend(rest.split_off_mut(..lists().map(|list| part(thread, list).len()).sum()));
    }
    rooms.par_iter_mut().enumerate().for_each(|(thread, room)| {
        lists().fold(0, |filled, list| {
            let extra = &list[part(thread, list)];
            merge_from_back(&mut room[..filled + extra.len()], extra);
            filled + extra.len()
        });
    });
}
