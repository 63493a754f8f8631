//! What can the guard see, on a level made for Tiled?
//!
//! `cargo run --example sight_line`

use std::error::Error;

use kasanari::prelude::*;
use kasanari_scene::{ReadOptions, Scene};

const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sight_line/vault.tmx");

fn main() -> Result<(), Box<dyn Error>> {
    let level = Scene::read(LEVEL, &ReadOptions::solid(["Walls"]))?;
    let world = level.to_world::<f32>()?;

    // A body's data is the index of its entry in the level.
    let opaque = world.select().filter(|_, &index| {
        let entry = level.entry(index);
        entry.layer() != Some("People") && entry.class() != Some("glass")
    });
    let of_class = |class| level.entries().filter(move |entry| entry.class() == Some(class));
    let eye = of_class("guard").next().ok_or("the level has no guard")?.shapes::<f32>()?[0].centroid();

    let mut report = Vec::new();
    for thief in of_class("thief") {
        let sight = Ray::new(eye, thief.shapes()?[0].centroid() - eye)?.up_to(1.0)?;
        report.push(match opaque.cast(&sight).and_then(|hit| world.data(hit.id)) {
            Some(&index) => format!("{} is hidden by {}", thief.name(), level.entry(index).name()),
            None => format!("{} is seen", thief.name()),
        });
    }
    println!("{}", report.join("\n"));

    // The last line of sight runs exactly between two tiles that meet at a corner, and does not leak through.
    let expected = ["window thief is seen", "statue thief is hidden by statue", "corner thief is hidden by Walls[4:3]"];
    assert_eq!(report, expected);
    Ok(())
}

#[test]
fn runs() -> Result<(), Box<dyn Error>> {
    main()
}
