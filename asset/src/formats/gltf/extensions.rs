//! What becomes of each extension that a file names.

use std::collections::BTreeSet;

use serde_json::Value;

use super::extended::has_factors;
use super::schema::list;
use crate::error::LoadCause;

/// Each with whether this build has what it needs.
const HONOURED: [(&str, bool); 13] = [
    ("EXT_mesh_gpu_instancing", true),
    ("EXT_meshopt_compression", cfg!(feature = "meshopt")),
    ("EXT_texture_webp", cfg!(feature = "webp")),
    ("KHR_draco_mesh_compression", cfg!(feature = "draco")),
    ("KHR_lights_punctual", true),
    ("KHR_materials_emissive_strength", true),
    ("KHR_materials_variants", true),
    ("KHR_materials_unlit", true),
    ("KHR_mesh_quantization", true),
    ("KHR_meshopt_compression", cfg!(feature = "meshopt")),
    ("KHR_node_visibility", true),
    ("KHR_texture_basisu", cfg!(feature = "ktx2")),
    ("KHR_texture_transform", true),
];

/// A warning for each extension that is not honoured. Fails if the geometry needs one of them.
pub(super) fn review(json: &Value) -> Result<Vec<String>, LoadCause> {
    let unhonoured = |key| -> BTreeSet<&str> {
        let names = list(&json[key]).iter().filter_map(Value::as_str);
        names.filter(|&name| !HONOURED.contains(&(name, true)) && !has_factors(name)).collect()
    };
    let (used, required) = (unhonoured("extensionsUsed"), unhonoured("extensionsRequired"));
    if let Some(name) = on_geometry(json).find(|name| required.contains(name) && !is_kept(name)) {
        return Err(LoadCause::Extension(format!("{name:.100}")));
    }
    let warning = |name: &&str| {
        let fate = if is_kept(name) { "kept but not drawn" } else { "not supported, and left out" };
        format!("the glTF extension {name:.100} is {fate}")
    };
    Ok(used.union(&required).map(warning).collect())
}

fn is_kept(name: &str) -> bool {
    name.starts_with("KHR_materials_")
}

/// The extensions of whatever lies between the file's bytes and a primitive.
fn on_geometry(json: &Value) -> impl Iterator<Item = &str> {
    let data = ["buffers", "bufferViews", "accessors"].into_iter().flat_map(|key| list(&json[key]));
    let primitives = list(&json["meshes"]).iter().flat_map(|mesh| list(&mesh["primitives"]));
    let extensions = data.chain(primitives).filter_map(|owner| owner["extensions"].as_object());
    extensions.flat_map(|all| all.keys().map(String::as_str))
}
