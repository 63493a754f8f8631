//! CSV and TSV: one body a row.

mod cell;
mod header;
mod rows;
mod start;
mod sums;
mod wkt;

use csv::StringRecord;
use kasanari::ShapeKind;
use rayon::prelude::*;

use crate::{
    Error, Scene, YAxis,
    number::Number,
    part::{Part, Parts},
    read::BLOCK,
    scene::{Origin, Record},
    text::{Lines, counted},
};
use cell::Numbers;
use header::{Column, Header, Layout};
use rows::{closes_its_quotes, fill, from_row, is_blank, reader};
use start::Start;
use sums::Sums;

pub fn read(text: &str, scene: &mut Scene) -> Result<(), Error> {
    let Start { header, delimiter, titles, body } = Start::find(text)?;
    // They may be no title at all, but shapes that were sorted above the header.
    scene.notes.extend((titles > 0).then(|| format!("left out {} above the header", counted(titles, "row"))));
    let table = Table { numbers: Numbers::new(body, delimiter, header.number_columns()), header };
    let mut reader = reader(body, delimiter);
    let mut lines = Lines::new(text);
    let mut block = Vec::new();
    let (mut position, mut sums) = (0, Sums::default());
    scene.y_axis = YAxis::Up;
    loop {
        let count = fill(&mut block, &mut reader)?;
        let records: Vec<_> = block[..count].par_iter().with_min_len(16).map(|row| table.record(row)).collect();
        for (row, record) in block.iter().zip(records) {
            let from_row = from_row(body, row);
            let line = lines.of(from_row);
            if !closes_its_quotes(from_row, row) {
                return Err(Error::new("a quote in this row is never closed").at_line(line));
            }
            let Some(record) = record else { continue };
            if position == 0 && table.is_on_screen(row) {
                scene.y_axis = YAxis::Down;
            }
            if sums.are_given_by(&record, row) {
                scene.notes.push(format!("left out the row of totals on line {line}"));
                continue;
            }
            position += 1;
            sums.add(&record);
            scene.add_record(record, Origin { position, line })?;
        }
        if count < BLOCK {
            break;
        }
    }
    scene.notes.extend(table.header.note());
    scene.note_empty_bodies(position as usize, "row");
    Ok(())
}

struct Table<'a> {
    header: Header,
    numbers: Numbers<'a>,
}

impl Table<'_> {
    /// The body in a row, or none for an empty row or a repeated header.
    fn record<'a>(&self, row: &'a StringRecord) -> Option<Record<'a>> {
        if is_blank(row) || self.header.is_repeated_by(row) {
            return None;
        }
        let cell = |column| self.header.cell(row, column).into();
        Some(Record { name: cell(Column::Name), group: cell(Column::Group), parts: self.parts(row) })
    }

    fn number(&self, row: &StringRecord, column: Column) -> Result<Number, String> {
        let in_column = |cause| format!("column {}: {cause}", self.header.title(column));
        self.numbers.parse(self.header.cell(row, column)).map_err(in_column)
    }

    fn parts(&self, row: &StringRecord) -> Result<Parts, String> {
        use Column::*;
        let point = |x, y| Ok::<_, String>([self.number(row, x)?, self.number(row, y)?]);
        let part = match self.header.layout_of(row)? {
            Layout::Wkt => return wkt::parts(self.header.cell(row, Wkt)),
            Layout::Point => Part::from_numbers(ShapeKind::Point, &[point(X, Y)?], Number::ZERO),
            Layout::Circle => Part::from_numbers(ShapeKind::Circle, &[point(X, Y)?], self.number(row, Radius)?),
            Layout::Segment => Part::from_numbers(ShapeKind::Segment, &[point(X1, Y1)?, point(X2, Y2)?], Number::ZERO),
            Layout::Capsule => {
                Part::from_numbers(ShapeKind::Capsule, &[point(X1, Y1)?, point(X2, Y2)?], self.number(row, Radius)?)
            }
            Layout::Sides => {
                Part::from_numbers(ShapeKind::Rect, &[point(Left, Top)?, point(Right, Bottom)?], Number::ZERO)
            }
            Layout::CornerAndSize => {
                let ([x, y], [width, height]) = (point(X, Y)?, point(Width, Height)?);
                Part::from_numbers(ShapeKind::Rect, &[[x, y], [x + width, y + height]], Number::ZERO)
            }
        };
        Ok(Parts::from_buf([part?]))
    }

    /// Whether a row gives a box the way that screens and images do, with y growing downwards.
    fn is_on_screen(&self, row: &StringRecord) -> bool {
        let value = |column| self.number(row, column).ok().map(|number| number.value);
        match self.header.layout_of(row) {
            Ok(Layout::CornerAndSize) => true,
            Ok(Layout::Sides) => value(Column::Top) <= value(Column::Bottom),
            _ => false,
        }
    }
}
