//! The state of one move: where the mover is, what it has passed, and what it has hit.

use smallvec::SmallVec;

use super::contacts::Contact;
use super::obstacles::{BodySet, Filter, Obstacle, Obstacles};
use super::options::{Platformer, Response};
use crate::composite::edge_number;
use crate::error::{Error, check_number};
use crate::kernel::ConvexView;
use crate::math::{Aabb, Real, Vec2, Vector};
use crate::query::Geometry;
use crate::rounding::{pose_error, slide_rounding};
use crate::shape::{Convex, ConvexCore, Core, Pose, Shape, TransformScratch, View, Viewed};
use crate::world::{Bodies, BodyHit, WorldCore};

pub type Respond<'a, T> = &'a mut dyn FnMut(&BodyHit<T>) -> Response;

pub struct Mover<'a, T: Real> {
    pub world: &'a WorldCore<T>,
    pub index: u32,
    local: View<'a>,
    /// Its box when it is turned as it is, but stands at the origin, and the largest coordinate of that.
    pub local_bounds: Aabb,
    size: f64,
    pub pose: Pose<T>,
    /// The [`slide_rounding`] there.
    pub rounding: f64,
    pub platformer: Option<Platformer>,
    /// How deep in a one-way body, beyond rounding, the mover still counts as on it.
    pub one_way_depth: f64,
    respond: Respond<'a, T>,
    pub obstacles: Obstacles<'a, T>,
    pub filter: Filter,
    /// What it touches where it is, in order.
    pub contacts: SmallVec<[Contact<'a, T>; 8]>,
    /// The solids that it overlaps and has not left. It may go no deeper into them.
    pub inside: BodySet,
    pub pushers: SmallVec<[Pusher; 2]>,
    pub hits: SmallVec<[BodyHit<T>; 4]>,
    /// The share of the motion that is spent.
    pub spent: f64,
    pub is_cut_short: bool,
    /// Where its own motion began, if that was on a floor and does not rise.
    pub on_floor_at: Option<Vec2>,
}

/// A solid that has run into the mover.
#[derive(Clone, Copy)]
pub struct Pusher {
    pub index: u32,
    /// Where it would leave the mover, were nothing else there.
    pub ahead: Vec2,
    /// The unit direction of that push, unless it is next to nothing.
    pub normal: Option<Vec2>,
}

/// How many hits and passed bodies there were.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize, usize);

/// The shape of a body about its own origin, if it can make this move.
#[inline(always)]
pub fn checked_shape<T: Real>(bodies: &Bodies<T>, index: usize, motion: Vec2) -> Result<View<'_>, Error> {
    let [shape] = bodies.local(index).shapes() else { return Err(Error::NotAMover) };
    let local = shape.view().wide();
    if !local.has_area() || local.core.convex().is_none() && !is_all_but_convex(shape) {
        return Err(Error::NotAMover);
    }
    check_number("the magnitude of a moved coordinate", bodies.boxes[index].cast::<f64>().shifted(motion).max_norm())?;
    let keeps_corners = matches!(local.core, Core::Outline(outline) if outline.strictly_convex().is_none());
    Ok(if keeps_corners { local } else { local.simplified() })
}

/// Whether it is a polygon that rounding may have dented, as `transformed` can. It then moves as its hull.
#[cold]
fn is_all_but_convex<T: Real>(shape: &Shape<T>) -> bool {
    let (Shape::Polygon(polygon), bounds) = (shape, shape.view().wide().bounds()) else { return false };
    let dents = 2.0 * bounds.half_perimeter() * pose_error::<T>(bounds.max_norm());
    Convex::hull(polygon.points()).is_ok_and(|hull| (hull.area() - polygon.area()).to_f64() <= dents)
}

#[inline(never)]
fn turned_bounds<T: Real>(local: &View, pose: &Pose<T>) -> Aabb {
    TransformScratch::default().transformed(local, &Pose { position: Vector::ZERO, ..*pose }).outer_bounds()
}

impl<'a, T: Real> Mover<'a, T> {
    #[inline(always)]
    pub fn new(
        world: &'a WorldCore<T>,
        (index, local): (u32, View<'a>),
        platformer: Option<Platformer>,
        respond: Respond<'a, T>,
    ) -> Self {
        let pose = world.bodies.pose(index as usize);
        let local_bounds = if pose.is_unturned() { local.outer_bounds() } else { turned_bounds(&local, &pose) };
        let size = local_bounds.max_norm();
        Self {
            world,
            index,
            local,
            local_bounds,
            size,
            pose,
            rounding: slide_rounding::<T>(pose.position.max_norm().to_f64(), size),
            platformer,
            one_way_depth: 0.0,
            respond,
            obstacles: Obstacles::new(world, index),
            filter: Filter::default(),
            contacts: SmallVec::new(),
            inside: BodySet::default(),
            pushers: SmallVec::new(),
            hits: SmallVec::new(),
            spent: 0.0,
            is_cut_short: false,
            on_floor_at: None,
        }
    }

    #[inline]
    pub fn position(&self) -> Vec2 {
        self.pose.position.wide()
    }

    /// It leaves the contacts as they were.
    #[inline]
    pub fn set_position(&mut self, position: Vector<T>) {
        self.pose.position = position;
        self.rounding = slide_rounding::<T>(position.max_norm().to_f64(), self.size);
    }

    /// A gap this narrow is a touch. Rounding a position, and then making it clear, leaves no more.
    #[inline]
    pub fn near(&self) -> f64 {
        4.0 * self.rounding
    }

    /// The mover's shape where it is.
    #[inline(always)]
    pub fn shape<'r>(&self, scratch: &'r mut TransformScratch) -> ConvexView<'r> {
        self.shape_at(&self.pose, scratch)
    }

    /// The hull of its rounded corners at a pose.
    #[inline(always)]
    pub fn shape_at<'r>(&self, pose: &Pose<T>, scratch: &'r mut TransformScratch) -> ConvexView<'r> {
        let View { core, radius } = scratch.transformed(&self.local, pose);
        ConvexView::new(core.convex().unwrap_or(ConvexCore::Box(core.bounds())), radius)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.hits.len(), self.filter.passed.len())
    }

    pub fn roll_back(&mut self, Checkpoint(hits, passed): Checkpoint) {
        self.hits.truncate(hits);
        self.filter.passed.truncate(passed);
    }

    /// A hit at this share of the motion.
    #[inline]
    pub fn hit(&self, obstacle: &Obstacle<T>, point: Vec2, normal: Vec2, t: f64) -> BodyHit<T> {
        let edge = edge_number(obstacle.shape.view().wide().core, obstacle.edge, None, point);
        let (id, part, t) = (self.world.bodies.id(obstacle.index), obstacle.part as usize, T::from_f64(t));
        BodyHit {
            id,
            part,
            t,
            point: point.narrow(),
            normal: (normal + Vec2::ZERO).narrow(),
            edge,
            started_inside: false,
        }
    }

    #[inline]
    pub fn response_to(&mut self, hit: &BodyHit<T>) -> Response {
        if self.world.bodies.sensors.has(hit.id.index) { Response::Cross } else { (self.respond)(hit) }
    }

    /// Enters a body that does not block.
    pub fn pass(&mut self, hit: BodyHit<T>, response: Response) {
        if self.filter.passed.insert(hit.id.index) && response == Response::Cross {
            self.hits.push(hit);
        }
    }

    /// Adds a hit on a solid to the result, unless that body was just hit the same way.
    pub fn report(&mut self, hit: BodyHit<T>) {
        let is_same =
            |old: &BodyHit<T>| old.id == hit.id && old.normal == hit.normal && old.started_inside == hit.started_inside;
        if !self.hits.iter().rev().take(16).any(is_same) {
            self.hits.push(hit);
        }
    }
}
