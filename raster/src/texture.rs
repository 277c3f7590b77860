//! Images that lie on surfaces.

use std::sync::Arc;

use crate::image::Image;

/// An sRGB image and the way to read it. Clones share the pixels.
///
/// This is a description only: the rasterizer does not draw textures.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// The pixels. Texture coordinates run from (0, 0) at the top left to (1, 1).
    pub image: Arc<Image>,
    /// How to read between and beyond them.
    pub sampler: Sampler,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampler {
    /// How neighbouring texels mix.
    pub filter: Filter,
    /// What lies beyond the edges, across and down.
    pub wrap: [Wrap; 2],
}

/// How neighbouring texels mix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// The nearest texel.
    Nearest,
    /// The four nearest texels.
    Bilinear,
    /// The four nearest in each of two mipmap levels.
    #[default]
    Trilinear,
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// Its outermost texels.
    Clamp,
    /// Its mirror image.
    Mirror,
}
