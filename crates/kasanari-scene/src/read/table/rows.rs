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

pub fn is_blank(row: &StringRecord) -> bool {
    row.iter().all(|cell| cell.trim().is_empty())
}

/// The text from the start of a row on. The parser counts the blank lines before a row as part of it.
pub fn from_row<'a>(text: &'a str, row: &StringRecord) -> &'a str {
    text[row.position().map_or(0, |place| place.byte() as usize)..].trim_start_matches(['\r', '\n'])
}

/// Whether a row's quotes are closed. The parser lets an open one take in the rows below, up to the next quote or the
/// end of the file, and then the cell does not stand between quotes in `text`, which starts with the row.
pub fn closes_its_quotes(mut text: &str, row: &StringRecord) -> bool {
    let spans_lines = |cells: &&str| cells.bytes().any(|byte| matches!(byte, b'\n' | b'\r'));
    !spans_lines(&row.as_slice())
        || row.iter().map(str::trim_end).filter(spans_lines).all(|cell| {
            let opened = format!("\"{}", cell.replace('"', "\"\""));
            text = text.split_once(&opened).map_or("", |(_, rest)| rest.trim_start());
            text.starts_with('"')
        })
}
