//! Images that lie on surfaces.

use std::sync::Arc;

use uvn_kernel::prelude::Affine2;

use crate::image::Image;

/// An sRGB image and the way to read it. Clones share the pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    image: Arc<Image>,
    /// How to read between and beyond the texels.
    pub sampler: Sampler,
    /// Moves the texture coordinates, which then run from (0, 0) at the bottom left to (1, 1).
    pub transform: Affine2,
}

impl Texture {
    /// A repeating, trilinear texture.
    pub fn new(image: Image) -> Self {
        Self { image: Arc::new(image), sampler: Sampler::default(), transform: Affine2::identity() }
    }

    /// The texels.
    pub fn image(&self) -> &Image {
        &self.image
    }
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
