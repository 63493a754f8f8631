//! From a scene to the library's shapes and worlds.

use kasanari::{Body, Real, Shape, World};

use crate::{Entry, Error, Scene};

impl Entry<'_> {
    /// Its shapes where they stand in the file, on the nearest floats. There is at least one.
    ///
    /// # Errors
    /// If a convex shape is too fine for `T`, so that rounding leaves it no area.
    pub fn shapes<T: Real>(&self) -> Result<Vec<Shape<T>>, Error> {
        self.parts().iter().map(|part| part.rounded().map_err(|error| self.rounding_fault::<T>(error))).collect()
    }

    pub(crate) fn rounding_fault<T>(&self, error: kasanari::Error) -> Error {
        self.fault(format_args!("once rounded to {}, {error}", std::any::type_name::<T>()))
    }
}

impl Scene {
    /// A world with one body for each entry, in the same groups. A body's data is the index of its
    /// [entry](Self::entry), and its position starts at the origin.
    ///
    /// # Errors
    /// The first of the [`problems`](Self::problems), so that no wall goes missing unnoticed, or an error of
    /// [`Entry::shapes`].
    pub fn to_world<T: Real>(&self) -> Result<World<T, usize>, Error> {
        if let Some(problem) = self.problems().first() {
            return Err(problem.clone());
        }
        let mut world = World::with_capacity(self.len());
        for entry in self.entries() {
            let body = Body::compound(entry.shapes()?).group(entry.group_number()).data(entry.index());
            world.add(body).map_err(|error| entry.fault(error))?;
        }
        Ok(world)
    }
}
