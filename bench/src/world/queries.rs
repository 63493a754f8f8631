//! Inserting into a world, and asking it.

use super::{THREADS_GROUP, THREADS_TARGET, bodies, populate, two_threads};
use crate::build::{Build, Scalar, VALID, ray, xy};
use harness::input::{self, Ask, Edit, Layout, NEIGHBORS, Precision, Probe, REACH, Scene};
use harness::{Bench, Contender, Label, MISS, Race, Tolerance};
use kasanari::prelude::*;
use std::hint::black_box;

const PROBES: usize = 16_384;

pub fn run(bench: &mut Bench) {
    rows::<f32>(bench);
    rows::<f64>(bench);
    for ask in [Ask::Box, Ask::FirstHit] {
        threads(bench, Label::new(format!("threads/{ask}/uniform:100000/f32"), THREADS_GROUP, THREADS_TARGET), ask);
    }
}

fn rows<T: Scalar>(bench: &mut Bench) {
    for (layout, size) in
        [(Layout::Uniform, 1_000), (Layout::Mixed, 1_000), (Layout::Uniform, 100_000), (Layout::Mixed, 100_000)]
    {
        let is_single = T::PRECISION == Precision::Single;
        let is_left_out =
            if layout == Layout::Mixed { bench.is_quick() || !is_single } else { bench.is_quick() && !is_single };
        if size > 1_000 && is_left_out {
            continue;
        }
        let input = format!("{layout}:{size}");
        let scene = Scene::new(&mut bench.rng(&input), layout, size);
        insert::<T>(bench, &scene, &input);
        let moves = input::edits(&mut bench.rng("edits"), &scene);
        for &ask in Ask::ALL {
            for (state, edits) in [("still", &[][..]), ("edited", &moves)] {
                let (group, target) = match ask {
                    Ask::Point | Ask::Box | Ask::Circle | Ask::Convex => ("World: point, box and shape queries", 2.0),
                    Ask::FirstHit => ("World: first hit of a ray", 2.5),
                    _ => ("World: other queries", 2.0),
                };
                let label = Label::new(format!("world/{ask}/{input}/{state}/{}", T::PRECISION), group, target);
                query::<T>(bench, label, &scene, ask, edits);
            }
        }
    }
}

/// Each query follows the next of `edits`, if there are any.
pub fn query<T: Scalar>(bench: &mut Bench, label: Label, scene: &Scene, ask: Ask, edits: &[Edit]) {
    if bench.wants(&label) {
        let probes = input::probes(&mut bench.rng(&ask.to_string()), scene, ask, PROBES);
        let ours = contender::<T>(scene, ask, &probes, edits);
        let race = Race::new(vec![(label, ours)], peers::queries(T::PRECISION, scene, ask, &probes, edits));
        let patience = if scene.len() > 1_000 { 8 } else { 2 };
        bench.race(Race { tolerance: Tolerance::absolute(0.01), patience, ..race });
    }
}

/// Ends with one query, so that work put off until then is counted.
fn insert<T: Scalar>(bench: &mut Bench, scene: &Scene, input: &str) {
    let label = Label::new(format!("world/insert/{input}/{}", T::PRECISION), "World: inserting", 2.0);
    if bench.wants(&label) {
        let figure = input::probes(&mut bench.rng("insert"), scene, Ask::Circle, 1).remove(0).figure;
        let probe = Shape::<T>::build(&figure);
        let call = move |bodies: &Vec<_>| populate(bodies.iter().cloned()).0.query(&probe).count();
        let ours = Contender::new("kasanari", vec![bodies(scene).collect()], call, |count| count as f64);
        let race = Race::new(vec![(label, ours)], peers::insert(T::PRECISION, scene, &figure));
        bench.race(Race { items_per_case: scene.len(), ..race });
    }
}

fn contender<'a, T: Real>(scene: &Scene, ask: Ask, probes: &[Probe], edits: &'a [Edit]) -> Contender<'a> {
    let (world, ids) = populate(bodies::<T>(scene));
    let edit = move |world: &mut World<T>, (body, position): Edit| {
        world.set_position(ids[body], xy::<T>(position)).expect(VALID)
    };
    macro_rules! timed {
        ($prepare:expr, $call:expr, $digest:expr) => {
            Contender::editing("kasanari", (world, probes.iter().map($prepare).collect()), edits, edit, $call, $digest)
        };
    }
    let point = |probe: &Probe| Point::<T>::build(&probe.figure);
    let circle = |probe: &Probe| Circle::<T>::build(&probe.figure);
    let ray = |probe: &Probe| ray::<T>(probe.figure.points[0], probe.motion);
    let count = |count: usize| count as f64;
    let time = |hit: Option<BodyHit<T>>| hit.map_or(MISS, |hit| hit.t.to_f64());
    let farthest = |found: Vec<Neighbor<T>>| found.last().map_or(MISS, |last| last.distance.to_f64());
    match ask {
        Ask::Point => {
            timed!(point, |world, point| world.query_point(point.at()).expect(VALID).map(black_box).count(), count)
        }
        Ask::Box => timed!(|probe| Rect::<T>::build(&probe.figure), count_found, count),
        Ask::Circle => timed!(circle, count_found, count),
        Ask::Convex => timed!(|probe| Convex::<T>::build(&probe.figure), count_found, count),
        Ask::Within => {
            timed!(
                circle,
                |world, circle| world.within(circle, T::from_f64(REACH)).expect(VALID).map(black_box).count(),
                count
            )
        }
        Ask::Nearest => timed!(point, |world, point| world.nearest(point, 1), farthest),
        Ask::Neighbors => timed!(point, |world, point| world.nearest(point, NEIGHBORS), farthest),
        Ask::FirstHit => timed!(ray, |world, ray| world.cast(ray), time),
        Ask::AnyHit => timed!(ray, |world, ray| world.cast_any(ray), f64::from),
        Ask::AllHits => timed!(ray, |world, ray| world.cast_all(ray), |hits| hits.len() as f64),
        Ask::Sweep => timed!(
            |probe| (circle(probe), xy::<T>(probe.motion)),
            |world, (circle, motion)| world.cast(&Sweep::new(circle, *motion).ok()?),
            time
        ),
    }
}

fn count_found<T: Real>(world: &World<T>, shape: &impl Geometry<T>) -> usize {
    world.query(shape).map(black_box).count()
}

pub fn threads(bench: &mut Bench, label: Label, ask: Ask) {
    if !bench.wants(&label) {
        return;
    }
    let mut rng = bench.rng(&label.name);
    let scene = Scene::new(&mut rng, Layout::Uniform, 100_000);
    let (probes, pool) = (input::probes(&mut rng, &scene, ask, PROBES), two_threads());
    let shapes: Vec<_> = probes.iter().map(|probe| Shape::<f32>::build(&probe.figure)).collect();
    let rays: Vec<_> = probes.iter().map(|probe| ray::<f32>(probe.figure.points[0], probe.motion)).collect();
    let world = populate(bodies::<f32>(&scene)).0;
    let found = |lists: Vec<Vec<Found>>| lists.iter().map(Vec::len).sum::<usize>() as f64;
    let hit = |hits: Vec<Option<BodyHit<f32>>>| hits.iter().flatten().count() as f64;
    let [ours, alone] = match ask {
        Ask::Box => [
            Contender::new("kasanari", vec![()], |()| pool.install(|| world.par_query(&shapes)), found),
            Contender::new(
                "one-thread",
                vec![()],
                |()| shapes.iter().map(|shape| world.query(shape).collect()).collect(),
                found,
            ),
        ],
        _ => [
            Contender::new("kasanari", vec![()], |()| pool.install(|| world.par_cast(&rays)), hit),
            Contender::new("one-thread", vec![()], |()| rays.iter().map(|ray| world.cast(ray)).collect(), hit),
        ],
    };
    bench.race(Race { items_per_case: PROBES, patience: 8, ..Race::new(vec![(label, ours)], vec![alone]) });
}
