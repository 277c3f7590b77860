//! From the names in a model to files.

use std::path::{Path, PathBuf};

use crate::error::LoadCause;
use crate::options::Limits;

/// Where a model's other files come from.
pub(crate) trait Resolver {
    /// The file that `name` means, seen from `folder` or else from the model's own.
    fn find(&mut self, name: &[u8], folder: Option<&Path>) -> Result<PathBuf, LoadCause>;

    /// Lists the file that a name means among the [`named`](Self::named), even if the model may
    /// not use it.
    fn note(&mut self, name: &[u8], folder: Option<&Path>) -> Option<PathBuf> {
        self.find(name, folder).ok()
    }

    /// A file that has the same name as the one meant, wherever that lies within reach.
    fn find_namesake(&mut self, _name: &[u8]) -> Option<PathBuf> {
        None
    }

    /// The bytes of a file that was found.
    fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>, LoadCause>;

    /// Each file that a name has led to, sorted.
    fn named(&self) -> Vec<PathBuf>;
}

/// A name in a model, as any system may have written it.
pub(super) struct Reference {
    /// With slashes between the folders.
    pub(super) text: String,
    pub(super) is_absolute: bool,
}

impl Reference {
    pub(super) fn parse(name: &[u8]) -> Result<Self, LoadCause> {
        let text = distinct_text(name).trim_matches('"').replace('\\', "/");
        let text = text.strip_prefix("file://").unwrap_or(&text);
        let has_drive = matches!(text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', ..]);
        if text.contains("://") && !has_drive {
            return Err(LoadCause::Url);
        }
        Ok(Self { text: text.into(), is_absolute: has_drive || text.starts_with('/') })
    }

    pub(super) fn steps(&self) -> Vec<&str> {
        self.text.split('/').filter(|step| !["", "."].contains(step)).collect()
    }
}

/// A name as Windows and macOS compare it.
pub(super) fn loose(name: impl AsRef<std::ffi::OsStr>) -> String {
    distinct_text(name.as_ref().as_encoded_bytes()).to_lowercase()
}

/// Spells out the bytes that are not UTF-8, as `%FF`. Replacing them could make two names one.
pub(crate) fn distinct_text(name: &[u8]) -> String {
    let mut text = String::with_capacity(name.len());
    for chunk in name.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}
