//! Images that lie on surfaces.

mod image;
mod sampler;

use uvn_kernel::prelude::Affine2;

pub use self::image::TextureImage;
pub use self::sampler::{Filter, Sampler, Wrap};

/// An image of any size, and the way to read it. Clones share the image.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// The texels.
    pub image: TextureImage,
    /// How to read between and beyond the texels.
    pub sampler: Sampler,
    /// Moves the texture coordinates, which then run from (0, 0) at the bottom left to (1, 1).
    pub transform: Affine2,
    /// Which of a [`Part`](crate::Part)'s sets of texture coordinates it lies on.
    pub uv_set: u32,
    /// How strongly a map of normals, bumps or occlusion acts. By default 1.
    pub strength: f32,
}

impl Texture {
    /// A repeating, trilinear texture of an [`Image`](crate::Image) or a [`TextureImage`].
    pub fn new(image: impl Into<TextureImage>) -> Self {
        Self {
            image: image.into(),
            sampler: Sampler::default(),
            transform: Affine2::identity(),
            uv_set: 0,
            strength: 1.0,
        }
    }
}
