//! The tilesets and templates that a map refers to, each read once.

use std::{
    cell::OnceCell,
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{
    object::Object,
    tileset::{Tileset, Tilesets},
    xml::{self, Element},
};
use crate::{Error, read::source::open};

/// A `.tx` file. Its tileset is read only for an object on the map, so files cannot refer to each other for ever.
pub struct Template {
    pub gid: Option<u32>,
    path: PathBuf,
    root: Element,
    object: Object,
    tilesets: OnceCell<Result<Tilesets, Error>>,
}

#[derive(Default)]
pub struct Files {
    tilesets: HashMap<PathBuf, Result<Rc<Tileset>, Error>>,
    templates: HashMap<PathBuf, Result<Rc<Template>, Error>>,
}

impl Files {
    /// The tilesets of the map or template in the file `within`.
    pub fn tilesets(&mut self, root: &Element, within: &Path) -> Result<Tilesets, Error> {
        let tilesets =
            root.all("tileset").map(|element| Ok((element.required("firstgid")?, self.tileset(element, within)?)));
        tilesets.collect::<Result<_, Error>>().map_err(|error| error.in_file(within.display()))
    }

    pub fn tilesets_of<'a>(&mut self, template: &'a Template) -> Result<&'a Tilesets, Error> {
        template.tilesets.get_or_init(|| self.tilesets(&template.root, &template.path)).as_ref().map_err(Clone::clone)
    }

    fn tileset(&mut self, element: &Element, within: &Path) -> Result<Rc<Tileset>, Error> {
        let Some(source) = element.get("source") else { return self.parse_tileset(element, within) };
        let (path, identity) = locate(element, "tileset", source, within)?;
        if !self.tilesets.contains_key(&identity) {
            let tileset = load(&path, "tileset").and_then(|root| self.parse_tileset(&root, &path));
            self.tilesets.insert(identity.clone(), tileset.map_err(|error| error.in_file(path.display())));
        }
        self.tilesets[&identity].clone()
    }

    fn parse_tileset(&mut self, element: &Element, within: &Path) -> Result<Rc<Tileset>, Error> {
        let object = |element: &Element| self.object(element, within).map(|(object, _)| object);
        Tileset::parse(element, object).map(Rc::new)
    }

    /// The object that an element of the file `within` stands for, and its template.
    pub fn object(&mut self, element: &Element, within: &Path) -> Result<(Object, Option<Rc<Template>>), Error> {
        let template = element.get("template").map(|source| {
            let (path, identity) = locate(element, "template", source, within)?;
            let read = || Template::read(&path).map(Rc::new).map_err(|error| error.in_file(path.display()));
            self.templates.entry(identity).or_insert_with(read).clone()
        });
        let object = template.transpose().and_then(|template| {
            let object = Object::parse(element, template.as_ref().map_or(&Object::PLAIN, |template| &template.object));
            Ok((object?, template))
        });
        object.map_err(|error| error.in_file(within.display()))
    }
}

impl Template {
    fn read(path: &Path) -> Result<Self, Error> {
        let root = load(path, "template")?;
        let element = root.child("object").ok_or_else(|| root.fault("the template has no <object>"))?;
        let (object, gid) = (Object::parse(element, &Object::PLAIN)?, element.integer("gid")?);
        Ok(Self { path: path.to_owned(), root, object, gid, tilesets: OnceCell::new() })
    }
}

/// The path of a file that an element refers to, and the one spelling of it under which it is kept.
fn locate(element: &Element, what: &str, source: &str, within: &Path) -> Result<(PathBuf, PathBuf), Error> {
    let path = within.parent().unwrap_or(Path::new("")).join(source);
    let fault = |cause: &dyn std::fmt::Display| element.fault(format_args!("the {what} {}: {cause}", path.display()));
    let identity = path.canonicalize().map_err(|error| fault(&error))?;
    // A pipe or a device might never end.
    if identity.is_file() { Ok((path, identity)) } else { Err(fault(&"not a regular file")) }
}

fn load(path: &Path, root: &str) -> Result<Element, Error> {
    let text = open(path)?;
    if text.trim_start().starts_with('{') {
        return Err(Error::new(format_args!(
            "this {root} is in Tiled's JSON form; in Tiled, save it in the XML format"
        )));
    }
    xml::parse(&text, root)
}
