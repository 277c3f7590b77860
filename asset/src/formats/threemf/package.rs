//! The archive, whose files the Open Packaging Conventions call parts.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use super::xml::{Tag, for_each_tag};
use crate::error::{Cause, ReadError};
use crate::formats::text::decode_text;
use crate::memory::ensure_room;
use crate::options::{Limits, admit};

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Each file's index, by its [`key`].
    files: HashMap<String, usize>,
    /// How many bytes have been inflated, and how many may be.
    inflated: usize,
    budget: usize,
}

/// What all spellings of a path have in common.
pub(super) fn key(path: &str) -> String {
    let path = percent_decode_str(path).decode_utf8_lossy().replace('\\', "/");
    path.trim_start_matches("./").trim_start_matches('/').to_lowercase()
}

impl<'a> Package<'a> {
    pub(super) fn open(bytes: &'a [u8], limits: &Limits) -> Result<Self, Cause> {
        // Real meshes shrink to a fifth or a tenth. Only a run of one thing comes near a thousandth.
        const TIGHTEST: usize = 200;
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let named = |index| Some((key(archive.name_for_index(index)?), index));
        let files = (0..archive.len()).filter_map(named).collect();
        let budget = bytes.len().saturating_mul(TIGHTEST).max(32 << 20).min(limits.file_bytes);
        Ok(Self { archive, files, inflated: 0, budget })
    }

    /// The [`key`] of the model that says what to build.
    pub(super) fn root(&mut self) -> Result<String, ReadError> {
        const RELATIONSHIPS: &str = "_rels/.rels";
        let mut root = None;
        if self.files.contains_key(RELATIONSHIPS) {
            for_each_tag(&self.text(RELATIONSHIPS)?, |tag| {
                if let Tag::Start(element) = tag
                    && let [kind, target] = element.values(["Type", "Target"])?
                    && kind.raw().ends_with(b"/3dmodel")
                {
                    root.get_or_insert(key(&target.text()));
                }
                Ok(())
            })?;
        }
        Ok(root.unwrap_or_else(|| key("/3D/3dmodel.model")))
    }

    pub(super) fn bytes(&mut self, key: &str) -> Result<Vec<u8>, Cause> {
        let missing = || Cause::Expected {
            what: "a file in the 3MF archive",
            found: format!("none named {:?}", format!("{key:.100}")),
        };
        let index = *self.files.get(key).ok_or_else(missing)?;
        let file = self.archive.by_index(index).map_err(damaged)?;
        let length = usize::try_from(file.size()).unwrap_or(usize::MAX);
        admit(self.inflated.saturating_add(length), self.budget, "bytes once it is inflated")?;
        self.inflated += length;
        // What is parsed from it takes up to about twice as much again.
        ensure_room(length, 3, "the inflated file")?;
        let mut bytes = Vec::with_capacity(length + 1);
        // Only a read past the end checks the sum.
        file.take(length as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() != length {
            return Err(damaged("a file has another size than its header states"));
        }
        Ok(bytes)
    }

    /// As UTF-8, though the conventions allow UTF-16 too.
    pub(super) fn text(&mut self, key: &str) -> Result<Vec<u8>, Cause> {
        let bytes = self.bytes(key)?;
        if !matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Ok(bytes);
        }
        let mut text = Vec::new();
        decode_text(&bytes).read_to_end(&mut text).map_err(damaged)?;
        Ok(text)
    }
}

fn damaged(cause: impl ToString) -> Cause {
    let found = format!("one that is damaged or cut off ({:.100})", cause.to_string());
    Cause::Expected { what: "a 3MF archive", found: found.replace(char::is_control, " ") }
}
