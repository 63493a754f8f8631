//! The other libraries' side of the benchmark. It does not depend on kasanari, so it is compiled once.

#![expect(clippy::duplicate_mod, reason = "parry comes as one crate for each precision")]

mod box2d;
mod rapier;

pub use rapier::walks;

use harness::input::{Ask, Case, Edit, Figure, Precision, Probe, Query, Scene};
use harness::{Contender, Rivals, Runner};

// The peers that come in either precision are compiled twice, with `parry` and `Real` set for each.
#[path = "either"]
mod single {
    use parry2d::{self as parry, math::Real};

    pub mod frames;
    pub mod geo_pairs;
    pub mod parry_pairs;
    pub mod parry_queries;
    pub mod parry_shapes;
    pub mod plain;
}

#[path = "either"]
#[expect(clippy::unnecessary_cast, clippy::useless_conversion, reason = "they are needed in single precision")]
mod double {
    use parry2d_f64::{self as parry, math::Real};

    pub mod frames;
    pub mod geo_pairs;
    pub mod parry_pairs;
    pub mod parry_queries;
    pub mod parry_shapes;
    pub mod plain;
}

macro_rules! either {
    ($precision:expr, $module:ident::$function:ident($($argument:expr),*)) => {
        match $precision {
            Precision::Single => single::$module::$function($($argument),*),
            Precision::Double => double::$module::$function($($argument),*),
        }
    };
}

/// Box2D's geometry is in `f32` only.
fn add_box2d<'a, I>(peers: &mut Vec<Contender<'a>>, precision: Precision, contenders: impl FnOnce() -> I)
where
    I: IntoIterator<Item = Contender<'a>>,
{
    if precision == Precision::Single {
        peers.extend(contenders());
    }
}

/// Gives `race` every peer that answers `query` for these cases. Some borrow shapes that live in this call.
pub fn with_pair_rivals(precision: Precision, query: Query, cases: &[Case], race: impl FnOnce(Rivals)) {
    let query = if query == Query::Relate { Query::Intersects } else { query };
    let mut rivals = either!(precision, parry_pairs::rivals(query, cases));
    add_box2d(&mut rivals.peers, precision, || box2d::pairs(query, cases));
    if query == Query::Intersects {
        rivals.beside.extend(either!(precision, plain::pairs(cases)));
    }
    either!(precision, geo_pairs::join(query, cases, rivals, race));
}

/// A plain loop that counts, or lists, which of many figures meet one.
pub fn batch(precision: Precision, batches: &[(Figure, Vec<Figure>)], list: bool) -> Vec<Contender<'static>> {
    either!(precision, plain::batches(batches, list)).into_iter().collect()
}

/// Building a shape from each list of corners, or its hull.
pub fn build(precision: Precision, figures: &[Figure], hull: bool) -> Rivals<'static> {
    let mut rivals = either!(precision, geo_pairs::build(figures));
    rivals.peers.extend(either!(precision, parry_shapes::build(figures, hull)));
    add_box2d(&mut rivals.peers, precision, || box2d::build(figures));
    rivals
}

/// Turning and moving a shape. parry has no such step: it takes a pose with each query.
pub fn transform(precision: Precision, figures: &[Figure]) -> Vec<Contender<'static>> {
    let mut peers = Vec::new();
    add_box2d(&mut peers, precision, || box2d::transform(figures));
    peers
}

/// Making a world that is ready for queries, and asking it for the bodies in `probe`.
pub fn insert<'a>(precision: Precision, scene: &'a Scene, probe: &Figure) -> Vec<Contender<'a>> {
    let mut peers = vec![either!(precision, parry_queries::insert(scene, probe))];
    add_box2d(&mut peers, precision, || [box2d::insert(scene, probe)]);
    peers
}

/// Building each scene from nothing and counting all pairs.
pub fn all_pairs(precision: Precision, scenes: &[Scene]) -> Vec<Contender<'static>> {
    either!(precision, frames::all_pairs(scenes))
}

pub fn frames(precision: Precision, scene: &Scene) -> Vec<Runner<'_>> {
    either!(precision, frames::runners(scene))
}

pub fn queries<'a>(
    precision: Precision,
    scene: &Scene,
    ask: Ask,
    probes: &[Probe],
    edits: &'a [Edit],
) -> Vec<Contender<'a>> {
    let mut peers = Vec::from_iter(either!(precision, parry_queries::contender(scene, ask, probes, edits)));
    add_box2d(&mut peers, precision, || box2d::queries(scene, ask, probes, edits));
    peers
}

/// boxdd-sys leaves Box2D's assertions on unless the C compiler is told otherwise.
pub fn box2d_has_assertions() -> bool {
    !option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG"))
}
