//! Shapes and worlds through serde: what is written reads back, and what is damaged is refused.

use kasanari::prelude::*;
use serde_json::{Value, json};

use crate::oracle::is_valid;
use crate::support::float::{Float, in_both_floats};
use crate::support::generate::{Generator, Tally, rounds};

in_both_floats!(shapes_read_back_in_text_and_in_binary);

/// Written by the first release, from [`played_world`]. Never write it anew: users have such files.
const VERSION_1: &str = include_str!("fixtures/world-version-1.json");

const VERSION_1_BINARY: &[u8] = include_bytes!("fixtures/world-version-1.postcard");
/// Likewise from [`crushed_world`], by the first release that wrote version 2.
const VERSION_2: &str = include_str!("fixtures/world-version-2.json");
const VERSION_2_BINARY: &[u8] = include_bytes!("fixtures/world-version-2.postcard");

/// The played world with a sensor, and a mover that a thin piston has crushed and has since pressed further.
fn crushed_world() -> Result<World<f64, String>, Error> {
    let mut world = played_world()?;
    let spare = world.insert(Point::new([-50.0, 0.0])?);
    let [piston, mover, _wall] = [[99.0, 100.0], [100.0, 108.0], [108.0, 109.0]].map(|[left, right]| {
        let height = if right - left > 1.0 { 4.0 } else { 64.0 };
        world.insert(Rect::new([left, -height], [right, height]).unwrap())
    });
    world.add(Body::new(Circle::new([104.0, 0.0], 1.0)?).sensor().data("coin".to_owned()))?;
    world.remove(spare)?;
    for _ in 0..2 {
        world.move_and_slide(mover, [0.0, 0.5])?;
        world.move_by(piston, [2.0, 0.0])?;
    }
    Ok(world)
}

/// Has every kind of shape, a compound, a free slot, a reused slot, and events not yet collected.
fn played_world() -> Result<World<f64, String>, Error> {
    let mut world = World::default();
    let square = |low: f64, high: f64| [[low, low], [high, low], [high, high], [low, high]];
    let first = world.insert(Point::new([0.0, 0.0])?);
    world.remove(first)?;
    let ball = world.add(Body::new(Circle::new([0.0, 0.0], 1.0)?).at([4.0, 4.0]).data("ball".to_owned()))?;
    world.add(
        Body::new(Polygon::with_holes(square(0.0, 8.0), [square(3.0, 5.0)])?).layers(2).data("frame".to_owned()),
    )?;
    let gone = world.insert(Segment::new([0.0, 0.0], [8.0, 0.1])?);
    let parts: [Shape<f64>; 2] =
        [Rect::new([0.0, 0.0], [2.0, 1.0])?.into(), Capsule::new([0.0; 2], [0.0, 3.0], 0.5)?.into()];
    world.add(Body::compound(parts).at([8.0, 8.0]).turned(0.3).group(7).data("arm".to_owned()))?;
    world.add(Body::new(Convex::new(square(7.0, 9.0))?.with_radius(0.25)?).group(7).mask(1).data(String::new()))?;
    world.insert(Polyline::new([[20.0, 0.0], [21.0, 5.0], [22.0, 0.0]])?);
    world.insert(Point::new([21.0, 5.0])?);
    assert_eq!(world.events().count(), 4);
    world.remove(gone)?;
    world.set_position(ball, [4.5, 4.0])?;
    Ok(world)
}

/// What a world says now, and after some more edits.
fn future(mut world: World<f64, String>) -> String {
    let bodies: Vec<_> =
        world.ids().map(|id| format!("{:?}", (id, world.pose(id), world.shapes(id), world.data(id)))).collect();
    let slides: Vec<_> =
        world.ids().map(|id| (world.is_sensor(id), world.clone().move_and_slide(id, [0.5, 0.25]))).collect();
    let events: Vec<_> = world.events().collect();
    let added = [(); 3].map(|()| world.insert(Rect::new([0.0, 0.0], [30.0, 8.0]).unwrap()));
    let pairs: Vec<_> = world.pairs().collect();
    format!("{bodies:?} {slides:?} {events:?} {added:?} {pairs:?} {:?}", world.events().collect::<Vec<_>>())
}

#[test]
fn a_version_1_save_goes_on_as_the_world_that_wrote_it() {
    assert_eq!(future(serde_json::from_str(VERSION_1).unwrap()), future(played_world().unwrap()));
    // What follows it in a stream is left alone.
    let stream = [VERSION_1_BINARY, &[7]].concat();
    let (world, next): (_, u8) = postcard::from_bytes(&stream).unwrap();
    assert_eq!((future(world), next), (future(played_world().unwrap()), 7));
    assert_eq!(postcard::to_allocvec(&played_world().unwrap()).unwrap(), VERSION_1_BINARY);
}

#[test]
fn a_version_2_save_goes_on_as_the_world_that_wrote_it() {
    let expected = future(crushed_world().unwrap());
    assert_eq!(future(serde_json::from_str(VERSION_2).unwrap()), expected);
    assert_eq!(future(postcard::from_bytes(VERSION_2_BINARY).unwrap()), expected);

    // Without its trails, the mover would leave by the back of the piston.
    let forgetful = json!({"sensors": [10], "now": 0, "trails": []});
    assert_ne!(future(damaged("/moving", &forgetful).unwrap()), expected);
}

#[test]
fn a_binary_save_and_a_clone_go_on_alike() {
    let world = crushed_world().unwrap();
    let bytes = postcard::to_allocvec(&world).unwrap();
    assert_eq!(future(postcard::from_bytes(&bytes).unwrap()), future(world.clone()));
    assert_eq!(future(world), future(crushed_world().unwrap()));
    for length in 0..bytes.len() {
        assert!(postcard::from_bytes::<World<f64, String>>(&bytes[..length]).is_err(), "cut to {length} bytes");
    }
}

fn damaged(pointer: &str, value: &Value) -> Result<World<f64, String>, String> {
    let mut save: Value = serde_json::from_str(VERSION_2).unwrap();
    *save.pointer_mut(pointer).expect(pointer) = value.clone();
    serde_json::from_value(save).map_err(|error| error.to_string())
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let table = [
        ("/version", json!(3), "version 3"),
        ("/version", json!(1), "does not fit format version 1"),
        ("/moving", json!(null), "does not fit format version 2"),
        ("/moving/sensors/0", json!(99), "name no body"),
        ("/moving/now", json!(1), "out of order"),
        ("/slots/0/generation", json!(4), "generation of slot 0"),
        ("/slots/0/body", json!(null), "generation of slot 0"),
        ("/slots/0/body/shapes", json!([]), "at least one shape"),
        ("/slots/0/body/shapes/0/radius", json!(-1), "radius"),
        ("/slots/0/body/pose/position/0", json!(1e19), "1e18"),
        ("/slots/1/body/shapes/0/points/0", json!([9, 4]), "crosses itself"),
        ("/slots", json!([]), "damaged"),
        ("/free", json!([]), "free slots"),
        ("/free", json!([2, 2]), "free slots"),
        ("/free", json!([0]), "free slots"),
        ("/reported/0/2", json!("apart"), "reported pairs"),
    ];
    for (pointer, value, cause) in table {
        let error = damaged(pointer, &value).map(drop).expect_err(pointer);
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

fn pointers(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => vec![],
    };
    children
        .iter()
        .flat_map(|(key, child)| pointers(child, &format!("{path}/{key}")))
        .chain([path.to_owned()])
        .collect()
}

/// Some changes only make it the save of another world. That world must then be sound.
#[test]
fn any_one_change_is_refused_or_leaves_a_sound_world() {
    let mut tally = Tally::new();
    let values = json!([null, 0, 1, 2, 3, 6, -1, 0.5, 4_294_967_294_u32, u32::MAX, 1e18, 1e300, "", [], {}]);
    for pointer in pointers(&serde_json::from_str(VERSION_2).unwrap(), "") {
        for value in values.as_array().unwrap() {
            let read = damaged(&pointer, value);
            tally.add(read.is_ok());
            let Ok(mut world) = read else { continue };
            let again = serde_json::from_str(&serde_json::to_string(&world).unwrap());
            assert_eq!(future(again.expect(&pointer)), future(world.clone()), "{pointer} = {value}");
            // Once every body is gone, every pair that was told of has ended.
            let told: Vec<_> = world.pairs().map(|pair| (pair.a, pair.b)).collect();
            world.events().count();
            world.ids().collect::<Vec<_>>().into_iter().for_each(|id| _ = world.remove(id).unwrap());
            assert!(world.events().map(|event| (event.a, event.b)).eq(told), "{pointer} = {value}");
            serde_json::from_str::<World<f64, String>>(&serde_json::to_string(&world).unwrap()).expect(&pointer);
        }
    }
    tally.assert_saw(2, 100);
}

fn shapes_read_back_in_text_and_in_binary<T: Float>() {
    let mut generator = Generator::<T>::new(130);
    for _ in rounds(1000) {
        generator.next_frame();
        let sample = generator.any_sample();
        let mut given = json!(sample.spec);
        if !is_valid(&sample.spec) {
            assert!(serde_json::from_value::<Shape<T>>(given.clone()).is_err(), "{sample}");
            given["even_odd"] = json!(true);
        }
        assert_eq!(json!(sample.shape).get("even_odd"), given.get("even_odd"), "{sample}");
        let texts = [serde_json::to_string(&given), serde_json::to_string(&sample.shape)];
        let [given, written] = texts.map(|text| serde_json::from_str::<Shape<T>>(&text.unwrap()).unwrap());
        let binary: Shape<T> = postcard::from_bytes(&postcard::to_allocvec(&sample.shape).unwrap()).unwrap();
        assert_eq!([&given, &written, &binary], [&sample.shape; 3]);
        assert_eq!(json!(sample.shape.kind()), json!(sample.spec)["type"]);
    }
}

#[test]
fn a_shape_is_read_through_its_constructor() {
    let read = |text: &str| serde_json::from_str::<Shape<f32>>(text).map_err(|error| error.to_string());
    assert!(read(r#"{"type": "convex", "points": [[0, 0], [4, 0], [0, 3]]}"#).is_ok());
    assert!(read(r#"{"type": "polygon", "points": [[0, 0], [4, 0], [0, 3]]}"#).is_ok());
    let table = [
        (r#"{"type": "circle", "center": [0, 0], "radius": -5}"#, "radius is -5"),
        (r#"{"type": "circle", "centre": [0, 0], "radius": 5}"#, "centre"),
        (r#"{"type": "point", "at": [0, 1e30]}"#, "1e18"),
        (r#"{"type": "convex", "points": [[0, 0], [4, 0], [1, 1], [0, 3]]}"#, "not convex"),
        (r#"{"type": "ellipse"}"#, "ellipse"),
    ];
    for (text, cause) in table {
        assert!(read(text).is_err_and(|error| error.contains(cause)), "{text}: {:?}", read(text));
    }
}

/// Only the library's own mark lets a polygon cross itself.
#[test]
fn a_binary_polygon_that_crosses_itself_is_refused_without_its_mark() {
    let bow_tie = Shape::from(Polygon::even_odd([[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]]).unwrap());
    let bytes = postcard::to_allocvec(&bow_tie).unwrap();
    assert_eq!(postcard::from_bytes::<Shape<f64>>(&bytes).unwrap(), bow_tie);
    assert!(postcard::from_bytes::<Shape<f64>>(&bytes[1..]).is_err());
    assert_eq!(bytes[..2], [8, 6], "the mark, and then a polygon as version 1 has it");
}
