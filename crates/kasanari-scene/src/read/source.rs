//! From bytes to text.

use std::{fs::File, io::Read, path::Path};

use crate::{Error, limits, text::Lines};

pub fn open(path: &Path) -> Result<String, Error> {
    let file = File::open(path).map_err(Error::new)?;
    let size = file.metadata().map_err(Error::new)?.len();
    read_text(file, size)
}

pub fn read_text(reader: impl Read, expected_size: u64) -> Result<String, Error> {
    let check_size = |size: u64| match size > limits::FILE_BYTES {
        true => Err(Error::new(format_args!("the file is larger than the limit of {} bytes", limits::FILE_BYTES))),
        false => Ok(()),
    };
    check_size(expected_size)?;
    let mut bytes = Vec::with_capacity(expected_size as usize);
    check_size(reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(Error::new)? as u64)?;

    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let line = Lines::new(&text).at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(Error::new("this is not UTF-8 text; save the file as UTF-8").at_line(line));
    }
    Ok(text.into_owned())
}
