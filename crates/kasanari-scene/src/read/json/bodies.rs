//! What the JSON formats share: parsing each body on its own.

use std::borrow::Cow;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    Error, Scene,
    read::BLOCK,
    scene::{Origin, Record},
    text::{Lines, quoted},
};

/// Parses slices of `text`, each one body, and adds them in order.
pub fn add_bodies<'a>(
    text: &'a str,
    mut bodies: impl ExactSizeIterator<Item = &'a str>,
    scene: &mut Scene,
    parse: fn(&'a str) -> Record<'a>,
) -> Result<(), Error> {
    scene.check_room(bodies.len(), 0)?;
    let (mut lines, mut position) = (Lines::new(text), 0);
    let mut records = Vec::new();
    while bodies.len() > 0 {
        let block: Vec<&str> = bodies.by_ref().take(BLOCK).collect();
        block.par_iter().map(|body| parse(body)).collect_into_vec(&mut records);
        for (body, record) in block.into_iter().zip(records.drain(..)) {
            position += 1;
            scene.add_record(record, Origin { position, line: lines.of(body) })?;
        }
    }
    Ok(())
}

/// An error's message without its place, which counts from the start of whatever slice was parsed.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

/// Parses an object. Left to itself, serde would also take a list of the members' values.
pub fn object<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    if !text.starts_with('{') {
        return Err(format!("expected an object, found {}", quoted(text)));
    }
    serde_json::from_str(text).map_err(|error| cause(&error))
}

/// A string, or a number as it is written.
pub fn label(value: &RawValue) -> Option<Cow<'_, str>> {
    let text = value.get();
    match text.as_bytes().first()? {
        b'"' if !text.contains('\\') => Some(text[1..text.len() - 1].into()),
        b'"' => serde_json::from_str::<String>(text).ok().map(Cow::Owned),
        b'-' | b'0'..=b'9' => Some(text.into()),
        _ => None,
    }
}
