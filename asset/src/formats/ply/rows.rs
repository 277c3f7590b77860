//! Going through a table, and the columns that more than one table can have.

use super::header::Element;
use super::values::{Row, Source};
use crate::error::{Cause, ReadError};
use crate::model::Number;

/// The rows of one table.
pub(super) struct Rows<'a, S> {
    source: &'a mut S,
    pub(super) element: &'a Element,
    done: usize,
    row: Row,
}

impl<'a, S: Source> Rows<'a, S> {
    /// Fails at once if the file is too short for the count.
    pub(super) fn new(source: &'a mut S, element: &'a Element) -> Result<Self, ReadError> {
        if let Some(room) =
            source.room_for(&element.properties).filter(|&room| room < element.count)
        {
            let Element { name, count, .. } = element;
            let before = format!("{count} rows of {name:?}, with room for {room} at most");
            return Err(Cause::CutOff(before).at(source.place()));
        }
        let done = if element.properties.is_empty() { element.count } else { 0 };
        Ok(Self { source, element, done, row: Row::new(element) })
    }

    /// A list with room for every row, if the size of the file vouches for their count.
    pub(super) fn list<V>(&self, is_needed: bool) -> Vec<V> {
        let is_vouched = self.source.room_for(&self.element.properties).is_some();
        Vec::with_capacity(if is_needed && is_vouched { self.element.count } else { 0 })
    }

    /// Hands the next row to `take`, and says whether there was one.
    #[inline]
    pub(super) fn next(
        &mut self,
        take: impl FnOnce(&Row) -> Result<(), Cause>,
    ) -> Result<bool, ReadError> {
        if self.done == self.element.count {
            return Ok(false);
        }
        self.done += 1;
        let taken = match self.source.read_row(&self.element.properties, &mut self.row) {
            Ok(true) => take(&self.row),
            Ok(false) => Err(self.cut_off()),
            Err(cause) => Err(cause),
        };
        taken.map(|()| true).map_err(|cause| cause.at(self.source.place()))
    }

    #[inline]
    pub(super) fn for_each(
        mut self,
        mut take: impl FnMut(&Row) -> Result<(), Cause>,
    ) -> Result<(), ReadError> {
        while self.next(&mut take)? {}
        Ok(())
    }

    /// See [`Source::take_triangles`].
    pub(super) fn take_triangles(&mut self, vertices: usize, triangles: &mut Vec<[u32; 3]>) {
        let most = self.element.count - self.done;
        self.done +=
            self.source.take_triangles(&self.element.properties, most, vertices, triangles);
    }

    #[cold]
    fn cut_off(&self) -> Cause {
        let Element { name, count, .. } = self.element;
        Cause::CutOff(format!("row {} of the {count} of {name:?}", self.done))
    }
}

/// The places of single values, each under any of its names, if the table has them all.
pub(super) fn columns<const N: usize>(
    element: &Element,
    names: [&[&str]; N],
) -> Option<[usize; N]> {
    let places = names.map(|names| element.find(names, false));
    places.iter().all(Option::is_some).then(|| places.map(Option::unwrap_or_default))
}

/// For red, green, blue and alpha: the place, and the value that stands for full.
pub(super) struct ColorColumns([Option<(usize, f32)>; 4]);

impl ColorColumns {
    pub(super) fn find(element: &Element) -> Option<Self> {
        let channels = ["red", "green", "blue", "alpha"].map(|name| {
            let place = element.find(&[name, &name[..1], &format!("diffuse_{name}")], false)?;
            let full = match element.properties[place].value {
                Number::F32 | Number::F64 => 1.0,
                Number::U16 => 65535.0,
                _ => 255.0,
            };
            Some((place, full))
        });
        channels[..3].iter().all(Option::is_some).then_some(Self(channels))
    }

    #[inline]
    pub(super) fn read(&self, row: &Row) -> [f32; 4] {
        self.0.map(|channel| channel.map_or(1.0, |(place, full)| row.values[place] as f32 / full))
    }
}
