//! Reading textures.

// Each imports only from those above it.
mod pixels;

mod mipmaps;

mod sampling;

use std::sync::Arc;

use uvn_asset::{Color, Sampler, Texture, TextureImage};
use uvn_kernel::algebra::Vector;
use uvn_kernel::prelude::{Affine2, World};

use self::mipmaps::Mipmaps;
pub(crate) use self::sampling::Lookup;
use crate::error::Result;

/// Reading a [`Texture`] as the rasterizer does. Its texels are sRGB, and mix in linear light.
///
/// To draw into a texture, make one of a frame's colour:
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
pub trait SampleTexture {
    /// The colour at these texture coordinates, from the full-size image. (0, 0) is its bottom left
    /// corner and (1, 1) its top right.
    fn sample(&self, uv: [f32; 2]) -> Color {
        self.sample_over(uv, [[0.0; 2]; 2])
    }

    /// The colour at these texture coordinates, for a pixel across and down which they change by
    /// `derivatives`. A coordinate that is not finite reads some texel, and an image that cannot be
    /// decoded reads as white.
    fn sample_over(&self, uv: [f32; 2], derivatives: [[f32; 2]; 2]) -> Color;
}

impl SampleTexture for Texture {
    fn sample_over(&self, uv: [f32; 2], derivatives: [[f32; 2]; 2]) -> Color {
        let Ok(Ok(mipmaps)) = prepared(&self.image) else { return Color::WHITE };
        let transform = self.transform.cast::<f32>();
        let derivatives = derivatives.map(|step| (transform * Vector::from(step)).to_array());
        let mut lookup = Lookup::filled(0.0);
        lookup.aim(mipmaps, self.sampler, transform.apply_to_lanes(uv), derivatives);
        lookup.weigh(mipmaps, self.sampler);
        lookup.fetch(mipmaps).into()
    }
}

/// A texture that is ready to be read.
pub(crate) struct BoundTexture {
    pub(crate) mipmaps: Arc<Mipmaps>,
    pub(crate) sampler: Sampler,
    pub(crate) transform: Affine2<World, World, f32>,
}

impl BoundTexture {
    /// `None` if the image is damaged, which [`damage`] then tells. Fails if memory runs out.
    pub(crate) fn new(texture: &Texture) -> Result<Option<Self>> {
        let mipmaps = prepared(&texture.image).as_ref().map_err(Clone::clone)?;
        Ok(mipmaps.as_ref().ok().map(|mipmaps| Self {
            mipmaps: Arc::clone(mipmaps),
            sampler: texture.sampler,
            transform: texture.transform.cast(),
        }))
    }
}

/// An image's mipmaps, or the warning that it is damaged, or the lack of memory.
type Prepared = Result<Result<Arc<Mipmaps>, String>>;

/// Decodes an image the first time. Only its mipmaps are kept.
pub(crate) fn prepared(image: &TextureImage) -> &Prepared {
    let prepare = || -> Prepared {
        Ok(match image.decode_or_warn()? {
            Ok(pixels) => Ok(Mipmaps::new(pixels)?.into()),
            Err(warning) => Err(warning),
        })
    };
    let kept = image.prepared().get_or_init(|| Arc::new(prepare()));
    kept.downcast_ref().expect("only this function fills the place")
}

/// The warning for an image that was drawn, and turned out to be damaged.
pub(crate) fn damage(image: &TextureImage) -> Option<&String> {
    image.prepared().get()?;
    prepared(image).as_ref().ok()?.as_ref().err()
}
