//! All pairs: of a new world, and in each frame of a moving one.

use super::{THREADS_GROUP, THREADS_TARGET, bodies, populate, two_threads};
use crate::build::{Build, Scalar, VALID, xy};
use harness::input::{Frame, Layout, Scene};
use harness::{Bench, Contender, Label, Race, Runner, Series, Tolerance, memory};
use kasanari::prelude::*;
use std::hint::black_box;

const DEGENERATE: &str = "Degenerate layouts";

pub fn run(bench: &mut Bench) {
    rows::<f32>(bench, if bench.is_quick() { 100_000 } else { 1_000_000 });
    rows::<f64>(bench, if bench.is_quick() { 1_000 } else { 10_000 });
    for &layout in Layout::ALL.iter().filter(|layout| layout.is_degenerate()) {
        growth(bench, layout, false);
    }
    growth(bench, Layout::Uniform, true);
    for layout in [Layout::Uniform, Layout::Mixed] {
        threads(bench, Label::new(format!("threads/frame/{layout}:100000/f32"), THREADS_GROUP, THREADS_TARGET), layout);
    }
    bytes_per_circle(bench);
}

fn rows<T: Scalar>(bench: &mut Bench, most: usize) {
    for size in [100, 1_000, 10_000, 100_000, 1_000_000].into_iter().filter(|&size| size <= most) {
        for &layout in Layout::ALL {
            // The peers can take quadratic time on the degenerate layouts, so those run at one modest size.
            if layout.is_degenerate() && size != 10_000 {
                continue;
            }
            let (group, target) = match size {
                _ if layout.is_degenerate() => (DEGENERATE, 2.0),
                ..=1_000 => ("Frames of 100 and 1,000 bodies", 3.0),
                1_000_000 if layout == Layout::Uniform => ("Frame of 1,000,000 circles", 8.0),
                _ => ("Frames of 10,000 to 1,000,000 bodies", 4.0),
            };
            let label = Label::new(format!("frame/{layout}:{size}/{}", T::PRECISION), group, target);
            frames::<T>(bench, label, layout, size);
            if !matches!(layout, Layout::Churn | Layout::Turning) && (size < 1_000_000 || layout == Layout::Uniform) {
                from_nothing::<T>(bench, layout, size);
            }
        }
    }
}

pub fn frames<T: Scalar>(bench: &mut Bench, label: Label, layout: Layout, size: usize) {
    if bench.wants(&label) {
        let scene = scene(bench, layout, size);
        let ours = Runner::new("kasanari", &scene, |scene| stepper::<T>(scene, count_pairs));
        bench.series(Series { label, ours, peers: peers::frames(T::PRECISION, &scene) });
    }
}

fn scene(bench: &Bench, layout: Layout, size: usize) -> Scene {
    Scene::new(&mut bench.rng(&format!("{layout}:{size}")), layout, size)
}

fn count_pairs<T: Real>(world: &mut World<T>) -> usize {
    world.pairs().map(black_box).count()
}

/// Builds the scene and returns the function that runs a frame.
fn stepper<T: Real>(scene: &Scene, pairs: impl Fn(&mut World<T>) -> usize) -> impl FnMut(&Frame) -> usize {
    let (mut world, mut ids) = populate(bodies::<T>(scene));
    let spares: Vec<Shape<T>> = scene.replaceable().iter().map(Shape::build).collect();
    move |frame| {
        for &body in &frame.replaced {
            world.remove(ids[body]).expect(VALID);
            ids[body] = world.add(Body::new(spares[body].clone()).at(xy::<T>(frame.positions[body]))).expect(VALID);
        }
        if frame.angles.is_empty() {
            for (&id, &position) in ids.iter().zip(&frame.positions) {
                world.set_position(id, xy::<T>(position)).expect(VALID);
            }
        }
        for ((&id, &position), &angle) in ids.iter().zip(&frame.positions).zip(&frame.angles) {
            world.set_pose(id, Pose::new(xy::<T>(position), T::from_f64(angle)).expect(VALID)).expect(VALID);
        }
        pairs(&mut world)
    }
}

fn from_nothing<T: Scalar>(bench: &mut Bench, layout: Layout, size: usize) {
    let (group, target) = match (layout, size) {
        (Layout::Uniform, 100_000) => ("Build and all pairs of 100,000 circles", 2.5),
        _ if layout.is_degenerate() => (DEGENERATE, 2.0),
        _ => ("Build and all pairs of other scenes", 2.0),
    };
    let label = Label::new(format!("all-pairs/{layout}:{size}/{}", T::PRECISION), group, target);
    if !bench.wants(&label) {
        return;
    }
    // One small scene, built again and again, would be learnt by the branch predictor.
    let mut rng = bench.rng(&label.name);
    let scenes: Vec<_> = (0..(10_000 / size).max(1)).map(|_| Scene::new(&mut rng, layout, size)).collect();
    let race =
        Race::new(vec![(label, all_pairs::<T>("kasanari", &scenes, false))], peers::all_pairs(T::PRECISION, &scenes));
    bench.race(Race { tolerance: Tolerance::PAIR_COUNT, items_per_case: size, patience: 4, ..race });
}

/// Builds each scene and counts its pairs. With `via_origin`, all bodies are inserted first and placed afterwards.
fn all_pairs<T: Real>(name: &'static str, scenes: &[Scene], via_origin: bool) -> Contender<'static> {
    let call = move |bodies: &Vec<(Shape<T>, [T; 2])>| {
        let mut world = World::<T>::with_capacity(bodies.len());
        if !via_origin {
            bodies.iter().for_each(|(shape, _)| _ = world.insert(shape.clone()));
            return count_pairs(&mut world);
        }
        let ids: Vec<Id> = bodies.iter().map(|(shape, _)| world.insert(shape.clone())).collect();
        ids.iter().zip(bodies).for_each(|(&id, (_, position))| world.set_position(id, *position).expect(VALID));
        count_pairs(&mut world)
    };
    // A scene that is built to be asked once has its shapes where they stand, as the peers have their boxes.
    let prepared = |(shape, position): (Shape<T>, [T; 2])| {
        (if via_origin { shape } else { shape.translated(position).expect(VALID) }, position)
    };
    Contender::new(name, scenes.iter().map(|scene| bodies(scene).map(prepared).collect()).collect(), call, |pairs| {
        pairs as f64
    })
}

/// A degenerate layout against the uniform one, at a size at which quadratic time would show as a tiny ratio.
fn growth(bench: &mut Bench, layout: Layout, via_origin: bool) {
    const SIZE: usize = 100_000;
    let name = if via_origin { "origin".into() } else { layout.to_string() };
    let label = Label::new(format!("growth/{name}:{SIZE}/f32"), "Degenerate layouts against our uniform one", 0.5);
    if bench.wants(&label) {
        let ours = all_pairs::<f32>("kasanari", &[scene(bench, layout, SIZE)], via_origin);
        let uniform = all_pairs::<f32>("uniform", &[scene(bench, Layout::Uniform, SIZE)], false);
        let race = Race::new(vec![(label, ours)], vec![uniform]);
        bench.race(Race { is_comparable: via_origin, items_per_case: SIZE, patience: 4, ..race });
    }
}

pub fn threads(bench: &mut Bench, label: Label, layout: Layout) {
    if bench.wants(&label) {
        let (scene, pool) = (scene(bench, layout, 100_000), two_threads());
        let in_parallel = |world: &mut World<f32>| pool.install(|| world.par_pairs().map(black_box).count());
        let ours = Runner::new("kasanari", &scene, |scene| stepper(scene, in_parallel));
        let alone = Runner::new("one-thread", &scene, |scene| stepper::<f32>(scene, count_pairs));
        bench.series(Series { label, ours, peers: vec![alone] });
    }
}

/// All that the world holds on the heap after a few frames, spare capacity included.
fn bytes_per_circle(bench: &mut Bench) {
    const SIZE: usize = 1_000_000;
    let label = Label::new(format!("memory/uniform:{SIZE}/f32"), "Bytes a circle, against a limit of 160", 1.0);
    if bench.wants(&label) {
        let scene = scene(bench, Layout::Uniform, SIZE);
        let mut simulation = scene.simulation();
        let (_world, usage) = memory::usage(|| {
            let mut step = stepper::<f32>(&scene, count_pairs);
            for _ in 0..4 {
                step(simulation.advance());
            }
            step
        });
        // The list of ids is the caller's.
        bench.amount(label, "B", usage.bytes_kept as f64 / SIZE as f64 - size_of::<Id>() as f64, 160.0);
    }
}
