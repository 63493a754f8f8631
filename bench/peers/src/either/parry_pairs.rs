//! parry on one pair at a time.

use super::Real;
use super::parry::math::{Pose, Vector};
use super::parry::query::{self, ClosestPoints, Ray, ShapeCastOptions, details};
use super::parry::shape::{Ball, Capsule, ConvexPolygon, Cuboid, Segment, Shape};
use super::parry::utils::segments_intersection2d;
use super::parry_shapes::{Form, Placed, vector};
use harness::input::{CLEARANCE, Case, Figure, Kind, Query, TURN, build_pairs};
use harness::{Contender, MISS, Rivals};

const SUPPORTED: &str = "a pair that parry supports";

pub fn rivals(query: Query, cases: &[Case]) -> Rivals<'static> {
    let kinds = [cases[0].a.kind, cases[0].b.kind];
    let forms: &[_] = if kinds.contains(&Kind::Polygon) {
        &[("parry-mesh", Form::Mesh), ("parry-compound", Form::Compound), ("parry-outline", Form::Outline)]
    } else {
        &[("parry", Form::Mesh)]
    };
    let contender = |&(name, form)| {
        let entry = Entry { name, form, cases };
        match query {
            Query::Crossings => entry.crossings(),
            Query::Contact | Query::Sweep => (form != Form::Outline).then(|| entry.of_shapes(query)).flatten(),
            _ if kinds[0] == Kind::Point => entry.of_point(query),
            _ if form == Form::Outline => (query == Query::Intersects).then(|| entry.meets_outline()),
            _ => entry.of_shapes(query),
        }
    };
    let beside = if query == Query::Intersects { kernel(cases) } else { None };
    Rivals { peers: forms.iter().filter_map(contender).collect(), beside: beside.into_iter().collect() }
}

struct Entry<'a> {
    name: &'static str,
    form: Form,
    cases: &'a [Case],
}

fn intersects(a: &Placed, b: &Placed) -> bool {
    query::intersection_test(&a.pose, &*a.shape, &b.pose, &*b.shape).expect(SUPPORTED).intersecting
}

fn closest_points(a: &Placed, b: &Placed, within: Real) -> ClosestPoints {
    query::closest_points(&a.pose, &*a.shape, &b.pose, &*b.shape, within).expect(SUPPORTED)
}

impl Entry<'_> {
    fn timed<A: 'static, R>(
        &self,
        first: impl Fn(&Case) -> A,
        call: impl Fn(&A, &Placed) -> R + 'static,
        digest: impl Fn(R) -> f64 + 'static,
    ) -> Contender<'static> {
        let pairs = build_pairs(self.cases, first, |figure| Placed::new(figure, self.form));
        Contender::new(self.name, pairs, move |(a, b)| call(a, b), digest)
    }

    fn of_shapes(&self, query: Query) -> Option<Contender<'static>> {
        let first = |case: &Case| Placed::new(&case.a, self.form);
        Some(match query {
            Query::Intersects => self.timed(first, intersects, f64::from),
            Query::Place => self.timed(
                |case| (first(case), Pose::new(vector(case.motion), TURN as Real)),
                |(a, pose), b| query::intersection_test(&a.pose, &*a.shape, pose, &*b.shape).expect(SUPPORTED),
                |test| test.intersecting.into(),
            ),
            // With a limit, this call stops sooner than `distance` does.
            Query::Clearance => self.timed(
                first,
                |a, b| closest_points(a, b, CLEARANCE as Real),
                |points| (points != ClosestPoints::Disjoint).into(),
            ),
            Query::Distance => self.timed(
                first,
                |a, b| query::distance(&a.pose, &*a.shape, &b.pose, &*b.shape).expect(SUPPORTED).distance,
                f64::from,
            ),
            Query::Closest => self.timed(
                first,
                |a, b| closest_points(a, b, 1e9),
                |points| match points {
                    ClosestPoints::WithinMargin(on_a, on_b) => f64::from(on_a.distance(on_b)),
                    _ => 0.0,
                },
            ),
            Query::Contact => {
                let compares_depth = self.cases[0].has_one_depth();
                self.timed(
                    first,
                    |a, b| query::contact(&a.pose, &*a.shape, &b.pose, &*b.shape, 0.0).expect(SUPPORTED),
                    move |contact| {
                        contact.map_or(MISS, |contact| if compares_depth { f64::from(-contact.dist) } else { 0.0 })
                    },
                )
            }
            Query::Sweep => {
                let options = ShapeCastOptions {
                    compute_impact_geometry_on_penetration: false,
                    ..ShapeCastOptions::with_max_time_of_impact(1.0)
                };
                self.timed(
                    |case| (first(case), vector(case.motion)),
                    move |(a, motion), b| {
                        query::cast_shapes(&a.pose, *motion, &*a.shape, &b.pose, Vector::ZERO, &*b.shape, options)
                    },
                    |hit| hit.expect(SUPPORTED).map_or(MISS, |hit| f64::from(hit.time_of_impact)),
                )
            }
            _ => return None,
        })
    }

    fn of_point(&self, query: Query) -> Option<Contender<'static>> {
        let point = |case: &Case| vector(case.a.points[0]);
        Some(match query {
            Query::Intersects | Query::Contains => {
                self.timed(point, |&point, b| b.shape.contains_point(&b.pose, point), f64::from)
            }
            Query::Clearance => self.timed(
                point,
                |&point, b| b.shape.distance_to_point(&b.pose, point, true) < CLEARANCE as Real,
                f64::from,
            ),
            Query::Distance => {
                self.timed(point, |&point, b| b.shape.distance_to_point(&b.pose, point, true), f64::from)
            }
            Query::Closest => self.timed(
                point,
                |&point, b| (point, b.shape.project_point(&b.pose, point, true).point),
                |(on_a, on_b)| f64::from(on_a.distance(on_b)),
            ),
            // An outline cannot tell that a ray starts inside it.
            Query::Ray if self.form != Form::Outline => self.timed(
                |case| Ray::new(point(case), vector(case.motion)),
                |ray, b| b.shape.cast_ray_and_get_normal(&b.pose, ray, 1.0, true),
                |hit| hit.map_or(MISS, |hit| f64::from(hit.time_of_impact)),
            ),
            _ => return None,
        })
    }

    /// The outlines meet, or one shape holds a corner of the other.
    fn meets_outline(&self) -> Contender<'static> {
        let with_corner = |figure: &Figure| (Placed::new(figure, self.form), vector(figure.points[0]));
        let pairs = build_pairs(self.cases, |case| with_corner(&case.a), with_corner);
        let [a_is_outline, b_is_outline] =
            [&self.cases[0].a, &self.cases[0].b].map(|figure| figure.kind == Kind::Polygon);
        let holds = |placed: &Placed, point| placed.shape.contains_point(&placed.pose, point);
        Contender::new(
            self.name,
            pairs,
            move |((a, on_a), (b, on_b))| {
                intersects(a, b) || b_is_outline && holds(b, *on_a) || a_is_outline && holds(a, *on_b)
            },
            f64::from,
        )
    }

    fn crossings(&self) -> Option<Contender<'static>> {
        let ends = |figure: &Figure| [0, 1].map(|end| vector(figure.points[end]));
        (self.cases[0].a.kind == Kind::Segment && self.cases[0].b.kind == Kind::Segment).then(|| {
            Contender::new(
                self.name,
                build_pairs(self.cases, |case| ends(&case.a), ends),
                |&([a, b], [c, d])| segments_intersection2d(a, b, c, d, Real::EPSILON),
                |crossing| crossing.is_some().into(),
            )
        })
    }
}

/// The routine that parry's dispatcher ends in for a ball against another shape, called directly and inlined.
fn kernel(cases: &[Case]) -> Option<Contender<'static>> {
    fn against<S: Shape + Clone>(cases: &[Case]) -> Contender<'static> {
        fn concrete<S: Shape + Clone>(figure: &Figure) -> (Vector, S) {
            let placed = Placed::new(figure, Form::Mesh);
            (placed.pose.translation, placed.shape.as_shape::<S>().expect("the figure's type").clone())
        }
        Contender::new(
            "parry-details",
            build_pairs(cases, |case| concrete::<Ball>(&case.a), concrete::<S>),
            |((center, ball), (position, shape))| {
                details::intersection_test_point_query_ball(&Pose::from_translation(center - position), shape, ball)
                    .intersecting
            },
            f64::from,
        )
    }
    match (cases[0].a.kind, cases[0].b.kind) {
        (Kind::Circle, Kind::Circle) => Some(against::<Ball>(cases)),
        (Kind::Circle, Kind::Segment) => Some(against::<Segment>(cases)),
        (Kind::Circle, Kind::Rect) => Some(against::<Cuboid>(cases)),
        (Kind::Circle, Kind::Capsule) => Some(against::<Capsule>(cases)),
        (Kind::Circle, Kind::Convex) => Some(against::<ConvexPolygon>(cases)),
        _ => None,
    }
}
