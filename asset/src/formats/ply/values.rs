//! The numbers of a file's rows, from text or from bytes.

use super::header::{Element, Property};
use crate::error::{Cause, Place};
use crate::formats::text::Lines;
use crate::model::Number;

/// One row: each single value at its property's place, and likewise each list.
pub(super) struct Row {
    pub(super) values: Vec<f64>,
    pub(super) lists: Vec<Vec<f64>>,
}

impl Row {
    pub(super) fn new(element: &Element) -> Self {
        let count = element.properties.len();
        Self { values: vec![0.0; count], lists: vec![Vec::new(); count] }
    }

    #[inline]
    fn fill<E>(
        &mut self,
        properties: &[Property],
        mut next: impl FnMut(Number) -> Result<f64, E>,
    ) -> Result<(), E> {
        for ((property, value), list) in
            properties.iter().zip(&mut self.values).zip(&mut self.lists)
        {
            *value = next(property.length.unwrap_or(property.value))?;
            if property.length.is_some() {
                list.clear();
                for _ in 0..*value as usize {
                    list.push(next(property.value)?);
                }
            }
        }
        Ok(())
    }
}

/// Where rows come from.
pub(super) trait Source {
    /// Reads a row, or tells that the file ends first.
    fn read_row(&mut self, properties: &[Property], row: &mut Row) -> Result<bool, Cause>;

    fn place(&self) -> Place;

    /// The most rows like this that the rest of the file can hold, if that is known.
    fn room_for(&self, _properties: &[Property]) -> Option<usize> {
        None
    }

    /// Adds rows of a face table as long as they are sound triangles in the commonest layout, which
    /// is much quicker than taking them apart. Says how many it took.
    fn take_triangles(
        &mut self,
        _: &[Property],
        _most: usize,
        _vertices: usize,
        _: &mut Vec<[u32; 3]>,
    ) -> usize {
        0
    }
}

impl Source for Lines<'_> {
    fn read_row(&mut self, properties: &[Property], row: &mut Row) -> Result<bool, Cause> {
        while let Some(mut words) = self.next() {
            if words.has_more() {
                row.fill(properties, |_| {
                    words.try_number().ok_or_else(|| words.expected("a number"))
                })?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn place(&self) -> Place {
        self.place()
    }
}

pub(super) struct Binary<'a, const BIG_ENDIAN: bool> {
    rest: &'a [u8],
    file_length: usize,
}

impl<'a, const BIG_ENDIAN: bool> Binary<'a, BIG_ENDIAN> {
    pub(super) fn new(file: &'a [u8], start: usize) -> Self {
        Self { rest: &file[start..], file_length: file.len() }
    }

    #[inline]
    fn little_endian<const N: usize>(mut bytes: [u8; N]) -> [u8; N] {
        if BIG_ENDIAN {
            bytes.reverse();
        }
        bytes
    }

    #[inline]
    fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
        let bytes;
        (bytes, *rest) = rest.split_first_chunk()?;
        Some(Self::little_endian(*bytes))
    }

    #[inline]
    fn value(rest: &mut &[u8], kind: Number) -> Option<f64> {
        Some(match kind {
            Number::I8 => i8::from_le_bytes(Self::take(rest)?).into(),
            Number::U8 => u8::from_le_bytes(Self::take(rest)?).into(),
            Number::I16 => i16::from_le_bytes(Self::take(rest)?).into(),
            Number::U16 => u16::from_le_bytes(Self::take(rest)?).into(),
            Number::I32 => i32::from_le_bytes(Self::take(rest)?).into(),
            Number::U32 => u32::from_le_bytes(Self::take(rest)?).into(),
            Number::I64 => i64::from_le_bytes(Self::take(rest)?) as f64,
            Number::F32 => f32::from_le_bytes(Self::take(rest)?).into(),
            Number::F64 => f64::from_le_bytes(Self::take(rest)?),
        })
    }
}

impl<const BIG_ENDIAN: bool> Source for Binary<'_, BIG_ENDIAN> {
    #[inline]
    fn read_row(&mut self, properties: &[Property], row: &mut Row) -> Result<bool, Cause> {
        let mut rest = self.rest;
        let is_whole = row.fill(properties, |kind| Self::value(&mut rest, kind).ok_or(())).is_ok();
        self.rest = rest;
        Ok(is_whole)
    }

    fn place(&self) -> Place {
        Place::Offset(self.file_length - self.rest.len())
    }

    fn room_for(&self, properties: &[Property]) -> Option<usize> {
        let least_size = properties.iter().map(|p| p.length.unwrap_or(p.value).size()).sum();
        self.rest.len().checked_div(least_size)
    }

    fn take_triangles(
        &mut self,
        properties: &[Property],
        most: usize,
        vertices: usize,
        triangles: &mut Vec<[u32; 3]>,
    ) -> usize {
        let [Property { length: Some(Number::U8), value: Number::I32 | Number::U32, .. }] =
            properties
        else {
            return 0;
        };
        let rows = self.rest.as_chunks::<13>().0;
        let (rows, before) = (&rows[..rows.len().min(most)], triangles.len());
        triangles.reserve(rows.len());
        triangles.extend(rows.iter().map_while(|[length, indices @ ..]| {
            let indices = indices.as_chunks::<4>().0;
            let triangle = [0, 1, 2].map(|i| u32::from_le_bytes(Self::little_endian(indices[i])));
            (*length == 3 && triangle.iter().all(|&i| (i as usize) < vertices)).then_some(triangle)
        }));
        self.rest = &self.rest[13 * (triangles.len() - before)..];
        triangles.len() - before
    }
}
