//! Which column holds what, and which shape a row gives.

use csv::StringRecord;

use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    X,
    Y,
    Radius,
    X1,
    Y1,
    X2,
    Y2,
    Left,
    Top,
    Right,
    Bottom,
    Width,
    Height,
    Wkt,
    Name,
    Group,
}

use Column::*;

/// Of two titles for one column the first wins: beside `radius`, `r` is likely a colour.
const TITLES: [(&str, Column); 18] = [
    ("x", X),
    ("y", Y),
    ("radius", Radius),
    ("r", Radius),
    ("x1", X1),
    ("y1", Y1),
    ("x2", X2),
    ("y2", Y2),
    ("left", Left),
    ("top", Top),
    ("right", Right),
    ("bottom", Bottom),
    ("width", Width),
    ("height", Height),
    ("wkt", Wkt),
    ("geometry", Wkt),
    ("name", Name),
    ("group", Group),
];

/// How many ignored columns a note names.
const MOST_NOTED: usize = 12;

/// A set of columns that gives a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Wkt,
    Capsule,
    Segment,
    Sides,
    CornerAndSize,
    Circle,
    Point,
}

impl Layout {
    /// In order of precedence.
    const ALL: [Self; 7] =
        [Self::Wkt, Self::Capsule, Self::Segment, Self::Sides, Self::CornerAndSize, Self::Circle, Self::Point];

    fn columns(self) -> &'static [Column] {
        match self {
            Self::Wkt => &[Wkt],
            Self::Capsule => &[X1, Y1, X2, Y2, Radius],
            Self::Segment => &[X1, Y1, X2, Y2],
            Self::Sides => &[Left, Top, Right, Bottom],
            Self::CornerAndSize => &[X, Y, Width, Height],
            Self::Circle => &[X, Y, Radius],
            Self::Point => &[X, Y],
        }
    }

    /// The columns as a bit set.
    fn bits(self) -> u16 {
        self.columns().iter().fold(0, |bits, &column| bits | 1 << column as u16)
    }
}

pub struct Header {
    titles: StringRecord,
    places: [Option<usize>; Group as usize + 1],
    /// The layouts whose columns are all here, each with its bit set.
    layouts: Vec<(Layout, u16)>,
    /// The columns of those layouts.
    shape_columns: Vec<Column>,
}

/// Splits "Radius (mm)" into its word and its unit. Joined files bring their byte-order marks along.
fn word_and_unit(title: &str) -> (&str, &str) {
    let title = title.trim_start_matches('\u{feff}').trim().trim_matches('"');
    match title.split_once(['(', '[']) {
        Some((word, unit)) if unit.ends_with([')', ']']) => (word.trim(), unit[..unit.len() - 1].trim()),
        _ => (title, ""),
    }
}

impl Header {
    /// The header in a row, or none if the row names no shape's columns.
    pub fn parse(titles: &StringRecord) -> Result<Option<Self>, String> {
        let mut places = [None; _];
        let mut repeated = Vec::new();
        for (word, column) in TITLES {
            if places[column as usize].is_none() {
                let mut found = (0..titles.len()).filter(|&i| word_and_unit(&titles[i]).0.eq_ignore_ascii_case(word));
                places[column as usize] = found.next();
                repeated.extend(found.next().map(|_| column));
            }
        }
        let is_complete = |layout: &Layout| layout.columns().iter().all(|&column| places[column as usize].is_some());
        let layouts: Vec<_> =
            Layout::ALL.into_iter().filter(is_complete).map(|layout| (layout, layout.bits())).collect();
        let mut shape_columns: Vec<_> = layouts.iter().flat_map(|(layout, _)| layout.columns()).copied().collect();
        shape_columns.sort_by_key(|&column| column as usize);
        shape_columns.dedup();
        if layouts.is_empty() {
            return Ok(None);
        }

        let header = Self { titles: titles.clone(), places, layouts, shape_columns };
        if let Some(column) = header.used_columns().find(|column| repeated.contains(column)) {
            return Err(format!("two columns are called {}", header.title(column)));
        }
        let unit = |column: Column| word_and_unit(header.cell(titles, column)).1;
        let mut with_unit = header.shape_columns.iter().copied().filter(|&column| !unit(column).is_empty());
        if let Some(first) = with_unit.next()
            && let Some(other) = with_unit.find(|&other| !unit(other).eq_ignore_ascii_case(unit(first)))
        {
            return Err(format!("columns {} and {} differ in their units", header.title(first), header.title(other)));
        }
        Ok(Some(header))
    }

    fn used_columns(&self) -> impl Iterator<Item = Column> {
        self.shape_columns.iter().copied().chain([Name, Group])
    }

    /// The places of the columns that hold a shape's numbers.
    pub fn number_columns(&self) -> Vec<usize> {
        self.shape_columns.iter().filter(|&&column| column != Wkt).filter_map(|&c| self.places[c as usize]).collect()
    }

    /// A row's text in a column, trimmed. It is empty if there is no such cell.
    pub fn cell<'a>(&self, row: &'a StringRecord, column: Column) -> &'a str {
        self.places[column as usize].and_then(|place| row.get(place)).map_or("", str::trim)
    }

    /// The column's title, in quotes.
    pub fn title(&self, column: Column) -> String {
        quoted(self.cell(&self.titles, column))
    }

    /// Whether a row is this header again, as in files that were joined end to end.
    pub fn is_repeated_by(&self, row: &StringRecord) -> bool {
        self.used_columns().all(|column| {
            let [(word, unit), (own_word, own_unit)] =
                [row, &self.titles].map(|row| word_and_unit(self.cell(row, column)));
            word.eq_ignore_ascii_case(own_word) && unit.eq_ignore_ascii_case(own_unit)
        })
    }

    /// The layout whose cells a row fills.
    pub fn layout_of(&self, row: &StringRecord) -> Result<Layout, String> {
        if row.iter().skip(self.titles.len()).any(|cell| !cell.trim().is_empty()) {
            return Err(format!(
                "the row has {} cells and the header {}; a cell that holds the delimiter needs quotes",
                row.len(),
                self.titles.len()
            ));
        }
        let is_filled = |&&column: &&Column| !self.cell(row, column).is_empty();
        let filled = self.shape_columns.iter().filter(is_filled).fold(0, |bits, &column| bits | 1 << column as u16);
        // Tables often carry a shape's middle or its size beside it, so these may be left over.
        let harmless = |layout| match layout {
            Layout::Wkt => u16::MAX,
            Layout::Sides => Layout::CornerAndSize.bits(),
            _ => Layout::Point.bits(),
        };
        let complete = self.layouts.iter().find(|&&(_, bits)| filled & bits == bits);
        let left_over = complete.map_or(filled, |&(layout, bits)| filled & !bits & !harmless(layout));
        match complete {
            Some(&(layout, _)) if left_over == 0 => Ok(layout),
            _ => Err(self.explain(filled, left_over, complete.map(|&(layout, _)| layout))),
        }
    }

    fn explain(&self, filled: u16, left_over: u16, complete: Option<Layout>) -> String {
        let titles = |bits: u16| {
            let columns = self.shape_columns.iter().filter(|&&column| bits & 1 << column as u16 != 0);
            columns.map(|&column| self.title(column)).collect::<Vec<_>>().join(", ")
        };
        let begun = self.layouts.iter().map(|&(_, bits)| bits).filter(|bits| left_over == 0 || bits & left_over != 0);
        let missing = begun.map(|bits| bits & !filled).min_by_key(|bits| bits.count_ones()).unwrap_or(0);
        match complete {
            Some(layout) if missing == 0 => format!(
                "the row gives two shapes, one in {} and one with {}; empty or rename the columns of one",
                titles(layout.bits()),
                titles(left_over)
            ),
            _ => format!("no value in column {}", titles(missing)),
        }
    }

    /// Lists the ignored columns, among which a misspelt `radius` would otherwise go unnoticed.
    pub fn note(&self) -> Option<String> {
        let used: Vec<usize> = self.used_columns().filter_map(|column| self.places[column as usize]).collect();
        let ignored = self.titles.iter().enumerate().filter(|(i, title)| !used.contains(i) && !title.trim().is_empty());
        let mut ignored: Vec<String> = ignored.map(|(_, title)| quoted(title.trim())).collect();
        if ignored.len() > MOST_NOTED {
            let more = ignored.drain(MOST_NOTED..).count();
            ignored.push(format!("and {more} more"));
        }
        (!ignored.is_empty()).then(|| format!("ignored columns: {}", ignored.join(", ")))
    }
}
