//! Queries on parry's tree.

use super::Real;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math::Vector;
use super::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use super::parry::query::{DefaultQueryDispatcher, QueryDispatcher, Ray, RayIntersection, ShapeCastOptions};
use super::parry_shapes::{Body, vector};
use harness::input::{Ask, Edit, Figure, Probe, REACH, Scene, Xy};
use harness::{Contender, MISS};
use std::hint::black_box;

pub struct World {
    pub tree: Bvh,
    pub bodies: Vec<Body>,
}

pub fn bodies(scene: &Scene) -> Vec<Body> {
    scene.bodies().map(Body::new).collect()
}

impl World {
    pub fn new(bodies: Vec<Body>) -> Self {
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, bodies.iter().map(Body::bounds).enumerate()), bodies }
    }

    /// Rewrites the leaf and widens its ancestors: parry's cheapest edit that leaves the tree fit for queries.
    fn edit(&mut self, (index, position): Edit) {
        self.bodies[index].position = vector(position);
        self.tree.insert(self.bodies[index].bounds(), index as u32);
    }

    #[inline]
    fn count(&self, bounds: Aabb, test: impl Fn(&Body) -> bool) -> usize {
        self.tree.intersect_aabb(&bounds).filter(|&leaf| test(&self.bodies[leaf as usize])).map(black_box).count()
    }

    #[inline]
    fn hit(&self, leaf: u32, ray: &Ray, limit: Real) -> Option<RayIntersection> {
        let body = &self.bodies[leaf as usize];
        body.shape().cast_local_ray_and_get_normal(&Ray::new(ray.origin - body.position, ray.dir), limit, true)
    }

    fn hits(&self, ray: &Ray) -> impl Iterator<Item = (u32, RayIntersection)> {
        let leaves = self.tree.leaves(|node: &BvhNode| node.cast_ray(ray, 1.0) <= 1.0);
        leaves.filter_map(|leaf| Some((leaf, self.hit(leaf, ray, 1.0)?)))
    }

    fn nearest(&self, point: Vector) -> Option<Real> {
        let project = |leaf, _| {
            let body = &self.bodies[leaf as usize];
            let mut projection = body.shape().project_local_point(point - body.position, true);
            projection.point += body.position;
            Some(projection)
        };
        self.tree.project_point(point, Real::MAX, project).map(|(_, (distance, _))| distance)
    }

    fn sweep(&self, mover: &Body, motion: Vector) -> Option<Real> {
        let (path, half) = (Ray::new(mover.bounds().center(), motion), mover.bounds().half_extents());
        let to_node =
            |node: &BvhNode, limit| BvhNode::leaf(node.aabb().add_half_extents(half), 0).cast_ray(&path, limit);
        let to_body = |leaf, limit| {
            let body = &self.bodies[leaf as usize];
            let options = ShapeCastOptions {
                compute_impact_geometry_on_penetration: false,
                ..ShapeCastOptions::with_max_time_of_impact(limit)
            };
            DefaultQueryDispatcher
                .cast_shapes(&body.pose_of(mover), motion, body.shape(), mover.shape(), options)
                .ok()?
        };
        self.tree.find_best(1.0, to_node, to_body).map(|(_, hit)| hit.time_of_impact)
    }
}

pub fn insert<'a>(scene: &Scene, probe: &Figure) -> Contender<'a> {
    let probe = Body::new((probe, Xy::ZERO));
    let build = move |bodies: &Vec<Body>| World::new(bodies.clone()).count(probe.bounds(), |body| body.meets(&probe));
    Contender::new("parry", vec![bodies(scene)], build, |count| count as f64)
}

struct Question {
    body: Body,
    ray: Ray,
}

pub fn contender<'a>(scene: &Scene, ask: Ask, probes: &[Probe], edits: &'a [Edit]) -> Option<Contender<'a>> {
    let question = |probe: &Probe| Question {
        body: Body::new((&probe.figure, Xy::ZERO)),
        ray: Ray::new(vector(probe.figure.points[0]), vector(probe.motion)),
    };
    let input = || (World::new(bodies(scene)), probes.iter().map(question).collect());
    macro_rules! timed {
        (|$world:ident, $question:pat_param| $call:expr, $digest:expr) => {
            Some(Contender::editing(
                "parry",
                input(),
                edits,
                World::edit,
                |$world, $question: &Question| $call,
                $digest,
            ))
        };
    }
    let count = |count: usize| count as f64;
    let or_miss = |found: Option<Real>| found.map_or(MISS, f64::from);
    match ask {
        Ask::Point => timed!(
            |world, Question { body: point, .. }| {
                world.count(point.bounds(), |body| body.shape().contains_local_point(point.position - body.position))
            },
            count
        ),
        Ask::Box | Ask::Circle | Ask::Convex => {
            timed!(|world, Question { body: probe, .. }| world.count(probe.bounds(), |body| body.meets(probe)), count)
        }
        Ask::Within => timed!(
            |world, Question { body: probe, .. }| world.count(probe.bounds().loosened(REACH as Real), |body| {
                let gap = DefaultQueryDispatcher.distance(&body.pose_of(probe), body.shape(), probe.shape());
                gap.is_ok_and(|gap| gap.distance <= REACH as Real)
            }),
            count
        ),
        Ask::Nearest => timed!(|world, Question { ray, .. }| world.nearest(ray.origin), or_miss),
        Ask::Neighbors => None,
        Ask::FirstHit => timed!(
            |world, Question { ray, .. }| {
                world.tree.find_best(
                    1.0,
                    |node, limit| node.cast_ray(ray, limit),
                    |leaf, limit| world.hit(leaf, ray, limit),
                )
            },
            move |hit| or_miss(hit.map(|(_, hit)| hit.time_of_impact))
        ),
        Ask::AnyHit => timed!(|world, Question { ray, .. }| world.hits(ray).next().is_some(), f64::from),
        Ask::AllHits => timed!(
            |world, Question { ray, .. }| {
                let mut hits: Vec<_> = world.hits(ray).collect();
                hits.sort_unstable_by(|a, b| a.1.time_of_impact.total_cmp(&b.1.time_of_impact));
                hits
            },
            |hits| hits.len() as f64
        ),
        Ask::Sweep => timed!(|world, Question { body, ray }| world.sweep(body, ray.dir), or_miss),
    }
}
