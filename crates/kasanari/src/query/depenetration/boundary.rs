//! The boundary of the Minkowski difference of two shapes, as their reduced convolution.
//!
//! On that boundary an edge of one shape rests on a vertex of the other, or with a radius, a vertex on a vertex. Only a
//! convex vertex, with both its edges clear of the other's, can rest so. That leaves few pieces.

use smallvec::SmallVec;

use crate::composite::Piece;
use crate::kernel::{ANY_NORMAL, Arc, circles_meet, line_meets_circle};
use crate::math::{Aabb, Float, Vec2, select};
use crate::shape::{ConvexCore, Core, Edge};

/// An edge with the outside on its right, and the vertices before and after it. Its own ends stand in for unknown ones.
#[derive(Clone, Copy)]
pub(crate) struct DirectedEdge {
    before: Vec2,
    pub edge: [Vec2; 2],
    after: Vec2,
    outward: Option<Vec2>,
}

pub(crate) type Sides = SmallVec<[DirectedEdge; 8]>;

impl DirectedEdge {
    fn new([before, from, to, after]: [Vec2; 4]) -> Self {
        Self { before, edge: [from, to], after, outward: (to - from).right().unit() }
    }

    /// Lists the sides of a piece of `whole`: an edge has two, unless it is a simple polygon's.
    pub fn list(whole: Core, piece: Piece, sides: &mut Sides) {
        sides.clear();
        if let (Core::Outline(outline), Some(Edge { ends: [from, to], number })) = (whole, piece.as_edge()) {
            let [before, after] = outline.around([from, to], number);
            sides.push(Self::new([before, from, to, after]));
            if !outline.is_simple {
                sides.push(Self::new([after, to, from, before]));
            }
            return;
        }
        let polygon = piece.core.polygon();
        for (at, [from, to]) in polygon.edges().enumerate() {
            sides.push(Self::new([polygon.vertex(polygon.before(at)), from, to, polygon.edge(polygon.after(at))[1]]));
        }
    }

    /// Whether the vertex that it starts from can be the first to meet a line with this outward `normal`.
    fn is_extreme(&self, normal: Vec2, tolerance: f64) -> bool {
        let [vertex, next] = self.edge;
        ((self.before - vertex).dot(normal).fast_min((next - vertex).dot(normal)) >= -tolerance)
            & is_convex([self.before, vertex, next], tolerance)
    }
}

fn is_convex([before, vertex, after]: [Vec2; 3], tolerance: f64) -> bool {
    let (first, second) = (vertex - before, after - vertex);
    first.cross(second) >= -tolerance * (first.max_norm() + second.max_norm())
}

/// A piece of the boundary.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BoundaryPiece {
    /// The points `p` with `normal · p = level` and `normal × p` within `span`.
    Edge {
        normal: Vec2,
        level: f64,
        span: [f64; 2],
    },
    Arc(Arc),
}

impl BoundaryPiece {
    /// Visits the pieces that two sides make with the vertices that each other starts from.
    pub fn each([mover, obstacle]: [&DirectedEdge; 2], radii: f64, tolerance: f64, mut visit: impl FnMut(Self)) {
        if mover.outward.is_none() && obstacle.outward.is_none() && radii > 0.0 {
            return visit(Self::Arc(Arc { center: obstacle.edge[0] - mover.edge[0], radius: radii, span: None }));
        }
        for (side, other, sign) in [(obstacle, mover, 1.0), (mover, obstacle, -1.0)] {
            let Some(outward) = side.outward.filter(|&outward| other.is_extreme(outward, tolerance)) else { continue };
            let (normal, [from, to]) = (outward * sign + Vec2::ZERO, side.edge.map(|end| (end - other.edge[0]) * sign));
            visit(Self::Edge { normal, level: normal.dot(from) + radii, span: [normal.cross(from), normal.cross(to)] });
            if radii == 0.0 {
                continue;
            }
            // Every arc follows an edge, and ends where the next side begins, if not before.
            let next = (side.after - side.edge[1]).right().unit().map_or(-normal, |next| next * sign);
            let turns_left = normal.cross(next) > 0.0;
            let turns_back = normal.dot(next) < 0.0 && is_convex([side.edge[0], side.edge[1], side.after], tolerance);
            if turns_left || turns_back {
                let span = Some([normal, if turns_left { next } else { -normal }]);
                visit(Self::Arc(Arc { center: to, radius: radii, span }));
            }
        }
    }

    /// The whole boundary for two convex cores, with one edge for each normal.
    pub fn of_convex(cores: [ConvexCore; 2], radii: f64, tolerance: f64) -> SmallVec<[Self; 12]> {
        let mut pieces = SmallVec::new();
        match cores {
            [ConvexCore::Point(a), ConvexCore::Point(b)] => {
                pieces.push(Self::Arc(Arc { center: b - a, radius: radii, span: None }))
            }
            [ConvexCore::Box(a), ConvexCore::Box(b)] => {
                let corners = Aabb { min: b.min - a.max, max: b.max - a.min }.corners();
                let normals = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]].map(Vec2::from);
                pieces.extend((0..4).map(|at| Self::edge(normals[at], [corners[at], corners[(at + 1) % 4]])));
            }
            _ => {
                let [mut own, mut other]: [Sides; 2] = Default::default();
                DirectedEdge::list(Core::Convex(cores[0]), Piece::whole(cores[0]), &mut own);
                DirectedEdge::list(Core::Convex(cores[1]), Piece::whole(cores[1]), &mut other);
                for sides in own.iter().flat_map(|own| other.iter().map(move |other| [own, other])) {
                    Self::each(sides, radii, tolerance, |new| {
                        if !pieces.iter_mut().rev().take(16).any(|old: &mut Self| old.absorbs(new)) {
                            pieces.push(new);
                        }
                    });
                }
            }
        }
        pieces
    }

    /// Parallel sides of two convex shapes give their edge in several parts, and the arcs beside it twice.
    fn absorbs(&mut self, other: Self) -> bool {
        match (self, other) {
            (Self::Edge { normal, span, level }, Self::Edge { normal: its_normal, span: its, level: its_level })
                if *normal == its_normal =>
            {
                (*span, *level) = ([span[0].fast_min(its[0]), span[1].fast_max(its[1])], level.fast_max(its_level));
                true
            }
            (own, other) => *own == other,
        }
    }

    /// The edge with this unit normal between two points.
    pub fn edge(normal: Vec2, [from, to]: [Vec2; 2]) -> Self {
        let span = [normal.cross(from), normal.cross(to)];
        Self::Edge { normal, level: normal.dot(from), span: [span[0].fast_min(span[1]), span[0].fast_max(span[1])] }
    }

    pub fn bounds(self) -> Aabb {
        match self {
            Self::Edge { normal, level, span } => {
                Aabb::between(normal * level - normal.right() * span[0], normal * level - normal.right() * span[1])
            }
            Self::Arc(Arc { center, radius, span: None }) => Aabb::at(center).grown(radius),
            // An arc of up to half a circle bulges from its chord by no more than this.
            Self::Arc(arc @ Arc { span: Some([from, to]), .. }) => {
                Aabb::between(arc.at(from), arc.at(to)).grown(arc.radius * (to - from).dot(to - from) / 4.0)
            }
        }
    }

    /// Its point nearest to no move at all.
    pub fn nearest(self) -> Vec2 {
        match self {
            Self::Edge { normal, level, span } => {
                normal * level - normal.right() * 0.0.fast_max(span[0]).fast_min(span[1])
            }
            Self::Arc(arc) => {
                let inward = arc.center.unit().map_or(ANY_NORMAL, |outward| Vec2::ZERO - outward);
                let is_within = Arc { center: Vec2::ZERO, ..arc }.spans(inward, 0.0);
                let nearer_end = |[from, to]: [Vec2; 2]| select(from.dot(inward) >= to.dot(inward), from, to);
                arc.at(arc.span.filter(|_| !is_within).map_or(inward, nearer_end))
            }
        }
    }

    pub fn outward_at(self, point: Vec2) -> Vec2 {
        match self {
            Self::Edge { normal, .. } => normal,
            Self::Arc(Arc { center, .. }) => (point - center).unit().unwrap_or_default(),
        }
    }

    /// The move that leads away from two pieces by one unit, where they cross.
    pub fn away_from_both(self, other: Self, point: Vec2) -> Vec2 {
        let (m, n) = (self.outward_at(point), other.outward_at(point));
        (m + n) * (1.0 / (1.0 + m.dot(n)).max(1e-3))
    }

    /// Where two pieces cross, or come within `tolerance` of touching.
    pub fn crossings(self, other: Self, tolerance: f64) -> impl Iterator<Item = Vec2> {
        let points: Option<[Vec2; 2]> = match (self, other) {
            (Self::Edge { normal: m, level: a, .. }, Self::Edge { normal: n, level: b, .. }) => {
                let (sine, point) = (m.cross(n), n.right() * a - m.right() * b);
                (sine != 0.0).then(|| [Vec2::new(point.x / sine, point.y / sine); 2])
            }
            (Self::Edge { normal, level, .. }, Self::Arc(Arc { center, radius, .. }))
            | (Self::Arc(Arc { center, radius, .. }), Self::Edge { normal, level, .. }) => {
                let height = normal.dot(center) - level;
                (height.abs() <= radius + tolerance).then(|| line_meets_circle(normal, height, center, radius))
            }
            (Self::Arc(Arc { center: p, radius: a, .. }), Self::Arc(Arc { center: q, radius: b, .. })) => {
                let distance = (q - p).length();
                (distance > (a - b).abs() && distance <= a + b + tolerance).then(|| circles_meet(p, a, q, b))
            }
        };
        let distinct = points.map_or(0, |[first, second]| 1 + usize::from(first != second));
        let is_on_both = move |&point: &Vec2| self.spans(point, tolerance) && other.spans(point, tolerance);
        points.unwrap_or_default().into_iter().take(distinct).filter(is_on_both)
    }

    fn spans(self, point: Vec2, tolerance: f64) -> bool {
        match self {
            Self::Edge { normal, span, .. } => {
                (span[0] - tolerance..=span[1] + tolerance).contains(&normal.cross(point))
            }
            Self::Arc(arc) => arc.spans(point, tolerance),
        }
    }
}
