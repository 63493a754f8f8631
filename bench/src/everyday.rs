//! The rows that games live in: `f32`, random input, each with a target of its own. It is quick to build and to run.

use crate::build::Build;
use crate::mover;
use crate::pairs::{self, Question, questions, small};
use crate::world::{frames, queries};
use harness::input::{self, Ask, Case, Kind, Layout, Query, Scene, Spread};
use harness::{Bench, Label};

pub fn run(bench: &mut Bench) {
    pair_rows(bench);
    frame_rows(bench);
    query_rows(bench);
    mover::rows(bench, |name| label(name, 4.0));
    frames::threads(bench, label("threads/frame/uniform:100000/f32", 1.6), Layout::Uniform);
    queries::threads(bench, label("threads/box/uniform:100000/f32", 1.8), Ask::Box);
}

fn label(name: &str, target: f64) -> Label {
    Label::new(format!("everyday/{name}"), "Everyday", target)
}

fn pair_rows(bench: &mut Bench) {
    macro_rules! rows {
        ($($question:ident: $($a:ident $b:ident $target:literal),*;)*) => {$($(
            pair::<questions::$question, kasanari::$a<f32>, kasanari::$b<f32>>(bench, [Kind::$a, Kind::$b], $target);
        )*)*};
    }
    rows! {
        Intersects: Circle Circle 5.0, Circle Segment 4.0, Circle Rect 6.0, Circle Convex 3.0, Convex Convex 4.0;
        Intersects: Polygon Polygon 2.0;
        Contact: Circle Circle 2.0, Capsule Capsule 2.0, Convex Convex 2.0, Circle Convex 1.5;
        Distance: Convex Convex 2.0;
        Ray: Point Circle 1.2, Point Segment 2.0, Point Rect 2.0, Point Convex 2.5;
        Sweep: Circle Convex 2.0, Convex Convex 2.0;
    }
}

/// Two rows: through the shapes' own types, and through `Shape`.
fn pair<Q: Question, A: Build<f32>, B: Build<f32>>(bench: &mut Bench, kinds @ [a, b]: [Kind; 2], target: f64) {
    let pair = if Q::QUERY == Query::Ray { b.to_string() } else { format!("{a}-{b}") };
    let [concrete, any] = ["concrete", "Shape"].map(|route| label(&format!("{}/{pair}/f32/{route}", Q::QUERY), target));
    let [concrete, any] = [concrete, any].map(|label| bench.wants(&label).then_some(label));
    if concrete.is_none() && any.is_none() {
        return;
    }
    let (mut rng, count) = (bench.rng(&pair), small::case_count(b));
    let cases: Vec<Case> = match b {
        Kind::Polygon => input::concave_cases(&mut rng, count),
        _ => input::cases(&mut rng, Q::QUERY, kinds, Spread::Random, count),
    };
    let concrete = concrete.map(|label| (label, Q::contender::<f32, A, B>(&cases, B::build)));
    let any = any.map(|label| (label, Q::any::<f32>(&cases)));
    pairs::race::<Q, f32>(bench, &cases, concrete.into_iter().chain(any).collect(), &Q::any::<f32>);
}

fn frame_rows(bench: &mut Bench) {
    for (layout, size, target) in [
        (Layout::Turning, 8_000, 3.0),
        (Layout::Uniform, 700, 3.0),
        (Layout::Uniform, 60_000, 5.0),
        (Layout::FewLarge, 60_000, 4.0),
        (Layout::Uniform, 1_000_000, 8.0),
        (Layout::Tiles, 10_000, 2.0),
    ] {
        frames::frames::<f32>(bench, label(&format!("frame/{layout}:{size}/f32"), target), layout, size);
    }
}

fn query_rows(bench: &mut Bench) {
    let scene = Scene::new(&mut bench.rng("world"), Layout::Mixed, 20_000);
    let moves = input::edits(&mut bench.rng("edits"), &scene);
    for (ask, state, edits, target) in
        [(Ask::FirstHit, "still", &[][..], 2.5), (Ask::Nearest, "still", &[], 2.0), (Ask::Box, "edited", &moves, 2.0)]
    {
        let label = label(&format!("world/{ask}/mixed:{}/{state}/f32", scene.len()), target);
        queries::query::<f32>(bench, label, &scene, ask, edits);
    }
}
