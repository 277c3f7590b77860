//! Why a file was refused.

use std::fmt;

/// Why a file was refused, and where in it. The message is one line, free of control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// Where the trouble is, unless it is the file as a whole.
    pub place: Option<Place>,
    /// What the trouble is.
    pub cause: Cause,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of text, counted from 1.
    Line(usize),
    /// A byte, counted from 0.
    Offset(usize),
}

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// There are no bytes, or only white space and comments.
    #[error("the file is empty")]
    Empty,
    /// The file is of this known kind, which is not read.
    #[error("this is {0}, which is not supported; use OBJ, STL, PLY, glTF or 3MF")]
    Unsupported(&'static str),
    /// The file is of a format whose feature, of this name, is off.
    #[error("this build of uvn lacks the feature {0}")]
    FeatureOff(&'static str),
    /// The file is of no known kind.
    #[error("this is not an OBJ, STL, PLY, glTF, 3MF, OFF or XYZ model")]
    Unrecognized,
    /// The file ends before this.
    #[error("the file is cut off: it ends before {0}")]
    CutOff(String),
    /// Something else stands where the format needs this.
    #[error("expected {what}, found {found}")]
    Expected {
        /// What the format needs.
        what: &'static str,
        /// What is there, quoted and shortened.
        found: String,
    },
    /// An index names something that the file has not given.
    #[error("there is no {what} {index}, only {count} in all")]
    Index {
        /// What the index counts.
        what: &'static str,
        /// The index as the file has it.
        index: i64,
        /// How many there are.
        count: usize,
    },
    /// A number is not finite, or a count is over the limit.
    #[error(transparent)]
    Geometry(#[from] uvn_kernel::Error),
}

impl Cause {
    #[cold]
    pub(crate) fn expected(what: &'static str, word: &[u8]) -> Self {
        let start = String::from_utf8_lossy(&word[..word.len().min(40)]);
        let found =
            if word.is_empty() { "the end of the line".into() } else { format!("{start:?}") };
        Self::Expected { what, found }
    }

    pub(crate) fn at(self, place: Place) -> ReadError {
        ReadError { place: Some(place), cause: self }
    }
}

impl<C: Into<Cause>> From<C> for ReadError {
    fn from(cause: C) -> Self {
        Self { place: None, cause: cause.into() }
    }
}

impl From<ReadError> for uvn_kernel::Error {
    fn from(cause: ReadError) -> Self {
        Self::other(cause)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(Place::Line(line)) => write!(f, "line {line}: {}", self.cause),
            Some(Place::Offset(offset)) => write!(f, "offset {offset}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}
