//! The nearest points of two cores that do not cross.

use fearless_simd::{Simd, f64x4, f64x8};

use super::pieces::Piece;
use super::relate::lanes::{Points, gather};
use crate::math::simd::with_simd;
use crate::math::{Float, Lanes, Vec2, Vector, unit_scale};
use crate::shape::{Core, Corners, Moved, Outline, Quad};

/// An edge, or lanes of them, ready to measure points against.
#[derive(Clone, Copy)]
struct Ruler<F> {
    start: Vector<F>,
    edge: Vector<F>,
    per_square: F,
}

impl<F: Float> Ruler<F> {
    #[inline(always)]
    fn new(start: Vector<F>, end: Vector<F>) -> Self {
        let edge = end - start;
        Self { start, edge, per_square: edge.x.constant(1.0) / edge.dot(edge).greater(edge.x.constant(1e-290)) }
    }

    #[inline(always)]
    fn square_distance(self, point: Vector<F>) -> F {
        let offset = point - self.start;
        let share = (offset.dot(self.edge) * self.per_square).greater(offset.x.constant(0.0));
        let gap = offset - self.edge * share.lesser(share.constant(1.0));
        gap.dot(gap)
    }
}

/// The lowest lane that holds `value`.
#[inline(always)]
pub fn lane_of<S: Simd, L: Lanes<S, Element = f64>>(lanes: L, value: f64) -> usize {
    L::bits(lanes.at_most(lanes.filled(value))).trailing_zeros() as usize % L::WIDTH
}

/// The least squared distance from any of `points` to an edge of `ring`, and which edge that is.
#[inline(always)]
fn nearest_edge<S: Simd>(simd: S, ring: Corners<'_>, points: impl Points) -> (f64, usize) {
    let mut best = (f64::INFINITY, 0);
    for first in ring.blocks() {
        let ruler = Ruler::<f64x8<S>>::new(ring.lanes(simd, first), ring.lanes(simd, first + 1));
        let mut squares = ruler.per_square.constant(f64::INFINITY);
        points.each(
            #[inline(always)]
            |point| squares = squares.lesser(ruler.square_distance(point.spread(squares))),
        );
        let least = squares.least();
        if least < best.0 {
            // Padding stands for the first corner, which ends the last edge.
            best = (least, (first + lane_of(squares, least)).min(ring.len() - 1));
        }
    }
    best
}

/// The least squared distance from a corner of `ring` to an edge, and which corner that is.
#[inline(always)]
fn nearest_corner<S: Simd>(simd: S, ring: Corners<'_>, [a, b]: [Vec2; 2]) -> (f64, usize) {
    let mut best = (f64::INFINITY, 0);
    for first in ring.blocks() {
        let corners = ring.lanes(simd, first);
        let squares = Ruler::new(a.spread(corners.x), b.spread(corners.x)).square_distance(corners);
        let least = squares.least();
        if least < best.0 {
            best = (least, first + lane_of(squares, least));
        }
    }
    best
}

/// A corner of one core and an edge of the other that are nearest, and their squared distance.
#[derive(Clone, Copy)]
struct Features {
    square: f64,
    corner: Vec2,
    edge: [Vec2; 2],
    corner_is_first: bool,
}

impl Features {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        core::hint::select_unpredictable(other.square < self.square, other, self)
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Self { corner_is_first: !self.corner_is_first, ..self }
    }

    #[inline(always)]
    fn points(self) -> [Vec2; 2] {
        let foot = self.corner.nearest_on(self.edge[0], self.edge[1]);
        core::hint::select_unpredictable(self.corner_is_first, [self.corner, foot], [foot, self.corner])
    }
}

fn edge_features(p: [Vec2; 2], q: [Vec2; 2]) -> Features {
    let (square, lane) = with_simd!(simd => {
        let ruler = Ruler::<f64x4<_>>::new(gather(simd, [q[0], q[0], p[0], p[0]]), gather(simd, [q[1], q[1], p[1], p[1]]));
        let squares = ruler.square_distance(gather(simd, [p[0], p[1], q[0], q[1]]));
        let least = squares.least();
        (least, lane_of(squares, least))
    });
    Features { square, corner: [p, q][lane / 2][lane % 2], edge: [q, p][lane / 2], corner_is_first: lane < 2 }
}

fn point_features(point: Vec2, ring: Corners<'_>) -> Features {
    let (square, edge) = with_simd!(simd => nearest_edge(simd, ring, &[point]));
    Features { square, corner: point, edge: ring.edge(edge), corner_is_first: true }
}

fn edge_and_ring_features(edge: [Vec2; 2], ring: Corners<'_>) -> Features {
    with_simd!(simd => {
        let (square, corner) = nearest_corner(simd, ring, edge);
        let mut best = Features { square, corner: ring.get(corner), edge, corner_is_first: false };
        for end in edge {
            let (square, at) = nearest_edge(simd, ring, &[end]);
            best = best.or(Features { square, corner: end, edge: ring.edge(at), corner_is_first: true });
        }
        best
    })
}

fn ring_features(p: Corners<'_>, q: Corners<'_>) -> Features {
    with_simd!(simd => {
        let (on_p, on_q) = (nearest_edge(simd, p, q), nearest_edge(simd, q, p));
        let corner_is_first = on_q.0 < on_p.0;
        let ((square, at), edges, corners) = core::hint::select_unpredictable(corner_is_first, (on_q, q, p), (on_p, p, q));
        let edge = edges.edge(at);
        Features { square, corner: corners.get(nearest_corner(simd, corners, edge).1), edge, corner_is_first }
    })
}

/// For two pieces of which one has a slanting edge.
#[inline(always)]
fn features(a: Core<'_, f64>, b: Core<'_, f64>) -> Features {
    let (mut room_a, mut room_b) = (Quad::default(), Quad::default());
    match (a, b) {
        (Core::Edge(p), Core::Edge(q)) => edge_features(p, q),
        (Core::Point(point), _) => point_features(point, b.corners(&mut room_b)),
        (_, Core::Point(point)) => point_features(point, a.corners(&mut room_a)).swapped(),
        (Core::Edge(edge), _) => edge_and_ring_features(edge, b.corners(&mut room_b)),
        (_, Core::Edge(edge)) => edge_and_ring_features(edge, a.corners(&mut room_a)).swapped(),
        _ => ring_features(a.corners(&mut room_a), b.corners(&mut room_b)),
    }
}

/// The nearest points of two pieces.
#[inline(always)]
pub fn piece_points(a: Core<'_, f64>, b: Core<'_, f64>) -> [Vec2; 2] {
    match (a, b) {
        (Core::Point(p), Core::Point(q)) => [p, q],
        (Core::Point(point), Core::Box(aabb)) => [point, aabb.clamp(point)],
        (Core::Box(aabb), Core::Point(point)) => [aabb.clamp(point), point],
        (Core::Box(p), Core::Box(q)) => p.nearest_points(q),
        (Core::Point(point), Core::Edge([from, to])) => [point, point.nearest_on(from, to)],
        (Core::Edge([from, to]), Core::Point(point)) => [point.nearest_on(from, to), point],
        _ => match features(a, b) {
            features if features.square > 1e-270 => features.points(),
            _ => magnified_points(a, b),
        },
    }
}

/// The squared distance between two pieces, off by a few roundoffs of their extent, or less where it underflows.
#[inline(always)]
pub fn piece_square(a: Core<'_, f64>, b: Core<'_, f64>) -> f64 {
    match (a, b) {
        (Core::Point(_) | Core::Box(_), Core::Point(_) | Core::Box(_)) => {
            let [p, q] = piece_points(a, b);
            (p - q).dot(p - q)
        }
        (Core::Point(point), Core::Edge([from, to])) | (Core::Edge([from, to]), Core::Point(point)) => {
            Ruler::new(from, to).square_distance(point)
        }
        _ => features(a, b).square,
    }
}

/// Runs `work` on two pieces blown up so that squares of their lengths, and of `reach`, do not underflow.
///
/// It gets them with the way back for a point and the scale for a length.
pub fn magnified<R>(
    [a, b]: [Core<'_, f64>; 2],
    reach: f64,
    work: impl FnOnce([Core<'_, f64>; 2], &dyn Fn(Vec2) -> Vec2, f64) -> R,
) -> R {
    let scale = unit_scale(a.bounds().union(b.bounds()).half_perimeter() + reach);
    if scale == 1.0 {
        return work([a, b], &|point| point, scale);
    }
    let (origin, mut room_a, mut room_b) = (a.any_point(), Moved::new(), Moved::new());
    let map = |point: Vec2| (point - origin) * scale;
    work([room_a.mapped(a, &map), room_b.mapped(b, &map)], &|point| origin + point * (1.0 / scale), scale)
}

#[inline(never)]
fn magnified_points(a: Core<'_, f64>, b: Core<'_, f64>) -> [Vec2; 2] {
    magnified([a, b], 0.0, |[a, b], back, _| features(a, b).points().map(back))
}

/// The nearest points of any two cores, and the pieces that they lie on.
#[inline(always)]
pub fn points<'a>(a: Core<'a, f64>, b: Core<'a, f64>) -> ([Vec2; 2], [Piece<'a>; 2]) {
    match (a, b) {
        (Core::Outline(outline), _) => outline_points(outline, b),
        (_, Core::Outline(outline)) => {
            let ([q, p], [second, first]) = outline_points(outline, a);
            ([p, q], [first, second])
        }
        _ => (piece_points(a, b), [Piece { core: a, edge: None }, Piece { core: b, edge: None }]),
    }
}

fn outline_points<'a>(outline: &Outline, other: Core<'a, f64>) -> ([Vec2; 2], [Piece<'a>; 2]) {
    let whole = Piece { core: other, edge: None };
    let (mut least, mut best) = (f64::INFINITY, [whole; 2]);
    let mut consider = |pieces: [Piece<'a>; 2]| {
        let distance = piece_distance(pieces[0].core, pieces[1].core);
        if distance < least {
            (least, best) = (distance, pieces);
        }
        least
    };
    match other {
        Core::Outline(other) => {
            outline
                .search_edge_pairs(other, f64::INFINITY, &mut |a, b| consider([Piece::of_edge(a), Piece::of_edge(b)]));
        }
        _ => outline.search_edges(other.bounds(), f64::INFINITY, &mut |edge| consider([Piece::of_edge(edge), whole])),
    }
    (piece_points(best[0].core, best[1].core), best)
}

/// Unlike the distance between nearest points, which are rounded where they lie, this keeps its digits far out.
#[inline(never)]
pub fn piece_distance(a: Core<'_, f64>, b: Core<'_, f64>) -> f64 {
    match piece_square(a, b) {
        square if square > 1e-270 => square.root(),
        _ => magnified([a, b], 0.0, |[a, b], _, scale| piece_square(a, b).root() / scale),
    }
}
