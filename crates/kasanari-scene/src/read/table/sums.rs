//! A spreadsheet's row of totals, which would otherwise be read as one more shape.

use csv::StringRecord;

use crate::{figure::Xy, scene::Record};

/// The sum of the first points of the rows so far.
#[derive(Default)]
pub struct Sums {
    rows: usize,
    sum: Xy,
    /// The sum of their magnitudes, which bounds the rounding of a sum that cancels to nothing.
    magnitude: f64,
}

fn first_point(record: &Record) -> Option<Xy> {
    Some(record.parts.as_ref().ok()?.first()?.figure.points()[0])
}

impl Sums {
    pub fn add(&mut self, record: &Record) {
        if let Some([x, y]) = first_point(record) {
            *self = Self {
                rows: self.rows + 1,
                sum: [self.sum[0] + x, self.sum[1] + y],
                magnitude: self.magnitude + x.abs() + y.abs(),
            };
        }
    }

    /// Whether a row both says that it is the total and is, as far as a spreadsheet shows its digits.
    pub fn are_given_by(&self, record: &Record, row: &StringRecord) -> bool {
        let slack = |sum: f64| 1e-3 * sum.abs() + self.rows as f64 * f64::EPSILON * self.magnitude;
        let is_sum = |point: Xy| point.iter().zip(self.sum).all(|(given, sum)| (given - sum).abs() <= slack(sum));
        let is_label = |cell: &str| {
            let word = cell.trim().trim_end_matches(':');
            ["total", "totals", "grand total", "sum"].iter().any(|label| word.eq_ignore_ascii_case(label))
        };
        self.rows >= 2 && first_point(record).is_some_and(is_sum) && row.iter().any(is_label)
    }
}
