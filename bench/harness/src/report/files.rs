//! The saved table and its chart, under `docs/`.

use super::{Row, chart, summary};
use std::path::{Path, PathBuf};
use std::{fs, io};

const TABLE: &str = "performance.csv";

fn in_docs(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

fn load() -> io::Result<Vec<Row>> {
    let rows = csv::Reader::from_path(in_docs(TABLE)).and_then(|reader| reader.into_deserialize().collect());
    rows.map_err(|error| io::Error::other(format!("docs/{TABLE}: {error}")))
}

/// The saved rows, with `fresh` ones in place of those of the same name.
pub fn merged_with_saved(fresh: Vec<Row>) -> io::Result<Vec<Row>> {
    let mut rows = load()?;
    for row in fresh {
        match rows.iter_mut().find(|saved| saved.name == row.name) {
            Some(saved) => *saved = row,
            None => rows.push(row),
        }
    }
    Ok(rows)
}

pub fn save(rows: &[Row]) -> io::Result<()> {
    fs::create_dir_all(in_docs("img"))?;
    let mut table = csv::Writer::from_path(in_docs(TABLE))?;
    rows.iter().try_for_each(|row| table.serialize(row))?;
    table.flush()?;
    svg::save(in_docs("img/performance.svg"), &chart::draw(&summary::groups(&load()?)))
}
