//! Many bodies in a `World`.

pub mod frames;
pub mod queries;

use crate::build::{Build, VALID, xy};
use harness::input::{Figure, Scene, Xy};
use kasanari::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const THREADS_GROUP: &str = "Two threads against one";
const THREADS_TARGET: f64 = 1.6;

fn two_threads() -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(2).build().expect("two threads")
}

/// Each body's shape about its own origin, and its position.
fn bodies<T: Real>(scene: &Scene) -> impl ExactSizeIterator<Item = (Shape<T>, [T; 2])> {
    scene.bodies().map(|(figure, position): (&Figure, Xy)| (Shape::build(figure), xy(position)))
}

fn populate<T: Real>(bodies: impl ExactSizeIterator<Item = (Shape<T>, [T; 2])>) -> (World<T>, Vec<Id>) {
    let mut world = World::with_capacity(bodies.len());
    let ids = bodies.map(|(shape, position)| world.add(Body::new(shape).at(position)).expect(VALID)).collect();
    (world, ids)
}
