//! `Batch` gives the same answers as one test at a time, at every SIMD level.

use kasanari::prelude::*;

use crate::support::float::{Float, in_both_floats};
use crate::support::generate::{Generator, Tally, rounds};
use crate::support::sketch::Kind;

macro_rules! batch_tests {
    ($($test:ident: $kind:ident),*) => {
        in_both_floats!($($test),*);
        $(fn $test<T: Float>() {
            let (mut generator, mut tally) = (Generator::<T>::new(30), Tally::new());
            for round in rounds(300) {
                generator.next_frame();
                let probe = generator.any_sample();
                // Every length of a last, partly filled group of lanes comes up.
                let mut members: Vec<_> = (0..round % 37).map(|_| generator.sample(Kind::$kind)).collect();
                for member in members.clone().iter().take(4) {
                    members.extend(generator.brink(&member.spec, |shape| probe.shape.relate(shape)));
                }
                let relations = members.iter().map(|member| member.shape.relate(&probe.shape));
                let expected: Vec<_> = relations.inspect(|&relation| tally.add(relation)).enumerate()
                    .filter(|&(_, relation)| relation != Relation::Apart)
                    .collect();
                let concrete = members.iter().map(|member| match member.shape {
                    Shape::$kind(shape) => shape,
                    _ => unreachable!(),
                });
                let batch: Batch<$kind<T>> = concrete.collect();
                assert_eq!(batch.len(), members.len());
                let listing: String = members.iter().map(ToString::to_string).collect();
                kasanari::at_each_simd_level(|level| {
                    let mut visited = vec![];
                    batch.for_each_hit(&probe.shape, |index, relation| visited.push((index, relation)));
                    assert_eq!(visited, expected, "{level}{probe}{listing}");
                    assert_eq!(batch.hits(&probe.shape), expected, "{level}{probe}{listing}");
                    assert_eq!(batch.count(&probe.shape), expected.len(), "{level}{probe}{listing}");
                    assert_eq!(batch.any(&probe.shape), !expected.is_empty(), "{level}{probe}{listing}");
                });
            }
            tally.assert_saw(3, 50);
        })*
    };
}

batch_tests!(points: Point, circles: Circle, segments: Segment, capsules: Capsule, rects: Rect);
