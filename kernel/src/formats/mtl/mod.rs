//! MTL, the materials of OBJ.

mod read;
mod write;

use alloc::vec::Vec;

pub use read::read_mtl;
pub use write::write_mtl;

/// A material as an MTL file states it. What the file leaves out is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MtlMaterial {
    /// What `usemtl` calls it.
    pub name: Vec<u8>,
    /// `Kd`.
    pub diffuse: Option<[f32; 3]>,
    /// `Ks`.
    pub specular: Option<[f32; 3]>,
    /// `Ke`.
    pub emissive: Option<[f32; 3]>,
    /// `Ns`, the exponent of highlights.
    pub shininess: Option<f32>,
    /// `d`, or else 1 − `Tr`.
    pub opacity: Option<f32>,
    /// `map_Kd`.
    pub diffuse_map: Option<TextureMap>,
    /// `map_Ke`.
    pub emissive_map: Option<TextureMap>,
    /// `map_d`.
    pub opacity_map: Option<TextureMap>,
}

/// An image, read at `scale · uv + offset`.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureMap {
    /// The file, as written: it may have spaces and backslashes.
    pub path: Vec<u8>,
    /// `-s`.
    pub scale: [f64; 2],
    /// `-o`.
    pub offset: [f64; 2],
    /// `-clamp`: whether the image stops at its edges, rather than repeating.
    pub clamp: bool,
}
