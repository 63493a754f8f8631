//! An XML file as a tree of elements that know their lines.

use std::{fmt, str::FromStr};

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use crate::{
    Error, limits,
    number::Number,
    text::{Lines, quoted},
};

#[derive(Default)]
pub struct Element {
    pub name: Box<str>,
    pub line: u32,
    pub text: String,
    pub children: Vec<Element>,
    attributes: Box<[(Box<str>, Box<str>)]>,
}

/// The root element, which must have this name.
pub fn parse(text: &str, root: &str) -> Result<Element, Error> {
    let (mut reader, mut lines) = (Reader::from_str(text), Lines::new(text));
    reader.config_mut().expand_empty_elements = true;
    let mut current = Element::default();
    let mut parents = Vec::new();
    loop {
        let line = lines.at(reader.buffer_position() as usize);
        let malformed = |cause: &dyn fmt::Display| Error::new(format_args!("malformed XML: {cause}")).at_line(line);
        match reader.read_event().map_err(|error| malformed(&error))? {
            Event::Start(_) if parents.len() == limits::NESTING => {
                return Err(
                    Error::new(format_args!("elements are nested more than {} deep", parents.len())).at_line(line)
                );
            }
            Event::Start(tag) => {
                let child = Element::open(&tag, line).map_err(|error| malformed(&error))?;
                parents.push(std::mem::replace(&mut current, child));
            }
            Event::End(_) => {
                let parent = parents.pop().ok_or_else(|| malformed(&"an end tag has no start"))?;
                let child = std::mem::replace(&mut current, parent);
                current.children.push(child);
            }
            Event::Text(text) => current.text.push_str(text.xml10_content().trim()),
            Event::CData(text) => current.text.push_str(text.xml10_content().trim()),
            Event::GeneralRef(reference) => {
                current.text.extend(reference.resolve_char_ref().map_err(|error| malformed(&error))?);
            }
            Event::Eof if parents.is_empty() => break,
            Event::Eof => return Err(malformed(&format_args!("the file ends inside <{}>", current.name))),
            _ => {}
        }
    }
    match <[Element; 1]>::try_from(current.children) {
        Ok([found]) if &*found.name == root => Ok(found),
        Ok([found]) => Err(found.fault(format_args!("expected Tiled's <{root}>, found <{}>", found.name))),
        Err(_) => Err(Error::new(format_args!("expected one <{root}> element"))),
    }
}

impl Element {
    fn open(tag: &BytesStart, line: u32) -> Result<Self, quick_xml::Error> {
        let attributes = tag.attributes().map(|attribute| {
            let attribute = attribute?;
            Ok((attribute.key.0.into(), attribute.normalized_value(XmlVersion::Implicit1_0)?.into()))
        });
        let attributes = attributes.collect::<Result<_, quick_xml::Error>>()?;
        Ok(Self { name: tag.name().0.into(), line, attributes, ..Self::default() })
    }

    pub fn fault(&self, cause: impl fmt::Display) -> Error {
        Error::new(cause).at_line(self.line)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| &*child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.all(name).next()
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| &**name == key).map(|(_, value)| &**value)
    }

    /// The class of an object or tile, which only Tiled 1.9 did not call its type.
    pub fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class"))
    }

    fn parsed<T>(&self, key: &str, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Error> {
        let bad = |value| self.fault(format_args!("{key}={} of <{}> is not {what}", quoted(value), self.name));
        self.get(key).map(|value| parse(value.trim()).ok_or_else(|| bad(value))).transpose()
    }

    pub fn integer<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        self.parsed(key, "a whole number in range", |value| value.parse().ok())
    }

    pub fn required<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.integer(key)?.ok_or_else(|| self.fault(format_args!("<{}> has no {key}", self.name)))
    }

    pub fn number(&self, key: &str) -> Result<Option<Number>, Error> {
        self.parsed(key, "a finite number", |value| Number::parse(value).filter(|number| number.value.is_finite()))
    }

    /// Two attributes, such as `x` and `y`, with what to take where they are missing.
    pub fn pair(&self, [x, y]: [&str; 2], default: [Number; 2]) -> Result<[Number; 2], Error> {
        Ok([self.number(x)?.unwrap_or(default[0]), self.number(y)?.unwrap_or(default[1])])
    }

    /// The value that goes with an attribute's word. The first choice is the default.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let find = |value: &str| choices.iter().find(|(word, _)| *word == value).map(|&(_, choice)| choice);
        Ok(self.parsed(key, "a value that Tiled writes", find)?.unwrap_or(choices[0].1))
    }
}
