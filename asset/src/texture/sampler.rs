//! The choices in reading a texture.

/// How a texture is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// How neighbouring texels mix.
    pub filter: Filter,
    /// What lies beyond the edges, across and down.
    pub wrap: [Wrap; 2],
}

/// How neighbouring texels mix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest texel.
    Nearest,
    /// The four nearest texels.
    Bilinear,
    /// The four nearest in each of two mipmap levels.
    #[default]
    Trilinear,
    /// Up to sixteen of those reads along a pixel's footprint, which keeps a slanted surface sharp.
    Anisotropic,
    /// The nearest texel from close by, and as `Trilinear` from afar.
    Pixelated,
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// Its outermost texels.
    Clamp,
    /// Its mirror image.
    Mirror,
}
