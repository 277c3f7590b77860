//! From glTF's physically based materials to ours.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gltf::json::material::AlphaMode as JsonAlpha;
use gltf::json::texture::{Info, MagFilter, MinFilter, WrappingMode};
use gltf::json::{self, Index};
use serde_json::{Map, Value};
use uvn_kernel::prelude::*;

use super::buffers::{Buffers, embedded, find};
use super::document::{entry, malformed, typed, valid};
use super::extended::{MAPS, has_factors, read_factors};
use super::schema::short_name;
use crate::color::Color;
use crate::error::LoadCause;
use crate::files::Resources;
use crate::material::{AlphaMode, Cull, Material, Pbr, Shading, Slot};
use crate::memory::ensure_room;
use crate::texture::{Filter, Sampler, Texture, TextureImage, Wrap};

/// Converts each material, and reads each image, once and only if it is used.
pub(super) struct Materials<'a> {
    buffers: &'a Buffers<'a>,
    pub(super) converted: Vec<Material>,
    places: HashMap<Index<json::Material>, usize>,
    images: HashMap<Index<json::Image>, Option<TextureImage>>,
    /// By their bytes' address and length, which several views and images may share.
    in_buffers: HashMap<*const [u8], TextureImage>,
}

impl<'a> Materials<'a> {
    pub(super) fn new(buffers: &'a Buffers<'a>) -> Self {
        Self {
            buffers,
            converted: Vec::new(),
            places: HashMap::new(),
            images: HashMap::new(),
            in_buffers: HashMap::new(),
        }
    }

    /// A material's index among the converted ones.
    pub(super) fn get(
        &mut self,
        index: Index<json::Material>,
        resources: &mut Resources<'_>,
    ) -> Result<usize, LoadCause> {
        if !self.places.contains_key(&index) {
            let json = entry(&self.buffers.document.root.materials, index, "materials")?;
            let material = self.convert(json, resources);
            self.places.insert(index, self.converted.len());
            self.converted.push(material);
        }
        Ok(self.places[&index])
    }

    fn convert(&mut self, json: &json::Material, resources: &mut Resources<'_>) -> Material {
        let name = short_name(json.name.as_deref());
        let (pbr, extensions) = (&json.pbr_metallic_roughness, json.extensions.as_ref());
        let (color, base) = match extensions.and_then(|e| e.pbr_specular_glossiness.as_ref()) {
            Some(old) => (old.diffuse_factor.0, &old.diffuse_texture),
            None => (pbr.base_color_factor.0, &pbr.base_color_texture),
        };
        let whole = serde_json::to_value(json).unwrap_or_default();
        let factors = Pbr {
            metallic: pbr.metallic_factor.0.clamp(0.0, 1.0),
            roughness: pbr.roughness_factor.0.clamp(0.0, 1.0),
            ..read_factors(&whole)
        };
        let color = color.map(|channel| channel.clamp(0.0, 1.0));
        let mut texture = |info: &Option<Info>, is_drawn: bool| {
            let texture = self.texture(info.as_ref()?, resources);
            let texture =
                resources.or_warn("texture of the material", name.as_bytes(), texture)??;
            let image = if is_drawn { resources.drawable(texture.image)? } else { texture.image };
            Some(Texture { image, ..texture })
        };
        let (references, gltf_extensions) = further_maps(whole);
        let maps = references.into_iter().filter_map(|(slot, reference)| {
            let strength = reference["scale"].as_f64().or(reference["strength"].as_f64());
            let texture = texture(&typed(&reference).ok(), slot.is_drawn())?;
            Some((slot, Texture { strength: strength.map_or(1.0, |it| it as f32), ..texture }))
        });
        let maps = maps.collect();
        let (texture, emissive_texture) =
            (texture(base, true), texture(&json.emissive_texture, true));

        let strength = extensions
            .and_then(|e| e.emissive_strength.as_ref())
            .map_or(1.0, |e| e.emissive_strength.0);
        // Without its texture, a glow meant for a few spots would cover the whole surface.
        let is_lost = json.emissive_texture.is_some() && emissive_texture.is_none();
        let [r, g, b] = json
            .emissive_factor
            .0
            .map(|c| if is_lost { 0.0 } else { (c * strength).clamp(0.0, 1e6) });
        // Blinn-Phong reads no map of roughness, and the factors only scale that.
        let middling = Pbr { roughness: 0.5, ..Pbr::default() };
        let overall = if pbr.metallic_roughness_texture.is_some() { middling } else { factors };
        let (specular, shininess) = overall.highlight(color.into());
        let material = Material {
            name: json.name.is_some().then(|| name.into()),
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
                Shading::Pbr
            },
            cull: if json.double_sided { Cull::None } else { Cull::Back },
            pbr: Some(factors.into()),
            maps,
            gltf_extensions: gltf_extensions.map(Into::into),
            ..Color::from(color).into()
        };
        if material.textures().any(|texture| !material.uv_sets().contains(&texture.uv_set)) {
            resources.warn("textures on a material's third set of coordinates are not drawn");
        }
        material
    }

    /// `None` if the image is missing or malformed, which has then been warned of.
    fn texture(
        &mut self,
        info: &Info,
        resources: &mut Resources<'_>,
    ) -> Result<Option<Texture>, LoadCause> {
        let root = &self.buffers.document.root;
        let json = entry(&root.textures, info.index, "textures")?;
        let others = json.extensions.iter().flat_map(|it| {
            ["EXT_texture_webp", "KHR_texture_basisu"].map(|name| it.others.get(name))
        });
        let other = others.flatten().find_map(|it| it["source"].as_u64()?.try_into().ok());
        let source = other.map_or(json.source, Index::new);
        let image = entry(&root.images, source, "images")?;
        let stated =
            json.sampler.map(|index| entry(&root.samplers, index, "samplers")).transpose()?;

        if !self.images.contains_key(&source) {
            let image = self.image(image, format!("images[{source}]"), resources);
            self.images.insert(source, image);
        }
        Ok(self.images[&source].clone().map(|image| Texture {
            image,
            sampler: sampler(stated.unwrap_or(&Default::default())),
            transform: transform(info),
            uv_set: uv_set_of(info),
            strength: 1.0,
        }))
    }

    fn image(
        &mut self,
        json: &json::Image,
        label: String,
        resources: &mut Resources<'_>,
    ) -> Option<TextureImage> {
        let name = json.name.as_deref().map_or(label.clone(), |name| short_name(Some(name)));
        let of_bytes = |bytes| TextureImage::within(name, bytes, &resources.limits);
        let image = match (json.buffer_view, json.uri.as_deref()) {
            (Some(view), _) => self.buffers.view(view).and_then(|(bytes, _)| {
                let place = std::ptr::from_ref(bytes);
                if let Entry::Vacant(room) = self.in_buffers.entry(place) {
                    ensure_room(bytes.len(), 1, "an image")?;
                    room.insert(of_bytes(bytes.to_vec())?);
                }
                Ok(self.in_buffers[&place].clone())
            }),
            (None, Some(uri)) => match embedded(uri) {
                Some(bytes) => bytes.and_then(of_bytes),
                None => {
                    let path = find(uri, resources.files);
                    return resources.image_at(uri.as_bytes(), path);
                }
            },
            (None, None) => Err(malformed("it has neither a uri nor a bufferView")),
        };
        resources.or_warn("texture", label.as_bytes(), image)
    }
}

/// That of a primitive without one. It is a rough, white metal.
pub(super) fn default_material() -> Material {
    Material {
        cull: Cull::Back,
        ..Material::pbr(Color::WHITE, Pbr { metallic: 1.0, ..Pbr::default() })
    }
}

/// The references to the further textures, and the JSON of the extensions that a
/// [`Material`] has no fields for, without those references.
fn further_maps(mut json: Value) -> (Vec<(Slot, Value)>, Option<String>) {
    let reference = |(slot, place): (Slot, &str)| Some((slot, json.pointer_mut(place)?.take()));
    let mut references: Vec<_> = MAPS.into_iter().filter_map(reference).collect();
    let mut kept =
        if let Value::Object(all) = json["extensions"].take() { all } else { Map::new() };
    // Only Khronos's own are known to refer to nothing in the file but textures.
    kept.retain(|name, value| {
        let has_fields =
            ["KHR_materials_unlit", "KHR_materials_emissive_strength"].contains(&name.as_str());
        name.starts_with("KHR_materials_") && !has_fields && !has_factors(name) && value.is_object()
    });
    for (extension, keys) in
        kept.iter_mut().filter_map(|(name, it)| Some((name, it.as_object_mut()?)))
    {
        keys.retain(|key, value| {
            let is_texture = key.ends_with("Texture");
            if is_texture {
                references
                    .push((Slot::Gltf(format!("/extensions/{extension}/{key}")), value.take()));
            }
            !is_texture
        });
    }
    (references, (!kept.is_empty()).then(|| Value::Object(kept).to_string()))
}

/// Between glTF's texture coordinates, which count v from the top, and ours.
pub(super) fn flip() -> Affine2 {
    Affine2::scale_axes([1.0, -1.0]).then(Affine2::translation(vector2(0.0, 1.0)))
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
    flip()
        .then(Affine2::scale_axes(json.scale.0.map(f64::from)))
        .then(Affine2::rotation(-radians(json.rotation.0.into())))
        .then(Affine2::translation(json.offset.0.map(f64::from).into()))
        .then(flip())
}

fn sampler(json: &json::texture::Sampler) -> Sampler {
    let is_blocky = json.mag_filter.and_then(valid) == Some(MagFilter::Nearest);
    let filter = match (json.min_filter.and_then(valid), is_blocky) {
        (Some(MinFilter::Nearest | MinFilter::Linear), true) => Filter::Nearest,
        (Some(MinFilter::Nearest | MinFilter::Linear), false) => Filter::Bilinear,
        (_, true) => Filter::Pixelated,
        (_, false) => Filter::Anisotropic,
    };
    let wrap = [json.wrap_s, json.wrap_t].map(|mode| match valid(mode) {
        Some(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Some(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        Some(WrappingMode::Repeat) | None => Wrap::Repeat,
    });
    Sampler { filter, wrap }
}
