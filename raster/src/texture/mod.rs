//! Images that lie on surfaces.

mod mipmaps;
mod sampler;
mod sampling;

use std::fmt;
use std::sync::{Arc, OnceLock};

use uvn_kernel::prelude::Affine2;

use self::mipmaps::Mipmaps;
pub use self::sampler::{Filter, Sampler, Wrap};
pub(crate) use self::sampling::Lookup;
use crate::color::Color;
use crate::image::Image;

/// An sRGB image of any size, and the way to read it. Clones share the pixels.
///
/// Texels mix in linear light. To draw into a texture, make one of a frame's colour:
///
/// ```
/// use uvn_raster::prelude::*;
///
/// let mut frame = Frame::new(64, 64)?;
/// let scene = Scene { background: Color::srgb(255, 0, 0), ..Scene::default() };
/// Renderer::new().render(&scene, &scene.fit_camera(Framing::default(), 1.0)?, &mut frame)?;
///
/// let screen = Texture::new(frame.into_color());
/// assert_eq!(screen.sample([0.5, 0.5]).to_srgba(), [255, 0, 0, 255]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Texture {
    texels: Arc<(Image, OnceLock<Mipmaps>)>,
    /// How to read between and beyond the texels.
    pub sampler: Sampler,
    /// Moves the texture coordinates, which then run from (0, 0) at the bottom left to (1, 1).
    pub transform: Affine2,
}

impl Texture {
    /// A repeating, trilinear texture. Its mipmaps are made when it is first read.
    pub fn new(image: Image) -> Self {
        let texels = Arc::new((image, OnceLock::new()));
        Self { texels, sampler: Sampler::default(), transform: Affine2::identity() }
    }

    /// The texels.
    pub fn image(&self) -> &Image {
        &self.texels.0
    }

    /// The colour at these texture coordinates, from the full-size image. (0, 0) is its bottom left
    /// corner and (1, 1) its top right.
    pub fn sample(&self, uv: [f32; 2]) -> Color {
        self.sample_over(uv, [[0.0; 2]; 2])
    }

    /// The colour at these texture coordinates, for a pixel across and down which they change by
    /// `steps`. A coordinate that is not finite reads some texel.
    pub fn sample_over(&self, uv: [f32; 2], steps: [[f32; 2]; 2]) -> Color {
        let transform = self.transform.cast::<f32>();
        let steps =
            steps.map(|step| (transform * uvn_kernel::algebra::Vector::from(step)).to_array());
        let (mipmaps, mut lookup) = (self.mipmaps(), Lookup::filled(0.0));
        lookup.aim(mipmaps, self.sampler, transform.apply_to_lanes(uv), steps);
        lookup.weigh(mipmaps, self.sampler);
        lookup.fetch(mipmaps).into()
    }

    #[inline]
    pub(crate) fn mipmaps(&self) -> &Mipmaps {
        self.texels.1.get_or_init(|| Mipmaps::new(self.image()))
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        (self.sampler, self.transform) == (other.sampler, other.transform)
            && (Arc::ptr_eq(&self.texels, &other.texels) || self.image() == other.image())
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Texture")
            .field(self.image())
            .field(&self.sampler)
            .field(&self.transform)
            .finish()
    }
}
