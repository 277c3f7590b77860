//! MTL, the materials of OBJ.

mod library;
mod read;
mod write;

pub(crate) use library::{Library, note_library};
pub(crate) use write::Companions;

/// A material as an MTL file states it. What the file leaves out is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
struct MtlMaterial {
    /// What `usemtl` calls it.
    name: Vec<u8>,
    /// `Kd`.
    diffuse: Option<[f32; 3]>,
    /// `Ks`.
    specular: Option<[f32; 3]>,
    /// `Ke`.
    emissive: Option<[f32; 3]>,
    /// `Ns`, the exponent of highlights.
    shininess: Option<f32>,
    /// `d`, or else 1 − `Tr`.
    opacity: Option<f32>,
    /// `map_Kd`.
    diffuse_map: Option<TextureMap>,
    /// `map_Ke`.
    emissive_map: Option<TextureMap>,
    /// `map_d`.
    opacity_map: Option<TextureMap>,
    /// The keyword and the image of every map, those above included.
    all_maps: Vec<(String, TextureMap)>,
}

/// An image, read at `scale · uv + offset`.
#[derive(Clone, Debug, PartialEq)]
struct TextureMap {
    /// The file, as written: it may have spaces and backslashes.
    path: Vec<u8>,
    /// `-s`.
    scale: [f64; 2],
    /// `-o`.
    offset: [f64; 2],
    /// `-clamp`: whether the image stops at its edges, rather than repeating.
    clamp: bool,
}
