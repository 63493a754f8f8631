use std::fmt;

use crate::text::printable;

/// What is wrong with a file or with one shape in it. It prints as one line: `file:line: shape: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: Option<String>,
    line: Option<u32>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { file: None, line: None, cause: cause.to_string() }))
    }

    pub(crate) fn at_line(mut self, line: u32) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Names the file, unless the fault is already known to lie in another that this one refers to.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// The message for use within another about `file`: it gives its own place only if that lies elsewhere.
    pub(crate) fn relative_to(self, file: &str) -> String {
        if self.file().is_none_or(|own| own == file) { self.0.cause } else { self.to_string() }
    }

    /// The file that holds the fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.file().map(printable), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&printable(&self.0.cause))
    }
}

impl std::error::Error for Error {}
