//! The bodies of a file, in file order.

use std::{borrow::Cow, collections::HashMap, fmt, ops::Range};

use crate::{
    Error, limits,
    part::{Part, Parts},
    text::{counted, quoted},
};

/// Which way y grows in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YAxis {
    /// As on a map or a plot.
    Up,
    /// As on a screen.
    Down,
}

/// The bodies of one file. [`Scene::read`] makes one.
#[derive(Debug)]
pub struct Scene {
    pub(crate) file: String,
    pub(crate) parts: Vec<Part>,
    pub(crate) y_axis: YAxis,
    pub(crate) notes: Vec<String>,
    rows: Vec<Row>,
    names: String,
    /// The names of groups, layers and classes, each once. Label 0 is the empty one, and means none.
    labels: Vec<Box<str>>,
    label_numbers: HashMap<Box<str>, u32>,
    corners: usize,
    problems: Vec<Error>,
}

/// One body. Its name and parts start where those of the row before it end.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    name_end: usize,
    parts_end: u32,
    origin: Origin,
    labels: Labels,
}

/// Where a body stands in its file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    pub position: u32,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Labels {
    pub group: u32,
    pub layer: u32,
    pub class: u32,
}

/// A body as a reader found it. An empty name or group is none.
pub(crate) struct Record<'a> {
    pub name: Cow<'a, str>,
    pub group: Cow<'a, str>,
    pub parts: Result<Parts, String>,
}

impl Scene {
    pub(crate) fn new(file: String) -> Self {
        Self {
            file,
            parts: Vec::new(),
            y_axis: YAxis::Down,
            notes: Vec::new(),
            rows: Vec::new(),
            names: String::new(),
            labels: vec!["".into()],
            label_numbers: HashMap::new(),
            corners: 0,
            problems: Vec::new(),
        }
    }

    /// The number of a label, the same for the same text.
    pub(crate) fn label(&mut self, text: &str) -> u32 {
        if text.is_empty() {
            return 0;
        }
        self.label_numbers.get(text).copied().unwrap_or_else(|| {
            let number = self.distinct_label(text);
            self.label_numbers.insert(text.into(), number);
            number
        })
    }

    /// A label that equals no other, whatever its text.
    pub(crate) fn distinct_label(&mut self, text: &str) -> u32 {
        self.labels.push(text.into());
        self.labels.len() as u32 - 1
    }

    pub(crate) fn label_count(&self) -> usize {
        self.labels.len()
    }

    /// Refuses more shapes or corners if they would take the scene past its limits.
    pub(crate) fn check_room(&self, shapes: usize, corners: usize) -> Result<(), Error> {
        if (self.parts.len() + self.problems.len()).saturating_add(shapes) > limits::SHAPES {
            Err(Error::new(format_args!("the scene has more than the limit of {} shapes", limits::SHAPES)))
        } else if self.corners.saturating_add(corners) > limits::CORNERS {
            Err(Error::new(format_args!("the scene has more than the limit of {} corners", limits::CORNERS)))
        } else if self.names.len() as u64 > limits::FILE_BYTES {
            Err(Error::new(format_args!("the names take more than the limit of {} bytes", limits::FILE_BYTES)))
        } else {
            Ok(())
        }
    }

    pub(crate) fn add_record(&mut self, record: Record, origin: Origin) -> Result<(), Error> {
        let labels = Labels { group: self.label(&record.group), ..Labels::default() };
        self.add(&record.name, labels, origin, record.parts)
    }

    /// Adds a body, or the problem with it. A body without parts is left out.
    pub(crate) fn add(
        &mut self,
        name: &str,
        labels: Labels,
        origin: Origin,
        parts: Result<Parts, String>,
    ) -> Result<(), Error> {
        match parts {
            Ok(parts) if parts.is_empty() => {}
            Ok(parts) => {
                self.corners += parts.iter().map(|part| part.figure.points().len()).sum::<usize>();
                let entry = self.rows.len() as u32;
                self.parts.extend(parts.into_iter().map(|part| Part { entry, ..part }));
                self.names.push_str(name);
                self.rows.push(Row { name_end: self.names.len(), parts_end: self.parts.len() as u32, origin, labels });
            }
            Err(cause) => self.problems.push(self.fault(name, origin, cause)),
        }
        self.check_room(0, 0)
    }

    /// Notes how many of the `found` bodies were neither added nor bad.
    pub(crate) fn note_empty_bodies(&mut self, found: usize, noun: &str) {
        let empty = found - self.len() - self.problems().len();
        if empty > 0 {
            self.notes.push(format!("left out {} with an empty geometry", counted(empty, noun)));
        }
    }

    fn fault(&self, name: &str, Origin { position, line }: Origin, cause: impl fmt::Display) -> Error {
        let shape = match (position, name) {
            (0, _) => quoted(name),
            (_, "") => format!("#{position}"),
            _ => format!("#{position} {}", quoted(name)),
        };
        Error::new(format_args!("shape {shape}: {cause}")).at_line(line).in_file(&self.file)
    }

    /// The number of bodies, not counting bad or empty ones.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The body with an index.
    ///
    /// # Panics
    /// If the index is not below [`len`](Self::len).
    pub fn entry(&self, index: usize) -> Entry<'_> {
        assert!(index < self.len(), "entry {index} of a scene of {}", self.len());
        Entry { scene: self, index }
    }

    /// The bodies, in file order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        (0..self.len()).map(|index| self.entry(index))
    }

    /// One error for each bad shape. Those shapes are not among the entries.
    pub fn problems(&self) -> &[Error] {
        &self.problems
    }

    /// Hands over the problems, after which [`to_world`](Self::to_world) loads the good shapes alone.
    pub fn take_problems(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.problems)
    }

    /// What a user should know about how the file was read, such as ellipses that became polygons.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Which way y grows in the file's format.
    pub fn y_axis(&self) -> YAxis {
        self.y_axis
    }
}

/// One body of a [`Scene`]: a shape, a row, a feature, an object or a tile.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    scene: &'a Scene,
    index: usize,
}

impl<'a> Entry<'a> {
    fn row(&self) -> &'a Row {
        &self.scene.rows[self.index]
    }

    fn row_before(&self) -> Row {
        self.index.checked_sub(1).map_or(Row::default(), |index| self.scene.rows[index])
    }

    fn given_name(&self) -> &'a str {
        &self.scene.names[self.row_before().name_end..self.row().name_end]
    }

    fn label(&self, number: u32) -> Option<&'a str> {
        (number != 0).then(|| &*self.scene.labels[number as usize])
    }

    /// Its index in the scene.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its name, or its position if it has none.
    pub fn name(&self) -> Name<'a> {
        match self.given_name() {
            "" => Name::Position(self.row().origin.position),
            name => Name::Given(name),
        }
    }

    /// The line of the file on which it starts.
    pub fn line(&self) -> u32 {
        self.row().origin.line
    }

    /// The group whose members it is not paired with. For a tile, that is its layer.
    pub fn group(&self) -> Option<&'a str> {
        self.label(self.group_number())
    }

    /// The name of its layer, in a Tiled map.
    pub fn layer(&self) -> Option<&'a str> {
        self.label(self.row().labels.layer)
    }

    /// The class of the object or tile, in a Tiled map.
    pub fn class(&self) -> Option<&'a str> {
        self.label(self.row().labels.class)
    }

    pub(crate) fn group_number(&self) -> u32 {
        self.row().labels.group
    }

    pub(crate) fn part_range(&self) -> Range<usize> {
        self.row_before().parts_end as usize..self.row().parts_end as usize
    }

    pub(crate) fn parts(&self) -> &'a [Part] {
        &self.scene.parts[self.part_range()]
    }

    /// An error that names this body and its place.
    pub(crate) fn fault(&self, cause: impl fmt::Display) -> Error {
        self.scene.fault(self.given_name(), self.row().origin, cause)
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Entry").field("index", &self.index).field("name", &self.name()).finish()
    }
}

/// What a body is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name<'a> {
    /// The name in the file.
    Given(&'a str),
    /// Its position in the file, counted from 1. It prints as `#3`.
    Position(u32),
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Given(name) => f.write_str(name),
            Self::Position(position) => write!(f, "#{position}"),
        }
    }
}
