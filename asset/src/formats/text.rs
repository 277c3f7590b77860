//! From bytes to lines.

use std::io::Read;
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::words::{Words, is_blank};
use crate::error::Place;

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
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Words<'_>> {
        loop {
            let line = self.next_range()?;
            if !self.block[line.clone()].iter().all(|&byte| is_blank(byte)) {
                return Some(Words::new(&self.block[line]));
            }
        }
    }

    #[inline(always)]
    fn next_range(&mut self) -> Option<Range<usize>> {
        let (mut length, mut next) = self.find_end(0);
        if next == 0 {
            return None;
        }
        let mut piece = 0;
        while self.backslash_continues
            && let [before @ .., b'\\'] = self.block[self.start..][piece..length].trim_ascii_end()
            && !before.contains(&b'#')
            && (before.last().is_none_or(|&byte| is_blank(byte)) || !self.has_name(length))
        {
            let backslash = self.start + piece + before.len();
            self.block[backslash] = b' ';
            piece = next;
            (length, next) = self.find_end(next);
        }
        self.start += next;
        Some(self.start - next..self.start - next + length)
    }

    /// Whether the statement ends in a name, whose last byte may be a backslash: that of a folder, or
    /// half of a letter in Shift JIS.
    #[cold]
    fn has_name(&self, length: usize) -> bool {
        let keyword = Words::new(&self.block[self.start..][..length]).word();
        !matches!(keyword, b"v" | b"vt" | b"vn" | b"f" | b"fo" | b"l" | b"p")
    }

    /// Where the line's text ends and the next line starts. All three count from `start`.
    #[inline(always)]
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
