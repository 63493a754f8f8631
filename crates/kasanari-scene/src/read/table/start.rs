//! Finding a table's header, and with it the delimiter.

use csv::StringRecord;

use super::{
    header::Header,
    rows::{from_row, is_blank, reader},
};
use crate::{
    Error,
    text::{Lines, quoted},
};

/// How far down the header may stand.
const TITLE_ROWS: usize = 100;

pub struct Start<'a> {
    pub header: Header,
    pub delimiter: u8,
    /// The rows above the header that are not blank.
    pub titles: usize,
    /// The text below the header.
    pub body: &'a str,
}

impl<'a> Start<'a> {
    /// At the first row that names the columns of a shape, under any delimiter.
    pub fn find(text: &'a str) -> Result<Self, Error> {
        let mut readers = [b',', b';', b'\t', b'|'].map(|delimiter| (delimiter, reader(text, delimiter), 0));
        let (mut row, mut lone_column) = (StringRecord::new(), None);
        for _ in 0..TITLE_ROWS {
            for (delimiter, reader, filled_rows) in &mut readers {
                if !reader.read_record(&mut row).map_err(Error::new)? || is_blank(&row) {
                    continue;
                }
                *filled_rows += 1;
                let at_row = |cause| Error::new(cause).at_line(Lines::new(text).of(from_row(text, &row)));
                let Some(header) = Header::parse(&row).map_err(at_row)? else { continue };
                let body = &text[reader.position().byte() as usize..];
                let start = Self { header, delimiter: *delimiter, titles: *filled_rows - 1, body };
                if row.iter().filter(|title| !title.trim().is_empty()).count() > 1 {
                    return Ok(start);
                }
                // A lone "Geometry" may yet be a title. If it is the only column, its commas need no quotes.
                lone_column.get_or_insert(if row.len() == 1 { Self { delimiter: b'\t', ..start } } else { start });
            }
        }
        lone_column.ok_or_else(|| {
            Error::new(format_args!(
                "no header names the columns of a shape: x,y (with radius, or with width,height), x1,y1,x2,y2, \
                 left,top,right,bottom or wkt. The first row is {}",
                quoted(text.trim_start().split(['\r', '\n']).next().unwrap_or_default())
            ))
        })
    }
}
