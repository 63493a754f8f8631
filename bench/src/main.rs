//! Times kasanari beside its peers. `bench/README.md` has the method and the options.

// The suites that are left out are not compiled to code, as nothing calls them.
#![cfg_attr(not(feature = "default"), allow(unused))]

mod batch;
mod build;
mod everyday;
mod mover;
mod pairs;
mod shapes;
mod world;

use harness::Bench;
use std::io::ErrorKind;
use std::process::ExitCode;

const SUITES: &[fn(&mut Bench)] = &[
    #[cfg(feature = "everyday")]
    everyday::run,
    pairs::run,
    #[cfg(feature = "batch")]
    batch::run,
    #[cfg(feature = "shapes")]
    shapes::run,
    #[cfg(feature = "frames")]
    world::frames::run,
    #[cfg(feature = "queries")]
    world::queries::run,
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
