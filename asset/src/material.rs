//! How a surface looks.

use std::collections::BTreeMap;
use std::sync::Arc;

use uvn_kernel::prelude::Lerp;

use crate::color::Color;
use crate::texture::Texture;

/// A Blinn-Phong surface. With `base` as `color` times the vertex colour and the texture, it shows
///
/// `emissive + base · ambient · ambient light + Σ light · (base · n·l + specular · (n·h)^shininess)`
///
/// summed over the lights with n·l > 0. Here n is the normal, l points to the light, and h is
/// halfway between l and the way to the eye. Back faces are lit with the normal reversed.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// What a file calls it. That need not be unique.
    pub name: Option<Arc<str>>,
    /// The share of diffuse light that it reflects, and its opacity.
    pub color: Color,
    /// What takes the place of `color` on back faces.
    pub back_color: Option<Color>,
    /// Multiplies the colour and the opacity, where the geometry has texture coordinates.
    pub texture: Option<Texture>,
    /// What the opacity does.
    pub alpha: AlphaMode,
    /// Multiplies the scene's ambient light.
    pub ambient: Color,
    /// The colour of its highlights.
    pub specular: Color,
    /// The exponent of its highlights: the greater, the smaller they are. Zero counts as one.
    pub shininess: u32,
    /// The light that it gives off itself, which falls on nothing else.
    pub emissive: Color,
    /// Multiplies `emissive`, where the geometry has texture coordinates.
    pub emissive_texture: Option<Texture>,
    /// Where the light is computed.
    pub shading: Shading,
    /// Which faces are left out.
    pub cull: Cull,
    /// The factors of a surface that was authored as physically based. It is drawn with the
    /// highlight above, which a reader derives from these.
    pub metal_roughness: Option<MetalRoughness>,
    /// The further textures that it was authored with. They are kept, and not drawn.
    pub maps: BTreeMap<Slot, Texture>,
    /// The JSON of its glTF extensions that no field here holds, to be written again. Their textures
    /// are among the `maps`.
    pub gltf_extensions: Option<Arc<str>>,
    /// Likewise the statements of MTL that hold only numbers, such as `Ni 1.5`, a line each.
    pub mtl_statements: Arc<str>,
}

/// The factors of glTF's physically based model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MetalRoughness {
    /// From 0 for a dielectric to 1 for a metal.
    pub metallic: f32,
    /// From 0 for a mirror to 1 for a matt surface.
    pub roughness: f32,
}

/// What one of a material's further textures stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Slot {
    /// Roughness in green and metalness in blue, as in glTF.
    MetalRoughness,
    /// Normals in tangent space.
    Normal,
    /// In red, the share of ambient light that arrives.
    Occlusion,
    /// Heights, whose slopes turn the normals.
    Bump,
    /// The colour of highlights.
    Specular,
    /// The exponent of highlights.
    Shininess,
    /// Roughness alone.
    Roughness,
    /// Metalness alone.
    Metallic,
    /// Another map of MTL, by its keyword.
    Mtl(String),
    /// A texture of a glTF extension, by the JSON pointer to it from its material.
    Gltf(String),
}

impl Slot {
    pub(crate) fn is_of_mtl_alone(&self) -> bool {
        !matches!(self, Self::MetalRoughness | Self::Normal | Self::Occlusion | Self::Gltf(_))
    }
}

impl MetalRoughness {
    /// The colour and the exponent of a Blinn-Phong highlight that is about as wide as the
    /// microfacet one, and fainter the rougher.
    pub(crate) fn highlight(self, color: Color) -> (Color, u32) {
        let (alpha, gloss) = (self.roughness * self.roughness, 1.0 - self.roughness);
        let [r, g, b] = color.rgb().map(|channel| 0.5.lerp(channel, self.metallic) * gloss * gloss);
        (Color::linear(r, g, b), (2.0 / (alpha * alpha) - 2.0).clamp(1.0, 512.0) as u32)
    }
}

impl Material {
    /// A surface that shows this colour, texture or material as it is, whatever the lights.
    pub fn unlit(look: impl Into<Self>) -> Self {
        Self { shading: Shading::Unlit, ..look.into() }
    }

    /// The material of a mesh that has none: white if it has vertex colours, so that they show as
    /// they are, and else the default.
    pub fn plain(has_vertex_colors: bool) -> Self {
        if has_vertex_colors { Color::WHITE.into() } else { Self::default() }
    }

    /// Its own factors, or else those of a dielectric whose highlight is about as wide as its own.
    pub(crate) fn metal_roughness_or_nearest(&self) -> MetalRoughness {
        let by_exponent = (2.0 / (self.shininess as f32 + 2.0)).sqrt().sqrt();
        let roughness = if self.specular == Color::BLACK { 1.0 } else { by_exponent };
        self.metal_roughness.unwrap_or(MetalRoughness { metallic: 0.0, roughness })
    }

    /// The set of texture coordinates that its colour lies on, or else its emission.
    pub fn uv_set(&self) -> u32 {
        self.texture.as_ref().or(self.emissive_texture.as_ref()).map_or(0, |it| it.uv_set)
    }

    /// All of its textures.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.texture.iter().chain(&self.emissive_texture).chain(self.maps.values())
    }
}

/// What a surface's opacity does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing: the surface hides what is behind it.
    #[default]
    Opaque,
    /// The surface is opaque where its opacity is at least this, and absent elsewhere.
    Mask(f32),
    /// The surface covers that share of what is behind it.
    Blend,
    /// The surface adds that share of its light to what is behind it, as a flame does.
    Add,
}

impl AlphaMode {
    /// Whether what is behind the surface shows through it.
    #[inline]
    pub fn blends(self) -> bool {
        matches!(self, Self::Blend | Self::Add)
    }
}

/// Where the light on a surface is computed. Without vertex normals, the face's normal serves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    /// Nowhere: the surface shows its colour times the vertex colour. A texture multiplies that.
    Unlit,
    /// At each triangle's centroid, with its face normal and its first corner's colour.
    Flat,
    /// At each vertex, and interpolated between them.
    Gouraud,
    /// At each pixel, from the interpolated normal.
    #[default]
    Phong,
}

/// Which faces are left out. Lines and points never are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cull {
    /// Both sides are drawn.
    #[default]
    None,
    /// Faces turned away from the eye, which a closed mesh hides anyway.
    Back,
    /// Faces turned towards the eye.
    Front,
}

/// Light grey with a soft highlight, two-sided and lit at each pixel.
impl Default for Material {
    fn default() -> Self {
        Color::gray(0.7).into()
    }
}

/// The default material in this colour.
impl From<Color> for Material {
    fn from(color: Color) -> Self {
        Self {
            name: None,
            color,
            back_color: None,
            texture: None,
            alpha: AlphaMode::default(),
            ambient: Color::WHITE,
            emissive_texture: None,
            specular: Color::gray(0.12),
            shininess: 32,
            emissive: Color::BLACK,
            shading: Shading::default(),
            cull: Cull::default(),
            metal_roughness: None,
            maps: BTreeMap::new(),
            gltf_extensions: None,
            mtl_statements: Arc::default(),
        }
    }
}

/// The default material in white, with this texture.
impl From<Texture> for Material {
    fn from(texture: Texture) -> Self {
        Self { texture: Some(texture), ..Color::WHITE.into() }
    }
}
