//! How a surface looks.

mod pbr;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::pbr::{Pbr, SpecularGlossiness};
use crate::color::Color;
use crate::texture::Texture;

/// How a surface looks. Its `shading` says which model lights it: none, Blinn-Phong, or the physically
/// based one of [`Pbr`].
///
/// Under Blinn-Phong, with `base` as `color` times the vertex colour and the texture, it shows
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
    /// How the light is computed.
    pub shading: Shading,
    /// Which faces are left out.
    pub cull: Cull,
    /// Its physically based factors, which stand in for `ambient`, `specular` and `shininess`.
    pub pbr: Option<Arc<Pbr>>,
    /// Its further textures. Physically based shading draws those that [`Slot`] says.
    pub maps: BTreeMap<Slot, Texture>,
    /// The JSON of its glTF extensions that no field here holds, to be written again. Their textures
    /// are among the `maps`.
    pub gltf_extensions: Option<Arc<str>>,
    /// Likewise the statements of MTL that hold only numbers, such as `Ni 1.5`, a line each.
    pub mtl_statements: Arc<str>,
}

/// What one of a material's further textures stands for. Those from `Bump` on are kept, and not drawn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Slot {
    /// Roughness in green and metalness in blue, as in glTF.
    MetalRoughness,
    /// Normals in tangent space.
    Normal,
    /// In red, the share of ambient light that arrives.
    Occlusion,
    /// Roughness alone, in red.
    Roughness,
    /// Metalness alone, in red.
    Metallic,
    /// The specular colour, and in alpha the glossiness.
    SpecularGlossiness,
    /// In alpha, [`Pbr::specular`].
    SpecularStrength,
    /// [`Pbr::specular_color`].
    SpecularColor,
    /// In red, [`Pbr::clearcoat`].
    Clearcoat,
    /// In green, [`Pbr::clearcoat_roughness`].
    ClearcoatRoughness,
    /// The clearcoat's normals, in tangent space.
    ClearcoatNormal,
    /// [`Pbr::sheen_color`].
    SheenColor,
    /// In alpha, [`Pbr::sheen_roughness`].
    SheenRoughness,
    /// In red, [`Pbr::transmission`].
    Transmission,
    /// In green, [`Pbr::thickness`].
    Thickness,
    /// In red, [`Pbr::iridescence`].
    Iridescence,
    /// In green, a place between the two ends of [`Pbr::iridescence_thickness`].
    IridescenceThickness,
    /// In red and green a direction in tangent space, and in blue [`Pbr::anisotropy`].
    Anisotropy,
    /// Heights, whose slopes turn the normals.
    Bump,
    /// The colour of Blinn-Phong's highlights.
    Specular,
    /// Their exponent.
    Shininess,
    /// Another map of MTL, by its keyword.
    Mtl(String),
    /// A texture of a glTF extension, by the JSON pointer to it from its material.
    Gltf(String),
}

impl Slot {
    /// Whether physically based shading reads it.
    pub fn is_drawn(&self) -> bool {
        *self < Self::Bump
    }

    /// Whether its texels are sRGB, and not plain numbers.
    pub fn holds_colors(&self) -> bool {
        matches!(self, Self::SpecularGlossiness | Self::SpecularColor | Self::SheenColor)
    }

    pub(crate) fn is_of_mtl_alone(&self) -> bool {
        use Slot::*;
        matches!(self, Roughness | Metallic | Bump | Specular | Shininess | Mtl(_))
    }

    pub(crate) fn is_of_gltf_alone(&self) -> bool {
        !self.is_of_mtl_alone() && *self != Self::Normal
    }
}

impl Material {
    /// A surface that shows this colour, texture or material as it is, whatever the lights.
    pub fn unlit(look: impl Into<Self>) -> Self {
        Self { shading: Shading::Unlit, ..look.into() }
    }

    /// A physically based surface, whose base colour is this colour or texture.
    pub fn pbr(look: impl Into<Self>, factors: Pbr) -> Self {
        let look = look.into();
        let (specular, shininess) = factors.highlight(look.color);
        Self { shading: Shading::Pbr, pbr: Some(factors.into()), specular, shininess, ..look }
    }

    /// The material of a mesh that has none: white if it has vertex colours, so that they show as
    /// they are, and else the default.
    pub fn plain(has_vertex_colors: bool) -> Self {
        if has_vertex_colors { Color::WHITE.into() } else { Self::default() }
    }

    /// Its own factors, or else those of a dielectric whose highlight is about as wide as its own.
    pub fn pbr_or_nearest(&self) -> Pbr {
        let by_exponent = (2.0 / (self.shininess as f32 + 2.0)).sqrt().sqrt();
        let roughness = if self.specular == Color::BLACK { 1.0 } else { by_exponent };
        self.pbr.as_deref().copied().unwrap_or(Pbr { roughness, ..Pbr::default() })
    }

    /// The set of texture coordinates that its colour lies on, or else its first other texture.
    pub fn uv_set(&self) -> u32 {
        self.textures().next().map_or(0, |it| it.uv_set)
    }

    /// The first two sets that its textures lie on, or one set twice. No more are drawn.
    pub fn uv_sets(&self) -> [u32; 2] {
        let first = self.uv_set();
        [first, self.textures().map(|it| it.uv_set).find(|&set| set != first).unwrap_or(first)]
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

/// How the light on a surface is computed. Without vertex normals, the face's normal serves.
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
    /// At each pixel, by the physically based model and not by Blinn-Phong.
    Pbr,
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
            pbr: None,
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
