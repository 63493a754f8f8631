//! The one rule: go on in the free direction that is nearest to the desired one. That is the desired direction itself,
//! or an edge of a forbidden cone, or none.

use smallvec::SmallVec;

use super::contacts::{ConeEdge, Contact, SAME_DIRECTION};
use super::options::Response;
use super::state::Mover;
use crate::kernel::ConvexView;
use crate::math::{Real, Vec2};
use crate::shape::TransformScratch;

/// A move ends after this many changes of direction, so that a fast ball between two walls comes to an end.
const MOST_TURNS: usize = 1024;
/// A ball that has bounced this often on one spot is wedged, and slides.
const MOST_BOUNCES_AT_ONCE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// The mover's own motion, with its responses and options.
    Walk,
    /// A motion that a solid gives it. It only slides.
    Carry,
    /// Likewise, on its way down to a floor, where it stops. No solid is reported.
    Snap,
}

/// How the mover goes on.
#[derive(Clone, Copy)]
pub struct Course {
    pub motion: Vec2,
    /// The edge that it runs along, if any.
    pub edge: Option<ConeEdge>,
    /// Whether it has given up a part of the desired motion that no such edge accounts for.
    pub is_barred: bool,
}

impl Course {
    pub const STOP: Self = Self::straight(Vec2::ZERO, true);

    pub const fn straight(motion: Vec2, is_barred: bool) -> Self {
        Self { motion, edge: None, is_barred }
    }
}

/// The directions that are open to the mover where it stands.
pub struct Directions<'s, 'a, T: Real> {
    pub mover: &'s Mover<'a, T>,
    pub own: &'s ConvexView<'s>,
    /// Those that no contact forbids, and that have yet led nowhere.
    refused: &'s [Vec2],
}

impl<T: Real> Directions<'_, '_, T> {
    #[inline]
    pub fn is_free(&self, direction: Vec2) -> bool {
        !self.mover.is_forbidden(self.own, direction)
            && self.refused.iter().all(|&it| (it - direction).max_norm() > SAME_DIRECTION)
    }

    /// Of the free edges that `wanted` takes, the one nearest to a unit direction.
    #[inline]
    pub fn nearest_edge(&self, heading: Vec2, wanted: impl Fn(&ConeEdge) -> bool) -> Option<ConeEdge> {
        let mut best: Option<ConeEdge> = None;
        for (at, contact) in self.mover.solids() {
            // A corner that rounding did not let it pass after all is taken as a side.
            let side = (!self.refused.is_empty()).then(|| ConeEdge::pair(at, [contact.best; 2]));
            for edge in contact.edges(at).into_iter().chain(side.into_iter().flatten()) {
                if wanted(&edge)
                    && best.is_none_or(|best| self.beats(&edge, &best, heading))
                    && self.is_free(edge.direction)
                {
                    best = Some(edge);
                }
            }
        }
        best
    }

    /// Head on at a corner, two edges are as near. The choice is then one that mirrors with the scene, if there is any:
    /// the more level, and else the one along which the mover is longer.
    fn beats(&self, new: &ConeEdge, old: &ConeEdge, heading: Vec2) -> bool {
        let (new, old) = (new.direction, old.direction);
        let lead = (new - old).dot(heading);
        if lead.abs() > 4.0 * f64::EPSILON || new.cross(heading) * old.cross(heading) >= 0.0 {
            return lead > 0.0;
        }
        let up = self.mover.platformer.map_or(Vec2::ZERO, |platformer| platformer.up);
        let length = |direction: Vec2| self.own.extent(self.own.bounds.center(), direction)[1];
        let leads =
            [(old.dot(up).abs() - new.dot(up).abs(), SAME_DIRECTION), (length(new) - length(old), self.mover.near())];
        leads.into_iter().find(|(lead, least)| lead.abs() > *least).map_or(new.precedes(old), |(lead, _)| lead > 0.0)
    }

    /// The part of `desired` that is left by the rule.
    #[inline]
    pub fn slide(&self, desired: Vec2, heading: Vec2) -> Course {
        match self.nearest_edge(heading, |edge| edge.direction.dot(heading) > 4.0 * f64::EPSILON) {
            Some(edge) => {
                Course { motion: edge.direction * desired.dot(edge.direction), edge: Some(edge), is_barred: false }
            }
            None => Course::STOP,
        }
    }

    /// The contact with this response whose surface most opposes a direction that it forbids, and that surface.
    fn met_with(&self, response: Response, heading: Vec2) -> Option<(usize, Vec2)> {
        let met = self.mover.solids().filter(|(_, it)| it.response == Some(response) && it.forbids(self.own, heading));
        let surfaces = met.filter_map(|(at, _)| Some((at, self.mover.facing_surface(self.own, at, heading)?)));
        surfaces.reduce(|a, b| if b.1.dot(heading) < a.1.dot(heading) { b } else { a })
    }
}

impl<T: Real> Mover<'_, T> {
    /// Makes as much of `desired` as can be made.
    pub fn travel(&mut self, mut desired: Vec2, stage: Stage) {
        let mut refused: SmallVec<[Vec2; 4]> = SmallVec::new();
        for _ in 0..MOST_TURNS {
            let mut scratch = TransformScratch::default();
            let (own, start) = (&self.shape(&mut scratch), self.pose.position);
            let Some(mut heading) = desired.unit().filter(|_| stage != Stage::Snap || self.floor(own).is_none()) else {
                return;
            };
            let mut course = Course::straight(desired, false);
            if !(Directions { mover: self, own, refused: &refused }).is_free(heading) {
                if stage == Stage::Walk {
                    (desired, heading) = self.bounced(own, desired, heading);
                }
                let directions = Directions { mover: self, own, refused: &refused };
                let stops = stage == Stage::Walk && directions.met_with(Response::Stop, heading).is_some();
                course = match self.platformer {
                    _ if stops => Course::STOP,
                    _ if self.has_bouncers() && directions.is_free(heading) => Course::straight(desired, false),
                    Some(platformer) if stage == Stage::Walk => directions.walk(&platformer, desired, heading),
                    _ => directions.slide(desired, heading),
                };
                if stage == Stage::Walk
                    && !stops
                    && let Some(share) = self.step_up(own, desired, &course)
                {
                    desired = self.spend(desired, share, stage);
                    continue;
                }
                if stage != Stage::Snap {
                    self.report_contacts(own, heading, &course);
                }
                // So little would only make it creep.
                let left = course.motion.unit().filter(|_| course.motion.max_norm() > self.rounding / 8.0);
                let Some(left) = left else { return self.close_gaps(own, heading) };
                heading = left;
            }
            let along = course.edge.map(|edge| (edge.axis, &self.contacts[edge.contact].obstacle));
            let along = along.filter(|(_, it)| !self.inside.has(it.index)).map(|(axis, it)| (axis, it.piece.bounds));
            let share = self.advance(own, course.motion, heading, along);
            if share == 1.0 {
                return;
            } else if self.pose.position == start {
                refused.push(heading);
            } else if (self.pose.position - start).max_norm().to_f64() > self.near() {
                refused.clear();
            }
            desired = self.spend(desired, share, stage);
        }
        self.is_cut_short = true;
    }

    /// Returns what is left.
    fn spend(&mut self, desired: Vec2, share: f64, stage: Stage) -> Vec2 {
        if stage == Stage::Walk {
            self.spent += (1.0 - self.spent) * share;
        }
        desired * (1.0 - share)
    }

    fn has_bouncers(&self) -> bool {
        self.contacts.iter().any(|contact| contact.response == Some(Response::Bounce))
    }

    /// A motion and its direction, mirrored in each surface that is in their way and makes them bounce.
    fn bounced(&mut self, own: &ConvexView, mut desired: Vec2, mut heading: Vec2) -> (Vec2, Vec2) {
        for _ in 0..if self.has_bouncers() { MOST_BOUNCES_AT_ONCE } else { 0 } {
            let directions = Directions { mover: self, own, refused: &[] };
            let (None, Some((_, normal))) =
                (directions.met_with(Response::Stop, heading), directions.met_with(Response::Bounce, heading))
            else {
                break;
            };
            self.report_along(own, heading, normal, None);
            (desired, heading) = (desired.reflected(normal), heading.reflected(normal));
        }
        (desired, heading)
    }

    /// Reports what turns the mover, and not what it only meets at a seam.
    fn report_contacts(&mut self, own: &ConvexView, heading: Vec2, course: &Course) {
        if let Some(edge) = course.edge {
            self.report_along(own, heading, edge.axis.normal, Some(edge.contact));
        }
        for at in 0..if course.is_barred { self.contacts.len() } else { 0 } {
            if let Some(normal) = self.barring_surface(own, at, heading) {
                self.report_contact(at, normal);
            }
        }
    }

    fn barring_surface(&self, own: &ConvexView, at: usize, heading: Vec2) -> Option<Vec2> {
        let contact = Some(&self.contacts[at]).filter(|contact| contact.is_solid() && !contact.overlaps)?;
        // In a wedge, one side may only bar the way along the other.
        let edges = self.solids().filter(|&(other, _)| other != at).flat_map(|(at, other)| other.edges(at));
        let mut ways = [heading].into_iter().chain(edges.map(|edge| edge.direction).filter(|it| it.dot(heading) > 0.0));
        ways.any(|way| contact.forbids(own, way)).then_some(())?;
        self.floor_of(own, at).or_else(|| self.facing_surface(own, at, heading))
    }

    pub fn report_contact(&mut self, at: usize, normal: Vec2) {
        self.report(self.hit(&self.contacts[at].obstacle, self.contacts[at].point, normal, self.spent));
    }

    /// Reports the `chosen` contact, and those in the way that have its normal.
    fn report_along(&mut self, own: &ConvexView, heading: Vec2, normal: Vec2, chosen: Option<usize>) {
        for at in 0..self.contacts.len() {
            let contact = &self.contacts[at];
            let is_alike = || contact.ends.iter().any(|end| (end.normal - normal).max_norm() <= SAME_DIRECTION);
            if chosen == Some(at) || contact.is_solid() && is_alike() && contact.forbids(own, heading) {
                self.report_contact(at, normal);
            }
        }
    }

    /// At rest, closes the gaps that rounding has left across an axis, if that takes no other move.
    fn close_gaps(&mut self, own: &ConvexView, heading: Vec2) {
        let is_open =
            |it: &&Contact<T>| it.is_solid() && it.best.gap > 0.0 && !it.best.is_slanted() && it.forbids(own, heading);
        let open =
            |at: usize| self.contacts.iter().filter(is_open).nth(at).map(|it| (it.best, it.obstacle.piece.bounds));
        let supports = [open(0), open(1)];
        let (start, goal) = (self.pose.position, self.aimed(self.position(), supports));
        if goal != start {
            self.set_position(goal);
            if self.sense().is_some() {
                self.return_to(start);
            }
        }
    }
}
