//! `move_and_slide` beside rapier's character controller, on the same level and the same input.

use crate::build::{Build, VALID, xy};
use harness::input::{self, Figure, Kind, Level, STEP_HEIGHT, TILE, Walk, Xy};
use harness::{Bench, Contender, Label, Race, Tolerance};
use kasanari::prelude::*;
use std::path::Path;
use std::{env, fs};

pub fn run(bench: &mut Bench) {
    rows(bench, |name| Label::new(name, "Move and slide", 4.0));
}

pub fn rows(bench: &mut Bench, label: impl Fn(&str) -> Label) {
    let mut levels =
        vec![("town", Level::town(&mut bench.rng("town"))), ("hills", Level::hills(&mut bench.rng("hills")))];
    if let Some(corpus) = env::var_os("KASANARI_CORPUS") {
        let path = Path::new(&corpus).join("scenes/berlin.map");
        match fs::read_to_string(&path) {
            Ok(text) => {
                levels.push(("berlin", Level::from_rows(text.lines().skip_while(|&line| line != "map").skip(1))))
            }
            Err(error) => eprintln!("no rows for {}: {error}", path.display()),
        }
    }
    let movers = [
        Figure::rect(input::xy(-5.0, -7.0), input::xy(5.0, 7.0)),
        Figure::circle(Xy::ZERO, 6.0),
        Figure::new(Kind::Capsule, [input::xy(0.0, -3.0), input::xy(0.0, 3.0)], 4.0),
    ];
    for (name, level) in &levels {
        for mover in &movers {
            let label = label(&format!("mover/{name}/{}/f32", mover.kind));
            if bench.wants(&label) {
                let walks = level.walks(&mut bench.rng(name), 256);
                let race =
                    Race::new(vec![(label, contender(level, mover, &walks))], vec![peers::walks(level, mover, &walks)]);
                // Two controllers need not take the same path, so only walks that end far apart count as differing.
                let tolerance = Tolerance::absolute(TILE);
                bench.race(Race { tolerance, items_per_case: Walk::FRAMES, patience: 30, ..race });
            }
        }
    }
}

fn contender(level: &Level, mover: &Figure, walks: &[Walk]) -> Contender<'static> {
    let mut world = World::<f32>::new();
    for solid in &level.solids {
        world.insert(Shape::build(solid));
    }
    let id = world.insert(Shape::build(mover));
    let platformer = SlideOptions {
        up: Some([0.0, 1.0]),
        max_slope: Some(std::f32::consts::FRAC_PI_4),
        step_height: STEP_HEIGHT as f32,
        snap_distance: STEP_HEIGHT as f32,
        hold_on_slopes: true,
        ..SlideOptions::default()
    };
    let mut options = if level.has_gravity { platformer } else { SlideOptions::default() };
    let call = move |walk: &Walk| {
        world.set_position(id, xy::<f32>(walk.start)).expect(VALID);
        options.riding = None;
        let mut moved = Vector { x: 0.0, y: 0.0 };
        for &motion in &walk.motions {
            let slide =
                world.move_and_slide_with(id, xy::<f32>(motion), &options, |_, _| Response::Slide).expect(VALID);
            options.riding = slide.floor;
            moved += slide.moved;
        }
        moved.length()
    };
    Contender::new("kasanari", walks.to_vec(), call, f64::from)
}
