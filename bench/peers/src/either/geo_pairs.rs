//! geo on one pair at a time: for concave shapes, and for the questions that parry and Box2D do not answer.

use super::Real;
use geo::indexed::IntervalTreeMultiPolygon;
use geo::line_intersection::line_intersection;
use geo::{Coord, Covers, Distance, Euclidean, Geometry, Intersects, Line, LineString, MonotoneChainGeometry};
use geo::{MonotoneChainPolygon, Polygon, PreparedGeometry, Rect, Relate};
use harness::input::{CLEARANCE, Case, Figure, Kind, Query, Xy, build_pairs};
use harness::{Contender, Rivals};
use std::hint::black_box;
use std::rc::Rc;

fn coord(point: Xy) -> Coord<Real> {
    Coord { x: point.x as Real, y: point.y as Real }
}

fn line_string(figure: &Figure) -> LineString<Real> {
    figure.corners().into_iter().map(coord).collect()
}

fn polygon(figure: &Figure) -> Polygon<Real> {
    Polygon::new(line_string(figure), Vec::new())
}

/// geo has no round shapes, so this is the core of one.
fn geometry(figure: &Figure) -> Geometry<Real> {
    let at = |index: usize| coord(figure.points[index]);
    match figure.kind {
        Kind::Point | Kind::Circle => Geometry::Point(at(0).into()),
        Kind::Segment | Kind::Capsule => Line::new(at(0), at(1)).into(),
        Kind::Rect => Rect::new(at(0), at(1)).into(),
        Kind::Convex | Kind::Polygon => polygon(figure).into(),
        Kind::Polyline => line_string(figure).into(),
    }
}

type Pair = (Geometry<Real>, Rc<Geometry<Real>>);

/// Adds geo to `rivals` where it applies, and calls `race`.
pub fn join(query: Query, cases: &[Case], rivals: Rivals, race: impl FnOnce(Rivals)) {
    let Case { a, b, .. } = &cases[0];
    let is_round = a.kind.is_round() || b.kind.is_round();
    let is_outline = !a.kind.is_convex() || !b.kind.is_convex() || b.points.len() > 8;
    let applies = match query {
        Query::Contains | Query::Crossings => !is_round,
        Query::Intersects | Query::Clearance | Query::Distance => is_outline,
        _ => false,
    };
    if !applies {
        return race(rivals);
    }
    let pairs = build_pairs(cases, |case| geometry(&case.a), |figure| Rc::new(geometry(figure)));
    let Rivals { mut peers, beside } = rivals;
    let with_radii: Vec<_> =
        pairs.iter().zip(cases.iter().map(|case| (case.a.radius + case.b.radius) as Real)).collect();
    let gap = |&((a, b), radii): &(&Pair, Real)| (Euclidean.distance(a, &**b) - radii).max(0.0);
    match query {
        Query::Distance => peers.push(Contender::new("geo", with_radii, gap, f64::from)),
        Query::Clearance => {
            peers.push(Contender::new("geo", with_radii, move |pair| gap(pair) < CLEARANCE as Real, f64::from))
        }
        Query::Intersects if is_round => {
            peers.push(Contender::new("geo", with_radii, move |pair| gap(pair) == 0.0, f64::from))
        }
        Query::Crossings => peers.extend(crossings(cases)),
        _ => {
            peers.push(match query {
                Query::Contains => Contender::new("geo", with_radii, |((a, b), _)| b.covers(a), f64::from),
                _ => Contender::new("geo", with_radii, |((a, b), _)| b.intersects(a), f64::from),
            });
            if is_outline {
                peers.extend(indexed(query, cases, &pairs));
            }
        }
    }
    race(Rivals { peers, beside });
}

/// Indexes both shapes of each pair, and a shared one only once.
fn index_pairs<'a, I>(pairs: &'a [Pair], index: impl Fn(&'a Geometry<Real>) -> I) -> Vec<(I, Rc<I>)> {
    let index_run = |run: &'a [Pair]| {
        let shared = Rc::new(index(&run[0].1));
        run.iter().map(|(a, _)| (index(a), shared.clone())).collect::<Vec<_>>()
    };
    pairs.chunk_by(|x, y| Rc::ptr_eq(&x.1, &y.1)).flat_map(index_run).collect()
}

/// geo's three kinds of prepared shape.
fn indexed<'a>(query: Query, cases: &[Case], pairs: &'a [Pair]) -> Vec<Contender<'a>> {
    let Case { a, b, .. } = &cases[0];
    let mut peers = vec![Contender::new(
        "geo-prepared",
        index_pairs(pairs, PreparedGeometry::from),
        |(a, b)| b.relate(a),
        move |matrix| if query == Query::Contains { matrix.is_covers() } else { matrix.is_intersects() }.into(),
    )];
    if a.kind == Kind::Point && matches!(b.kind, Kind::Polygon | Kind::Convex) {
        let tree = |figure: &Figure| Rc::new(IntervalTreeMultiPolygon::new(&polygon(figure).into()));
        let points = build_pairs(cases, |case| coord(case.a.points[0]), tree);
        peers.push(Contender::new("geo-intervals", points, |(point, tree)| tree.intersects(point), f64::from));
    }
    if query == Query::Intersects && a.kind >= Kind::Convex {
        let chains = index_pairs(pairs, |shape| MonotoneChainGeometry::try_from(shape).expect("an outline"));
        peers.push(Contender::new("geo-chains", chains, |(a, b)| a.intersects(&**b), f64::from));
    }
    peers
}

/// Every edge against every edge.
fn crossings(cases: &[Case]) -> Option<Contender<'static>> {
    let edges = |figure: &Figure| -> Rc<[Line<Real>]> {
        match figure.kind {
            Kind::Segment | Kind::Polyline => line_string(figure).lines().collect(),
            _ => polygon(figure).exterior().lines().collect(),
        }
    };
    let all = |a: &[Line<Real>], b: &[Line<Real>]| -> Vec<_> {
        a.iter().flat_map(|&first| b.iter().filter_map(move |&second| line_intersection(first, second))).collect()
    };
    (cases[0].a.kind != Kind::Point).then(|| {
        let pairs = build_pairs(cases, |case| edges(&case.a), edges);
        Contender::new("geo", pairs, move |(a, b)| all(a, b), |found| (!found.is_empty()).into())
    })
}

/// None of these checks that the polygon is valid. The two that serve only some queries are not counted.
pub fn build(figures: &[Figure]) -> Rivals<'static> {
    if figures[0].kind != Kind::Polygon {
        return Rivals::default();
    }
    let timed = |name, make: fn(Polygon<Real>)| {
        Contender::new(name, figures.iter().map(polygon).collect(), move |polygon| make(polygon.clone()), |()| 1.0)
    };
    Rivals {
        peers: vec![timed("geo-prepared", |polygon| drop(black_box(PreparedGeometry::from(polygon))))],
        beside: vec![
            timed("geo-chains", |polygon| drop(black_box(MonotoneChainPolygon::from(&polygon)))),
            timed("geo-intervals", |polygon| drop(black_box(IntervalTreeMultiPolygon::new(&polygon.into())))),
        ],
    }
}
