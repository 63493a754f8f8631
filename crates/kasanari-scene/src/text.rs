//! Users' text, made safe to show.

use std::borrow::Cow;

/// Whether a character would steer a terminal, reorder the text around it, or is forbidden in XML.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with each [unprintable](is_unprintable) character spelt out, as in `\n` or `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_unprintable(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// A value in quotes for a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// Values in quotes, with commas between.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(quoted).collect::<Vec<_>>().join(", ")
}

/// "1 shape", "2 shapes".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Turns offsets into line numbers, in one pass over the text.
pub(crate) struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    /// The line of a byte. Offsets must be asked for in rising order.
    pub fn at(&mut self, offset: usize) -> u32 {
        let offset = offset.clamp(self.offset, self.text.len());
        let passed = &self.text[self.offset..offset];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        if passed.contains(&b'\r') {
            let is_lone_return = |&at: &usize| self.text[at] == b'\r' && self.text.get(at + 1) != Some(&b'\n');
            self.line += (self.offset..offset).filter(is_lone_return).count() as u32;
        }
        self.offset = offset;
        self.line
    }

    /// The line on which a slice of the text starts.
    pub fn of(&mut self, slice: &str) -> u32 {
        self.at(slice.as_ptr().addr() - self.text.as_ptr().addr())
    }
}
