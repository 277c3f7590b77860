//! From glTF's physically based materials to ours.

use std::collections::{HashMap, HashSet};

use gltf::json::material::AlphaMode as JsonAlpha;
use gltf::json::texture::{Info, MagFilter, MinFilter, WrappingMode};
use gltf::json::{self, Index};
use uvn_kernel::prelude::*;

use super::buffers::{Buffers, embedded, find};
use super::document::{entry, malformed, valid};
use crate::color::Color;
use crate::import::error::LoadCause;
use crate::import::resources::Resources;
use crate::material::{AlphaMode, Cull, Material, Shading};
use crate::texture::{Filter, Sampler, Texture, Wrap};

#[derive(Clone)]
pub(super) struct Look {
    pub(super) name: Option<String>,
    pub(super) material: Material,
    /// Which `TEXCOORD_n` the textures use.
    pub(super) uv_set: u32,
}

/// Converts each material, and decodes each image, once and only if it is used.
pub(super) struct Looks<'a> {
    buffers: &'a Buffers<'a>,
    looks: HashMap<usize, Look>,
    names: HashSet<String>,
    images: HashMap<usize, Option<Texture>>,
}

impl<'a> Looks<'a> {
    pub(super) fn new(buffers: &'a Buffers<'a>) -> Self {
        Self { buffers, looks: HashMap::new(), names: HashSet::new(), images: HashMap::new() }
    }

    pub(super) fn get(
        &mut self,
        index: Option<Index<json::Material>>,
        resources: &mut Resources,
    ) -> Result<Look, LoadCause> {
        let Some(index) = index else {
            return Ok(Look {
                name: None,
                material: Material { cull: Cull::Back, ..Color::WHITE.into() },
                uv_set: 0,
            });
        };
        if !self.looks.contains_key(&index.value()) {
            let json = entry(&self.buffers.document.root.materials, index, "materials")?;
            let mut name = json.name.as_deref().map_or(format!("material {index}"), short_name);
            while !self.names.insert(name.clone()) {
                name = format!("{name} {index}");
            }
            let look = self.convert(json, name, resources);
            self.looks.insert(index.value(), look);
        }
        Ok(self.looks[&index.value()].clone())
    }

    fn convert(&mut self, json: &json::Material, name: String, resources: &mut Resources) -> Look {
        let (pbr, extensions) = (&json.pbr_metallic_roughness, json.extensions.as_ref());
        let (color, base, roughness, metallic) =
            match extensions.and_then(|e| e.pbr_specular_glossiness.as_ref()) {
                Some(old) => {
                    (old.diffuse_factor.0, &old.diffuse_texture, 1.0 - old.glossiness_factor.0, 0.0)
                }
                // The factors then only scale a texture that is not read.
                None if pbr.metallic_roughness_texture.is_some() => {
                    (pbr.base_color_factor.0, &pbr.base_color_texture, 0.5, 0.0)
                }
                None => (
                    pbr.base_color_factor.0,
                    &pbr.base_color_texture,
                    pbr.roughness_factor.0,
                    pbr.metallic_factor.0,
                ),
            };
        let color = color.map(|channel| channel.clamp(0.0, 1.0));
        let uv_set = base.as_ref().or(json.emissive_texture.as_ref()).map_or(0, uv_set_of);
        let mut texture = |info: &Option<Info>| {
            let texture = match info.as_ref()? {
                info if uv_set_of(info) == uv_set => self.texture(info, resources),
                _ => Err(malformed("it needs a second set of texture coordinates")),
            };
            resources.or_warn("texture of the material", name.as_bytes(), texture).flatten()
        };
        let (texture, emissive_texture) = (texture(base), texture(&json.emissive_texture));

        let strength = extensions
            .and_then(|e| e.emissive_strength.as_ref())
            .map_or(1.0, |e| e.emissive_strength.0);
        // Without its texture, a glow meant for a few spots would cover the whole surface.
        let is_lost = json.emissive_texture.is_some() && emissive_texture.is_none();
        let [r, g, b] = json
            .emissive_factor
            .0
            .map(|c| if is_lost { 0.0 } else { (c * strength).clamp(0.0, 1e6) });
        let (specular, shininess) =
            highlight(color, roughness.clamp(0.0, 1.0), metallic.clamp(0.0, 1.0));
        let material = Material {
            texture,
            alpha: match valid(json.alpha_mode) {
                Some(JsonAlpha::Mask) => AlphaMode::Mask(json.alpha_cutoff.unwrap_or_default().0),
                Some(JsonAlpha::Blend) => AlphaMode::Blend,
                Some(JsonAlpha::Opaque) | None => AlphaMode::Opaque,
            },
            specular,
            shininess,
            emissive: Color::linear(r, g, b),
            emissive_texture,
            shading: if extensions.is_some_and(|e| e.unlit.is_some()) {
                Shading::Unlit
            } else {
                Shading::default()
            },
            cull: if json.double_sided { Cull::None } else { Cull::Back },
            ..Color::from(color).into()
        };
        Look { name: Some(name), material, uv_set }
    }

    /// `None` if the image is missing or malformed, which has then been warned of.
    fn texture(
        &mut self,
        info: &Info,
        resources: &mut Resources,
    ) -> Result<Option<Texture>, LoadCause> {
        let root = &self.buffers.document.root;
        let json = entry(&root.textures, info.index, "textures")?;
        let webp = json
            .extensions
            .as_ref()
            .and_then(|e| e.others.get("EXT_texture_webp")?["source"].as_u64());
        let source = webp.and_then(|index| index.try_into().ok()).map_or(json.source, Index::new);
        let image = entry(&root.images, source, "images")?;
        let stated =
            json.sampler.map(|index| entry(&root.samplers, index, "samplers")).transpose()?;

        let texture = self.images.entry(source.value()).or_insert_with(|| {
            let decoded = match (image.buffer_view, image.uri.as_deref()) {
                (Some(view), _) => {
                    self.buffers.view(view).and_then(|(bytes, _)| resources.decode_texture(bytes))
                }
                (None, Some(uri)) => match embedded(uri) {
                    Some(bytes) => bytes.and_then(|bytes| resources.decode_texture(&bytes)),
                    None => {
                        let path = find(uri, &mut resources.files);
                        return resources.texture_at(uri.as_bytes(), path);
                    }
                },
                (None, None) => Err(malformed("it has neither a uri nor a bufferView")),
            };
            resources.or_warn("texture", format!("images[{source}]").as_bytes(), decoded)
        });
        Ok(texture.clone().map(|mut texture| {
            (texture.sampler, texture.transform) =
                (stated.map_or(Sampler::default(), sampler), transform(info));
            texture
        }))
    }
}

/// Names are copied into every part, so a very long one would multiply.
pub(super) fn short_name(name: &str) -> String {
    format!("{name:.256}")
}

/// A Blinn-Phong highlight about as wide as the microfacet one, and fainter the rougher.
fn highlight([r, g, b, _]: [f32; 4], roughness: f32, metallic: f32) -> (Color, u32) {
    let (alpha, gloss) = (roughness * roughness, 1.0 - roughness);
    let [r, g, b] = [r, g, b].map(|channel| 0.5.lerp(channel, metallic) * gloss * gloss);
    (Color::linear(r, g, b), (2.0 / (alpha * alpha) - 2.0).clamp(1.0, 512.0) as u32)
}

fn uv_set_of(info: &Info) -> u32 {
    let transform = info.extensions.as_ref().and_then(|e| e.texture_transform.as_ref());
    transform.and_then(|transform| transform.tex_coord).unwrap_or(info.tex_coord)
}

fn transform(info: &Info) -> Affine2 {
    let Some(json) = info.extensions.as_ref().and_then(|e| e.texture_transform.as_ref()) else {
        return Affine2::identity();
    };
    // glTF counts v from the top, so its counter-clockwise turn has a negative angle there.
    let flip = Affine2::scale_axes([1.0, -1.0]).then(Affine2::translation(vector2(0.0, 1.0)));
    flip.then(Affine2::scale_axes(json.scale.0.map(f64::from)))
        .then(Affine2::rotation(-radians(json.rotation.0.into())))
        .then(Affine2::translation(json.offset.0.map(f64::from).into()))
        .then(flip)
}

fn sampler(json: &json::texture::Sampler) -> Sampler {
    let filter = match (json.mag_filter.and_then(valid), json.min_filter.and_then(valid)) {
        (Some(MagFilter::Nearest), _) => Filter::Nearest,
        (_, Some(MinFilter::Nearest | MinFilter::Linear)) => Filter::Bilinear,
        _ => Filter::Trilinear,
    };
    let wrap = [json.wrap_s, json.wrap_t].map(|mode| match valid(mode) {
        Some(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Some(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        Some(WrappingMode::Repeat) | None => Wrap::Repeat,
    });
    Sampler { filter, wrap }
}
