//! The rim of the moves that leave one shape overlapping another.
//!
//! On that rim a side of one shape rests on a corner of the other, or with a reach, a corner on a corner. Only a corner
//! that sticks out, and has both its sides clear of the other's, can rest so. That leaves few.

use super::manifold::ANY_NORMAL;
use crate::math::select;
use crate::math::{Aabb, Float, Vec2};
use crate::query::crossings::curves::{Arc, circles_meet, line_meets_circle};
use crate::query::pieces::Piece;
use crate::shape::{Core, Quad};

/// An edge with the outside on its right, and the corners before and after it. Its own ends stand in for unknown ones.
#[derive(Clone, Copy)]
pub struct Side {
    before: Vec2,
    pub edge: [Vec2; 2],
    after: Vec2,
    outward: Option<Vec2>,
}

impl Side {
    #[inline]
    fn new([before, from, to, after]: [Vec2; 4]) -> Self {
        Self { before, edge: [from, to], after, outward: (to - from).right().unit() }
    }

    /// Visits the sides of a piece of `whole`: an edge of a polyline has two.
    ///
    /// With `stands_alone`, an edge's neighbours are left out: without area, shapes only touch where edges join.
    #[inline]
    pub fn each(whole: Core<'_, f64>, piece: Piece<'_>, stands_alone: bool, mut visit: impl FnMut(Self)) {
        if let (Core::Outline(outline), Core::Edge([from, to]), Some(number)) = (whole, piece.core, piece.edge) {
            let [before, after] = if stands_alone { [from, to] } else { outline.around([from, to], number) };
            visit(Self::new([before, from, to, after]));
            if !outline.is_closed {
                visit(Self::new([after, to, from, before]));
            }
            return;
        }
        let mut room = Quad::default();
        let corners = piece.core.corners(&mut room);
        for at in 0..corners.len() {
            visit(Self::new([corners.before(at), at, at + 1, corners.after(at) + 1].map(|at| corners.get(at))));
        }
    }

    /// Whether the corner that it starts from can be the first to meet a line with this outward `normal`.
    #[inline]
    fn leads_into(&self, normal: Vec2, slack: f64) -> bool {
        let [corner, next] = self.edge;
        ((self.before - corner).dot(normal).fast_min((next - corner).dot(normal)) >= -slack)
            & sticks_out([self.before, corner, next], slack)
    }
}

#[inline]
fn sticks_out([before, corner, after]: [Vec2; 3], slack: f64) -> bool {
    let (first, second) = (corner - before, after - corner);
    first.cross(second) >= -slack * (first.max_norm() + second.max_norm())
}

/// A part of a rim.
#[derive(Clone, Copy)]
pub enum BoundaryPiece {
    /// The points `p` with `normal · p = level` and `normal × p` within `span`.
    OffsetEdge {
        normal: Vec2,
        level: f64,
        span: [f64; 2],
    },
    Arc(Arc),
}

impl BoundaryPiece {
    /// Visits the parts of the rim that two sides make with the corners that each other starts from.
    #[inline]
    pub fn each(mover: &Side, obstacle: &Side, radii: f64, slack: f64, mut visit: impl FnMut(Self)) {
        if mover.outward.is_none() && obstacle.outward.is_none() && radii > 0.0 {
            return visit(Self::Arc(Arc { center: obstacle.edge[0] - mover.edge[0], radius: radii, span: None }));
        }
        for (side, other, sign) in [(obstacle, mover, 1.0), (mover, obstacle, -1.0)] {
            let Some(outward) = side.outward.filter(|&outward| other.leads_into(outward, slack)) else { continue };
            let (normal, [from, to]) = (outward * sign + Vec2::ZERO, side.edge.map(|end| (end - other.edge[0]) * sign));
            visit(Self::OffsetEdge {
                normal,
                level: normal.dot(from) + radii,
                span: [normal.cross(from), normal.cross(to)],
            });
            if radii == 0.0 {
                continue;
            }
            // Every bend follows a straight part, and ends where the next side begins, if not before.
            let next = (side.after - side.edge[1]).right().unit().map_or(-normal, |next| next * sign);
            let turns_left = normal.cross(next) > 0.0;
            if turns_left || (normal.dot(next) < 0.0 && sticks_out([side.edge[0], side.edge[1], side.after], slack)) {
                visit(Self::Arc(Arc {
                    center: to,
                    radius: radii,
                    span: Some([normal, if turns_left { next } else { -normal }]),
                }));
            }
        }
    }

    #[inline]
    pub fn bounds(self) -> Aabb<f64> {
        match self {
            Self::OffsetEdge { normal, level, span } => {
                Aabb::between(normal * level - normal.right() * span[0], normal * level - normal.right() * span[1])
            }
            Self::Arc(Arc { center, radius, span: None }) => Aabb::at(center).grown(radius),
            // An arc of up to half a circle bulges from its chord by no more than this.
            Self::Arc(bend @ Arc { span: Some([from, to]), .. }) => {
                Aabb::between(bend.at(from), bend.at(to)).grown(bend.radius * (to - from).dot(to - from) / 4.0)
            }
        }
    }

    /// Its point nearest to no move at all.
    #[inline]
    pub fn nearest(self) -> Vec2 {
        match self {
            Self::OffsetEdge { normal, level, span } => {
                normal * level - normal.right() * 0.0.fast_max(span[0]).fast_min(span[1])
            }
            Self::Arc(bend) => {
                let inward = bend.center.unit().map_or(ANY_NORMAL, |outward| Vec2::ZERO - outward);
                let is_within = Arc { center: Vec2::ZERO, ..bend }.spans(inward, 0.0);
                bend.at(bend
                    .span
                    .filter(|_| !is_within)
                    .map_or(inward, |[from, to]| select(from.dot(inward) >= to.dot(inward), from, to)))
            }
        }
    }

    #[inline]
    pub fn outward_at(self, point: Vec2) -> Vec2 {
        match self {
            Self::OffsetEdge { normal, .. } => normal,
            Self::Arc(Arc { center, .. }) => (point - center).unit().unwrap_or_default(),
        }
    }

    /// Where two rims cross, or come within `noise` of touching.
    #[inline]
    pub fn crossings(self, other: Self, noise: f64) -> impl Iterator<Item = Vec2> {
        let points: Option<[Vec2; 2]> = match (self, other) {
            (Self::OffsetEdge { normal: m, level: a, .. }, Self::OffsetEdge { normal: n, level: b, .. }) => {
                let (sine, point) = (m.cross(n), n.right() * a - m.right() * b);
                (sine != 0.0).then(|| [Vec2::new(point.x / sine, point.y / sine); 2])
            }
            (Self::OffsetEdge { normal, level, .. }, Self::Arc(Arc { center, radius, .. }))
            | (Self::Arc(Arc { center, radius, .. }), Self::OffsetEdge { normal, level, .. }) => {
                let height = normal.dot(center) - level;
                (height.abs() <= radius + noise).then(|| line_meets_circle(normal, height, center, radius))
            }
            (Self::Arc(Arc { center: p, radius: a, .. }), Self::Arc(Arc { center: q, radius: b, .. })) => {
                let distance = (q - p).length();
                (distance > (a - b).abs() && distance <= a + b + noise).then(|| circles_meet(p, a, q, b))
            }
        };
        let distinct = points.map_or(0, |[first, second]| 1 + usize::from(first != second));
        points
            .into_iter()
            .flatten()
            .take(distinct)
            .filter(move |&point| self.spans(point, noise) && other.spans(point, noise))
    }

    fn spans(self, point: Vec2, noise: f64) -> bool {
        match self {
            Self::OffsetEdge { normal, span, .. } => (span[0] - noise..=span[1] + noise).contains(&normal.cross(point)),
            Self::Arc(bend) => bend.spans(point, noise),
        }
    }
}
