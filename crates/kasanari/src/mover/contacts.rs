//! What the mover touches, and which directions that forbids.
//!
//! Each piece that it touches forbids an open cone of directions: a half-plane for a side, and less where a corner
//! meets a corner. Every choice of the mover is made on the union of those cones, so a seam needs no case of its own.

use super::obstacles::Obstacle;
use super::options::Response;
use super::state::Mover;
use crate::composite::Piece;
use crate::exact::RadiusSum;
use crate::kernel::{self, Axis, ConvexView, NormalCone, Relation};
use crate::math::{Aabb, Real, Vec2};
use crate::query::common_point::common_point;
use crate::query::relate::relate_dyn;
use crate::shape::{ConvexCore, Core, TransformScratch, Viewed};
use crate::world::BodyHit;

/// Unit vectors that differ by less than this are one direction.
pub const SAME_DIRECTION: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Contact<'a, T: Real> {
    pub obstacle: Obstacle<'a, T>,
    /// The axis of the widest gap, and those that bound the normal cone.
    pub best: Axis,
    pub ends: [Axis; 2],
    pub point: Vec2,
    /// A way that cuts into the piece by no more than this passes it.
    tolerance: f64,
    /// Exact.
    pub overlaps: bool,
    /// Whether the piece only stands for a polygon that holds all of the mover.
    pub is_buried: bool,
    /// Whether it may be the edge of a step. See [`Mover::is_low`].
    pub is_low: bool,
    /// `None` for a one-way body that does not hold the mover.
    pub response: Option<Response>,
}

/// What the mover is to end up touching: an axis out of a piece, and that piece's box.
pub type Support = (Axis, Aabb);

/// An edge of a forbidden cone.
#[derive(Clone, Copy)]
pub struct ConeEdge {
    /// The position of its contact.
    pub contact: usize,
    pub axis: Axis,
    /// A unit vector across that axis.
    pub direction: Vec2,
}

impl ConeEdge {
    #[inline]
    pub fn pair(contact: usize, [right, left]: [Axis; 2]) -> [Self; 2] {
        [(right, right.normal.right()), (left, -left.normal.right())].map(|(axis, direction)| Self {
            contact,
            axis,
            direction,
        })
    }
}

impl<T: Real> Contact<'_, T> {
    #[inline]
    pub fn is_solid(&self) -> bool {
        !matches!(self.response, None | Some(Response::Ignore | Response::Cross))
    }

    /// Whether a unit direction is in its cone. As the piece is convex, no other ever leads into it.
    #[inline]
    pub fn forbids(&self, own: &ConvexView, direction: Vec2) -> bool {
        let approaches = |axis: &Axis| axis.normal.dot(direction) < -4.0 * f64::EPSILON;
        approaches(&self.ends[0])
            && approaches(&self.ends[1])
            && own.overlap_across(&self.obstacle.piece, direction) > self.tolerance
    }

    #[inline]
    pub fn edges(&self, contact: usize) -> [ConeEdge; 2] {
        ConeEdge::pair(contact, self.ends)
    }
}

impl<'a, T: Real> Mover<'a, T> {
    /// Finds the contacts where the mover is. Returns the deepest overlap with a solid that it is not `inside`.
    pub fn sense(&mut self) -> Option<Support> {
        let mut scratch = TransformScratch::default();
        let (own, near) = (self.shape(&mut scratch), self.near());
        let area = own.bounds.grown(near);
        self.obstacles.cover(area, near);
        self.contacts.clear();
        for at in 0..self.obstacles.pieces.len() {
            let obstacle = &self.obstacles.pieces[at];
            if obstacle.piece.bounds.meets(area) && self.filter.sees(obstacle.index) {
                self.add_contact(&own, *obstacle, false);
            }
        }
        if !self.inside.is_empty() {
            self.add_burials(&own);
            self.hold_back();
        }
        if self.contacts.is_empty() {
            return None;
        }
        self.release_one_way_seams();
        let overlaps =
            self.contacts.iter().filter(|it| it.overlaps && it.is_solid() && !self.inside.has(it.obstacle.index));
        let rank = |(axis, _): Support| (axis.gap, axis.normal.x, axis.normal.y);
        overlaps
            .map(|contact| (contact.best, contact.obstacle.piece.bounds))
            .reduce(|a, b| if rank(b) < rank(a) { b } else { a })
    }

    /// A gap to this piece that is this narrow is a touch.
    #[inline]
    pub fn reach(&self, piece: &ConvexView) -> f64 {
        self.near() + 4.0 * piece.side_error()
    }

    #[inline(always)]
    fn add_contact(&mut self, own: &ConvexView, obstacle: Obstacle<'a, T>, is_buried: bool) {
        // The tolerance is the greater: else two pieces could both touch the mover, and bar a gap that it fits.
        let (piece, reach) = (&obstacle.piece, self.reach(&obstacle.piece));
        let (tolerance, reach) = (1.125 * reach, if is_buried { f64::INFINITY } else { reach });
        let Some(NormalCone { best, ends, point }) = NormalCone::of(own, piece, reach, tolerance) else { return };
        let overlaps = is_buried || own.overlaps(piece, best.gap);
        let point = point.unwrap_or_else(|| match overlaps && !is_buried {
            true => common_point(own.view(), piece.view()),
            false => piece.bounds.clamp(own.bounds.center()),
        });
        let mut contact =
            Contact { obstacle, best, ends, point, tolerance, overlaps, is_buried, is_low: false, response: None };
        contact.is_low = self.is_low(own, &contact);
        if !self.is_one_way(obstacle.index) || self.one_way_holds(&contact) {
            contact.response = Some(self.response_to(&self.hit_of(&contact)));
        }
        self.contacts.push(contact);
    }

    /// The hit that stands for a contact. Of a corner's normals it has the most upward.
    pub fn hit_of(&self, contact @ &Contact { ends: [right, left], point, overlaps, .. }: &Contact<T>) -> BodyHit<T> {
        let normal = match self.platformer {
            Some(platformer) if (left.normal - right.normal).dot(platformer.up) > 0.0 => left.normal,
            Some(_) => right.normal,
            None => contact.best.normal,
        };
        let hit = self.hit(&contact.obstacle, point, normal, self.spent);
        if overlaps && (contact.is_buried || contact.best.gap < -self.rounding) { inside(hit) } else { hit }
    }

    /// A solid that the mover is stuck in forbids the half-plane that leads deeper. For one that pushes, and for a
    /// polygon, the least depth may be on the wrong side.
    pub fn hold_back(&mut self) {
        for contact in self.contacts.iter_mut().filter(|contact| self.inside.has(contact.obstacle.index)) {
            let outward =
                contact.obstacle.outward().filter(|out| contact.overlaps || out.dot(contact.best.normal) < 0.0);
            if contact.overlaps || outward.is_some() {
                let pushed = self.pushers.iter().find(|pusher| pusher.index == contact.obstacle.index);
                let normal = pushed.and_then(|pusher| pusher.normal).or(outward).unwrap_or(contact.best.normal);
                (contact.ends, contact.tolerance) = ([Axis { normal, gap: 0.0 }; 2], f64::NEG_INFINITY);
            }
        }
    }

    /// Whether the mover overlaps the outline of [`regions`](super::obstacles::Obstacles::regions) at this position.
    pub fn is_in_region(&self, own: &ConvexView, at: usize) -> bool {
        let (index, part) = self.obstacles.regions[at];
        let shape = part.shape.view().wide();
        shape.bounds().holds(own.core.bounds())
            && self.filter.sees(index)
            && relate_dyn(own.view(), shape) == Relation::Overlapping
    }

    /// For each polygon that holds all of the mover, adds its nearest edge as a contact that overlaps.
    pub fn add_burials(&mut self, own: &ConvexView) {
        for at in 0..self.obstacles.regions.len() {
            let (index, part) = self.obstacles.regions[at];
            let is_known =
                |it: &Contact<T>| it.overlaps && (it.obstacle.index, it.obstacle.part) == (index, part.number);
            if let Core::Outline(outline) = part.shape.view().core
                && !self.contacts.iter().any(is_known)
                && self.is_in_region(own, at)
            {
                let edge = Piece::of_edge(outline.nearest_edge(own.bounds.center()).0);
                self.add_contact(own, Obstacle::new(index, part, edge, part.shape.view().radius.to_f64()), true);
            }
        }
    }

    #[inline]
    pub fn solids(&self) -> impl Iterator<Item = (usize, &Contact<'a, T>)> + Clone {
        self.contacts.iter().enumerate().filter(|(_, contact)| contact.is_solid())
    }

    #[inline]
    pub fn is_forbidden(&self, own: &ConvexView, direction: Vec2) -> bool {
        self.solids().any(|(_, contact)| contact.forbids(own, direction))
    }

    /// Whether a point is on the piece of a contact, but for rounding.
    pub fn is_on(&self, point: Vec2, Contact { obstacle: Obstacle { piece, .. }, .. }: &Contact<T>) -> bool {
        let radii = RadiusSum::of(piece.radius, self.reach(piece));
        piece.bounds.grown(self.reach(piece)).meets(Aabb::at(point))
            && kernel::relate_dyn(&ConvexCore::Point(point), &piece.core, &radii) != Relation::Apart
    }

    /// The normals of a contact that are those of a surface: no other piece at that point covers their edge of the cone.
    /// So the side of a tile that lies against the next is none.
    #[inline]
    pub fn surfaces<'s>(&'s self, own: &'s ConvexView, at: usize) -> impl Iterator<Item = Vec2> + 's {
        let contact = &self.contacts[at];
        let is_side = contact.ends[0].normal == contact.ends[1].normal;
        let is_covered = move |edge: &ConeEdge| {
            let mut others = self.solids().filter(|&(other, _)| other != at);
            others.any(|(_, other)| other.forbids(own, edge.direction) && self.is_on(contact.point, other))
        };
        contact.edges(at).into_iter().filter(move |edge| is_side || !is_covered(edge)).map(|edge| edge.axis.normal)
    }

    /// The surface of a contact that most opposes a direction.
    pub fn facing_surface(&self, own: &ConvexView, at: usize, direction: Vec2) -> Option<Vec2> {
        self.surfaces(own, at).reduce(|a, b| if b.dot(direction) < a.dot(direction) { b } else { a })
    }
}

pub fn inside<T: Real>(hit: BodyHit<T>) -> BodyHit<T> {
    BodyHit { edge: None, started_inside: true, ..hit }
}
