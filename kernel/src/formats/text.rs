//! Lines, words and numbers.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Cause, Place};
use crate::algebra::{Model, Point3};

/// The bytes without a byte order mark, and as UTF-8 if that said UTF-16. All others pass through.
pub fn decode_text(bytes: &[u8]) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Enough of the decoded text to tell its format by.
pub(super) fn opening(bytes: &[u8]) -> Vec<u8> {
    let mut opening = Vec::new();
    read_more(&mut decode_text(bytes), 1024, &mut opening);
    opening
}

/// Whether there was more to read.
fn read_more(source: &mut dyn Read, most: u64, buffer: &mut Vec<u8>) -> bool {
    source.take(most).read_to_end(buffer).expect("reading from memory cannot fail") > 0
}

/// Text, decoded a block at a time so that no second copy of a large file is held.
pub(super) struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    block: Vec<u8>,
    /// Where in the block the next line starts.
    start: usize,
    number: usize,
    backslash_continues: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let source = Box::new(decode_text(bytes));
        Self { source, block: Vec::new(), start: 0, number: 0, backslash_continues: false }
    }

    /// As in OBJ, where a backslash at the end of a statement joins the next line to it.
    pub(super) fn with_continuations(bytes: &'a [u8]) -> Self {
        Self { backslash_continues: true, ..Self::new(bytes) }
    }

    /// The latest line.
    pub(super) fn place(&self) -> Place {
        Place::Line(self.number)
    }

    /// The next line that is not blank.
    #[inline]
    pub(super) fn next(&mut self) -> Option<Words<'_>> {
        loop {
            let line = self.next_range()?;
            if !self.block[line.clone()].iter().all(|&byte| is_blank(byte)) {
                return Some(Words(&self.block[line]));
            }
        }
    }

    #[inline]
    fn next_range(&mut self) -> Option<Range<usize>> {
        let (mut length, mut next) = self.find_end(0);
        if next == 0 {
            return None;
        }
        let mut piece = 0;
        while self.backslash_continues
            && let [before @ .., b'\\'] = self.block[self.start..][piece..length].trim_ascii_end()
            && !before.contains(&b'#')
        {
            let backslash = self.start + piece + before.len();
            self.block[backslash] = b' ';
            piece = next;
            (length, next) = self.find_end(next);
        }
        self.start += next;
        Some(self.start - next..self.start - next + length)
    }

    /// Where the line's text ends and the next line starts. All three count from `start`.
    #[inline]
    fn find_end(&mut self, from: usize) -> (usize, usize) {
        let mut searched = from;
        loop {
            let rest = &self.block[self.start..];
            let end = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|at| searched + at);
            // The byte after a carriage return may belong to it, so that must be in the block too.
            if let Some(end) = end
                && let Some(pair) = rest.get(end..end + 2)
            {
                self.number += 1;
                return (end, end + 1 + usize::from(pair == b"\r\n"));
            }
            let length = rest.len();
            searched = end.unwrap_or(length);
            if !self.refill() {
                self.number += usize::from(length > from);
                return (searched, length);
            }
        }
    }

    #[cold]
    fn refill(&mut self) -> bool {
        self.block.drain(..self.start);
        self.start = 0;
        read_more(&mut self.source, 1 << 16, &mut self.block)
    }
}

/// White space, or the padding and end-of-file marks that old programs leave.
#[inline]
fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// What is left of a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Words<'a>(pub(super) &'a [u8]);

impl<'a> Words<'a> {
    #[inline]
    fn skip_blanks(&mut self) {
        while let [first, rest @ ..] = self.0
            && is_blank(*first)
        {
            self.0 = rest;
        }
    }

    /// Whether anything but a comment is left.
    #[inline]
    pub(super) fn has_more(&mut self) -> bool {
        self.skip_blanks();
        self.0.first().is_some_and(|&first| first != b'#')
    }

    #[inline]
    pub(super) fn is_at_word_end(self) -> bool {
        self.0.first().is_none_or(|&next| is_blank(next) || next == b'#')
    }

    /// The next word, which is empty at the end of the line.
    #[inline]
    pub(super) fn word(&mut self) -> &'a [u8] {
        self.skip_blanks();
        let length = self.0.iter().position(|&byte| is_blank(byte)).unwrap_or(self.0.len());
        let word;
        (word, self.0) = self.0.split_at(length);
        word
    }

    /// All that is left, as a name that may hold spaces.
    pub(super) fn rest(self) -> &'a [u8] {
        self.0.trim_ascii()
    }

    /// The same, for showing.
    pub(super) fn name(self) -> String {
        String::from_utf8_lossy(self.rest()).into_owned()
    }

    /// The error for a next word that is not `what`.
    #[cold]
    pub(super) fn expected(mut self, what: &'static str) -> Cause {
        Cause::expected(what, self.word())
    }

    /// The next word if it is a number, be that NaN or infinite.
    #[inline]
    pub(super) fn try_number(&mut self) -> Option<f64> {
        self.skip_blanks();
        let (number, length) = fast_float2::parse_partial(self.0).ok()?;
        let after = Self(&self.0[length..]);
        after.is_at_word_end().then(|| {
            *self = after;
            number
        })
    }

    /// The next word, which must be a finite number.
    #[inline]
    pub(super) fn number(&mut self) -> Result<f64, Cause> {
        let before = *self;
        let number = self.try_number().filter(|number| number.is_finite());
        number.ok_or_else(|| before.expected("a finite number such as -1.5"))
    }

    #[inline]
    pub(super) fn point(&mut self) -> Result<Point3<Model>, Cause> {
        Ok(Point3::new(self.number()?, self.number()?, self.number()?))
    }

    /// The whole number right here, of up to 18 digits. The word may go on after it.
    #[inline]
    pub(super) fn integer(&mut self) -> Option<i64> {
        let (sign, unsigned) = match self.0 {
            [b'-', rest @ ..] => (-1, rest),
            [b'+', rest @ ..] | rest => (1, rest),
        };
        let (mut value, mut rest) = (0_i64, unsigned);
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            (value, rest) = (value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')), after);
        }
        self.0 = rest;
        (1..=18).contains(&(unsigned.len() - rest.len())).then(|| sign * value)
    }

    /// Passes `byte` if it comes right here.
    #[inline]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        self.0.strip_prefix(&[byte]).map(|rest| self.0 = rest).is_some()
    }
}
