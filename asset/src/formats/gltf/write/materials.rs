//! Materials, textures and images.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde_json::{Map, Value, json};
use uvn_kernel::prelude::*;

use super::file::{File, Use, named};
use crate::color::Color;
use crate::formats::gltf::extended::{MAPS, SPECULAR_GLOSSINESS, place_in, write_factors};
use crate::formats::gltf::material::flip;
use crate::material::{AlphaMode, Cull, Material, Shading, Slot};
use crate::texture::{Filter, Sampler, Texture, TextureImage, Wrap};

/// The formats whose bytes go in as they came: how each opens, its type, and its extension.
const ENCODINGS: [(&[u8], &str, Option<&str>); 3] = [
    (b"\xff\xd8", "image/jpeg", None),
    (b"RIFF", "image/webp", Some("EXT_texture_webp")),
    (b"\xabKTX 20", "image/ktx2", Some("KHR_texture_basisu")),
];

/// Writes each image, and each way of reading one, once.
#[derive(Default)]
pub(super) struct Textures {
    /// By the image's identity: its index and the extension that it needs, unless it is damaged.
    images: HashMap<usize, Option<(usize, Option<&'static str>)>>,
    textures: HashMap<(usize, Sampler), usize>,
}

impl Textures {
    /// Adds a material, and gives its index.
    pub(super) fn add(&mut self, material: &Material, file: &mut File) -> Result<usize, Error> {
        let factors = material.pbr_or_nearest();
        let mut json = named(material.name.as_deref().unwrap_or_default());
        json["pbrMetallicRoughness"] = json!({
            "baseColorFactor": <[f32; 4]>::from(material.color).map(|it| it.clamp(0.0, 1.0)),
            "metallicFactor": factors.metallic,
            "roughnessFactor": factors.roughness,
        });
        let kept = material.gltf_extensions.as_deref().map(serde_json::from_str::<Map<_, _>>);
        json["extensions"] = kept.and_then(Result::ok).unwrap_or_default().into();
        write_factors(factors, &mut json);
        if factors.specular_glossiness.is_some() {
            json["extensions"][SPECULAR_GLOSSINESS]["diffuseFactor"] =
                json["pbrMetallicRoughness"]["baseColorFactor"].clone();
        }
        set_emission(material.emissive, &mut json);
        match material.alpha {
            AlphaMode::Opaque => {}
            AlphaMode::Mask(cutoff) => {
                (json["alphaMode"], json["alphaCutoff"]) =
                    (json!("MASK"), json!(cutoff.clamp(0.0, f32::MAX)));
            }
            AlphaMode::Blend | AlphaMode::Add => json["alphaMode"] = json!("BLEND"),
        }
        json["doubleSided"] = json!(material.cull != Cull::Back);
        if material.shading == Shading::Unlit {
            json["extensions"]["KHR_materials_unlit"] = json!({});
        }

        let own = [
            ("/pbrMetallicRoughness/baseColorTexture", &material.texture),
            ("/emissiveTexture", &material.emissive_texture),
        ];
        let own = own.into_iter().filter_map(|(place, texture)| Some((place, texture.as_ref()?)));
        let further =
            material.maps.iter().filter_map(|(slot, texture)| Some((place_of(slot)?, texture)));
        for (place, texture) in own.chain(further) {
            let key = place.rsplit('/').next().unwrap_or_default();
            if let Some(reference) = self.reference(texture, key, file)? {
                *place_in(&mut json, place) = reference;
            }
        }
        if let Some(base) = json.pointer("/pbrMetallicRoughness/baseColorTexture").cloned()
            && factors.specular_glossiness.is_some()
        {
            json["extensions"][SPECULAR_GLOSSINESS]["diffuseTexture"] = base;
        }
        let extensions = json["extensions"].as_object().into_iter().flat_map(Map::keys);
        extensions.for_each(|extension| file.declare(extension, false));
        if let Value::Object(keys) = &mut json {
            keys.retain(|_, value| *value != json!({}));
        }
        Ok(file.push("materials", json))
    }

    /// `None` if the image is damaged.
    fn reference(
        &mut self,
        texture: &Texture,
        key: &str,
        file: &mut File,
    ) -> Result<Option<Value>, Error> {
        let Texture { image, sampler, transform, uv_set, strength } = texture;
        if let Entry::Vacant(room) = self.images.entry(image.identity()) {
            room.insert(add_image(image, file)?);
        }
        let Some((source, extension)) = self.images[&image.identity()] else { return Ok(None) };
        let index = *self.textures.entry((source, *sampler)).or_insert_with(|| {
            let mut json = json!({"sampler": file.push("samplers", sampler_json(*sampler))});
            match extension {
                Some(extension) => json["extensions"][extension]["source"] = json!(source),
                None => json["source"] = json!(source),
            }
            file.push("textures", json)
        });
        let mut json = json!({"index": index, "texCoord": uv_set});
        if *strength != 1.0 && key.to_lowercase().ends_with("normaltexture") {
            json["scale"] = json!(strength);
        } else if key == "occlusionTexture" {
            json["strength"] = json!(strength.clamp(0.0, 1.0));
        }
        if *transform != Affine2::identity() {
            file.declare("KHR_texture_transform", false);
            json["extensions"]["KHR_texture_transform"] = transform_json(*transform);
        }
        Ok(Some(json))
    }
}

/// Where a material's JSON refers to the texture of a slot, if glTF has that slot.
fn place_of(slot: &Slot) -> Option<&str> {
    match slot {
        Slot::Gltf(pointer) => Some(pointer),
        _ => MAPS.into_iter().find(|(known, _)| known == slot).map(|(_, place)| place),
    }
}

/// A factor cannot pass 1. A power of two takes the rest, so that the product loses no bit.
fn set_emission(emissive: Color, json: &mut Value) {
    let mut strength = 1.0;
    let channels = emissive.rgb().map(|channel| channel.clamp(0.0, 1e30));
    while channels.iter().any(|&channel| channel > strength) {
        strength *= 2.0;
    }
    json["emissiveFactor"] = json!(channels.map(|channel| channel / strength));
    if strength > 1.0 {
        json["extensions"]["KHR_materials_emissive_strength"] =
            json!({"emissiveStrength": strength});
    }
}

fn add_image(
    image: &TextureImage,
    file: &mut File,
) -> Result<Option<(usize, Option<&'static str>)>, Error> {
    let bytes = image.encoded().unwrap_or_default();
    let (bytes, mime, extension) = match ENCODINGS.iter().find(|it| bytes.starts_with(it.0)) {
        Some(&(_, mime, extension)) => (bytes.into(), mime, extension),
        None => match image.to_png(&mut file.warnings)? {
            Some(png) => (png, "image/png", None),
            None => return Ok(None),
        },
    };
    if let Some(extension) = extension {
        file.declare(extension, true);
    }
    let mut json = named(image.name());
    json["bufferView"] = json!(file.view(Use::Other, |buffer| buffer.extend_from_slice(&bytes)));
    json["mimeType"] = json!(mime);
    Ok(Some((file.push("images", json), extension)))
}

fn sampler_json(Sampler { filter, wrap }: Sampler) -> Value {
    let [across, down] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => 10497,
        Wrap::Clamp => 33071,
        Wrap::Mirror => 33648,
    });
    let (magnifying, minifying) = match filter {
        Filter::Nearest => (9728, 9728),
        Filter::Bilinear => (9729, 9729),
        Filter::Trilinear | Filter::Anisotropic => (9729, 9987),
        Filter::Pixelated => (9728, 9987),
    };
    json!({"magFilter": magnifying, "minFilter": minifying, "wrapS": across, "wrapT": down})
}

/// As a scale, a turn and an offset, which leaves no room for a shear.
fn transform_json(transform: Affine2) -> Value {
    let transform = flip().then(transform).then(flip());
    let [across, down] = transform.axes();
    // A mirrored scale and half a turn say the same. Without a turn the numbers stay exact.
    let (angle, scale) = if across.y == 0.0 && down.x == 0.0 {
        (0.0, [across.x, down.y])
    } else {
        let length = across.length();
        (-libm::atan2(across.y, across.x), [length, down.length().copysign(across.cross(down))])
    };
    let single = |numbers: [f64; 2]| numbers.map(|number| number as f32);
    json!({"offset": single(transform.origin().to_array()), "rotation": angle as f32, "scale": single(scale)})
}
