//! An `<object>`, with what it takes from its template.

use std::rc::Rc;

use super::{
    form::{Form, Sketch},
    place::{ORIGIN, Pair, Placement, Step, direction},
    xml::Element,
};
use crate::Error;

pub struct Object {
    /// Texts are shared with the template, which any number of objects may use.
    name: Option<Rc<str>>,
    pub class: Option<Rc<str>>,
    pub size: Pair,
    position: Pair,
    degrees: f64,
    form: Form,
}

impl Object {
    /// What an object is when it has no attributes and no template.
    pub const PLAIN: Self =
        Self { name: None, class: None, size: ORIGIN, position: ORIGIN, degrees: 0.0, form: Form::Rectangle };

    pub fn parse(element: &Element, template: &Self) -> Result<Self, Error> {
        Ok(Self {
            name: element.get("name").map(Rc::from).or_else(|| template.name.clone()),
            class: element.class().map(Rc::from).or_else(|| template.class.clone()),
            size: element.pair(["width", "height"], template.size)?,
            position: element.pair(["x", "y"], ORIGIN)?,
            degrees: element.number("rotation")?.map_or(template.degrees, |angle| angle.value),
            form: Form::of(element)?.unwrap_or_else(|| template.form.clone()),
        })
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("")
    }

    pub fn class(&self) -> &str {
        self.class.as_deref().unwrap_or("")
    }

    /// Turns about the object's position, which is clockwise on a screen.
    pub fn placement(&self) -> Placement {
        Placement(vec![Step::Turn(direction(self.degrees)), Step::Shift(self.position)])
    }

    /// Its own shape, placed within its layer or tile and then by `outer`. Text has none.
    pub fn sketch(&self, outer: &Placement) -> Option<Sketch> {
        self.form.sketch(self.size, &self.placement().then(outer))
    }
}
