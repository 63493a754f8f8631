//! The state of one move, and what the mover can sense from where it stands.

use smallvec::SmallVec;

use super::Response;
use super::nearby::Nearby;
use super::platformer::Platformer;
use crate::broad::Tree;
use crate::composite::Composite;
use crate::error::{Error, check_number};
use crate::kernel::{self, Manifold, RawHit, Relation, manifold, project};
use crate::math::{Float, Real, Vec2, Vector, sort_by};
use crate::query::Geometry;
use crate::query::cast::{ShapeCast, ShapeHit};
use crate::rounding::pose_error;
use crate::shape::{Convex, ConvexCore, Core, Pose, Shape, TransformScratch, View, Viewed};
use crate::world::{Bodies, BodyHit};

pub struct Mover<'a, T: Real> {
    pub bodies: &'a Bodies<T>,
    pub nearby: Nearby<'a, T>,
    pub index: u32,
    local: View<'a>,
    /// The largest coordinate of `local`.
    size: f64,
    /// No more than its least width.
    pub thickness: f64,
    pub pose: Pose<T>,
    pub platformer: Option<Platformer>,
    /// What rounding can do to a coordinate on this move. It decides what counts as one moment or one surface, and
    /// never whether a position is clear.
    pub rounding: f64,
    pub respond: &'a mut dyn FnMut(&BodyHit<T>) -> Response,
    /// The bodies that are no obstacles for the rest of the move.
    pub passed: SmallVec<[u32; 4]>,
    pub hits: SmallVec<[BodyHit<T>; 4]>,
    /// While it only feels for the floor, nothing is reported.
    pub is_probing: bool,
    /// The share of the motion that is spent.
    pub spent: f64,
}

/// A convex piece that the mover meets.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub index: u32,
    pub part: usize,
    pub piece: View<'a>,
    pub edge: Option<usize>,
    /// The point is on the surface.
    pub hit: RawHit,
    /// Meaningless until it has been asked for.
    pub response: Response,
}

/// They are large, so they are filled in place and not returned.
pub type Blocks<'a> = SmallVec<[Block<'a>; 4]>;

/// The shape of a body about its own origin, if it can make this move.
pub fn checked_shape<T: Real>(bodies: &Bodies<T>, index: usize, motion: Vec2) -> Result<View<'_>, Error> {
    let local = match bodies.local(index).shapes() {
        [shape] if shape.view().has_area() && (shape.view().core.convex().is_some() || is_all_but_convex(shape)) => {
            shape.view().wide()
        }
        _ => return Err(Error::NotAMover),
    };
    let keeps_corners = matches!(local.core, Core::Outline(outline) if outline.strictly_convex().is_none());
    let local = if keeps_corners { local } else { local.simplified() };
    check_number("the magnitude of a moved coordinate", bodies.boxes[index].cast::<f64>().shifted(motion).max_norm())?;
    Ok(local)
}

/// Whether it is a polygon that rounding may have dented, as `transformed` can. It then moves as its hull.
#[cold]
fn is_all_but_convex<T: Real>(shape: &Shape<T>) -> bool {
    let (Shape::Polygon(polygon), bounds) = (shape, shape.view().wide().bounds()) else { return false };
    let dents = 2.0 * bounds.half_perimeter() * pose_error::<T>(bounds.max_norm());
    Convex::hull(polygon.points()).is_ok_and(|hull| (hull.area() - polygon.area()).to_f64() <= dents)
}

impl<'a, T: Real> Mover<'a, T> {
    #[inline(always)]
    pub fn new(
        bodies: &'a Bodies<T>,
        tree: &'a Tree<T>,
        (index, local): (u32, View<'a>),
        platformer: Option<Platformer>,
        respond: &'a mut dyn FnMut(&BodyHit<T>) -> Response,
    ) -> Self {
        Self {
            bodies,
            nearby: Nearby::new(tree),
            index,
            local,
            size: local.bounds().max_norm(),
            thickness: thickness(local),
            pose: bodies.pose(index as usize),
            platformer,
            rounding: 0.0,
            respond,
            passed: SmallVec::new(),
            hits: SmallVec::new(),
            is_probing: false,
            spent: 0.0,
        }
    }

    #[inline]
    pub fn go_to(&mut self, position: Vector<T>) {
        self.pose.position = position;
        let size = position.max_norm().to_f64() + 1.5 * self.size;
        self.rounding = (4.0 * T::ROUNDOFF + 8.0 * f64::EPSILON) * size + 4.0 * T::MIN_SUBNORMAL;
    }

    /// What `attempt` returns. If that is `None`, all that it did is undone.
    pub fn try_out<R>(&mut self, attempt: impl FnOnce(&mut Self) -> Option<R>) -> Option<R> {
        let (position, hits, passed) = (self.pose.position, self.hits.clone(), self.passed.len());
        attempt(self).or_else(|| {
            self.go_to(position);
            self.hits = hits;
            self.passed.truncate(passed);
            None
        })
    }

    /// The mover's shape at `position`.
    #[inline(always)]
    pub fn at<'r>(&self, position: Vector<T>, scratch: &'r mut TransformScratch) -> View<'r> {
        scratch.transformed(&self.local, &Pose { position, ..self.pose })
    }

    /// How the mover at `position` presses into the obstacle piece that it overlaps most, if it overlaps any.
    pub fn deepest_overlap(&self, position: Vector<T>) -> Option<Manifold> {
        let mut scratch = TransformScratch::default();
        let own = self.at(position, &mut scratch);
        let (core, area) = (own.core.convex()?, ConvexCore::Box(own.core.bounds()));
        let rank = |manifold: &Manifold| (manifold.first.depth, manifold.normal.x, manifold.normal.y);
        let mut deepest: Option<Manifold> = None;
        self.any_shape(own.bounds(), |index, _, shape| {
            let other = shape.view().wide().simplified();
            let radii = own.radii(other);
            other.core.any_near(&area, &radii, |piece, _| {
                if kernel::relate_dyn(&core, &piece.core, &radii) == Relation::Overlapping {
                    let manifold = manifold::of(&core, &piece.core, [own.radius, other.radius]);
                    // On a one-way platform, only an overlap that rounding made is one to mend.
                    let counts = !self.is_one_way(index)
                        || (self.can_land_on(manifold.normal) && manifold.first.depth <= self.near());
                    if counts && deepest.is_none_or(|old| rank(&manifold) > rank(&old)) {
                        deepest = Some(manifold);
                    }
                }
                false
            })
        });
        deepest
    }

    /// The pieces that the mover would meet first on its way by `motion`, earliest first.
    ///
    /// With `skips_grazes`, it passes those that only rounding puts in its way.
    pub fn look_ahead(&self, motion: Vec2, skips_grazes: bool, found: &mut Blocks<'a>) {
        found.clear();
        let mut scratch = TransformScratch::default();
        let shape = self.at(self.pose.position, &mut scratch);
        let cast = ShapeCast { shape, direction: motion, max_t: 1.0, counts_grazes: false };
        let (own, mut limit) = (&cast.shape, 1.0);
        // What is met later than this, unless at a glancing angle, is not met at the same moment.
        let moment = 64.0 * self.near() / motion.max_norm();
        self.each_shape_along(own.bounds().grown(self.rounding), motion, |index, part, shape| {
            let whole = shape.view().wide();
            cast.each_hit(&whole, limit, &mut |core, edge, &hit| {
                let piece = core.with_radius(whole.radius);
                let blocks = |normal: Vec2| !self.is_one_way(index) || self.can_land_on(normal);
                if hit.t <= limit && !(skips_grazes && self.only_grazes(own, &piece, motion)) && blocks(hit.normal) {
                    let normal = self
                        .side_at_corner(own, &piece, motion, hit)
                        .filter(|&side| blocks(side))
                        .unwrap_or(hit.normal);
                    let ShapeHit { point, edge, .. } = ShapeHit::on(whole, edge, RawHit { normal, ..hit });
                    let hit = RawHit { point, normal, ..hit };
                    found.push(Block { index, part, piece, edge, hit, response: Response::Slide });
                    limit = limit.min(hit.t + moment);
                }
                limit
            });
            limit
        });
        if found.len() < 2 {
            return;
        }
        let order = |block: &Block| (block.hit.t.to_bits(), block.index, block.part, block.edge);
        sort_by(found, |a, b| order(a).cmp(&order(b)).then(a.hit.normal.order(&b.hit.normal)));
        let first = found.first().map_or(0.0, |block| block.hit.t);
        found.retain(|block| {
            let lag = block.hit.t - first;
            lag <= moment / 2.0 && -lag * motion.dot(block.hit.normal) <= self.near()
        });
    }

    /// Where the mover meets a corner of a piece, the normal of a side there that only rounding keeps it from sliding
    /// along: at the foot of a ramp, or at a joint in a slope.
    fn side_at_corner(&self, own: &View, piece: &View, motion: Vec2, hit: RawHit) -> Option<Vec2> {
        // The sides of a box are along the axes, where positions are exact. Only a round mover is tilted by its corner.
        if matches!(piece.core, Core::Convex(ConvexCore::Box(_)))
            && (own.radius == 0.0 || hit.normal.x * hit.normal.y == 0.0)
        {
            return None;
        }
        let corners = piece.core.convex()?.polygon();
        let at = corners.vertices().position(|corner| (corner - hit.point).max_norm() <= self.near())?;
        let sides = [corners.before(at), at].map(|edge| corners.edge(edge));
        let side = sides.into_iter().filter_map(|[from, to]| (to - from).right().unit()).find(|&side| {
            (side - hit.normal).max_norm() > if side.x * side.y == 0.0 { 0.0 } else { 1e-12 }
                && side.dot(motion) < 0.0
                && lowest(own, hit.point - motion * hit.t, side) - piece.radius >= -self.rounding
        });
        // Head on, the piece's side leads nowhere, but one of the mover's own may lead past the corner.
        let is_head_on = |normal: Vec2| normal.cross(motion).abs() <= 1e-3 * motion.max_norm();
        if self.platformer.is_some() || !is_head_on(side.unwrap_or(hit.normal)) {
            return side;
        }
        let leads_past = |&normal: &Vec2| {
            !is_head_on(normal)
                && normal.dot(motion) < 0.0
                && lowest(own, hit.point - motion * hit.t, normal) + lowest(piece, hit.point, -normal) >= -self.rounding
        };
        let own = own.core.convex()?.polygon();
        own.edges().filter_map(|[from, to]| (from - to).right().unit()).find(leads_past).or(side)
    }

    /// A gap this narrow is what mending a rounding leaves.
    pub fn near(&self) -> f64 {
        4.0 * self.rounding
    }

    /// Whether a shift to one side, no larger than rounding, would take the mover past a piece in this direction.
    pub fn only_grazes(&self, own: &View, piece: &View, direction: Vec2) -> bool {
        let Some(side) = direction.right().unit() else { return false };
        let origin = own.core.any_point();
        let ([low, high], other) = (extent(own, origin, side), extent(piece, origin, side));
        (other[1] - low).fast_min(high - other[0])
            <= self.rounding + 4.0 * f64::EPSILON * piece.core.bounds().half_perimeter()
    }

    pub fn hit(&self, block: &Block, t: f64) -> BodyHit<T> {
        let (Block { index, part, edge, hit, .. }, t) = (*block, T::from_f64(t));
        let (point, normal) = (hit.point.narrow(), hit.normal.narrow());
        BodyHit { id: self.bodies.id(index), part, t, point, normal, edge, started_inside: false }
    }

    /// Adds a hit to the result, unless that body was hit the same way before.
    pub fn report(&mut self, hit: BodyHit<T>) {
        let is_same =
            |old: &BodyHit<T>| old.id == hit.id && old.normal == hit.normal && old.started_inside == hit.started_inside;
        if !self.is_probing && !self.hits.iter().rev().take(16).any(is_same) {
            let at = self.hits.partition_point(|old| old.t <= hit.t);
            self.hits.insert(at, hit);
        }
    }
}

/// No more than the least width of a convex shape.
fn thickness(shape: View) -> f64 {
    let core = match shape.core.convex() {
        Some(ConvexCore::Box(aabb)) => aabb.size().x.fast_min(aabb.size().y),
        Some(ConvexCore::Polygon(_, polygon)) => {
            let [a, b, c] = [0, 1, 2].map(|third| polygon.vertex(third * polygon.len() / 3));
            ((b - a).cross(c - a) / polygon.bounds.half_perimeter()).fast_max(0.0)
        }
        _ => 0.0,
    };
    core + 2.0 * shape.radius
}

/// How far the lowest point of a convex shape is from `origin`, in a unit direction.
#[inline]
pub fn lowest(shape: &View, origin: Vec2, direction: Vec2) -> f64 {
    extent(shape, origin, direction)[0]
}

/// Likewise for the lowest point and the highest.
#[inline]
fn extent(shape: &View, origin: Vec2, direction: Vec2) -> [f64; 2] {
    let [low, high] = project(shape.core.convex().unwrap_or(ConvexCore::Box(shape.core.bounds())), origin, direction);
    [low - shape.radius, high + shape.radius]
}
