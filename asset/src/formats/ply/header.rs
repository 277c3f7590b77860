//! The description of a file's tables.

use crate::error::{Cause, ReadError};
use crate::files::Resolver;
use crate::formats::text::Lines;
use crate::formats::words::Words;
use crate::model::Number;

pub(super) struct Header {
    pub(super) storage: Storage,
    pub(super) elements: Vec<Element>,
    pub(super) textures: Vec<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    Text,
    LittleEndian,
    BigEndian,
}

/// A table. Names are in lower case.
pub(super) struct Element {
    pub(super) name: String,
    pub(super) count: usize,
    pub(super) properties: Vec<Property>,
}

pub(super) struct Property {
    pub(super) name: String,
    /// The name as the file spells it.
    pub(super) spelling: String,
    /// The type of its length, if it is a list.
    pub(super) length: Option<Number>,
    pub(super) value: Number,
}

fn number_type(word: &[u8]) -> Result<Number, Cause> {
    Ok(match &*word.to_ascii_lowercase() {
        b"char" | b"int8" => Number::I8,
        b"uchar" | b"uint8" => Number::U8,
        b"short" | b"int16" => Number::I16,
        b"ushort" | b"uint16" => Number::U16,
        b"int" | b"int32" => Number::I32,
        b"uint" | b"uint32" => Number::U32,
        b"int64" | b"uint64" => Number::I64,
        b"float" | b"float32" => Number::F32,
        b"double" | b"float64" => Number::F64,
        _ => return Err(Cause::expected("a type such as float or uchar", word)),
    })
}

impl Element {
    /// The place of the list, or of the single value, that has one of these names.
    pub(super) fn find(&self, names: &[&str], is_list: bool) -> Option<usize> {
        self.properties.iter().position(|property| {
            property.length.is_some() == is_list && names.contains(&property.name.as_str())
        })
    }
}

impl Header {
    /// Reads up to and including `end_header`.
    pub(super) fn read(lines: &mut Lines<'_>) -> Result<Self, ReadError> {
        let magic = lines.next().ok_or(Cause::Empty)?.word();
        if !magic.eq_ignore_ascii_case(b"ply") {
            return Err(Cause::expected("ply", magic).at(lines.place()));
        }
        let mut header =
            Self { storage: Storage::Text, elements: Vec::new(), textures: Vec::new() };
        while let Some(mut words) = lines.next() {
            let keyword = words.word().to_ascii_lowercase();
            if keyword == b"end_header" {
                return Ok(header);
            }
            header.statement(&keyword, words).map_err(|cause| cause.at(lines.place()))?;
        }
        Err(Cause::CutOff("end_header".into()).at(lines.place()))
    }

    fn statement(&mut self, keyword: &[u8], mut words: Words<'_>) -> Result<(), Cause> {
        let lower = |word: &[u8]| Words::new(word).name().to_ascii_lowercase();
        let first = words.word();
        match (keyword, lower(first).as_str()) {
            (b"format", "ascii") => self.storage = Storage::Text,
            (b"format", "binary_little_endian") => self.storage = Storage::LittleEndian,
            (b"format", "binary_big_endian") => self.storage = Storage::BigEndian,
            (b"format", _) => return Err(Cause::expected("ascii or a byte order", first)),
            (b"element", name) => {
                let count = words.word();
                let count = lower(count).parse().map_err(|_| Cause::expected("a count", count))?;
                self.elements.push(Element { name: name.into(), count, properties: Vec::new() });
            }
            (b"property", kind) => {
                let (length, value) = match kind {
                    "list" => (Some(number_type(words.word())?), number_type(words.word())?),
                    _ => (None, number_type(first)?),
                };
                let element =
                    self.elements.last_mut().ok_or(Cause::expected("element", keyword))?;
                let spelling = Words::new(words.word()).name();
                element.properties.push(Property {
                    name: spelling.to_ascii_lowercase(),
                    spelling,
                    length,
                    value,
                });
            }
            (b"comment", "texturefile") => self.textures.push(words.rest().to_vec()),
            _ if ["format", "element", "property"]
                .iter()
                .any(|known| lower(keyword).contains(known)) =>
            {
                return Err(Cause::expected("a keyword between plain spaces", keyword));
            }
            // Old exporters write comments without the keyword.
            _ => {}
        }
        Ok(())
    }
}

/// Notes the textures that a header names, however faulty the rest of it is.
pub(crate) fn note_textures(bytes: &[u8], files: &mut dyn Resolver) {
    let mut lines = Lines::new(bytes);
    while let Some(mut words) = lines.next() {
        if words.word().eq_ignore_ascii_case(b"end_header") {
            return;
        } else if words.word().eq_ignore_ascii_case(b"texturefile") {
            files.note(words.rest(), None);
        }
    }
}

/// Where the rows of a binary file start. Their first byte may look like part of a line end.
pub(super) fn binary_start(bytes: &[u8]) -> Option<usize> {
    let starts_line = |&at: &usize| {
        let before = bytes[..at].iter().rev().find(|byte| !b" \t".contains(byte));
        matches!(before, Some(b'\n' | b'\r'))
    };
    let keyword = memchr::memmem::find_iter(bytes, b"end_header").find(starts_line)?;
    let end = keyword + memchr::memchr2(b'\n', b'\r', &bytes[keyword..])?;
    let is_pair = bytes[end..].starts_with(b"\r\n") && bytes[..end].contains(&b'\n');
    Some(end + 1 + usize::from(is_pair))
}
