//! An `<object>`, with what it takes from its template.

use super::{
    form::{Form, Sketch},
    place::{ORIGIN, Pair, Placement, Step, direction},
    xml::Element,
};
use crate::Error;

pub struct Object {
    pub name: String,
    pub class: String,
    pub size: Pair,
    position: Pair,
    degrees: f64,
    form: Form,
}

impl Object {
    /// What an object is when it has no attributes and no template.
    pub const PLAIN: Self = Self {
        name: String::new(),
        class: String::new(),
        size: ORIGIN,
        position: ORIGIN,
        degrees: 0.0,
        form: Form::Rectangle,
    };

    pub fn parse(element: &Element, template: &Self) -> Result<Self, Error> {
        Ok(Self {
            name: element.get("name").unwrap_or(&template.name).to_owned(),
            class: element.class().unwrap_or(&template.class).to_owned(),
            size: element.pair(["width", "height"], template.size)?,
            position: element.pair(["x", "y"], ORIGIN)?,
            degrees: element.number("rotation")?.map_or(template.degrees, |angle| angle.value),
            form: Form::of(element)?.unwrap_or_else(|| template.form.clone()),
        })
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
