//! What the fuzz targets share: the test suite's oracle and model, shapes made from the fuzzer's bytes, and the
//! demands on a scene.

#[path = "../../crates/kasanari/tests/suite/oracle/mod.rs"]
pub mod oracle;
pub mod scenes;

#[path = "../../crates/kasanari/tests/suite/support"]
#[allow(unused_imports, unused_macros, reason = "only the test suite uses the macros")]
#[allow(clippy::new_without_default, reason = "it is private in the test suite")]
pub mod support {
    pub mod float;
    pub mod model;
    pub mod sample;
    pub mod spec;
}

use arbitrary::{Result, Unstructured};
use support::float::{Float, two_to};
use support::sample::Sample;
use support::spec::{Spec, Xy};

/// Reads numbers so that ties are likely: most bytes are points of a small grid, whose step the first bytes set.
pub struct Reader<'a> {
    pub bytes: Unstructured<'a>,
    step: f64,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let mut bytes = Unstructured::new(bytes);
        let power = *bytes.choose(&[0, 0, 0, 52, -37, -75, -149, -268, -537, -1074])?;
        let step = two_to(power) * bytes.choose(&[1.0, 1.0, 1.1, 1.0 + two_to(-18), 1.0 + two_to(-46)])?;
        Ok(Self { bytes, step })
    }

    pub fn number<T: Float>(&mut self) -> Result<f64> {
        let byte: u8 = self.bytes.arbitrary()?;
        let on_grid = T::stored((f64::from(byte % 16) - 4.0) * self.step);
        Ok(match byte / 16 {
            13 => T::neighbor(on_grid, false),
            14 => T::neighbor(on_grid, true),
            15 => T::stored(self.bytes.arbitrary()?),
            _ => on_grid,
        })
    }

    pub fn point<T: Float>(&mut self) -> Result<Xy> {
        Ok([self.number::<T>()?, self.number::<T>()?])
    }

    fn points<T: Float>(&mut self) -> Result<Vec<Xy>> {
        (0..self.bytes.int_in_range(0..=10)?).map(|_| self.point::<T>()).collect()
    }

    /// Valid or not.
    pub fn spec<T: Float>(&mut self) -> Result<Spec> {
        Ok(match self.bytes.int_in_range(0..=7)? {
            0 => Spec::Point { at: self.point::<T>()? },
            1 => Spec::Segment { a: self.point::<T>()?, b: self.point::<T>()? },
            2 => Spec::Circle { center: self.point::<T>()?, radius: self.number::<T>()? },
            3 => Spec::Rect { min: self.point::<T>()?, max: self.point::<T>()? },
            4 => Spec::Capsule { a: self.point::<T>()?, b: self.point::<T>()?, radius: self.number::<T>()? },
            5 => Spec::Convex { points: self.points::<T>()?, radius: self.number::<T>()? },
            6 => Spec::Polyline { points: self.points::<T>()? },
            _ => {
                let points = self.points::<T>()?;
                let holes = (0..self.bytes.int_in_range(0..=3)?).map(|_| self.points::<T>());
                Spec::Polygon { points, holes: holes.collect::<Result<_>>()? }
            }
        })
    }

    pub fn sample<T: Float>(&mut self) -> Result<Sample<T>> {
        let spec = self.spec::<T>()?;
        // Placing can make a polygon cross itself, so any rings will do.
        let is_polygon = matches!(&spec, Spec::Polygon { points, holes }
            if !points.is_empty() && holes.iter().all(|hole| !hole.is_empty()))
            && spec.points().as_flattened().iter().all(|number| number.abs() <= 1e18);
        if is_polygon || oracle::is_valid(&spec) {
            Ok(Sample::new(&spec))
        } else {
            Err(arbitrary::Error::IncorrectFormat)
        }
    }
}

/// Declares a fuzz target that runs `$check::<T>(&mut Reader)`, in the float type that the first byte picks.
#[macro_export]
macro_rules! fuzz_in_both_floats {
    ($check:ident) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            if let Some((float, rest)) = bytes.split_first() {
                let check = if float % 2 == 0 { $check::<f32> } else { $check::<f64> };
                // An error only says that the bytes made no input.
                _ = $crate::Reader::new(rest).and_then(|mut reader| check(&mut reader));
            }
        });
    };
}
