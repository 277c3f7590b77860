//! Reading textures.

// Each imports only from those above it.
mod pixels;

mod mipmaps;

mod footprint;

mod sampling;

use std::sync::{Arc, OnceLock};

use uvn_asset::{Color, Sampler, Texture, TextureImage};
use uvn_kernel::prelude::{Affine2, World};

pub(crate) use self::footprint::Footprint;
pub(crate) use self::mipmaps::Mipmaps;
pub(crate) use self::pixels::{Content, texel_of};
pub(crate) use self::sampling::{Lookup, read_table};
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
        let Ok(Ok(mipmaps)) = prepared(&self.image, Content::Color) else { return Color::WHITE };
        let footprint = Footprint { uv, steps: derivatives }.transformed(&self.transform.cast());
        let (taps, mut lookup, mut sum) =
            (footprint.taps(mipmaps, self.sampler), Lookup::filled(0.0), [0.0; 4]);
        for tap in 0..taps.count as u8 {
            lookup.aim_at_level(self.sampler, taps.uv(tap.into()), taps.detail);
            lookup.weigh(mipmaps, self.sampler);
            sum.iter_mut().zip(lookup.fetch(mipmaps)).for_each(|(sum, channel)| *sum += channel);
        }
        sum.map(|channel| channel / taps.count).into()
    }
}

/// A texture that is ready to be read.
pub(crate) struct BoundTexture {
    pub(crate) mipmaps: Arc<Mipmaps>,
    pub(crate) sampler: Sampler,
    pub(crate) transform: Affine2<World, World, f32>,
    /// Whether it lies on the first or the second pair of a geometry's coordinates.
    pub(crate) pair: usize,
}

impl BoundTexture {
    /// `None` if it lies on neither of these sets of coordinates, or the image is damaged, which
    /// [`damage`] then tells. Fails if memory runs out.
    pub(crate) fn new(
        texture: &Texture,
        content: Content,
        uv_sets: [u32; 2],
    ) -> Result<Option<Self>> {
        let Some(pair) = uv_sets.iter().position(|&set| set == texture.uv_set) else {
            return Ok(None);
        };
        let mipmaps = prepared(&texture.image, content).as_ref().map_err(Clone::clone)?;
        Ok(mipmaps.as_ref().ok().map(|mipmaps| Self {
            mipmaps: Arc::clone(mipmaps),
            sampler: texture.sampler,
            transform: texture.transform.cast(),
            pair,
        }))
    }
}

/// An image's mipmaps, or the warning that it is damaged, or the lack of memory.
type Prepared = Result<Result<Arc<Mipmaps>, String>>;

/// What an image keeps for each kind of [`Content`] that it is read as.
type Kept = [OnceLock<Prepared>; 3];

fn kept(image: &TextureImage) -> &Kept {
    let kept = image.prepared().get_or_init(|| Arc::new(Kept::default()));
    kept.downcast_ref().expect("only this function fills the place")
}

/// Decodes an image the first time. Only its mipmaps are kept.
pub(crate) fn prepared(image: &TextureImage, content: Content) -> &Prepared {
    kept(image)[content as usize].get_or_init(|| {
        Ok(match image.decode_or_warn()? {
            Ok(pixels) => Ok(Mipmaps::new(pixels, content)?.into()),
            Err(warning) => Err(warning),
        })
    })
}

pub(crate) fn is_prepared(image: &TextureImage, content: Content) -> bool {
    kept(image)[content as usize].get().is_some()
}

/// The warning for an image that was drawn, and turned out to be damaged.
pub(crate) fn damage(image: &TextureImage) -> Option<&String> {
    kept(image).iter().find_map(|prepared| prepared.get()?.as_ref().ok()?.as_ref().err())
}
