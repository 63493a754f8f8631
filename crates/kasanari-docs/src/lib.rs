//! Runs the samples of the README and the manual as doctests. Those files are outside the published crates.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
