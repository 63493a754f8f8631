//! Any run of edits, saves and queries agrees with brute force.
#![no_main]

use kasanari::prelude::*;
use kasanari_fuzz::support::float::Float;
use kasanari_fuzz::support::model::{Edit, Model, Twin, Wanted};
use kasanari_fuzz::support::sample::build;
use kasanari_fuzz::{Reader, fuzz_in_both_floats};

fuzz_in_both_floats!(check);

fn check<T: Float>(reader: &mut Reader) -> arbitrary::Result<()> {
    let mut model = Model::<T>::new();
    let mut shapes: Vec<Shape<T>> = vec![Circle::new(T::xy([0.0; 2]), T::from_f64(1.0)).unwrap().into()];
    while !reader.bytes.is_empty() && model.bodies.len() < 100 {
        let [action, pick, bits] = reader.bytes.arbitrary::<[u8; 3]>()?.map(u32::from);
        let ids: Vec<_> = model.bodies.iter().map(|body| body.0).chain(model.stale.last().copied()).collect();
        let (id, point) = (ids[pick as usize % ids.len()], T::xy(reader.point::<T>()?));
        let shape = shapes[bits as usize % shapes.len()].clone();
        let wanted = (action >= 128).then_some(Wanted { layers: bits, except: id, data_below: pick });
        let mut edit = |edit| usize::from(model.apply(id, &edit));
        _ = match action % 20 {
            0..3 => edit(Edit::Add(Twin::new(vec![shape], point))),
            3 => edit(Edit::Remove),
            4..6 => edit(Edit::Position(point)),
            6 => edit(Edit::Angle(point[0])),
            7 => edit(Edit::Shapes(shapes.iter().rev().take(bits as usize % 12).cloned().collect())),
            8 => edit(Edit::Layers(bits)),
            9 => edit(Edit::Mask(bits)),
            10 => edit(Edit::Group(bits % 3)),
            11 => model.check_pairs(false),
            12 => model.check_events(),
            13 => model.check_query(wanted, &shape),
            14 => model.check_nearest(wanted, &shape, pick as usize % 8),
            15 => model.check_within(wanted, &shape, T::from_f64(point[0].to_f64().abs().min(1e18))),
            16 => Ray::new(shape.centroid(), point).map_or(0, |ray| model.check_cast(wanted, &ray, |it| ray.cast(it))),
            17 => Sweep::new(&shape, point).map_or(0, |sweep| model.check_cast(wanted, &sweep, |it| sweep.cast(it))),
            18 => {
                model.reload();
                continue;
            }
            _ => {
                shapes.extend(build(&reader.spec::<T>()?));
                continue;
            }
        };
    }
    model.check_pairs(false);
    model.check_events();
    Ok(())
}
