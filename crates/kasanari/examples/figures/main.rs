//! Draws the manual's pictures. Each colour, point and arrow in them is an answer of the library.
//!
//! `cargo run --example figures -- docs/img`

mod measuring;
mod shapes;
#[path = "../svg/mod.rs"]
mod svg;
mod world;

use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to draw in, such as docs/img")?);
    let figures = [
        ("shapes.svg", shapes::kinds()?),
        ("relations.svg", shapes::relations()?),
        ("paths.svg", shapes::paths()?),
        ("outlines.svg", shapes::outlines()?),
        ("exactness.svg", shapes::exactness()?),
        ("contacts.svg", measuring::contacts()?),
        ("casts.svg", measuring::casts()?),
        ("queries.svg", world::queries()?),
        ("responses.svg", world::responses()?),
        ("platformer.svg", world::platformer()?),
    ];
    for (name, figure) in figures {
        figure.save(folder.join(name))?;
    }
    Ok(())
}
