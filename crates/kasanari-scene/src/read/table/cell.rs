//! Numbers as spreadsheets write them: with a decimal point or comma, and perhaps with their thousands marked.

use std::{collections::BTreeSet, sync::OnceLock};

use super::rows::reader;
use crate::{number::Number, text::quoted};

/// What may stand between thousands, besides the mark that is not the decimal one.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '\u{2019}'];

/// Reads the numbers of one table.
pub struct Numbers<'a> {
    body: &'a str,
    delimiter: u8,
    columns: Vec<usize>,
    /// The table is searched only when an unclear number turns up.
    decimal_mark: OnceLock<Option<char>>,
}

impl<'a> Numbers<'a> {
    pub fn new(body: &'a str, delimiter: u8, columns: Vec<usize>) -> Self {
        Self { body, delimiter, columns, decimal_mark: OnceLock::new() }
    }

    pub fn parse(&self, cell: &str) -> Result<Number, String> {
        if let Some(number) = Number::parse(cell)
            && (self.delimiter == b',' || !is_unclear(cell))
        {
            return Ok(number);
        }
        match (read(cell, '.'), read(cell, ',')) {
            (Some(with_point), Some(with_comma)) if with_point != with_comma => {
                let (mark, decimal, whole) =
                    if cell.contains('.') { ('.', with_point, with_comma) } else { (',', with_comma, with_point) };
                if *self.decimal_mark.get_or_init(|| self.find_decimal_mark()) == Some(mark) {
                    return Ok(decimal);
                }
                Err(format!(
                    "{} could be {} or {}; save the file with one decimal mark and no thousands separators",
                    quoted(cell),
                    decimal.value,
                    whole.value
                ))
            }
            (Some(number), _) | (_, Some(number)) => Ok(number),
            (None, None) => Err(format!("{} is not a number", quoted(cell))),
        }
    }

    /// The one decimal mark that the table's numbers agree on.
    fn find_decimal_mark(&self) -> Option<char> {
        let (mut clear, mut unclear) = (BTreeSet::new(), BTreeSet::new());
        let (mut rows, mut row) = (reader(self.body, self.delimiter), csv::StringRecord::new());
        while rows.read_record(&mut row).unwrap_or(false) {
            for cell in self.columns.iter().filter_map(|&place| row.get(place)).map(str::trim) {
                if let Some(mark) = likely_decimal_mark(cell)
                    && !clear.contains(&mark)
                    && read(cell, mark).is_some()
                {
                    if read(cell, other_mark(mark)).is_none() { &mut clear } else { &mut unclear }.insert(mark);
                }
            }
        }
        match (&Vec::from_iter(clear)[..], &Vec::from_iter(unclear)[..]) {
            (&[mark], _) => Some(mark),
            ([], &[mark]) if mark == '.' || self.delimiter == b';' => Some(mark),
            _ => None,
        }
    }
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// A cell's last mark, unless that is repeated and so stands between thousands.
fn likely_decimal_mark(cell: &str) -> Option<char> {
    let last = cell.chars().rfind(|c| matches!(c, '.' | ','))?;
    Some(if cell.matches(last).count() == 1 { last } else { other_mark(last) })
}

/// Whether a plain number could also be thousands, as 1.234 could.
fn is_unclear(cell: &str) -> bool {
    cell.split_once('.').is_some_and(|(whole, rest)| rest.len() == 3 && starts_thousands(whole))
}

fn starts_thousands(group: &str) -> bool {
    let digits = group.trim_start_matches(['+', '-']);
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

/// The cell's number if `mark` is the decimal mark, and any other separator stands between thousands.
fn read(cell: &str, mark: char) -> Option<Number> {
    let cell = cell.replace('\u{2212}', "-");
    let (whole, fraction) = cell.split_once(mark).map_or((&*cell, None), |(whole, rest)| (whole, Some(rest)));
    let mut groups = whole.split(|c| c == '.' || c == ',' || SPACERS.contains(&c));
    let first = groups.next()?;
    let mut plain = first.to_owned();
    for group in groups {
        if !starts_thousands(first) || group.len() != 3 || !group.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        plain.push_str(group);
    }
    plain.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
    Number::parse(&plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(cell: &str, delimiter: u8, rest_of_table: &str) -> Option<f64> {
        let table = format!("{cell}\n{rest_of_table}");
        Numbers::new(&table, delimiter, vec![0]).parse(cell).ok().map(|number| number.value)
    }

    #[test]
    fn clear_spellings_need_no_context() {
        for cell in ["1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1'234.5", "+1.2345E+03", "1,2345e3"] {
            assert_eq!(parse(cell, b';', ""), Some(1234.5), "{cell}");
        }
        assert_eq!(parse("\u{2212}0,125", b'\t', ""), Some(-0.125));
        for cell in ["1,2,3", "1 2", "12,34.5", "5 mm", "50%", "1.2.2024", "-", ""] {
            assert_eq!(parse(cell, b';', ""), None, "{cell}");
        }
    }

    #[test]
    fn three_digits_after_a_mark_are_decimals_only_if_the_table_agrees() {
        assert_eq!(parse("1,234", b';', ""), Some(1.234));
        assert_eq!(parse("1,234", b'\t', "0,5"), Some(1.234));
        assert_eq!(parse("1.234", b'\t', ""), Some(1.234));
        assert_eq!(parse("1,234", b'\t', ""), None);
        assert_eq!(parse("1,234", b';', "0.5"), None);
        assert_eq!(parse("1.234", b';', "0,5"), None);
        assert_eq!(parse("1.234", b';', "1.234.567"), None);
        assert_eq!(parse("1,234", b'\t', "1.234.567"), Some(1.234));
        assert_eq!([parse("1.200", b';', "2,125"), parse("2,125", b';', "1.200")], [None; 2]);
    }
}
