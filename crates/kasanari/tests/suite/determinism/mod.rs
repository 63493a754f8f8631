//! One hash over a long run's results, the same at every SIMD level and thread count, and the same as the stored one.

mod scenario;

use kasanari::prelude::*;
use scenario::{Answers, hash_of_a_run, on_one_thread, stored_hash};

use crate::support::float::{Float, in_both_floats};

in_both_floats!(results_are_the_stored_ones_at_any_simd_level_and_thread_count);

fn in_parallel<T: Real>(world: &mut World<T>, shapes: &[Shape<T>], rays: &[Ray<T>]) -> Answers<T> {
    (world.par_pairs().collect(), world.par_query(shapes), world.par_cast(rays))
}

fn results_are_the_stored_ones_at_any_simd_level_and_thread_count<T: Float>() {
    let expected = stored_hash::<T>();
    kasanari::at_each_simd_level(|level| assert_eq!(hash_of_a_run::<T>(on_one_thread), expected, "at {level}"));
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| hash_of_a_run::<T>(in_parallel)), expected, "on {threads} threads");
    }
}
