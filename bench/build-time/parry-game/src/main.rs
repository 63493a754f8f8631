use parry2d::math::{Pose, Vector};
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;

fn main() {
    let size = std::env::args().count() as f32;
    let (a, b) = std::hint::black_box((SharedShape::ball(size), SharedShape::cuboid(2.0, 2.0)));
    let (p, q, ray) = (Pose::IDENTITY, Pose::translation(1.0, 0.0), Ray::new(Vector::new(-9.0, 0.0), Vector::X));
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &[a.compute_aabb(&p), b.compute_aabb(&q)]);
    println!("{}", tree.intersect_aabb(&b.compute_aabb(&q)).count());
    println!("{:?} {:?}", query::contact(&p, &*a, &q, &*b, 0.0), query::distance(&p, &*a, &q, &*b));
    println!("{:?}", b.cast_ray_and_get_normal(&q, &ray, 20.0, true));
    println!("{:?}", query::cast_shapes(&p, Vector::X, &*a, &q, Vector::ZERO, &*b, ShapeCastOptions::default()));
}
