//! A constructor accepts just what the oracle does, and whatever is made from a shape is a shape again.
#![no_main]

use kasanari::prelude::*;
use kasanari_fuzz::oracle::is_valid;
use kasanari_fuzz::support::float::Float;
use kasanari_fuzz::support::sample::{build, describe};
use kasanari_fuzz::{Reader, fuzz_in_both_floats};

fuzz_in_both_floats!(check);

fn check<T: Float>(reader: &mut Reader) -> arbitrary::Result<()> {
    let spec = reader.spec::<T>()?;
    let built = build::<T>(&spec);
    assert_eq!(built.is_ok(), is_valid(&spec), "{built:?} from {spec:?}");
    let Ok(shape) = built else { return Ok(()) };

    let (offset, number) = (T::xy(reader.point::<T>()?), T::from_f64(reader.number::<T>()?));
    let made = [
        shape.translated(offset),
        shape.scaled(number),
        Pose::new(offset, number).and_then(|pose| shape.transformed(pose)),
        Ok(shape.mirrored_x()),
        shape.scaled_xy(offset, T::from_f64(1e18)),
        Ok(Convex::hull(spec.points().into_iter().map(T::xy)).map_or(shape.bounds().into(), Shape::from)),
        Ok(shape.bounds().circumscribed_circle().into()),
        Ok(shape),
    ];
    for shape in made {
        let shape = match shape {
            Ok(shape) => shape,
            Err(Error::TooLarge { .. } | Error::NotFinite { .. }) => continue,
            Err(error) => panic!("{error} from {spec:?}"),
        };
        let text = serde_json::to_string(&shape).unwrap();
        let read: Shape<T> =
            serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error}: {text} from {spec:?}"));
        let is_marked = text.contains("even_odd") || text.contains("past_limit");
        assert!(is_valid(&describe(&read)) != is_marked, "{text} from {spec:?}");
        assert!(read.contains(&shape) && shape.contains(&read), "{text} from {spec:?}");
        assert!(shape.area().to_f64() >= 0.0 && shape.centroid().length().to_f64().is_finite(), "{text}");
    }
    Ok(())
}
