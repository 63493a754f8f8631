//! The world's tree, brought up to date by whoever reads it first after an edit.
//!
//! As a rule an edit only notes its body. So a frame that moves everything pays for one refit, a single edit pays for
//! one patch, and there is no update step to forget.

use alloc::boxed::Box;
use alloc::vec::Vec;

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use super::bodies::Bodies;
use crate::broad::{Items, LiveTree, Tree};
use crate::math::{Real, cold_path};

const PATCHES_AT_ONCE: u32 = 3;

/// The bodies edited since some moment, until they are so many that it is quicker to assume all.
#[derive(Clone, Debug, Default)]
pub struct Edits {
    indices: Vec<u32>,
    is_everything: bool,
}

impl Edits {
    #[inline]
    pub fn note(&mut self, index: usize, rows: usize) {
        if !self.is_everything {
            cold_path();
            self.indices.push(index as u32);
            self.is_everything = self.indices.len() > rows / 16 + 1;
        }
    }

    pub fn everything() -> Self {
        Self { indices: Vec::new(), is_everything: true }
    }

    /// They may repeat.
    pub fn few(&self) -> Option<&[u32]> {
        (!self.is_everything).then_some(&self.indices)
    }

    pub fn clear(&mut self) {
        self.indices.clear();
        self.is_everything = false;
    }
}

#[derive(Default)]
pub struct Index<T> {
    current: cell::Once<Box<LiveTree<T>>>,
    /// Where the tree waits while it is behind by `edits`.
    outdated: cell::Shelf<Box<LiveTree<T>>>,
    edits: Edits,
    /// How many of the edits added a body.
    arrivals: usize,
    /// Edits since the last query. After `pairs` it is past the limit, as many edits are then likely.
    unread: AtomicU32,
}

impl<T: Real> Index<T> {
    #[inline]
    pub fn note(&mut self, index: usize, bodies: &Bodies<T>) {
        if self.current.get().is_none() || !self.patch_at_once(index, bodies) {
            self.edits.note(index, bodies.boxes.len());
        }
    }

    /// Between queries, a few edits are applied as they come, which spares the locks. More shelve the tree.
    #[cold]
    #[inline(never)]
    fn patch_at_once(&mut self, index: usize, bodies: &Bodies<T>) -> bool {
        let unread = self.unread.get_mut();
        *unread += 1;
        if let Some(tree) = self.current.get_mut().filter(|_| *unread <= PATCHES_AT_ONCE) {
            tree.sync(bodies.items(), Some(&[index as u32]), 0);
            return true;
        }
        self.outdated = self.current.take().into();
        self.edits.clear();
        self.arrivals = 0;
        false
    }

    pub fn note_arrival(&mut self) {
        self.arrivals += 1;
    }

    pub fn get(&self, items: Items<'_, T>) -> &Tree<T> {
        if self.unread.load(Relaxed) != 0 {
            self.unread.store(0, Relaxed);
        }
        &self.current.get_or_init(|| self.catch_up(items)).tree
    }

    /// As [`get`](Self::get), without the locks.
    pub fn get_for_pairs(&mut self, items: Items<'_, T>) -> &Tree<T> {
        if self.current.get().is_none() {
            self.current = self.catch_up(items).into();
        }
        self.unread = PATCHES_AT_ONCE.into();
        &self.current.get_or_init(|| self.catch_up(items)).tree
    }

    #[inline(never)]
    fn catch_up(&self, items: Items<'_, T>) -> Box<LiveTree<T>> {
        let mut tree = cell::take(&self.outdated).unwrap_or_default();
        tree.sync(items, self.edits.few(), self.arrivals);
        tree
    }
}

/// No result depends on the tree, so a copy builds its own when it needs one.
impl<T: Real> Clone for Index<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[cfg(feature = "std")]
mod cell {
    pub type Once<V> = std::sync::OnceLock<V>;
    pub type Shelf<V> = std::sync::Mutex<Option<V>>;

    pub fn take<V>(shelf: &Shelf<V>) -> Option<V> {
        shelf.lock().ok()?.take()
    }
}

#[cfg(not(feature = "std"))]
mod cell {
    pub type Once<V> = core::cell::OnceCell<V>;
    pub type Shelf<V> = core::cell::Cell<Option<V>>;

    pub fn take<V>(shelf: &Shelf<V>) -> Option<V> {
        shelf.take()
    }
}
