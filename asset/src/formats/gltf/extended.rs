//! Where a material's JSON has each factor and each map. The reader and the writer share this.

use std::slice::from_mut;

use serde_json::{Value, json};

use crate::material::{Pbr, Slot, SpecularGlossiness};

pub(super) const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";

/// A JSON pointer from the material to a key of one of Khronos's extensions.
macro_rules! khr {
    ($extension:literal, $key:literal) => {
        concat!("/extensions/KHR_materials_", $extension, "/", $key)
    };
}

pub(super) const MAPS: [(Slot, &str); 16] = [
    (Slot::MetalRoughness, "/pbrMetallicRoughness/metallicRoughnessTexture"),
    (Slot::Normal, "/normalTexture"),
    (Slot::Occlusion, "/occlusionTexture"),
    (Slot::SpecularGlossiness, khr!("pbrSpecularGlossiness", "specularGlossinessTexture")),
    (Slot::SpecularStrength, khr!("specular", "specularTexture")),
    (Slot::SpecularColor, khr!("specular", "specularColorTexture")),
    (Slot::Clearcoat, khr!("clearcoat", "clearcoatTexture")),
    (Slot::ClearcoatRoughness, khr!("clearcoat", "clearcoatRoughnessTexture")),
    (Slot::ClearcoatNormal, khr!("clearcoat", "clearcoatNormalTexture")),
    (Slot::SheenColor, khr!("sheen", "sheenColorTexture")),
    (Slot::SheenRoughness, khr!("sheen", "sheenRoughnessTexture")),
    (Slot::Transmission, khr!("transmission", "transmissionTexture")),
    (Slot::Thickness, khr!("volume", "thicknessTexture")),
    (Slot::Iridescence, khr!("iridescence", "iridescenceTexture")),
    (Slot::IridescenceThickness, khr!("iridescence", "iridescenceThicknessTexture")),
    (Slot::Anisotropy, khr!("anisotropy", "anisotropyTexture")),
];

/// Each extension's factors, with their places and the greatest size that they can have.
fn factors(pbr: &mut Pbr) -> [(&'static str, &mut [f32], f32); 17] {
    const ANY: f32 = f32::MAX;
    let [thinnest, thickest] = &mut pbr.iridescence_thickness;
    [
        (khr!("ior", "ior"), from_mut(&mut pbr.ior), ANY),
        (khr!("specular", "specularFactor"), from_mut(&mut pbr.specular), 1.0),
        (khr!("specular", "specularColorFactor"), &mut pbr.specular_color, ANY),
        (khr!("clearcoat", "clearcoatFactor"), from_mut(&mut pbr.clearcoat), 1.0),
        (
            khr!("clearcoat", "clearcoatRoughnessFactor"),
            from_mut(&mut pbr.clearcoat_roughness),
            1.0,
        ),
        (khr!("sheen", "sheenColorFactor"), &mut pbr.sheen_color, 1.0),
        (khr!("sheen", "sheenRoughnessFactor"), from_mut(&mut pbr.sheen_roughness), 1.0),
        (khr!("transmission", "transmissionFactor"), from_mut(&mut pbr.transmission), 1.0),
        (khr!("volume", "thicknessFactor"), from_mut(&mut pbr.thickness), ANY),
        (khr!("volume", "attenuationColor"), &mut pbr.attenuation_color, 1.0),
        (khr!("volume", "attenuationDistance"), from_mut(&mut pbr.attenuation_distance), ANY),
        (khr!("iridescence", "iridescenceFactor"), from_mut(&mut pbr.iridescence), 1.0),
        (khr!("iridescence", "iridescenceIor"), from_mut(&mut pbr.iridescence_ior), ANY),
        (khr!("iridescence", "iridescenceThicknessMinimum"), from_mut(thinnest), ANY),
        (khr!("iridescence", "iridescenceThicknessMaximum"), from_mut(thickest), ANY),
        (khr!("anisotropy", "anisotropyStrength"), from_mut(&mut pbr.anisotropy), 1.0),
        (khr!("anisotropy", "anisotropyRotation"), from_mut(&mut pbr.anisotropy_rotation), ANY),
    ]
}

fn older_factors(old: &mut SpecularGlossiness) -> [(&'static str, &mut [f32], f32); 2] {
    [
        (khr!("pbrSpecularGlossiness", "specularFactor"), &mut old.specular, 1.0),
        (khr!("pbrSpecularGlossiness", "glossinessFactor"), from_mut(&mut old.glossiness), 1.0),
    ]
}

/// Whether a [`Pbr`] holds all of an extension.
pub(super) fn has_factors(extension: &str) -> bool {
    let is_own = |place: &str| place.split('/').nth(2) == Some(extension);
    extension == SPECULAR_GLOSSINESS || factors(&mut Pbr::default()).iter().any(|it| is_own(it.0))
}

/// What is missing or malformed keeps its default.
pub(super) fn read_factors(material: &Value) -> Pbr {
    let read = |(place, numbers, most): (&str, &mut [f32], f32)| {
        let Some(value) = material.pointer(place) else { return };
        let least = if place.ends_with("Rotation") { -most } else { 0.0 };
        let given = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for (number, given) in numbers.iter_mut().zip(given) {
            *number = given.as_f64().map_or(*number, |it| (it as f32).clamp(least, most));
        }
    };
    let mut pbr = Pbr::default();
    factors(&mut pbr).into_iter().for_each(read);
    if material["extensions"][SPECULAR_GLOSSINESS].is_object() {
        let old = SpecularGlossiness { specular: [1.0; 3], glossiness: 1.0 };
        older_factors(pbr.specular_glossiness.insert(old)).into_iter().for_each(read);
    }
    pbr
}

/// Leaves out what has its default.
pub(super) fn write_factors(mut pbr: Pbr, material: &mut Value) {
    let (mut old, mut plain) = (pbr.specular_glossiness, Pbr::default());
    let own = factors(&mut pbr).into_iter().zip(factors(&mut plain));
    let changed = own.filter(|(own, plain)| own.1 != plain.1).map(|(own, _)| own);
    for (place, numbers, _) in changed.chain(old.iter_mut().flat_map(older_factors)) {
        *place_in(material, place) = if let [one] = numbers { json!(one) } else { json!(numbers) };
    }
}

/// The value at a JSON pointer, which is made if it is not there.
pub(super) fn place_in<'a>(json: &'a mut Value, pointer: &str) -> &'a mut Value {
    pointer.split('/').skip(1).fold(json, |json, key| &mut json[key])
}
