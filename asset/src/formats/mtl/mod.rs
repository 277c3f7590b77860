//! MTL, the materials of OBJ.

mod library;
mod read;
mod write;

pub(crate) use library::{Library, note_library};
pub(crate) use write::{Companions, originals};

use crate::color::Color;
use crate::material::Slot;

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
    /// Whether `illum` names a model without highlights.
    is_matt: bool,
    /// `d`, or else 1 − `Tr`.
    opacity: Option<f32>,
    /// `Pr`.
    roughness: Option<f32>,
    /// `Pm`.
    metallic: Option<f32>,
    /// Where a surface is opaque or absent by its alpha. MTL cannot say that, so a comment does.
    cutoff: Option<f32>,
    /// Every map, after its keyword. A reader gives that in lower case.
    maps: Vec<(String, TextureMap)>,
    /// The other statements of numbers, a line each.
    others: String,
}

impl MtlMaterial {
    /// `Ns` as a whole number.
    fn exponent(&self) -> Option<u32> {
        self.shininess.map(|exponent| exponent.round() as u32)
    }

    /// The colour that highlights are drawn in, where `otherwise` stands in for `Ks`.
    ///
    /// Below an exponent of 10 a highlight spreads over everything, and would wash the colour out.
    /// Exporters mean a matt surface by that, so it fades.
    fn highlight(&self, otherwise: Color) -> Color {
        let has_roughness = self.roughness.or(self.metallic).is_some();
        let share = match self.exponent() {
            _ if self.is_matt => 0.0,
            Some(0) => 0.0,
            Some(low @ ..10) if !has_roughness => (low * low) as f32 / 100.0,
            _ => 1.0,
        };
        let [r, g, b] = self.specular.unwrap_or(otherwise.rgb()).map(|channel| channel * share);
        Color::linear(r, g, b)
    }
}

/// The comment that holds a cutoff.
const CUTOFF: &str = "#alpha_cutoff";

/// The keywords of further maps. Each slot is written with its first.
const SLOTS: [(&str, Slot); 8] = [
    ("norm", Slot::Normal),
    ("map_norm", Slot::Normal),
    ("map_Bump", Slot::Bump),
    ("bump", Slot::Bump),
    ("map_Ks", Slot::Specular),
    ("map_Ns", Slot::Shininess),
    ("map_Pr", Slot::Roughness),
    ("map_Pm", Slot::Metallic),
];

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
    /// `-bm`.
    strength: f32,
}
