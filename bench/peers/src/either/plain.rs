//! The inexact formulas that people write by hand.

use super::Real;
use super::parry::math::Vector;
use super::parry_shapes::vector;
use harness::Contender;
use harness::input::{Case, Figure, Kind, build_pairs};

#[derive(Clone, Copy)]
struct Point(Vector);
#[derive(Clone, Copy)]
struct Circle(Vector, Real);
#[derive(Clone, Copy)]
struct Segment(Vector, Vector);
#[derive(Clone, Copy)]
struct Rect(Vector, Vector);
#[derive(Clone, Copy)]
struct Capsule(Segment, Real);

trait Plain: Copy + 'static {
    fn new(figure: &Figure) -> Self;
}

macro_rules! from_figure {
    ($($name:ident: |$at:ident, $radius:pat_param| $value:expr;)*) => {$(
        impl Plain for $name {
            fn new(figure: &Figure) -> Self {
                let ($at, $radius) = (|index: usize| vector(figure.points[index]), figure.radius as Real);
                $value
            }
        }
    )*};
}
from_figure! {
    Point: |at, _| Point(at(0));
    Circle: |at, radius| Circle(at(0), radius);
    Segment: |at, _| Segment(at(0), at(1));
    Rect: |at, _| Rect(at(0), at(1));
    Capsule: |at, radius| Capsule(Segment(at(0), at(1)), radius);
}

#[inline(always)]
fn is_within(offset: Vector, radius: Real) -> bool {
    offset.length_squared() <= radius * radius
}

impl Segment {
    #[inline(always)]
    fn is_near(self, point: Vector, radius: Real) -> bool {
        let (along, offset) = (self.1 - self.0, point - self.0);
        is_within(offset - along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0), radius)
    }

    #[inline(always)]
    fn side(self, point: Vector) -> Real {
        (self.1 - self.0).perp_dot(point - self.0)
    }

    #[inline(always)]
    fn bounds(self) -> Rect {
        Rect(self.0.min(self.1), self.0.max(self.1))
    }

    #[inline(always)]
    fn is_near_segment(self, other: Self, radius: Real) -> bool {
        let is_near_end = |a: Self, b: Self| a.is_near(b.0, radius) | a.is_near(b.1, radius);
        self.meets(other) | is_near_end(self, other) | is_near_end(other, self)
    }
}

impl Rect {
    #[inline(always)]
    fn is_near(self, point: Vector, radius: Real) -> bool {
        is_within(point - point.max(self.0).min(self.1), radius)
    }
}

trait Meets<Other>: Plain {
    fn meets(self, other: Other) -> bool;
}

/// Each formula, and with `~` the same for the other order.
macro_rules! formulas {
    ($($a:ident: $first:ident, $b:ident: $second:ident $(~ $swapped:ident)? => $formula:expr;)*) => {$(
        impl Meets<$second> for $first {
            #[inline(always)]
            fn meets(self, $b: $second) -> bool {
                let $a = self;
                $formula
            }
        }
        $(impl Meets<$swapped> for $second {
            #[inline(always)]
            fn meets(self, other: $swapped) -> bool {
                other.meets(self)
            }
        })?
    )*};
}
formulas! {
    a: Point, b: Point => a.0 == b.0;
    a: Point, b: Circle ~ Point => is_within(a.0 - b.0, b.1);
    a: Point, b: Segment ~ Point => (b.side(a.0) == 0.0) & a.meets(b.bounds());
    a: Point, b: Rect ~ Point => Rect(a.0, a.0).meets(b);
    a: Point, b: Capsule ~ Point => b.0.is_near(a.0, b.1);
    a: Circle, b: Circle => is_within(a.0 - b.0, a.1 + b.1);
    a: Circle, b: Segment ~ Circle => b.is_near(a.0, a.1);
    a: Circle, b: Rect ~ Circle => b.is_near(a.0, a.1);
    a: Circle, b: Capsule ~ Circle => b.0.is_near(a.0, a.1 + b.1);
    a: Segment, b: Segment => {
        (a.side(b.0) * a.side(b.1) <= 0.0) & (b.side(a.0) * b.side(a.1) <= 0.0) & a.bounds().meets(b.bounds())
    };
    a: Segment, b: Rect ~ Segment => {
        let reach = (a.1 - a.0).perp().abs().dot(b.1 - b.0) / 2.0;
        a.bounds().meets(b) & (a.side(b.0.midpoint(b.1)).abs() <= reach)
    };
    a: Segment, b: Capsule ~ Segment => a.is_near_segment(b.0, b.1);
    a: Rect, b: Rect => (a.0.x <= b.1.x) & (b.0.x <= a.1.x) & (a.0.y <= b.1.y) & (b.0.y <= a.1.y);
    a: Rect, b: Capsule ~ Rect => {
        let Capsule(core, radius) = b;
        let is_near_corner = |x, y| core.is_near(Vector::new(x, y), radius);
        let is_near_side = |x| is_near_corner(x, a.0.y) | is_near_corner(x, a.1.y);
        let is_near_end = a.is_near(core.0, radius) | a.is_near(core.1, radius);
        core.meets(a) | is_near_end | is_near_side(a.0.x) | is_near_side(a.1.x)
    };
    a: Capsule, b: Capsule => a.0.is_near_segment(b.0, a.1 + b.1);
}

/// Calls `$function` with the two types that stand for the two kinds, if both have one.
macro_rules! for_kinds {
    ($first:expr, $second:expr, $function:ident $arguments:tt) => {
        for_kinds!(@first $first, $second, $function $arguments, Point Circle Segment Rect Capsule)
    };
    (@first $first:expr, $second:expr, $function:ident $arguments:tt, $($a:ident)*) => {
        match $first {
            $(Kind::$a => for_kinds!(@second $a, $second, $function $arguments, Point Circle Segment Rect Capsule),)*
            _ => None,
        }
    };
    (@second $a:ident, $second:expr, $function:ident $arguments:tt, $($b:ident)*) => {
        match $second {
            $(Kind::$b => Some($function::<$a, $b> $arguments),)*
            _ => None,
        }
    };
}

pub fn pairs(cases: &[Case]) -> Option<Contender<'static>> {
    fn typed<A: Meets<B>, B: Plain>(cases: &[Case]) -> Contender<'static> {
        Contender::new("plain", build_pairs(cases, |case| A::new(&case.a), B::new), |&(a, b)| a.meets(b), f64::from)
    }
    for_kinds!(cases[0].a.kind, cases[0].b.kind, typed(cases))
}

/// The compiler is free to vectorise these loops.
pub fn batches(batches: &[(Figure, Vec<Figure>)], list: bool) -> Option<Contender<'static>> {
    fn typed<A: Meets<B>, B: Plain>(batches: &[(Figure, Vec<Figure>)], list: bool) -> Contender<'static> {
        let cases =
            batches.iter().map(|(one, many)| (A::new(one), many.iter().map(B::new).collect::<Vec<_>>())).collect();
        let digest = |count: usize| count as f64;
        if !list {
            return Contender::new(
                "plain",
                cases,
                |(one, many)| many.iter().filter(|&&b| one.meets(b)).count(),
                digest,
            );
        }
        let mut hits = Vec::new();
        let call = move |(one, many): &(A, Vec<B>)| {
            hits.clear();
            hits.extend(many.iter().enumerate().filter(|&(_, &b)| one.meets(b)).map(|(index, _)| index));
            std::hint::black_box(&hits).len()
        };
        Contender::new("plain", cases, call, digest)
    }
    for_kinds!(batches[0].0.kind, batches[0].1[0].kind, typed(batches, list))
}
