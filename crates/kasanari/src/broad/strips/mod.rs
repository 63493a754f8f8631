//! All pairs of boxes that meet, from nothing, in a few passes that read memory in order.
//!
//! The plane is cut into level strips, each several boxes high. Every box is put in the [`Bins`] of the strips that it
//! reaches, and a [`Sweeper`] then goes through each strip from left to right.
//!
//! The [`Layout`] is a guess from a sample. A bad one costs time and never a pair; and each step gives up when it has
//! cost too much, so that the tree can take over.

mod bins;
mod layout;
mod sweeper;

pub(crate) use bins::Bins;
pub(crate) use layout::Layout;
pub(crate) use sweeper::Sweeper;

/// Strips do not suit these boxes. The pairs that were handed on so far are not all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unsuited;
