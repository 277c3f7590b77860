//! What a model is allowed.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use uvn_kernel::prelude::{Error, Mesh};

use crate::error::{Cause, LoadCause};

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
    /// Vertices may be three times as many.
    pub primitives: usize,
    /// Parts, with every instance counted. By default 2 million.
    pub parts: usize,
    /// How deeply nodes nest. By default 10,000, and for 3MF's components at most 200.
    pub depth: usize,
    /// The bytes of one file, and of all that is inflated or decoded from it. By default 16 GiB, or all that can be addressed.
    pub file_bytes: usize,
    /// The width or height of an image. By default, and at most, 16,384.
    pub image_side: u32,
    /// The pixels of all textures that are drawn. By default 2³⁰, which is 64 images of 4096².
    pub texture_pixels: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            primitives: 250_000_000,
            parts: 2_000_000,
            depth: 10_000,
            file_bytes: 16_usize.saturating_mul(1 << 30),
            image_side: 16_384,
            texture_pixels: 1 << 30,
        }
    }
}

impl Limits {
    /// Each triangle may bring three vertices of its own, and all must fit a mesh.
    #[inline]
    fn most_primitives(&self) -> usize {
        self.primitives.min(<Mesh>::MAX_ELEMENTS / 3)
    }

    #[inline]
    pub(crate) fn admit_primitives(&self, count: usize) -> Result<(), Cause> {
        Ok(admit(count, self.most_primitives(), "triangles, lines and points")?)
    }

    #[inline]
    pub(crate) fn admit_vertices(&self, count: usize) -> Result<(), Cause> {
        Ok(admit(count, 3 * self.most_primitives(), "vertices")?)
    }
}

/// `Ok` unless there are more than `limit` of `what`.
#[inline]
pub(crate) fn admit(count: usize, limit: usize, what: &'static str) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::TooMany { what, limit }) }
}

pub(crate) fn read_file(path: &Path, limits: &Limits) -> Result<Vec<u8>, LoadCause> {
    let admit = |length| admit(length, limits.file_bytes, "bytes in the file");
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    admit(length)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).map_err(io::Error::from)?;
    // A pipe does not tell its length.
    file.take((limits.file_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    admit(bytes.len())?;
    Ok(bytes)
}
