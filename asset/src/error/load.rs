//! Why a model or an image was refused.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::read::{Cause, ReadError};

/// Why a model or an image was refused. The message is one line, free of control characters.
#[derive(Debug, thiserror::Error)]
pub struct LoadError {
    /// The file, unless bytes were given.
    pub path: Option<PathBuf>,
    /// What is wrong with it.
    pub cause: LoadCause,
    /// The [other files](crate::Asset::other_files) that the model names, as far as they can be told.
    pub other_files: Vec<PathBuf>,
}

/// What is wrong with a model or an image.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadCause {
    /// The system would not give the file.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not a model, or is a malformed one of any format but glTF.
    #[error(transparent)]
    Format(#[from] ReadError),
    /// The geometry is not sound, or a count is over one of the [`Limits`](crate::Limits).
    #[error(transparent)]
    Geometry(#[from] uvn_kernel::Error),
    /// A glTF file is malformed in this way.
    #[error("{0}")]
    Gltf(String),
    /// A glTF file cannot be shown without this extension.
    #[error("the model needs the glTF extension {0:?}, which is not supported")]
    Extension(String),
    /// An image is malformed or too large, in this way.
    #[error("{0}")]
    Image(String),
    /// A model names a file that is not there.
    #[error("no such file")]
    Missing,
    /// A model names a file that it may not read.
    #[error("it lies outside the model's folder; name a root that holds it (--root)")]
    Outside,
    /// A model names a URL.
    #[error("URLs are never fetched")]
    Url,
}

impl LoadCause {
    pub(crate) fn in_file(self, path: Option<&Path>) -> LoadError {
        LoadError { path: path.map(Path::to_owned), cause: self, other_files: Vec::new() }
    }
}

impl From<LoadError> for uvn_kernel::Error {
    fn from(cause: LoadError) -> Self {
        Self::other(cause)
    }
}

impl From<Cause> for LoadCause {
    fn from(cause: Cause) -> Self {
        Self::Format(cause.into())
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display()));
        f.write_str(&plain_text(&format!("{file}{}", self.cause)))
    }
}

/// The text with whatever a terminal would act on spelled out, as `\n` or `\u{1b}`.
pub fn plain_text(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders_text = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders_text {
            plain.extend(letter.escape_default());
        } else {
            plain.push(letter);
        }
    }
    plain
}
