use kasanari::prelude::*;

fn main() -> Result<(), Error> {
    let size = std::env::args().count() as f32;
    let (a, b): (Shape<f32>, Shape<f32>) =
        std::hint::black_box((Circle::new([0.0, 0.0], size)?.into(), Convex::regular([1.0, 0.0], 2.0, 5)?.into()));
    let (mut world, ray) = (World::<f32, u32>::new(), Ray::new([-9.0, 0.0], [1.0, 0.0])?);
    let (player, _wall) = (world.add(Body::new(a.clone()).at([0.0, 9.0]).data(7))?, world.insert(b.clone()));
    println!("{:?}", world.move_and_slide(player, [1.0, -8.0])?);
    println!("{:?} {}", world.contacts().collect::<Vec<_>>(), world.events().len());
    println!("{:?} {:?} {}", world.cast(&ray), world.cast(&Sweep::new(&a, [4.0, 0.0])?), world.query(&b).len());
    println!("{:?} {:?} {}", a.relate(&b), a.contact(&b), a.distance(&b));
    println!("{:?} {:?}", ray.cast(&b), Sweep::new(&a, [4.0, 0.0])?.cast(&b));
    Ok(())
}
