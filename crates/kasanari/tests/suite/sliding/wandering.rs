//! Long seeded walks through whole levels: no frame inside a wall, no tunnelling and no snag.

use std::f64::consts::TAU;

use fastrand::Rng;
use kasanari::prelude::*;

use super::{Stage, UNITS, movers, tile};
use crate::support::corpus;
use crate::support::float::{Float, apart_by, in_both_floats};
use crate::support::generate::{Tally, rounds, seeded};
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    on_generated_levels,
    #[ignore = "slow"]
    a_million_frames_on_generated_levels,
    #[ignore = "needs KASANARI_CORPUS"]
    a_million_frames_in_berlin,
);

fn on_generated_levels<T: Float>() {
    wander_generated_levels::<T>(rounds(2).len(), 1000);
}

fn a_million_frames_on_generated_levels<T: Float>() {
    wander_generated_levels::<T>(rounds(28).len(), 4000);
}

fn a_million_frames_in_berlin<T: Float>() {
    let text = corpus::read("scenes/berlin.map");
    let rows = text.lines().skip_while(|line| *line != "map").skip(1);
    let level = Level::walled(
        rows.map(|row| row.bytes().map(|cell| if cell == b'.' { Cell::Free } else { Cell::Solid }).collect()),
    );
    assert_eq!(level.cells.len(), 258);
    movers().iter().for_each(|mover| level.wander::<T>(16.0, mover, rounds(334_000).len(), &mut seeded(90)));
}

fn wander_generated_levels<T: Float>(levels: usize, frames: usize) {
    let mut rng = seeded(91);
    for _ in 0..levels {
        let mut cell = |row: usize| match rng.u32(0..20) {
            0..3 => Cell::Solid,
            3..5 => Cell::Ramp { lacks: rng.usize(..4), height: rng.choice([1.0, 0.5, 0.3]).unwrap() },
            5..19 if row.is_multiple_of(8) => Cell::Solid,
            _ => Cell::Free,
        };
        let level = Level::walled((0..40).map(|row| (0..40).map(|_| cell(row)).collect()));
        for unit in UNITS {
            movers().iter().for_each(|mover| level.wander::<T>(unit, mover, frames, &mut rng));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Free,
    Solid,
    /// A box of this height, less one of its corners.
    Ramp {
        lacks: usize,
        height: f64,
    },
}

struct Level {
    cells: Vec<Vec<Cell>>,
    /// Cells with the same number are joined by cells that are not solid.
    rooms: Vec<Vec<usize>>,
}

impl Level {
    fn walled(rows: impl Iterator<Item = Vec<Cell>>) -> Self {
        let mut cells: Vec<_> = rows.map(|row| [&[Cell::Solid], &row[..], &[Cell::Solid]].concat()).collect();
        let (width, height) = (cells[0].len(), cells.len() + 2);
        [0, height - 1].into_iter().for_each(|row| cells.insert(row, vec![Cell::Solid; width]));
        let mut rooms = vec![vec![0; width]; height];
        for room in 1..width * height {
            let mut pending = vec![(room % width, room / width)];
            while let Some((x, y)) = pending.pop() {
                if cells[y][x] != Cell::Solid && rooms[y][x] == 0 {
                    rooms[y][x] = room;
                    pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
                }
            }
        }
        Self { cells, rooms }
    }

    fn obstacles(&self) -> impl Iterator<Item = Spec> {
        let cells =
            self.cells.iter().zip(0..).flat_map(|(row, y)| row.iter().zip(0..).map(move |(cell, x)| (*cell, x, y)));
        cells.filter_map(|(cell, x, y)| match cell {
            Cell::Free => None,
            Cell::Solid => Some(tile(x, y)),
            Cell::Ramp { lacks, height } => {
                let mut points = vec![[0.0, 0.0], [1.0, 0.0], [1.0, height], [0.0, height]];
                points.remove(lacks);
                Some(Spec::Convex { points, radius: 0.0 }.shifted([x, y].map(f64::from)))
            }
        })
    }

    fn room(&self, [x, y]: Xy) -> usize {
        self.rooms[(y + 0.375) as usize][x as usize]
    }

    /// Whether all that the move could meet is unbroken runs of tiles along `axis`.
    fn is_flat(&self, from: Xy, motion: Xy, axis: usize) -> bool {
        let span = |i: usize| {
            let (low, high) = (from[i] - [0.38, 0.005][i], from[i] + [0.38, 0.88][i]);
            (low + motion[i].min(0.0)) as usize..=(high + motion[i].max(0.0)) as usize
        };
        let cell = |along: usize, across: usize| {
            let [x, y] = if axis == 0 { [along, across] } else { [across, along] };
            self.cells.get(y).and_then(|row| row.get(x)).copied()
        };
        span(1 - axis).all(|across| {
            [Cell::Free, Cell::Solid].iter().any(|&kind| span(axis).all(|along| cell(along, across) == Some(kind)))
        })
    }

    fn wander<T: Float>(&self, unit: f64, mover: &Spec, frames: usize, rng: &mut Rng) {
        let (mut stage, mut tally) = (Stage::<T>::new(unit, mover, [0.0; 2], self.obstacles()), Tally::new());
        let mut motion = [0.0; 2];
        for frame in 0..frames {
            if frame % 250 == 0 {
                let mut cells =
                    std::iter::repeat_with(|| [self.cells[0].len(), self.cells.len()].map(|count| rng.usize(..count)));
                let [x, y] = cells.find(|&[x, y]| self.cells[y][x] == Cell::Free).unwrap();
                stage.put([x as f64 + 0.5, y as f64 + 0.0625]);
            }
            if frame % 25 == 0 {
                let (sin, cos) = (rng.f64() * TAU).sin_cos();
                let speed = rng.choice([0.02, 0.25, 0.25, 0.5, 1.0, 30.0]).unwrap();
                // Keys give whole numbers, and a stick any angle.
                motion = if rng.bool() { [cos.round(), sin.round()] } else { [cos, sin] }.map(|number| number * speed);
            }
            let (from, start) = (stage.at(), stage.shape().clone());
            let slide = stage.step(motion);
            let (moved, speed) = ([0, 1].map(|i| stage.at()[i] - from[i]), apart_by(motion, [0.0; 2]));
            let report = |fault: &str| format!("{fault} from {from:?} by {motion:?}: {slide:?}\n{stage}");
            let tolerance = stage.tolerance() * (1.0 + speed);

            assert!(self.room(from) == self.room(stage.at()), "{}", report("tunnelled"));
            assert!(apart_by(moved, [0.0; 2]) <= speed + tolerance, "{}", report("gained speed"));
            for axis in (0..2).filter(|&axis| self.is_flat(from, motion, axis)) {
                assert!((moved[axis] - motion[axis]).abs() <= tolerance, "{}", report("lost speed on a flat run"));
            }
            let is_free = |from: &Shape<T>, way: Xy| {
                !stage.world.select().except(stage.mover).cast_any(&Sweep::new(from, stage.scaled(way)).unwrap())
            };
            if is_free(&start, motion) {
                assert!(apart_by(moved, motion) <= tolerance, "{}", report("lost speed in the open"));
            }
            // A mover may come to rest only where every way forwards is blocked.
            let progress = |way: Xy| (way[0] * motion[0] + way[1] * motion[1]) / (speed * speed);
            let is_at_rest = apart_by(moved, [0.0; 2]) < 1e-3 * speed;
            if is_at_rest {
                let ways =
                    (-2..=2).flat_map(|x| (-2..=2).map(move |y| [x, y].map(|halves| f64::from(halves) / 2.0 * speed)));
                assert!(
                    !ways
                        .filter(|&way| progress(way) > 0.4)
                        .any(|way| is_free(&start, way) && is_free(stage.shape(), way)),
                    "{}",
                    report("snagged")
                );
            }
            tally.add((slide.hits.is_empty(), is_at_rest));
        }
        tally.assert_saw(3, 5);
    }
}
