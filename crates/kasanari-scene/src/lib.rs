//! Files in, pictures out, for the `kasanari` collision library.
//!
//! A [`Scene`] is read from a JSON scene, a CSV or TSV table, GeoJSON or a Tiled map. It can be loaded into a
//! [`kasanari::World`], [checked](Scene::check) for close pairs, and drawn as a [`Picture`].
//!
//! ```
//! use kasanari_scene::{CheckOptions, Closeness, ReadOptions, Scene};
//!
//! let table = "name,x,y,r\nleft,0.1,0,0.2\nright,0.4,0,0.1\n";
//! let scene = Scene::from_reader(table.as_bytes(), "coins.csv", &ReadOptions::default())?;
//!
//! // The check judges the decimals as they are written.
//! assert_eq!(scene.findings(&CheckOptions::default())?[0].closeness, Closeness::Touching);
//!
//! // A world holds the nearest floats.
//! assert_eq!(scene.to_world::<f32>()?.len(), 2);
//! # Ok::<(), kasanari_scene::Error>(())
//! ```

mod check;
mod decimal;
mod error;
mod figure;
pub mod limits;
mod number;
mod part;
mod read;
mod scene;
mod svg;
mod text;
mod world;

pub use check::{CheckOptions, Clearance, Closeness, Finding};
pub use error::Error;
pub use read::ReadOptions;
pub use scene::{Entry, Name, Scene, YAxis};
pub use svg::Picture;
pub use text::{is_unprintable, printable};
