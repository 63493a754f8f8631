//! The first meeting of a moving shape with any other: what rays, sweeps and sliding share.

use core::cmp::Ordering;

use super::Arrival;
use super::entry::{CastLine, RawHit};
use super::input::{CastInput, CastOutcome};
use crate::exact::polynomials::cross;
use crate::exact::{RadiusSum, cross_sign};
use crate::math::simd::with_simd;
use crate::math::{Aabb, Float, Vec2, eight_bits, set_bits};
use crate::query::common_point::common_point;
use crate::query::pieces::{Piece, each_piece};
use crate::query::relate::place::{self, Location};
use crate::query::relate::{Relation, intersects_dyn, outline, relate_dyn};
use crate::query::support::SupportMap;
use crate::shape::{Core, Edge, EdgePacket, Outline, View};

/// A shape on its way: at `t` it has moved by `direction · t`, for `t` from 0 to `length`, which may be infinite.
#[derive(Clone, Copy)]
pub struct ShapeCast<'a> {
    pub mover: View<'a, f64>,
    pub direction: Vec2,
    pub length: f64,
    /// Whether touching is a hit.
    pub counts_grazes: bool,
}

impl<'a> ShapeCast<'a> {
    #[inline(always)]
    pub(super) fn course(&self, target_radius: f64) -> CastLine {
        let radii = RadiusSum::of(self.mover.radius, target_radius);
        CastLine { direction: self.direction, radii, counts_grazes: self.counts_grazes }
    }

    /// The passage of a convex mover through one piece, as a call.
    #[inline(always)]
    pub fn pass_piece(&self, target: &Core<'_, f64>, radius: f64) -> CastOutcome {
        let ring;
        let mover = match &self.mover.core {
            Core::Outline(_) => {
                ring = self.mover.core.convex().unwrap_or(self.mover.core);
                &ring
            }
            core => core,
        };
        self.way(self.course(radius)).pass(mover, target)
    }

    #[inline(always)]
    fn way(&self, course: CastLine) -> CastInput {
        CastInput { course, length: self.length, end_counts: self.counts_grazes }
    }

    /// The first hit. With `ignores_start`, a point passes out of what it starts on or in without one.
    #[inline(never)]
    pub fn first(&self, target: View<'_, f64>, ignores_start: bool) -> Option<Arrival> {
        let start = || relate_dyn(self.mover.core, target.core, self.course(target.radius).radii);
        if self.direction == Vec2::ZERO {
            return self.at_start(target, start());
        }
        let core = match (self.mover.core, target.core) {
            // A tree finds a point's way through a large convex ring sooner than a walk does.
            (Core::Point(_), Core::Outline(_)) if self.counts_grazes && !ignores_start => None,
            (mover, core) => mover.convex().and(core.convex()),
        };
        let Some(core) = core else { return self.first_of_outlines(target) };
        match self.pass_piece(&core, target.radius) {
            CastOutcome::Enters(impact) if ignores_start && impact.t == 0.0 && self.starts_on(target) => None,
            CastOutcome::Enters(impact) => Some(Arrival::on(target, Piece { core, edge: None }, impact)),
            CastOutcome::Behind if !ignores_start => self.at_start(target, start()),
            _ => None,
        }
    }

    pub(super) fn starts_on(&self, target: View<'_, f64>) -> bool {
        intersects_dyn(self.mover, target)
    }

    #[inline(always)]
    fn at_start(&self, target: View<'_, f64>, relation: Relation) -> Option<Arrival> {
        self.course(target.radius).at_start(relation, || common_point(self.mover, target), || [self.mover, target])
    }

    #[inline(never)]
    fn first_of_outlines(&self, target: View<'_, f64>) -> Option<Arrival> {
        let start =
            outline::relate(self.mover.core, target.core, self.course(target.radius).radii, Relation::Overlapping);
        if let Some(arrival) = self.at_start(target, start) {
            return Some(arrival);
        }
        let mut first = Earliest::default();
        let area = target.bounds().grown(self.mover.radius);
        let rounding = 4.0 * f64::EPSILON * (area.max_norm() + self.direction.max_norm());
        // Only the part of a sweep that the target passes over can meet it. A ray is one piece.
        let shadow = if self.length > 1.0 {
            self.mover.bounds()
        } else {
            area.union(area.shifted(-self.direction)).grown(rounding)
        };
        each_piece(self.mover.core, shadow, &mut |own| {
            if !faces(self.mover.core, own.core, -self.direction) {
                return;
            }
            self.along(
                own.core,
                (target, Some(self.direction)),
                &mut first,
                #[inline(always)]
                |piece| {
                    faces(target.core, piece.core, self.direction)
                        .then(|| self.pass_pieces(own, piece.core, target.radius))?
                },
            );
        });
        first.arrival(target)
    }

    /// Offers `first` what `cast` makes of each piece of the target on the way of one piece of the mover. With
    /// `facing`, it may leave out the edges of a polygon that do not face against that direction.
    #[inline(always)]
    pub(super) fn along<'b>(
        &self,
        own: Core<'_, f64>,
        (target, facing): (View<'b, f64>, Option<Vec2>),
        first: &mut Earliest<'b>,
        mut cast: impl FnMut(Piece<'b>) -> Option<RawHit>,
    ) {
        let mut limit = first.limit(self.length);
        let mut visit = |piece: Piece<'b>| {
            if let Some(impact) = cast(piece) {
                first.offer(impact, piece);
            }
            first.limit(self.length)
        };
        match target.core {
            Core::Outline(outline) => {
                let margin = self.course(target.radius).radii.upper_bound();
                let area = own.bounds();
                outline.search_runs_along(area, margin, self.direction, limit, &mut |run| {
                    let lanes = self.lanes_on_the_way(run, (area, margin), limit, facing.filter(|_| outline.is_closed));
                    limit = set_bits(lanes).fold(limit, |_, lane| visit(Piece::of_edge(&run.edge(lane))));
                    limit
                });
            }
            core => _ = visit(Piece { core, edge: None }),
        }
    }

    /// One bit for at least each edge that the mover's box, grown by a margin, passes over up to the time `limit`.
    fn lanes_on_the_way(
        &self,
        run: EdgePacket<'_>,
        (area, margin): (Aabb<f64>, f64),
        limit: f64,
        facing: Option<Vec2>,
    ) -> u32 {
        with_simd!(simd => {
            let ([from, to], origin, direction) = (run.lanes(simd), area.min, self.direction);
            let (like, speed) = (from.x, direction.x.abs() + direction.y.abs());
            let (from, to) = (from - origin.splat(like), to - origin.splat(like));
            // Each height is off by under 8u of the sizes in it, times the speed; or by what underflows.
            let sizes = from.max_norm() + to.max_norm() + like.splat(area.half_perimeter() + margin);
            let room = (sizes * like.constant(1e-14) + like.splat(margin)) * like.splat(speed) + like.constant(f64::MIN_POSITIVE);
            let mut passed = 0;
            for (axis, travel) in [(direction.right(), 0.0), (direction, limit * speed * speed * 1.001 + f64::MIN_POSITIVE)] {
                let [low, high] = area.project(simd, origin, axis);
                let (start, end) = (from.dot(axis.splat(like)), to.dot(axis.splat(like)));
                passed |= eight_bits(simd, (start.fast_max(end) + room).less_than(like.splat(low)) | like.splat(high + travel).less_than(start.fast_min(end) - room));
            }
            if let Some(facing) = facing {
                let [from, to] = run.lanes(simd);
                passed |= eight_bits(simd, cross::estimate([Vec2::ZERO.splat(like), facing.splat(like), from, to], []).signs().positive);
            }
            !passed & run.used()
        })
    }

    #[inline(always)]
    fn pass_pieces(&self, own: Piece<'_>, target: Core<'_, f64>, radius: f64) -> Option<RawHit> {
        let mut course = self.course(radius);
        // A target of no width can pass between two edges of a polygon, through their corner, and graze both.
        if let (Core::Outline(polygon), Core::Edge(ends), Some(number)) = (self.mover.core, own.core, own.edge)
            && !self.counts_grazes
            && course.radii.is_zero()
            && !target.has_area()
            && cross_sign([Vec2::ZERO, self.direction], outline::first_edge(target)).is_eq()
        {
            let way = [self.direction, Vec2::ZERO];
            course.counts_grazes = heading_at_corner(polygon, &Edge { ends, number }, target.any_point(), way)
                .is_none_or(|places| places == Location::INSIDE);
            if !course.counts_grazes {
                return None;
            }
        }
        self.pass_on(course, own.core, target)
    }

    #[inline(always)]
    pub(super) fn pass_on(&self, course: CastLine, own: Core<'_, f64>, target: Core<'_, f64>) -> Option<RawHit> {
        match self.way(course).pass(&own, &target) {
            CastOutcome::Enters(impact) => Some(impact),
            _ => None,
        }
    }

    /// The time until which the bounds are still more than `margin` apart.
    pub fn bounds_apart_until(&self, target: Aabb<f64>, margin: f64) -> f64 {
        let mover = self.mover.bounds().grown(margin);
        let (ahead, behind) = (target.min - mover.max, target.max - mover.min);
        let time = |ahead: f64, behind: f64, speed: f64| match speed.partial_cmp(&0.0) {
            Some(Ordering::Greater) => ahead / speed,
            Some(Ordering::Less) => behind / speed,
            _ => 0.0,
        };
        time(ahead.x, behind.x, self.direction.x).max(time(ahead.y, behind.y, self.direction.y)).max(0.0)
    }
}

/// Whether something that comes in `direction` can meet this piece first: an area's edge must face it.
#[inline(always)]
pub fn faces(whole: Core<'_, f64>, piece: Core<'_, f64>, direction: Vec2) -> bool {
    match (whole, piece) {
        (Core::Outline(outline), Core::Edge(edge)) if outline.is_closed => {
            cross_sign([Vec2::ZERO, direction], edge).is_lt()
        }
        _ => true,
    }
}

/// If the line through `point` in `direction` meets a polygon's edge at a corner, the place it heads into there.
pub(super) fn heading_at_corner(polygon: &Outline, edge: &Edge, point: Vec2, direction: [Vec2; 2]) -> Option<Location> {
    let mut corners = edge.ends.into_iter().chain(polygon.t_junctions_on(edge));
    corners
        .find(|&corner| cross_sign(direction, [point, corner]).is_eq())
        .map(|corner| place::of_heading(polygon, corner, direction))
}

/// The earliest impact so far; of equal ones, that on the lowest numbered edge.
#[derive(Default)]
pub(super) struct Earliest<'a>(Option<(RawHit, Piece<'a>)>);

impl<'a> Earliest<'a> {
    fn offer(&mut self, impact: RawHit, piece: Piece<'a>) {
        if self.0.is_none_or(|(best, its)| (impact.t, piece.edge) < (best.t, its.edge)) {
            self.0 = Some((impact, piece));
        }
    }

    fn limit(&self, length: f64) -> f64 {
        self.0.map_or(length, |(best, _)| best.t)
    }

    pub fn arrival(self, target: View<'_, f64>) -> Option<Arrival> {
        self.0.map(|(impact, piece)| Arrival::on(target, piece, impact))
    }
}
