//! The passage of one convex core through another: by a quick look, or where that is unsure, by an exact walk.

use super::Arrival;
use super::entry::{CastLine, EntryFeature, RawHit};
use crate::exact::RadiusSum;
use crate::math::{Float, Vec2, cold_path};
use crate::query::common_point::common_point_of;
use crate::query::contact::contact_dyn;
use crate::query::contact::manifold::ANY_NORMAL;
use crate::query::relate::{Relation, relate};
use crate::query::support::ask_solids;
use crate::shape::form::{Form, Question, ask};
use crate::shape::{Core, View};

/// What a travel does to one convex piece.
pub enum CastOutcome {
    Misses,
    /// The line went in before the start, which may be inside.
    Behind,
    Enters(RawHit),
}

/// A course with an end. The direction is not zero.
#[derive(Clone, Copy)]
pub struct CastInput {
    pub(super) course: CastLine,
    pub length: f64,
    /// Whether arriving just at the end is a hit.
    pub end_counts: bool,
}

impl Question<f64> for &CastInput {
    type Output = CastOutcome;

    /// The passage of one convex core through another, with the reach of the course.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, mover: Form<'_, f64, A>, target: Form<'_, f64, B>) -> CastOutcome {
        ask_solids(self, &mover, &target).unwrap_or_else(|| {
            cold_path();
            // Copies go to the call, so that on the usual path the originals can stay in registers.
            { *self }.by_walk(&{ mover }, &{ target })
        })
    }

    fn outlines(self, _: View<'_, f64>, _: View<'_, f64>) -> CastOutcome {
        unreachable!("a piece is no outline")
    }
}

impl CastInput {
    #[inline(always)]
    pub fn new(direction: Vec2, length: f64, radii: RadiusSum<f64>, counts_grazes: bool) -> Self {
        Self { course: CastLine { direction, radii, counts_grazes }, length, end_counts: counts_grazes }
    }

    /// The passage for any two convex cores, as a call.
    #[inline(never)]
    pub(super) fn pass(&self, mover: &Core<'_, f64>, target: &Core<'_, f64>) -> CastOutcome {
        ask(self, &mover.without_radius(), &target.without_radius())
    }

    #[inline(never)]
    fn by_walk<const A: u8, const B: u8>(&self, mover: &Form<'_, f64, A>, target: &Form<'_, f64, B>) -> CastOutcome {
        self.course.gate(*mover, *target).map_or(CastOutcome::Misses, |gate| self.through(gate))
    }

    #[inline(never)]
    pub(super) fn through(&self, gate: EntryFeature) -> CastOutcome {
        let Self { course, length, end_counts } = *self;
        let start = gate.time_sign(course);
        if start.is_lt() {
            return CastOutcome::Behind;
        }
        if start.is_gt() && length < f64::INFINITY && gate.cmp_time(course, length) as i8 >= i8::from(end_counts) {
            return CastOutcome::Misses;
        }
        let impact = gate.impact(course);
        CastOutcome::Enters(RawHit {
            t: if start.is_eq() { 0.0 } else { impact.t.fast_max(0.0).fast_min(length) },
            ..impact
        })
    }

    /// The first hit of one form on another.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn first<const A: u8, const B: u8>(
        &self,
        mover: Form<'_, f64, A>,
        target: Form<'_, f64, B>,
    ) -> Option<Arrival> {
        match self.forms(mover, target) {
            CastOutcome::Misses => None,
            CastOutcome::Enters(impact) => Some(Arrival::grown(impact, target.radius, None)),
            CastOutcome::Behind => self.course.at_start(
                relate(mover, target),
                #[inline(always)]
                || common_point_of(mover, target),
                #[inline(always)]
                || [mover.view(), target.view()],
            ),
        }
    }
}

impl CastLine {
    /// The hit, if any, that the relation at the start makes.
    #[inline(always)]
    pub(super) fn at_start<'a>(
        self,
        relation: Relation,
        common_point: impl FnOnce() -> Vec2,
        shapes: impl FnOnce() -> [View<'a, f64>; 2],
    ) -> Option<Arrival> {
        match relation {
            Relation::Overlapping => {
                let impact =
                    RawHit { t: 0.0, normal: (-self.direction).unit().unwrap_or(ANY_NORMAL), point: common_point() };
                Some(Arrival { impact, edge: None, started_inside: true })
            }
            Relation::Touching if self.counts_grazes => touch_at_start(shapes(), self.direction),
            _ => None,
        }
    }
}

#[cold]
fn touch_at_start([mover, target]: [View<'_, f64>; 2], direction: Vec2) -> Option<Arrival> {
    let contact = contact_dyn::<f64>(mover, target, Relation::Touching);
    // What has no area has two sides: show the one that the mover comes from.
    let is_reversed = !target.has_area() && contact.normal.dot(direction) > 0.0;
    let normal = if is_reversed { Vec2::ZERO - contact.normal } else { contact.normal };
    let impact = RawHit { t: 0.0, normal, point: contact.points[0].on_b };
    Some(Arrival { impact, edge: contact.edge_b, started_inside: false })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    /// Compares the quick look with the exact walk, and says whether the look had an answer.
    struct Twins(Vec2, f64);

    impl Question<f64> for Twins {
        type Output = bool;

        fn forms<const A: u8, const B: u8>(self, mover: Form<'_, f64, A>, target: Form<'_, f64, B>) -> bool {
            let way = CastInput::new(self.0, self.1, mover.radii(target), !mover.has_area());
            match (ask_solids(&way, &mover, &target), way.by_walk(&mover, &target)) {
                (None, _) => return false,
                (Some(CastOutcome::Misses), CastOutcome::Misses) | (Some(CastOutcome::Behind), CastOutcome::Behind) => {
                }
                (Some(CastOutcome::Misses), CastOutcome::Behind) => assert_eq!(relate(mover, target), Relation::Apart),
                (Some(CastOutcome::Enters(look)), CastOutcome::Enters(walk)) => {
                    assert!((look.t - walk.t).abs() < 1e-11 && (look.normal - walk.normal).length() < 1e-11);
                }
                _ => panic!("the look and the walk differ"),
            }
            true
        }

        fn outlines(self, _: View<'_, f64>, _: View<'_, f64>) -> bool {
            unreachable!()
        }
    }

    #[test]
    fn a_look_that_has_an_answer_agrees_with_the_walk() -> Result<(), Error> {
        let (mut random, mut answered) = (fastrand::Rng::with_seed(1), 0);
        for trial in 0..60_000 {
            // Whole numbers, the same but for their last bits, and any numbers.
            let blur = [0.0, 4e-15, 1.0][trial % 3];
            let mut number = |most: i32| f64::from(random.i32(-most..=most)) + blur * (random.f64() - 0.5);
            let mut shape = |kind: usize, shift: f64| -> Result<Shape<f64>, Error> {
                let points: [[f64; 2]; 14] = core::array::from_fn(|_| [number(3) + shift, number(3)]);
                let radius = number(2).max(0.0);
                Ok(match kind % 5 {
                    0 => Circle::new(points[0], radius)?.into(),
                    1 => Capsule::new(points[0], points[1], radius)?.into(),
                    2 => Rect::new(points[0], points[1])?.into(),
                    kind => Convex::hull(points.into_iter().take(10 * kind - 26))?.with_radius(radius)?.into(),
                })
            };
            let (Ok(mover), Ok(target)) = (shape(trial / 3, -7.0), shape(trial / 15, 0.0)) else { continue };
            let twins = Twins(Vec2::new(number(4) + 5.0, number(4)), [1.0, f64::INFINITY][trial / 75 % 2]);
            answered += usize::from(ask(twins, &mover, &target));
        }
        assert!(answered > 45_000, "{answered}");
        Ok(())
    }
}
