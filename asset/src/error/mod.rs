//! Why a model, an image or a request was refused.

mod read;

mod load;

use std::path::PathBuf;

pub use load::{LoadCause, LoadError, plain_text};
pub use read::{Cause, Place, ReadError};
use uvn_kernel::Error;

/// A refusal other than a [`LoadError`]. It comes inside an [`Error`], whose
/// [`downcast_ref`](Error::downcast_ref) recovers it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AssetError {
    /// A side of an image or a frame is zero or above the limit.
    #[error("the size {width}x{height} is not from 1 to {limit} pixels a side")]
    Size {
        /// The width that was asked for.
        width: u32,
        /// The height that was asked for.
        height: u32,
        /// The longest side allowed.
        limit: u32,
    },
    /// Two pictures to compare have these different widths and heights.
    #[error("the sizes differ: {}x{} and {}x{}", .0[0][0], .0[0][1], .0[1][0], .0[1][1])]
    SizesDiffer([[u32; 2]; 2]),
    /// Text is not a colour.
    #[error("expected a colour as #rgb, #rrggbb, #rrggbbaa, black, white, gray or transparent")]
    ColorSyntax,
    /// The system would not give the memory that a step needs.
    #[error("there is not enough memory for {what}: {} MiB more are needed", bytes >> 20)]
    Memory {
        /// What needs it.
        what: &'static str,
        /// About how much.
        bytes: usize,
    },
    /// The model has no animation or camera of the name or index that was asked for.
    #[error("there is no {what} {wanted}; the model has {known}")]
    Unknown {
        /// Which of those it is.
        what: &'static str,
        /// The name or the index.
        wanted: String,
        /// Those that there are.
        known: String,
    },
    /// A node refers to something that the asset does not have.
    #[error("node {node} {fault}")]
    Node {
        /// Its index.
        node: usize,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// A file could not be written. Earlier files are still whole.
    #[error("cannot write {path:?}: {cause}")]
    Write {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: std::io::Error,
    },
}

impl From<AssetError> for Error {
    fn from(cause: AssetError) -> Self {
        Self::other(cause)
    }
}
