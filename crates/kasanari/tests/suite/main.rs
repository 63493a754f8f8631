//! The library, tested from outside. One binary, so that it is compiled and linked once.

mod oracle;
mod support;

mod bad_input;
mod batches;
mod casts;
mod close_calls;
mod corpus;
mod crossings;
mod curves;
mod determinism;
mod first_steps;
mod invariance;
mod laws;
mod layers;
mod lines;
mod measures;
mod oracle_agrees;
mod outlines;
mod paths;
mod placing;
mod relations;
mod saves;
mod self_touching;
mod sliding;
mod world_extremes;
mod world_model;
