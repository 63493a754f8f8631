//! Sets three textbook methods beside the exact answer on the same inputs, and counts where each differs.
//!
//! `cargo run --example textbook` prints the table. With `-- FOLDER`, it also draws the manual's pictures there.

mod methods;
mod pictures;
#[path = "../svg/mod.rs"]
mod svg;

use fastrand::Rng;
use kasanari::prelude::*;
use methods::{Step, cases, early_exit, shortcut};

const PAIRS: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Input {
    /// Coordinates from 0 to 100, and radii from 0 to 30.
    Random,
    /// The same, as whole numbers.
    Whole,
    /// Random, with the radius that reaches the other shape as nearly as `f32` can.
    Grazing,
}

#[derive(Default)]
struct Tally {
    overlapping: u32,
    touching: u32,
    false_hits: u32,
    missed: u32,
}

/// Runs `method` on seeded pairs of a circle and a shape that `build` makes from two points.
fn tally<S: Geometry<f32>>(
    method: fn(&Circle<f32>, &S) -> Option<Step>,
    build: fn([f32; 2], [f32; 2]) -> Result<S, Error>,
    input: Input,
) -> Result<Tally, Error> {
    let (mut random, mut tally) = (Rng::with_seed(1), Tally::default());
    let mut number = |most: u8| match input {
        Input::Whole => f32::from(random.u8(0..=most)),
        _ => f32::from(most) * random.u32(0..1 << 24) as f32 / (1 << 24) as f32,
    };
    for _ in 0..PAIRS {
        let [a, b, center] = [(); 3].map(|()| [number(100), number(100)]);
        let shape = build(a, b)?;
        let radius = if input == Input::Grazing { shape.distance(&Point::new(center)?) } else { number(30) };
        let circle = Circle::new(center, radius)?;

        let (relation, claims_hit) = (circle.relate(&shape), method(&circle, &shape).is_some());
        tally.overlapping += u32::from(relation == Relation::Overlapping);
        tally.touching += u32::from(relation == Relation::Touching);
        tally.false_hits += u32::from(claims_hit && relation == Relation::Apart);
        tally.missed += u32::from(!claims_hit && relation != Relation::Apart);
    }
    Ok(tally)
}

/// The tallies of early exit, cases and shortcut.
fn tallies(input: Input) -> Result<[Tally; 3], Error> {
    Ok([tally(early_exit, Segment::new, input)?, tally(cases, Rect::new, input)?, tally(shortcut, Rect::new, input)?])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("| Input | Method | Overlapping | Touching | False hits | Missed hits |\n|---|---|--:|--:|--:|--:|");
    for (input, name) in [(Input::Random, "random"), (Input::Whole, "whole numbers"), (Input::Grazing, "grazing")] {
        for (tally, method) in tallies(input)?.into_iter().zip(["early exit", "cases", "shortcut"]) {
            let Tally { overlapping, touching, false_hits, missed } = tally;
            println!("| {name} | {method} | {overlapping} | {touching} | {false_hits} | {missed} |");
        }
    }
    std::env::args_os().nth(1).map_or(Ok(()), |folder| pictures::draw(folder.as_ref()))
}

#[test]
fn only_the_shortcut_is_often_wrong_on_random_input() -> Result<(), Error> {
    let [early_exit, cases, shortcut] = tallies(Input::Random)?;
    assert!(early_exit.false_hits + early_exit.missed + cases.false_hits + cases.missed + shortcut.missed < 10);
    assert!((shortcut.overlapping / 200..shortcut.overlapping / 25).contains(&shortcut.false_hits));
    Ok(())
}

#[test]
fn on_whole_numbers_cases_is_exact_and_early_exit_misses_tangents() -> Result<(), Error> {
    let [early_exit, cases, _] = tallies(Input::Whole)?;
    assert!(cases.touching > 0 && cases.false_hits + cases.missed == 0);
    assert!(early_exit.missed > 0);
    Ok(())
}
