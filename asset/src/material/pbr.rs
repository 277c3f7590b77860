//! The factors of glTF's physically based model.

use uvn_kernel::prelude::Lerp;

use crate::color::Color;

/// A microfacet surface, by the glTF specification and its extensions. Each factor is multiplied by
/// the map in its [`Slot`](super::Slot), if the material has one. The default is a matt dielectric.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pbr {
    /// From 0 for a dielectric to 1 for a metal.
    pub metallic: f32,
    /// From 0 for a mirror to 1 for a matt surface.
    pub roughness: f32,
    /// The index of refraction, 1.5 by default. Zero stands for infinity.
    pub ior: f32,
    /// How much of its reflection a dielectric keeps, 1 by default.
    pub specular: f32,
    /// Tints that reflection, except at grazing angles.
    pub specular_color: [f32; 3],
    /// The strength of a layer of varnish.
    pub clearcoat: f32,
    /// Its roughness.
    pub clearcoat_roughness: f32,
    /// The colour of the fibres on a cloth. Black for none.
    pub sheen_color: [f32; 3],
    /// Their roughness.
    pub sheen_roughness: f32,
    /// The share of the diffuse light that passes through instead, as in glass.
    pub transmission: f32,
    /// How far that light goes inside, in the mesh's units. Zero for a thin wall, which bends none.
    pub thickness: f32,
    /// What white light becomes inside, after the attenuation distance.
    pub attenuation_color: [f32; 3],
    /// In the world's units, and by default infinite.
    pub attenuation_distance: f32,
    /// The strength of a thin film, as on a soap bubble.
    pub iridescence: f32,
    /// The film's index of refraction.
    pub iridescence_ior: f32,
    /// Its thickness in nanometres, where its map is black and where that is white or absent.
    pub iridescence_thickness: [f32; 2],
    /// How far highlights stretch along the tangent, as on brushed metal.
    pub anisotropy: f32,
    /// Turns that direction counter-clockwise, in radians.
    pub anisotropy_rotation: f32,
    /// What takes the place of the first five factors, in an older kind of material.
    pub specular_glossiness: Option<SpecularGlossiness>,
}

/// The factors of `KHR_materials_pbrSpecularGlossiness`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpecularGlossiness {
    /// What the surface reflects head on.
    pub specular: [f32; 3],
    /// One less the roughness.
    pub glossiness: f32,
}

impl Default for Pbr {
    fn default() -> Self {
        Self {
            metallic: 0.0,
            roughness: 1.0,
            ior: 1.5,
            specular: 1.0,
            specular_color: [1.0; 3],
            clearcoat: 0.0,
            clearcoat_roughness: 0.0,
            sheen_color: [0.0; 3],
            sheen_roughness: 0.0,
            transmission: 0.0,
            thickness: 0.0,
            attenuation_color: [1.0; 3],
            attenuation_distance: f32::INFINITY,
            iridescence: 0.0,
            iridescence_ior: 1.3,
            iridescence_thickness: [100.0, 400.0],
            anisotropy: 0.0,
            anisotropy_rotation: 0.0,
            specular_glossiness: None,
        }
    }
}

impl Pbr {
    /// The colour and the exponent of a Blinn-Phong highlight that is about as wide as the
    /// microfacet one, and fainter the rougher.
    pub(crate) fn highlight(&self, color: Color) -> (Color, u32) {
        let (metallic, roughness) = match self.specular_glossiness {
            Some(old) => (0.0, 1.0 - old.glossiness),
            None => (self.metallic, self.roughness),
        };
        let (alpha, gloss) = (roughness * roughness, 1.0 - roughness);
        let [r, g, b] = color.rgb().map(|channel| 0.5.lerp(channel, metallic) * gloss * gloss);
        (Color::linear(r, g, b), (2.0 / (alpha * alpha) - 2.0).clamp(1.0, 512.0) as u32)
    }
}
