//! A long run that uses every query. It needs only the library, so that `.ci/other-cpus` can build it for any target,
//! and its inputs take nothing from the platform.

use std::fmt::Debug;

use kasanari::prelude::*;

/// Lockstep games rely on these bits. A change that moves them needs a line in `CHANGELOG.md`.
pub fn stored_hash<T>() -> u64 {
    if size_of::<T>() == 4 { 13_383_312_293_884_352_360 } else { 5_853_912_658_178_879_862 }
}

/// The results of the calls that have a parallel form.
pub type Answers<T> = (Vec<Pair>, Vec<Vec<Found>>, Vec<Option<BodyHit<T>>>);

pub fn on_one_thread<T: Real>(world: &mut World<T>, shapes: &[Shape<T>], rays: &[Ray<T>]) -> Answers<T> {
    let found = shapes.iter().map(|shape| world.query(shape).collect()).collect();
    let hits = rays.iter().map(|ray| world.cast(ray)).collect();
    (world.pairs().collect(), found, hits)
}

/// A linear congruential generator, with Knuth's constants.
struct Inputs(u64);

impl Inputs {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % limit
    }

    /// Within `side / 2` of zero. Most are whole, for ties, and zero has either sign.
    fn number<T: Real>(&mut self, side: f64) -> T {
        let number = (self.below(1 << 30) as f64 / f64::from(1 << 30) - 0.5) * side;
        T::from_f64(if self.below(4) == 0 { number } else { number.round() })
    }

    fn point<T: Real>(&mut self, side: f64) -> [T; 2] {
        [self.number(side), self.number(side)]
    }

    fn shape<T: Real>(&mut self, kind: u64) -> Result<Shape<T>, Error> {
        let (count, radius) = (3 + self.below(9), T::from_f64(self.below(4) as f64));
        let points: Vec<[T; 2]> = (0..count).map(|_| self.point(14.0)).collect();
        let xy = |x: u64, y: u64| [x, y].map(|number| T::from_f64(number as f64));
        Ok(match kind % 9 {
            0 => Point::new(points[0])?.into(),
            1 => Segment::new(points[0], points[1])?.into(),
            2 => Circle::new(points[0], radius)?.into(),
            3 => Rect::new(points[0], points[1])?.into(),
            4 => Capsule::new(points[0], points[1], radius)?.into(),
            5 => Convex::hull(points)?.with_radius(radius)?.into(),
            6 => Convex::regular(points[0], T::from_f64(6.0), 4 * count as usize)?.into(),
            7 => Polyline::new(points)?.into(),
            // A saw.
            _ => Polygon::new((0..3 * count).map(|x| xy(x, 1 + self.below(7))).chain([xy(3 * count, 0), xy(0, 0)]))?
                .into(),
        })
    }
}

type Ask<T> = fn(&mut World<T>, &[Shape<T>], &[Ray<T>]) -> Answers<T>;

pub fn hash_of_a_run<T: Real>(ask: Ask<T>) -> u64 {
    let (mut inputs, mut hash) = (Inputs(1), 0xcbf2_9ce4_8422_2325_u64);
    // FNV-1a. `Debug` prints a float so that it reads back to the same bits.
    let mut note = |result: &dyn Debug| {
        hash = format!("{result:?}")
            .bytes()
            .fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    };
    let shapes: Vec<Shape<T>> = (0..200).filter_map(|kind| inputs.shape(kind).ok()).collect();
    for (a, b) in shapes.iter().flat_map(|a| shapes[..9].iter().map(move |b| (a, b))) {
        note(&(a.relate(b), a.contains(b), a.distance(b), a.closest_points(b), a.contact(b), a.crossings(b)));
        let ray = Ray::new(inputs.point(20.0), inputs.point(9.0)).map(|ray| (ray.cast(a), ray.exit(a)));
        note(&(ray, Sweep::new(a, inputs.point(20.0)).unwrap().cast(b), a.area(), a.centroid()));
    }

    let (mut world, ball) = (World::<T>::new(), Shape::from(Circle::new(inputs.point(2.0), T::from_f64(3.0)).unwrap()));
    // Enough bodies for the parallel calls to split their work.
    for shape in shapes.iter().cycle().take(2000).chain([&ball; 8000]) {
        world.add(Body::new(shape.clone()).at(inputs.point(1500.0))).unwrap();
    }
    let mover = world.insert(Capsule::new(inputs.point(2.0), inputs.point(4.0), T::from_f64(1.1)).unwrap());
    for frame in 0..6 {
        for id in world.ids().step_by(1 + frame % 3 * 20).filter(|&id| id != mover).collect::<Vec<_>>() {
            world.move_by(id, inputs.point(3.0)).unwrap();
            match id.index() % 97 {
                0 => note(&world.remove(id).map(|()| world.insert(ball.translated(inputs.point(1500.0)).unwrap()))),
                1..9 => note(&world.set_angle(id, inputs.number(6.0))),
                _ => {}
            }
        }
        let probes: Vec<_> = shapes.iter().map(|shape| shape.translated(inputs.point(1500.0)).unwrap()).collect();
        let rays: Vec<_> = (0..300).filter_map(|_| Ray::new(inputs.point(1500.0), inputs.point(9.0)).ok()).collect();
        let answers = ask(&mut world, &probes, &rays);
        assert!(answers.0.len() > 200);
        note(&answers);
        note(&world.events().collect::<Vec<_>>());
        note(&world.contacts().collect::<Vec<_>>());
        for probe in probes.iter().step_by(4) {
            note(&(world.nearest(probe, 3), world.cast_all(&Sweep::new(probe, inputs.point(90.0)).unwrap())));
            note(&world.move_and_slide(mover, inputs.point(60.0)).unwrap());
        }
    }
    hash
}
