//! The nearest points of any two cores, outlines included.

use super::ruler::SegmentDistance;
use super::{LEAST_SQUARE, least_lane, piece_distance};
use crate::math::select;
use crate::math::simd::with_simd;
use crate::math::{Aabb, Float, Vec2};
use crate::query::pieces::Piece;
use crate::query::relate::runs::search_run_pairs;
use crate::shape::{Core, Edge, EdgePacket, Outline};

/// The nearest points of two cores, how far apart they are, and the pieces that they lie on.
#[derive(Clone, Copy)]
pub struct Nearest<'a> {
    pub distance: f64,
    pub points: [Vec2; 2],
    pub pieces: [Piece<'a>; 2],
}

/// The least squared distance from a point to an edge of an outline, and that edge.
#[inline]
fn of_point_and_outline(point: Vec2, outline: &Outline) -> (f64, Edge) {
    let mut best = (f64::INFINITY, outline.edges.run(0), 0);
    outline.search_runs(
        Aabb::at(point),
        f64::INFINITY,
        #[inline(always)]
        |run| {
            let (square, lane) = with_simd!(simd => {
                let edges = run.lanes(simd);
                least_lane(SegmentDistance::new(edges).square_distance(point.splat(edges[0].x)))
            });
            if square < best.0 {
                best = (square, run, lane);
            }
            best.0.fast_max(LEAST_SQUARE).sqrt()
        },
    );
    (best.0, best.1.edge(best.2))
}

/// For any two cores that do not cross. Without `POINTS`, only the distance may be there.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn of_cores<'a, const POINTS: bool>(a: Core<'a, f64>, b: Core<'a, f64>) -> Nearest<'a> {
    if let (Core::Point(point), Core::Outline(outline)) | (Core::Outline(outline), Core::Point(point)) = (a, b)
        && let (square, edge) = of_point_and_outline(point, outline)
        && square > LEAST_SQUARE
    {
        let foot = if POINTS { point.nearest_on(edge.ends[0], edge.ends[1]) } else { point };
        let (whole, edge) = (Piece { core: Core::Point(point), edge: None }, Piece::of_edge(&edge));
        let (points, pieces) =
            if matches!(a, Core::Point(_)) { ([point, foot], [whole, edge]) } else { ([foot, point], [edge, whole]) };
        return Nearest { distance: square.sqrt(), points, pieces };
    }
    of_any_cores::<POINTS>(a, b)
}

fn of_any_cores<'a, const POINTS: bool>(a: Core<'a, f64>, b: Core<'a, f64>) -> Nearest<'a> {
    let whole = [Piece { core: a, edge: None }, Piece { core: b, edge: None }];
    let measured = |edges: [Edge; 2]| {
        let piece =
            |at: usize| if matches!(whole[at].core, Core::Outline(_)) { Piece::of_edge(&edges[at]) } else { whole[at] };
        let (distance, points) = piece_distance(Core::Edge(edges[0].ends), Core::Edge(edges[1].ends));
        Nearest { distance, points, pieces: [piece(0), piece(1)] }
    };
    if !matches!((a, b), (Core::Outline(_), _) | (_, Core::Outline(_))) {
        let (distance, points) = piece_distance(a, b);
        return Nearest { distance, points, pieces: whole };
    }
    let (mut distance, mut edges) = (f64::INFINITY, [Edge { ends: [Vec2::ZERO; 2], number: 0 }; 2]);
    let mut consider = |own: EdgePacket<'_>, other: EdgePacket<'_>| {
        let (square, [row, lane]) = if own.len <= other.len {
            nearest_of_runs(own, other)
        } else {
            let (square, [lane, row]) = nearest_of_runs(other, own);
            (square, [row, lane])
        };
        let mut offer = |new: f64, pair: [Edge; 2]| {
            if new < distance {
                (distance, edges) = (new, pair)
            }
        };
        if square > LEAST_SQUARE {
            offer(square.sqrt(), [own.edge(row), other.edge(lane)]);
        } else {
            let pairs = (0..own.len).flat_map(|row| (0..other.len).map(move |lane| [own.edge(row), other.edge(lane)]));
            pairs.for_each(|pair| offer(measured(pair).distance, pair));
        }
        distance
    };
    search_run_pairs([a, b], f64::INFINITY, &mut consider);
    if POINTS {
        Nearest { distance, ..measured(edges) }
    } else {
        Nearest { distance, points: [Vec2::ZERO; 2], pieces: whole }
    }
}

/// The least squared distance from an end of an edge of one run to an edge of the other, and which two edges those are.
fn nearest_of_runs(rows: EdgePacket<'_>, columns: EdgePacket<'_>) -> (f64, [usize; 2]) {
    with_simd!(simd => {
        let edges = columns.lanes(simd);
        let (ruler, like) = (SegmentDistance::new(edges), edges[0].x);
        let (mut squares, mut best_rows) = (like.constant(f64::INFINITY), like.constant(0.0));
        for row in 0..rows.len {
            let [from, to] = rows.edge(row).ends;
            let mut square = ruler.square_distance(from.splat(like));
            if from != to {
                let own = SegmentDistance::new([from, to]).splat(like);
                let to_own = own.square_distance(edges[0]).fast_min(own.square_distance(edges[1]));
                square = square.fast_min(ruler.square_distance(to.splat(like))).fast_min(to_own);
            }
            best_rows = select(square.less_than(squares), like.splat(row as f64), best_rows);
            squares = squares.fast_min(square);
        }
        let (square, lane) = least_lane(squares);
        (square, [best_rows[lane] as usize, lane.min(columns.len - 1)])
    })
}
