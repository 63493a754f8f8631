//! Pairs of small shapes, and the questions asked of them.

use super::random::{self, between, direction, in_square};
use super::{Figure, Kind, Xy, touching};
use fastrand::Rng;
use std::rc::Rc;

/// The gap that `Query::Clearance` compares with.
pub const CLEARANCE: f64 = 1.0;
/// The angle by which `Query::Place` turns.
pub const TURN: f64 = 0.7;

/// Shapes of this size in a square field of this side meet in about a third of the cases.
const SIZE: f64 = 5.5;
const FIELD: f64 = 16.0;

super::named! {
    Query {
        Relate = "relate",
        Intersects = "intersects",
        /// Turn `b` about the origin, move it by the motion, and see whether it meets `a`.
        Place = "place",
        Clearance = "clearance",
        /// Whether `b` contains `a`.
        Contains = "contains",
        Distance = "distance",
        Closest = "closest",
        Contact = "contact",
        Crossings = "crossings",
        /// From the point `a` along the motion.
        Ray = "ray",
        Sweep = "sweep",
    }
}

super::named! {
    Spread {
        Random = "random",
        /// Small whole numbers, on which ties are common.
        Whole = "whole",
        /// Whole numbers on which every case is a tie.
        Touching = "touching",
    }
}

#[derive(Clone)]
pub struct Case {
    pub a: Figure,
    /// Shared by all cases when it is large.
    pub b: Rc<Figure>,
    pub motion: Xy,
}

impl Case {
    /// Against a concave shape parry gives the depth in one part, and kasanari a way out of the whole.
    pub fn has_one_depth(&self) -> bool {
        self.a.kind.is_convex() && self.b.kind.is_convex()
    }
}

/// Builds a library's own shapes for each case. A shared `b` is built once and cloned.
pub fn build_pairs<A, B: Clone>(
    cases: &[Case],
    first: impl Fn(&Case) -> A,
    second: impl Fn(&Figure) -> B,
) -> Vec<(A, B)> {
    let mut pairs = Vec::with_capacity(cases.len());
    for run in cases.chunk_by(|x, y| Rc::ptr_eq(&x.b, &y.b)) {
        pairs.extend(run.iter().map(&first).zip(std::iter::repeat_n(second(&run[0].b), run.len())));
    }
    pairs
}

pub fn cases(rng: &mut Rng, query: Query, kinds: [Kind; 2], spread: Spread, count: usize) -> Vec<Case> {
    (0..count).map(|_| case(rng, query, kinds, spread)).collect()
}

/// Pairs of concave polygons of 8 to 16 corners.
pub fn concave_cases(rng: &mut Rng, count: usize) -> Vec<Case> {
    let mut polygon = || {
        let (center, corners, reach) = (in_square(rng, 0.0, FIELD), rng.usize(8..=16), SIZE * between(rng, 0.4, 1.0));
        Figure::new(Kind::Polygon, random::star(rng, center, corners, reach), 0.0)
    };
    (0..count).map(|_| Case { a: polygon(), b: Rc::new(polygon()), motion: Xy::ZERO }).collect()
}

/// One shape, and many of another kind to test it against.
pub fn batch(rng: &mut Rng, [one, many]: [Kind; 2], spread: Spread, count: usize) -> (Figure, Vec<Figure>) {
    let one = in_field(rng, one, spread);
    let many = (0..count).map(|_| partner(rng, many, &one, spread, 0.0)).collect();
    (one, many)
}

fn case(rng: &mut Rng, query: Query, [first, second]: [Kind; 2], spread: Spread) -> Case {
    let mut b = in_field(rng, second, spread);
    let mut a = match query {
        Query::Contains => content(rng, first, &b, spread),
        Query::Clearance => partner(rng, first, &b, spread, CLEARANCE),
        _ => partner(rng, first, &b, spread, 0.0),
    };
    let mut motion = Xy::ZERO;
    match query {
        Query::Place => {
            motion = b.center();
            b = b.translated(-motion);
        }
        Query::Ray | Query::Sweep => (a, motion) = cast(rng, a, &b, spread),
        _ => {}
    }
    Case { a, b: Rc::new(b), motion }
}

fn in_field(rng: &mut Rng, kind: Kind, spread: Spread) -> Figure {
    let center = in_square(rng, 0.0, FIELD);
    random::figure(rng, kind, center, SIZE, spread != Spread::Random)
}

fn partner(rng: &mut Rng, kind: Kind, other: &Figure, spread: Spread, gap: f64) -> Figure {
    let figure = in_field(rng, kind, spread);
    if spread == Spread::Touching { touching::outside(rng, figure, other, gap) } else { figure }
}

/// A smaller shape near the middle of `container`, so that both answers are common.
fn content(rng: &mut Rng, kind: Kind, container: &Figure, spread: Spread) -> Figure {
    let center = container.center() + in_square(rng, -2.5, 2.5);
    let figure = random::figure(rng, kind, center, SIZE / 4.0, spread != Spread::Random);
    if spread == Spread::Touching { touching::inside(rng, figure, container) } else { figure }
}

/// The start and the motion of a cast. Touching casts start at the tie or pass it half way.
fn cast(rng: &mut Rng, mover: Figure, target: &Figure, spread: Spread) -> (Figure, Xy) {
    let heading = direction(rng);
    if spread == Spread::Touching {
        let half = (heading * between(rng, 1.0, 6.0)).round();
        return (if rng.bool() { mover } else { mover.translated(-half) }, half * 2.0);
    }
    let snap = |vector: Xy| if spread == Spread::Whole { vector.round() } else { vector };
    let start = target.center() - heading * between(rng, 4.0, FIELD) + in_square(rng, -SIZE, SIZE);
    (mover.translated(snap(start - mover.center())), snap(heading * between(rng, 6.0, FIELD)))
}
