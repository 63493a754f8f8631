//! Pairs and batches of queries on rayon's threads, with the results that one thread gives.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::bodies::Bodies;
use super::narrow::find_among;
use super::pair_list::{PairList, merge_into, sort_entries};
use super::pairs::find_all;
use super::{BodyHit, Found, Id, Pair, Selection, World};
use crate::math::Real;
use crate::query::{Cast, Geometry};
use crate::tree::LiveTree;

/// With fewer bodies than this for each thread, waking it costs more than it gives.
const BODIES_A_THREAD: usize = 2000;

/// One thread's part of the pairs.
#[derive(Debug, Default)]
pub struct Share {
    found: Vec<u64>,
    scratch: Vec<u64>,
}

impl<T: Real, D> World<T, D> {
    /// As [`pairs`](Self::pairs), on several threads. A call of [`events`](Self::events) or
    /// [`contacts`](Self::contacts) after it uses its work.
    pub fn par_pairs(&mut self) -> impl ExactSizeIterator<Item = Pair> + Clone {
        self.update_pairs(find_all_in_parallel);
        self.known_pairs()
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

fn find_all_in_parallel<T: Real>(bodies: &Bodies<T>, live: &mut LiveTree<T>, pairs: &mut PairList) {
    let threads = rayon::current_num_threads().min(bodies.len / BODIES_A_THREAD);
    if threads < 2 {
        return find_all(bodies, live, pairs);
    }
    live.tree.find_leaf_pairs(&mut pairs.scratch.leaf_pairs);
    let (leaf_pairs, shares) = (&pairs.scratch.leaf_pairs.pairs, &mut pairs.scratch.shares);
    shares.resize_with(threads, Share::default);
    shares.iter_mut().for_each(|share| share.found.clear());
    // Leaf pairs that follow each other lie close, so each thread reads its own part of the tree.
    shares.par_iter_mut().zip(leaf_pairs.par_chunks(leaf_pairs.len().div_ceil(threads).max(1))).for_each(
        |(share, own)| {
            find_among(bodies, &live.tree, own, &mut share.found);
            sort_entries(&mut share.found, &mut share.scratch, bodies.boxes.len());
        },
    );
    shares.iter().for_each(|share| merge_into(&mut pairs.recent, &share.found));
}
