//! Times kasanari beside its peers. `bench/README.md` has the method and the options.

// A suite that is built alone does not use all that the suites share.
#![cfg_attr(not(feature = "default"), allow(unused))]

#[cfg(feature = "batch")]
mod batch;
mod build;
#[cfg(feature = "mover")]
mod mover;
#[cfg(feature = "pairs")]
mod pairs;
#[cfg(feature = "shapes")]
mod shapes;
#[cfg(feature = "world")]
mod world;

use harness::Bench;
use std::io::ErrorKind;
use std::process::ExitCode;

const SUITES: &[fn(&mut Bench)] = &[
    #[cfg(feature = "pairs")]
    pairs::run,
    #[cfg(feature = "batch")]
    batch::run,
    #[cfg(feature = "shapes")]
    shapes::run,
    #[cfg(feature = "world")]
    world::run,
    #[cfg(feature = "mover")]
    mover::run,
];

fn main() -> ExitCode {
    let mut bench = Bench::from_command_line();
    if peers::box2d_has_assertions() {
        eprintln!("Box2D was built with its assertions on. Set CFLAGS=-DNDEBUG to time it at its best.");
    }
    let mut run = || SUITES.iter().for_each(|suite| suite(&mut bench));
    #[cfg(feature = "avx2")]
    kasanari::at_each_simd_level(|level| {
        if level == "avx2" {
            run()
        }
    });
    #[cfg(not(feature = "avx2"))]
    run();
    match bench.finish() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
