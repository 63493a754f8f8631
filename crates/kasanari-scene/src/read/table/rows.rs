//! A table's text, cut into rows.

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::{Error, read::BLOCK};

pub fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Reads rows into a block, whose buffers are used again, and counts them.
pub fn fill(block: &mut Vec<StringRecord>, reader: &mut Reader<&[u8]>) -> Result<usize, Error> {
    for count in 0..BLOCK {
        if count == block.len() {
            block.push(StringRecord::new());
        }
        if !reader.read_record(&mut block[count]).map_err(Error::new)? {
            return Ok(count);
        }
    }
    Ok(BLOCK)
}

/// The text from the start of a row on. The parser counts the blank lines before a row as part of it.
pub fn from_row<'a>(text: &'a str, row: &StringRecord) -> &'a str {
    text[row.position().map_or(0, |place| place.byte() as usize)..].trim_start_matches(['\r', '\n'])
}

/// An open quote takes in the rest of the file as one cell, and the parser lets that pass.
pub fn check_quotes(last_text: &str, last: &StringRecord) -> Result<(), Error> {
    let spans_lines = last.iter().next_back().is_some_and(|cell| cell.trim_end().contains(['\n', '\r']));
    if spans_lines && last_text.matches('"').count() % 2 == 1 {
        return Err(Error::new("a quote in this row is never closed"));
    }
    Ok(())
}
