//! From lines to rows of numbers, as scanners and spreadsheets write them.

use uvn_kernel::prelude::Point3;

use crate::error::{Cause, ReadError};
use crate::formats::text::Lines;
use crate::formats::words::{Words, is_blank};
use crate::memory::ensure_room;
use crate::options::Limits;

#[derive(Default)]
pub(super) struct Table {
    /// In lower case, from the line above the first row, if that has one for each column.
    pub(super) names: Vec<String>,
    /// The columns of x, y and z.
    pub(super) axes: [usize; 3],
    pub(super) width: usize,
    /// Row by row.
    numbers: Vec<f64>,
    /// How many rows a line of one number has announced.
    pub(super) stated: usize,
    /// How many rows are left out, since their positions are not finite.
    pub(super) dropped: usize,
}

impl Table {
    pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<Self, ReadError> {
        let (mut lines, mut table, mut row) = (Lines::new(bytes), Self::default(), Vec::new());
        while let Some(words) = lines.next() {
            let added = table.add(words.rest(), &mut row, limits);
            added.map_err(|cause| cause.at(lines.place()))?;
        }
        if table.width == 0 {
            let (what, found) = ("lines that start with x, y and z", "none".into());
            return Err(Cause::Expected { what, found }.into());
        }
        Ok(table)
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = &[f64]> + Clone {
        self.numbers.chunks_exact(self.width)
    }

    pub(super) fn position(&self, row: &[f64]) -> Point3 {
        self.axes.map(|column| row[column]).into()
    }

    /// The first column that has one of these names.
    pub(super) fn find(&self, names: &[&str]) -> Option<usize> {
        self.names.iter().position(|name| names.contains(&name.as_str()))
    }

    /// Three columns, each under any of its names.
    pub(super) fn find_all(&self, names: [&[&str]; 3]) -> Option<[usize; 3]> {
        let [a, b, c] = names.map(|names| self.find(names));
        Some([a?, b?, c?])
    }

    fn add(&mut self, line: &[u8], row: &mut Vec<f64>, limits: &Limits) -> Result<(), Cause> {
        let is_comment = line.starts_with(b"#") || line.starts_with(b"//");
        let is_title = self.width == 0 && !starts_with_number(line);
        if is_comment || is_title {
            if self.width == 0 && !fields(line).is_empty() {
                self.names = fields(line).into_iter().map(name).collect();
            }
            return Ok(());
        }
        parse(line, row)?;
        match row[..] {
            [] => return Ok(()),
            [count] if count as u32 as f64 == count && self.width == 0 => {
                self.stated = count as usize;
                return Ok(());
            }
            [_] | [_, _] => return Err(Cause::expected("x, y and z", line)),
            _ if self.width == 0 => self.start(row.len()),
            _ if row.len() != self.width => {
                return Err(Cause::expected("as many numbers as the first point has", line));
            }
            _ => {}
        }
        if !self.position(row).is_finite() {
            self.dropped += 1;
            return Ok(());
        }
        if self.numbers.len() + row.len() > self.numbers.capacity() {
            ensure_room(self.numbers.len(), 4 * size_of::<f64>(), "the points")?;
        }
        self.numbers.extend_from_slice(row);
        limits.admit_primitives(self.numbers.len() / self.width)
    }

    fn start(&mut self, width: usize) {
        self.width = width;
        if self.names.len() != width {
            self.names.clear();
        }
        self.axes = self.find_all([&["x"], &["y"], &["z"]]).unwrap_or([0, 1, 2]);
    }
}

fn starts_with_number(line: &[u8]) -> bool {
    fields(line).first().is_some_and(|field| number(field).is_some())
}

/// Without marks of a comment, and without a unit in brackets.
fn name(field: &[u8]) -> String {
    let name = String::from_utf8_lossy(&field[..field.len().min(64)]).to_lowercase();
    name.trim_start_matches(['#', '/']).split(['(', '[']).next().unwrap_or_default().trim().into()
}

fn parse(line: &[u8], row: &mut Vec<f64>) -> Result<(), Cause> {
    row.clear();
    let mut words = Words::new(line);
    if memchr::memchr2(b',', b';', line).is_none() {
        row.extend(std::iter::from_fn(|| words.try_number()));
        if !words.has_more() {
            return Ok(());
        }
        row.clear();
    }
    for field in fields(line) {
        let number = if field.is_empty() { Some(f64::NAN) } else { number(field) };
        row.push(number.ok_or_else(|| Cause::expected("a number such as -1.5", field))?);
    }
    Ok(())
}

/// A comma that is still in a field is a decimal one.
fn number(field: &[u8]) -> Option<f64> {
    if !field.contains(&b',') {
        return fast_float2::parse(field).ok();
    }
    let pointed: Vec<u8> = field.iter().map(|&it| if it == b',' { b'.' } else { it }).collect();
    fast_float2::parse(pointed).ok()
}

/// Parted by semicolons if there are any; else by blanks if that gives three with no comma at
/// their ends; and else by commas outside quotes. Empty ones at the end do not count.
fn fields(line: &[u8]) -> Vec<&[u8]> {
    let line = line.strip_prefix(b"//").or(line.strip_prefix(b"#")).unwrap_or(line);
    let line = line.split(|&byte| byte == b'#').next().unwrap_or_default();
    let words = || line.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty());
    let is_whole = |word: &[u8]| !word.starts_with(b",") && !word.ends_with(b",");
    let mut is_quoted = false;
    let mut fields: Vec<_> = if line.contains(&b';') {
        line.split(|&byte| byte == b';').collect()
    } else if !line.contains(&b',') || words().count() >= 3 && words().all(is_whole) {
        words().collect()
    } else {
        let parts = |&byte: &u8| {
            is_quoted ^= byte == b'"';
            byte == b',' && !is_quoted
        };
        line.split(parts).collect()
    };
    for field in &mut fields {
        let bare = field.trim_ascii();
        *field = bare.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(bare);
    }
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}
