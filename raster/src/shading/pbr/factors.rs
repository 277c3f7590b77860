//! A material's factors, each with the map that varies it.

use uvn_asset::{Material, Slot, Texture};
use uvn_kernel::simd::Lanes;

use super::brdf::reflectance;
use crate::error::Result;
use crate::shading::maps::{MapId, Maps};
use crate::texture::Content;

const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;
const ALPHA: usize = 3;

/// A value, times some channels of a map from this one on.
#[derive(Clone, Copy)]
pub(super) struct Factor<const N: usize> {
    pub(super) value: [f32; N],
    pub(super) map: Option<(MapId, usize)>,
}

/// A map, and how strongly it acts.
pub(super) type Weighted = Option<(MapId, f32)>;

/// A layer that the material lacks is `None`, and costs nothing.
pub(crate) struct Factors {
    pub(in crate::shading) maps: Maps,
    pub(super) color: Option<MapId>,
    /// Whether the colour's map gives the alpha too.
    pub(super) has_alpha: bool,
    pub(super) emission: Option<Factor<3>>,
    pub(super) normal: Weighted,
    pub(super) occlusion: Weighted,
    pub(super) metallic: Factor<1>,
    /// Or the glossiness.
    pub(super) roughness: Factor<1>,
    pub(super) is_glossiness: bool,
    /// What the dielectric reflects head on, before its weight.
    pub(super) reflectance: Factor<3>,
    pub(super) specular: Factor<1>,
    pub(super) coat: Option<Coat>,
    pub(super) sheen: Option<Sheen>,
    pub(super) glass: Option<Glass>,
    pub(super) film: Option<Film>,
    pub(super) grain: Option<Grain>,
}

pub(super) struct Coat {
    pub(super) strength: Factor<1>,
    pub(super) roughness: Factor<1>,
    pub(super) normal: Weighted,
}

pub(super) struct Sheen {
    pub(super) color: Factor<3>,
    pub(super) roughness: Factor<1>,
}

pub(super) struct Glass {
    pub(super) share: Factor<1>,
    /// In the lighting's units.
    pub(super) thickness: Factor<1>,
    pub(super) ior: f32,
    /// log₂ of the light that is left after each of those units.
    pub(super) absorption: [f32; 3],
}

pub(super) struct Film {
    pub(super) strength: Factor<1>,
    pub(super) ior: f32,
    pub(super) thinnest: f32,
    /// How much thicker it is.
    pub(super) excess: Factor<1>,
}

/// Anisotropy.
pub(super) struct Grain {
    pub(super) strength: Factor<1>,
    /// The sine and the cosine of its turn.
    pub(super) turn: (f32, f32),
}

/// Gathers the maps that are used.
struct Binder<'a> {
    material: &'a Material,
    /// `None` if the geometry has no texture coordinates.
    uv_sets: Option<[u32; 2]>,
    maps: Maps,
}

impl Binder<'_> {
    fn bind(&mut self, texture: Option<&Texture>, content: Content) -> Result<Option<MapId>> {
        let both = texture.zip(self.uv_sets);
        both.map_or(Ok(None), |(texture, sets)| self.maps.add(texture, content, sets))
    }

    fn weighted(&mut self, slot: Slot) -> Result<Weighted> {
        let texture = self.material.maps.get(&slot);
        Ok(self.bind(texture, Content::of(&slot))?.zip(texture.map(|texture| texture.strength)))
    }

    fn factor<const N: usize>(
        &mut self,
        value: [f32; N],
        slot: Slot,
        channel: usize,
    ) -> Result<Factor<N>> {
        let map = if value == [0.0; N] { None } else { self.weighted(slot)? };
        Ok(Factor { value, map: map.map(|(id, _)| (id, channel)) })
    }

    /// From glTF's one map for both, or else from one of MTL's two.
    fn either(&mut self, value: f32, channel: usize, own: Slot) -> Result<Factor<1>> {
        match self.material.maps.contains_key(&own) {
            true => self.factor([value], own, RED),
            false => self.factor([value], Slot::MetalRoughness, channel),
        }
    }
}

impl Factors {
    /// `units` takes the mesh's lengths, and then the world's, to the lighting's. The colour's map
    /// comes first among the maps. Fails if memory runs out.
    pub(in crate::shading) fn new(
        material: &Material,
        has_uvs: bool,
        has_alpha: bool,
        units: [f64; 2],
    ) -> Result<Self> {
        let pbr = material.pbr_or_nearest();
        let uv_sets = has_uvs.then(|| material.uv_sets());
        let mut binder = Binder { material, uv_sets, maps: Maps::default() };
        let color = binder.bind(material.texture.as_ref(), Content::of_color(material))?;

        let glows = material.emissive.rgb() != [0.0; 3];
        let glow_texture = material.emissive_texture.as_ref().filter(|_| glows && has_uvs);
        let glow_map = binder.bind(glow_texture, Content::Color)?.map(|id| (id, RED));
        // Without its texture, a glow meant for a few spots would cover the whole surface.
        let emission = (glows && glow_map.is_some() == glow_texture.is_some())
            .then_some(Factor { value: material.emissive.rgb(), map: glow_map });

        let ior = if pbr.ior == 0.0 { 1e9 } else { pbr.ior.within(1.0, 1e9) };
        let (metallic, roughness, reflectance, specular) = match pbr.specular_glossiness {
            Some(old) => (
                Factor { value: [0.0], map: None },
                binder.factor([old.glossiness], Slot::SpecularGlossiness, ALPHA)?,
                binder.factor(old.specular, Slot::SpecularGlossiness, RED)?,
                Factor { value: [1.0], map: None },
            ),
            None => (
                binder.either(pbr.metallic, BLUE, Slot::Metallic)?,
                binder.either(pbr.roughness, GREEN, Slot::Roughness)?,
                binder.factor(
                    pbr.specular_color.map(|tint| tint * reflectance(ior, 1.0)),
                    Slot::SpecularColor,
                    RED,
                )?,
                binder.factor([pbr.specular], Slot::SpecularStrength, ALPHA)?,
            ),
        };
        let mut factors = Self {
            maps: Maps::default(),
            color,
            has_alpha,
            emission,
            normal: binder.weighted(Slot::Normal)?,
            occlusion: binder.weighted(Slot::Occlusion)?,
            metallic,
            roughness,
            is_glossiness: pbr.specular_glossiness.is_some(),
            reflectance,
            specular,
            coat: None,
            sheen: None,
            glass: None,
            film: None,
            grain: None,
        };
        if pbr.clearcoat > 0.0 {
            factors.coat = Some(Coat {
                strength: binder.factor([pbr.clearcoat], Slot::Clearcoat, RED)?,
                roughness: binder.factor(
                    [pbr.clearcoat_roughness],
                    Slot::ClearcoatRoughness,
                    GREEN,
                )?,
                normal: binder.weighted(Slot::ClearcoatNormal)?,
            });
        }
        if pbr.sheen_color != [0.0; 3] {
            factors.sheen = Some(Sheen {
                color: binder.factor(pbr.sheen_color, Slot::SheenColor, RED)?,
                roughness: binder.factor([pbr.sheen_roughness], Slot::SheenRoughness, ALPHA)?,
            });
        }
        if pbr.transmission > 0.0 {
            let thickness = (f64::from(pbr.thickness) * units[0]) as f32;
            let distance =
                ((f64::from(pbr.attenuation_distance) * units[1]) as f32).at_least(1e-20);
            factors.glass = Some(Glass {
                share: binder.factor([pbr.transmission], Slot::Transmission, RED)?,
                thickness: binder.factor([thickness], Slot::Thickness, GREEN)?,
                ior,
                absorption: pbr
                    .attenuation_color
                    .map(|it| libm::log2f(it.within(1e-30, 1.0)) / distance),
            });
        }
        if pbr.iridescence > 0.0 {
            let [thinnest, thickest] = pbr.iridescence_thickness;
            factors.film = Some(Film {
                strength: binder.factor([pbr.iridescence], Slot::Iridescence, RED)?,
                ior: pbr.iridescence_ior.within(1.0, 1e9),
                thinnest,
                excess: binder.factor([thickest - thinnest], Slot::IridescenceThickness, GREEN)?,
            });
        }
        if pbr.anisotropy > 0.0 {
            factors.grain = Some(Grain {
                strength: binder.factor([pbr.anisotropy], Slot::Anisotropy, BLUE)?,
                turn: libm::sincosf(pbr.anisotropy_rotation),
            });
        }
        Ok(Self { maps: binder.maps, ..factors })
    }

    pub(in crate::shading) fn has_color_map(&self) -> bool {
        self.color.is_some()
    }

    pub(in crate::shading) fn needs_tangents(&self) -> bool {
        self.normal.is_some()
            || self.grain.is_some()
            || self.coat.as_ref().is_some_and(|it| it.normal.is_some())
    }

    pub(in crate::shading) fn is_glass(&self) -> bool {
        self.glass.is_some()
    }
}
