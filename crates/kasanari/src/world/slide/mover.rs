//! The state of one move, and what the mover can sense from where it stands.

use smallvec::SmallVec;

use super::Response;
use super::nearby::Nearby;
use super::platformer::Platformer;
use crate::broad::tree::Tree;
use crate::error::{Error, check_number};
use crate::exact::RadiusSum;
use crate::math::simd::baseline;
use crate::math::{Float, Real, Vec2, Vector};
use crate::query::cast::travel::{ShapeCast, faces};
use crate::query::cast::{CastOutcome, RawHit};
use crate::query::contact::manifold::{Manifold, manifold_dyn};
use crate::query::pieces::{Piece, clears_along_axis, each_piece, numbered};
use crate::query::relate::{Relation, relate_dyn};
use crate::query::support::SupportMap;
use crate::shape::{Core, Pose, Quad, TransformScratch, View, Viewed};
use crate::world::BodyHit;
use crate::world::bodies::Bodies;

pub struct Mover<'a, T: Real> {
    pub bodies: &'a Bodies<T>,
    pub nearby: Nearby<'a, T>,
    pub index: u32,
    local: View<'a, f64>,
    /// The largest coordinate of `local`.
    size: f64,
    /// No more than its least width.
    pub thickness: f64,
    pub pose: Pose<T>,
    pub platformer: Option<Platformer>,
    /// What rounding can do to a coordinate on this move. It decides what counts as one moment or one surface, and
    /// never whether a position is clear.
    pub grain: f64,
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
    pub piece: View<'a, f64>,
    pub edge: Option<usize>,
    /// The point is on the surface.
    pub impact: RawHit,
    /// Meaningless until it has been asked for.
    pub response: Response,
}

/// They are large, so they are filled in place and not returned.
pub type Blocks<'a> = SmallVec<[Block<'a>; 4]>;

/// The shape of a body about its own origin, if it can make this move.
#[inline]
pub fn checked_shape<T: Real>(bodies: &Bodies<T>, index: usize, motion: Vec2) -> Result<View<'_, f64>, Error> {
    let local = match bodies.local(index).shapes() {
        [shape] if shape.view().has_area() && shape.view().core.convex().is_some() => shape.view().wide(),
        _ => return Err(Error::NotAMover),
    };
    check_number("the magnitude of a moved coordinate", bodies.boxes[index].cast::<f64>().shifted(motion).max_norm())?;
    Ok(local)
}

impl<'a, T: Real> Mover<'a, T> {
    #[inline(always)]
    pub fn new(
        bodies: &'a Bodies<T>,
        tree: &'a Tree<T>,
        (index, local): (u32, View<'a, f64>),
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
            grain: 0.0,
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
        self.grain = (4.0 * T::ROUNDOFF + 8.0 * f64::EPSILON) * size + 4.0 * T::MIN_SUBNORMAL;
    }

    /// The mover's shape at `position`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at<'r>(&self, position: Vector<T>, room: &'r mut TransformScratch) -> View<'r, f64> {
        room.transformed(self.local, &Pose { position, ..self.pose })
    }

    /// How the mover at `position` presses into the obstacle piece that it overlaps most, if it overlaps any.
    pub fn deepest_overlap(&self, position: Vector<T>) -> Option<Manifold> {
        let mut room = TransformScratch::new();
        let own = self.at(position, &mut room);
        let rank = |manifold: &Manifold| (manifold.first.depth, manifold.normal.x, manifold.normal.y);
        let mut deepest: Option<Manifold> = None;
        self.any_shape(own.bounds(), |index, _, shape| {
            let other = shape.view().wide();
            let radii = RadiusSum::of(own.radius, other.radius);
            each_piece(other.core, own.core.bounds().grown(radii.upper_bound()), &mut |piece| {
                if relate_dyn(own.core, piece.core, radii) == Relation::Overlapping {
                    let manifold = manifold_dyn(&own, &View { core: piece.core, ..other });
                    // On a one-way platform, only an overlap that rounding made is one to mend.
                    let counts = !self.is_one_way(index)
                        || (self.can_land_on(manifold.normal) && manifold.first.depth <= self.near());
                    if counts && deepest.is_none_or(|old| rank(&manifold) > rank(&old)) {
                        deepest = Some(manifold);
                    }
                }
            });
            false
        });
        deepest
    }

    /// The pieces that the mover would meet first on its way by `motion`, earliest first.
    ///
    /// With `skips_grazes`, it passes those that only rounding puts in its way.
    pub fn look_ahead(&self, motion: Vec2, skips_grazes: bool, found: &mut Blocks<'a>) {
        found.clear();
        let mut room = TransformScratch::new();
        let own = self.at(self.pose.position, &mut room);
        let travel = ShapeCast { mover: own, direction: motion, length: 1.0, counts_grazes: false };
        let start = own.bounds().grown(self.grain);
        let mut limit = 1.0;
        // What is met later than this, unless at a glancing angle, is not met at the same moment.
        let moment = 64.0 * self.near() / motion.max_norm();
        // Along an axis, what lies wholly to one side of the mover is passed, however near.
        let side = (motion.x == 0.0 || motion.y == 0.0)
            .then(|| Vec2::new(f64::from(motion.x == 0.0), f64::from(motion.y == 0.0)));
        let (own_core, swept) = (own.core.bounds(), start.union(start.shifted(motion)));
        self.each_shape_along(start, motion, |index, part, shape| {
            let whole = shape.view().wide();
            let radii = RadiusSum::of(own.radius, whole.radius);
            let mut meet = |piece: Piece<'a>| {
                let (view, bounds) = (View { core: piece.core, radius: whole.radius }, piece.core.bounds());
                let is_beside = |side: Vec2| {
                    let side = if (own_core.center() - bounds.center()).dot(side) > 0.0 { side } else { -side };
                    clears_along_axis(own_core, bounds, radii, side, Vec2::ZERO)
                };
                if !side.is_some_and(is_beside)
                    && faces(whole.core, piece.core, motion)
                    && let CastOutcome::Enters(impact) = travel.pass_piece(&piece.core, whole.radius)
                    && impact.t <= limit
                    && !(skips_grazes && self.only_grazes(own, view, motion))
                    && (!self.is_one_way(index) || self.can_land_on(impact.normal))
                {
                    let side = self.side_at_corner(own, view, motion, impact);
                    let side = side.filter(|&side| !self.is_one_way(index) || self.can_land_on(side));
                    let normal = side.unwrap_or(impact.normal);
                    let impact = RawHit { point: impact.point + normal * whole.radius, normal, ..impact };
                    let edge = numbered(whole, piece)
                        .or_else(|| Some(shape.numbered_edges()?.nearest_edge(impact.point).number as usize));
                    found.push(Block { index, part, piece: view, edge, impact, response: Response::Slide });
                    limit = limit.min(impact.t + moment);
                }
                limit
            };
            match whole.core {
                Core::Outline(outline) if motion.max_norm() > start.half_perimeter() => {
                    outline.search_path(start, whole.radius, motion, 1.0, &mut |edge| meet(Piece::of_edge(edge)));
                }
                core => each_piece(core, swept.grown(whole.radius + self.grain), &mut |piece| _ = meet(piece)),
            }
            limit
        });
        if found.len() < 2 {
            return;
        }
        let order = |block: &Block<'_>| (block.impact.t.to_bits(), block.index, block.part, block.edge);
        found.sort_unstable_by(|a, b| order(a).cmp(&order(b)).then(a.impact.normal.order(&b.impact.normal)));
        let first = found.first().map_or(0.0, |block| block.impact.t);
        found.retain(|block| {
            let lag = block.impact.t - first;
            lag <= moment / 2.0 && -lag * motion.dot(block.impact.normal) <= self.near()
        });
    }

    /// Where the mover meets a corner of a piece, the normal of a side there that only rounding keeps it from sliding
    /// along: at the foot of a ramp, or at a joint in a slope.
    fn side_at_corner(&self, own: View<'_, f64>, piece: View<'_, f64>, motion: Vec2, impact: RawHit) -> Option<Vec2> {
        // The sides of a box are along the axes, where positions are exact. Only a round mover is tilted by its corner.
        if matches!(piece.core, Core::Box(_)) && (own.radius == 0.0 || impact.normal.x * impact.normal.y == 0.0) {
            return None;
        }
        let mut room = Quad::default();
        let corners = piece.core.corners(&mut room);
        let at = corners.iter().position(|corner| (corner - impact.point).max_norm() <= self.near())?;
        let sides = [corners.before(at), at].map(|edge| corners.edge(edge));
        let side = sides.into_iter().filter_map(|[from, to]| (to - from).right().unit()).find(|&side| {
            (side - impact.normal).max_norm() > if side.x * side.y == 0.0 { 0.0 } else { 1e-12 }
                && side.dot(motion) < 0.0
                && lowest(own, impact.point - motion * impact.t, side) - piece.radius >= -self.grain
        });
        // Head on, the piece's side leads nowhere, but one of the mover's own may lead past the corner.
        let is_head_on = |normal: Vec2| normal.cross(motion).abs() <= 1e-3 * motion.max_norm();
        if self.platformer.is_some() || !is_head_on(side.unwrap_or(impact.normal)) {
            return side;
        }
        let leads_past = |&normal: &Vec2| {
            !is_head_on(normal)
                && normal.dot(motion) < 0.0
                && lowest(own, impact.point - motion * impact.t, normal) + lowest(piece, impact.point, -normal)
                    >= -self.grain
        };
        let own_edges = own.core.convex().unwrap_or(own.core).corners(&mut room).edges();
        own_edges.filter_map(|[from, to]| (from - to).right().unit()).find(leads_past).or(side)
    }

    /// A gap this narrow is what mending a rounding leaves.
    #[inline(always)]
    pub fn near(&self) -> f64 {
        4.0 * self.grain
    }

    /// Whether a shift to one side, no larger than rounding, would take the mover past a piece in this direction.
    pub fn only_grazes(&self, own: View<'_, f64>, piece: View<'_, f64>, direction: Vec2) -> bool {
        let Some(side) = direction.right().unit() else { return false };
        let origin = own.core.any_point();
        let ([low, high], other) = (extent(own, origin, side), extent(piece, origin, side));
        (other[1] - low).fast_min(high - other[0])
            <= self.grain + 4.0 * f64::EPSILON * piece.core.bounds().half_perimeter()
    }

    pub fn hit(&self, block: &Block<'_>, t: f64) -> BodyHit<T> {
        let (Block { index, part, edge, impact, .. }, t) = (*block, T::from_f64(t));
        let (point, normal) = (impact.point.narrow(), impact.normal.narrow());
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
#[inline]
fn thickness(shape: View<'_, f64>) -> f64 {
    let core = match shape.core.convex() {
        Some(Core::Box(aabb)) => aabb.size().x.fast_min(aabb.size().y),
        Some(Core::ConvexPolygon(ring)) => {
            let [a, b, c] = [0, 1, 2].map(|third| ring.corners().get(third * ring.len() / 3));
            ((b - a).cross(c - a) / ring.bounds.half_perimeter()).fast_max(0.0)
        }
        _ => 0.0,
    };
    core + 2.0 * shape.radius
}

/// How far the lowest point of a convex shape is from `origin`, in a unit direction.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn lowest(shape: View<'_, f64>, origin: Vec2, direction: Vec2) -> f64 {
    extent(shape, origin, direction)[0]
}

/// Likewise for the lowest point and the highest.
#[cfg_attr(not(debug_assertions), inline(always))]
fn extent(shape: View<'_, f64>, origin: Vec2, direction: Vec2) -> [f64; 2] {
    let [low, high] = match shape.core.convex().unwrap_or(shape.core) {
        Core::Edge(edge) => edge.project(baseline(), origin, direction),
        Core::ConvexPolygon(ring) => (ring, ring.corners()).project(baseline(), origin, direction),
        core => core.bounds().project(baseline(), origin, direction),
    };
    [low - shape.radius, high + shape.radius]
}
