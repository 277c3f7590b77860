//! What a model is allowed.

use std::path::PathBuf;

use uvn_kernel::formats::MAX_PRIMITIVES;

use super::error::LoadCause;

/// Where a model may look for its other files, and how large it may be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// A folder tree that materials, textures and buffers may lie in, besides the model's own.
    /// A model given as bytes counts as lying in it, and without one can name no file.
    pub root: Option<PathBuf>,
    /// Whether it is held to those two trees.
    pub reach: Reach,
    /// How large it may be.
    pub limits: Limits,
}

/// How far the paths in a model may lead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// Into its own folder tree and the root's, so that a stranger's model cannot put private
    /// files into a picture.
    #[default]
    OwnTrees,
    /// To any file, for pictures that stay on the user's own screen.
    Anywhere,
}

/// The sizes past which a model is refused, or a texture left out with a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Triangles, lines and points together, with every instance counted. By default 250 million.
    pub primitives: usize,
    /// Parts, with every instance counted. By default 2 million.
    pub parts: usize,
    /// How deeply glTF's nodes nest. By default 10,000.
    pub depth: usize,
    /// The bytes of one file. By default 16 GiB, or all that can be addressed.
    pub file_bytes: usize,
    /// The width or height of an image. By default, and at most, 16,384.
    pub image_side: u32,
    /// The pixels of all textures together. By default 2³⁰, which is 64 images of 4096².
    pub texture_pixels: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            primitives: MAX_PRIMITIVES,
            parts: 2_000_000,
            depth: 10_000,
            file_bytes: 16_usize.saturating_mul(1 << 30),
            image_side: <crate::Image>::MAX_SIDE,
            texture_pixels: 1 << 30,
        }
    }
}

/// `Ok` unless there are more than `limit` of `what`.
pub(super) fn admit(count: usize, limit: usize, what: &'static str) -> Result<(), LoadCause> {
    if count <= limit { Ok(()) } else { Err(uvn_kernel::Error::TooMany { what, limit }.into()) }
}
