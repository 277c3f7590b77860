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

/// Where a table has its colours.
pub(super) struct ColorColumns {
    /// For red, green, blue and alpha: the place, and the value that stands for full.
    channels: [Option<(usize, f32)>; 4],
    /// Whether they are the constant terms of a Gaussian splat's spherical harmonics.
    is_splat: bool,
    is_float: bool,
}

impl ColorColumns {
    pub(super) fn find(element: &Element) -> Option<Self> {
        let is_float =
            |place: usize| matches!(element.properties[place].value, Number::F32 | Number::F64);
        let channels = ["red", "green", "blue", "alpha"].map(|name| {
            let place = element.find(&[name, &name[..1], &format!("diffuse_{name}")], false)?;
            let full = if element.properties[place].value == Number::U16 { 65535.0 } else { 255.0 };
            Some((place, if is_float(place) { 1.0 } else { full }))
        });
        if let [Some((red, _)), Some(_), Some(_), _] = channels {
            return Some(Self { channels, is_splat: false, is_float: is_float(red) });
        }
        let [r, g, b] =
            columns(element, [&["f_dc_0"], &["f_dc_1"], &["f_dc_2"]])?.map(|it| Some((it, 1.0)));
        Some(Self { channels: [r, g, b, None], is_splat: true, is_float: false })
    }

    /// The columns that hold nothing else. A splat's harmonics are worth keeping as they are.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        self.channels.into_iter().flatten().filter(|_| !self.is_splat).map(|(place, _)| place)
    }

    #[inline]
    pub(super) fn read(&self, row: &Row) -> [f32; 4] {
        const HARMONIC: f32 = 0.282_094_8;
        let channel = |(place, full): (usize, f32)| match row.values[place] as f32 {
            term if self.is_splat => (0.5 + HARMONIC * term).clamp(0.0, 1.0),
            value => value / full,
        };
        self.channels.map(|column| column.map_or(1.0, channel))
    }

    /// Floats run to 1 or to 255, and only their values tell which.
    pub(super) fn finish(&self, colors: &mut [[f32; 4]]) {
        for channels in [0..3, 3..4].into_iter().filter(|_| self.is_float) {
            if colors
                .iter()
                .flat_map(|color| &color[channels.clone()])
                .any(|value| (1.5..f32::INFINITY).contains(value))
            {
                colors
                    .iter_mut()
                    .flat_map(|color| &mut color[channels.clone()])
                    .for_each(|it| *it /= 255.0);
            }
        }
    }
}
