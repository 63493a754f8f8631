use alloc::vec::Vec;

use super::gate::{Course, Gate, Impact};
use super::travel::{Earliest, Travel, faces, heading_at_corner};
use super::way::Way;
use super::{Arrival, Cast, Hit, Traveller};
use crate::error::{Error, check_length, check_point};
use crate::exact::side;
use crate::math::{Aabb, Float, Real, Vec2, Vector, rarely};
use crate::query::Geometry;
use crate::query::pieces::Piece;
use crate::query::relate::place::Places;
use crate::shape::form::{EDGE, Form, Visitor};
use crate::shape::{Core, Edge, Outline, View, Viewed};

/// The points `origin + t · direction`, from `t = 0` on.
///
/// A ray hits what it touches, so it cannot leak between tiles or through a corner. If it starts on or inside a shape,
/// whatever the shape, it hits at `t = 0`.
///
/// ```
/// use kasanari::prelude::*;
///
/// let ball = Circle::new([0.0, 0.0], 5.0)?;
/// let ray = Ray::new([9.0, 0.0], [-1.0, 0.0])?.up_to(20.0)?;
/// let hit = ray.cast(&ball).unwrap();
/// assert_eq!((hit.t, hit.point, hit.normal), (4.0, Vector::new(5.0, 0.0), Vector::new(1.0, 0.0)));
/// assert_eq!(ray.exit(&ball).unwrap().t, 14.0);
///
/// let bounce = Ray::new(hit.point, hit.normal)?.ignoring_start();
/// assert_eq!(bounce.cast(&ball), None);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<T> {
    origin: Vector<T>,
    direction: Vector<T>,
    max_t: T,
    ignores_start: bool,
}

impl<T: Real> Ray<T> {
    /// An endless ray. The direction need not be a unit vector: `t` counts in its lengths.
    #[inline]
    pub fn new(origin: impl Into<[T; 2]>, direction: impl Into<[T; 2]>) -> Result<Self, Error> {
        let origin = check_point("a coordinate of the origin", origin)?;
        match check_point("a coordinate of the direction", direction)? {
            direction if direction == Vector::ZERO => Err(Error::ZeroDirection),
            direction => Ok(Self { origin, direction, max_t: T::INFINITE, ignores_start: false }),
        }
    }

    /// This ray, ending at `t = max_t`. The end counts.
    #[inline]
    pub fn up_to(self, max_t: T) -> Result<Self, Error> {
        Ok(Self { max_t: check_length("the ray's length", max_t)?, ..self })
    }

    /// This ray, passing out of whatever it starts on or in without a hit: for bounces, and for sight lines from
    /// within a body. It still hits a concave shape where it comes back to it.
    #[inline]
    #[must_use]
    pub fn ignoring_start(self) -> Self {
        Self { ignores_start: true, ..self }
    }

    /// Where it starts.
    pub fn origin(&self) -> Vector<T> {
        self.origin
    }

    /// Its direction, as given.
    pub fn direction(&self) -> Vector<T> {
        self.direction
    }

    /// The `t` at which it ends, if it does.
    pub fn max_t(&self) -> Option<T> {
        (self.max_t < T::INFINITE).then_some(self.max_t)
    }

    /// The first point that it has in common with `target`.
    #[inline]
    pub fn cast(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        let hit = if self.ignores_start { self.cast_on_any(target.view().wide()) } else { target.visit(self) }?;
        Some(hit.with_edge_of(target))
    }

    #[inline(never)]
    fn cast_on_any(&self, target: View<'_, f64>) -> Option<Hit<T>> {
        let travel = self.travel();
        let arrival = match target.core {
            Core::Outline(outline) if self.ignores_start && outline.convex.is_none() && travel.starts_on(target) => {
                turning_point(&travel, target, outline, false)
            }
            _ => travel.first(target, self.ignores_start),
        }?;
        let mut hit = arrival.hit(T::from_f64(arrival.impact.t).lesser(T::HUGE));
        match target.core {
            _ if arrival.impact.t == 0.0 => hit.point = self.origin,
            Core::Edge([from, to]) if target.radius == 0.0 => {
                hit.point = self.on_near_side([from, to], hit.point, arrival.impact.normal)
            }
            Core::Outline(polyline) if !polyline.is_closed => {
                if let Some(&[from, to, ..]) = hit.edge.and_then(|edge| polyline.points.get(edge..)) {
                    hit.point = self.on_near_side([from, to], hit.point, arrival.impact.normal);
                }
            }
            _ => {}
        }
        Some(hit)
    }

    /// Where it first leaves `target`, having started in it or entered it: the last point before a gap.
    ///
    /// The normal points out of the target. It is `None` if the ray misses, or ends inside.
    pub fn exit(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        let (travel, view) = (self.travel(), target.view().wide());
        let arrival = match (view.core, view.core.convex()) {
            (Core::Outline(outline), None) => turning_point(&travel, view, outline, true),
            (_, core) => core.and_then(|core| {
                Some(Arrival::on(view, Piece { core, edge: None }, leave(&travel, core, view.radius)?))
            }),
        }?;
        Some(arrival.hit(T::from_f64(arrival.impact.t).lesser(T::HUGE)).with_edge_of(target))
    }

    #[inline(always)]
    fn travel(&self) -> Travel<'static> {
        let mover = Core::Point(self.origin.wide()).sharp();
        Travel { mover, direction: self.direction.wide(), length: self.max_t.to_f64(), counts_grazes: true }
    }

    /// A point rounded to the far side of a thin wall would make a bounce from it hit the wall again.
    #[inline(always)]
    fn on_near_side(&self, [from, to]: [Vec2; 2], point: Vector<T>, normal: Vec2) -> Vector<T> {
        let mut step = T::ROUNDOFF * point.max_norm().to_f64() + T::MIN_SUBNORMAL;
        // Every other point is there, so the first step back is taken with no branch.
        let height = |point: Vec2| (to - from).cross(point - from);
        let seems_near = height(point.wide()) * height(self.origin.wide()) >= 0.0;
        let mut point = point.or_else(seems_near, (point.wide() + normal * (2.0 * step)).narrow());
        let far = side(from, to, self.origin.wide()).reverse();
        while (side(from, to, point.wide()) == far) & far.is_ne() {
            let back = (to - from).right().unit().unwrap_or_default() * f64::from(far as i8);
            (point, step) = ((point.wide() + back * step).narrow(), 2.0 * step);
        }
        point
    }
}

impl<T: Real> Visitor<T> for &Ray<T> {
    type Output = Option<Hit<T>>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn form<const KIND: u8>(self, target: Form<'_, T, KIND>) -> Self::Output {
        let (origin, target) = (Form::point(self.origin.wide(), -0.0), target.wide());
        let arrival =
            Way::new(self.direction.wide(), self.max_t.to_f64(), origin.reach(target), true).first(origin, target)?;
        let mut hit = arrival.hit(T::from_f64(arrival.impact.t).lesser(T::HUGE));
        if arrival.impact.t == 0.0 {
            rarely();
            hit.point = self.origin;
        } else if KIND == EDGE && target.radius == 0.0 {
            hit.point = self.on_near_side(target.ends, hit.point, arrival.impact.normal);
        }
        Some(hit)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outline(self, target: View<'_, T>) -> Self::Output {
        self.cast_on_any(target.wide())
    }
}

/// Where a ray leaves a convex piece: where its reverse, drawn on behind the origin, enters it.
fn leave(ray: &Travel<'_>, piece: Core<'_, f64>, radius: f64) -> Option<Impact> {
    struct FindGate(Course, Vec2);

    impl Visitor<f64> for FindGate {
        type Output = Option<Gate>;

        fn form<const KIND: u8>(self, piece: Form<'_, f64, KIND>) -> Option<Gate> {
            self.0.gate(Form::point(self.1, 0.0), piece)
        }

        fn outline(self, _: View<'_, f64>) -> Option<Gate> {
            unreachable!("a piece is no outline")
        }
    }
    let back = Course { direction: -ray.direction, ..ray.course(radius) };
    let gate = piece.sharp().visit(FindGate(back, ray.mover.core.any_point()))?;
    let start = gate.time_sign(back);
    if start.is_gt() || (ray.length < f64::INFINITY && gate.cmp_time(back, -ray.length).is_lt()) {
        return None;
    }
    let impact = gate.impact(back);
    Some(Impact { t: if start.is_eq() { 0.0 } else { (-impact.t).greater(0.0).lesser(ray.length) }, ..impact })
}

/// Where a ray first passes from a concave shape into the open (`leaving`), or else from the open back onto it.
fn turning_point(ray: &Travel<'_>, target: View<'_, f64>, outline: &Outline, leaving: bool) -> Option<Arrival> {
    if !outline.is_closed {
        return polyline_turning_point(ray, target, leaving);
    }
    let (origin, outward) = (ray.mover.core.any_point(), if leaving { ray.direction } else { -ray.direction });
    let mut first = Earliest::default();
    ray.along(ray.mover.core, (target, Some(-outward)), &mut first, |piece| {
        let (Core::Edge(ends), Some(number)) = (piece.core, piece.edge) else { return None };
        let heading = || heading_at_corner(outline, &Edge { ends, number }, origin, [Vec2::ZERO, outward]);
        if !faces(target.core, piece.core, -outward) || heading().is_some_and(|places| places != Places::OUTSIDE) {
            None
        } else if leaving {
            leave(ray, piece.core, 0.0)
        } else {
            enter(ray, piece.core)
        }
    });
    first.arrival(target)
}

/// Where a ray meets an edge that it does not start on.
fn enter(ray: &Travel<'_>, edge: Core<'_, f64>) -> Option<Impact> {
    ray.pass_on(ray.course(0.0), ray.mover.core, edge).filter(|_| !ray.starts_on(edge.sharp()))
}

/// A polyline has no inside, so the ray's stretches on its edges are joined where they meet.
fn polyline_turning_point(ray: &Travel<'_>, target: View<'_, f64>, leaving: bool) -> Option<Arrival> {
    let mut stretches: Vec<(Option<Impact>, Option<Impact>, Piece<'_>)> = Vec::new();
    ray.along(ray.mover.core, (target, None), &mut Earliest::default(), |piece| {
        let entry = enter(ray, piece.core);
        if entry.is_some() || ray.starts_on(piece.core.sharp()) {
            stretches.push((entry, leave(ray, piece.core, 0.0), piece));
        }
        None
    });
    let start = |entry: Option<Impact>| entry.map_or(-1.0, |entry| entry.t);
    stretches.sort_unstable_by(|a, b| start(a.0).total_cmp(&start(b.0)).then(a.2.edge.cmp(&b.2.edge)));
    let mut last: Option<(Impact, Piece<'_>)> = None;
    for (entry, exit, piece) in stretches {
        if let Some(entry) = entry.filter(|entry| last.is_some_and(|(last, _)| entry.t > last.t)) {
            last = if leaving { last } else { return Some(Arrival::on(target, piece, entry)) };
            break;
        }
        let exit = exit?;
        last = last.filter(|(last, _)| last.t >= exit.t).or(Some((exit, piece)));
    }
    last.filter(|_| leaving).map(|(exit, piece)| Arrival::on(target, piece, exit))
}

impl<T: Real> Cast<T> for Ray<T> {}

impl<T: Real> Traveller<T> for Ray<T> {
    #[inline]
    fn path(&self) -> (Aabb<T>, Vec2, T) {
        let rounding = self.origin.max_norm() * T::from_f64(4.0 * T::ROUNDOFF) + T::from_f64(T::MIN_NORMAL);
        (Aabb::at(self.origin).grown(rounding), self.direction.wide(), self.max_t)
    }

    #[inline]
    fn first_hit(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        self.cast(target)
    }
}
