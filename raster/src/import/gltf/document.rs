//! The JSON of a glTF file.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;

use gltf::json::validation::Checked;
use gltf::json::{Index, Root};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use uvn_kernel::formats::{Cause, Place, ReadError, decode_text};

use crate::import::error::LoadCause;

/// What a file may require. Lights are among them because a scene brings its own.
const EXTENSIONS: [&str; 8] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub(super) struct Document<'a> {
    /// Without its nodes and scenes.
    pub(super) root: Root,
    pub(super) hierarchy: Hierarchy,
    /// The binary chunk of a GLB file.
    pub(super) blob: Option<Cow<'a, [u8]>>,
    pub(super) file_length: usize,
}

/// The crate reads nodes as `f32`, which would lose the centimetres of a place on a map.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Hierarchy {
    pub(super) nodes: Vec<Node>,
    pub(super) scenes: Vec<Scene>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub(super) nodes: Vec<Index<Node>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub(super) name: Option<String>,
    pub(super) children: Vec<Index<Node>>,
    pub(super) mesh: Option<Index<gltf::json::Mesh>>,
    pub(super) camera: Option<Index<gltf::json::Camera>>,
    pub(super) matrix: Option<[f64; 16]>,
    pub(super) translation: Option<[f64; 3]>,
    pub(super) rotation: Option<[f64; 4]>,
    pub(super) scale: Option<[f64; 3]>,
    pub(super) extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(super) instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub(super) struct Instancing {
    pub(super) attributes: HashMap<String, Index<gltf::json::Accessor>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, LoadCause> {
        let (json, blob) =
            if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes.into(), None) };
        let mut text = Vec::new();
        decode_text(&json).read_to_end(&mut text)?;
        let json = serde_json::from_str(String::from_utf8_lossy(&text).trim_end_matches('\0'));
        let mut json: Value =
            json.map_err(|cause| malformed(format_args!("malformed JSON: {cause}")))?;
        drop(text);

        match json["asset"]["version"].as_str() {
            Some(version) if version.starts_with('2') => {}
            Some(version) => {
                return Err(malformed(format_args!(
                    "this is glTF {version:?}, and only 2.0 is supported"
                )));
            }
            None => return Err(malformed("this is JSON, but not glTF: it has no asset.version")),
        }
        let mut required =
            json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
        if let Some(name) = required.find(|name| !EXTENSIONS.contains(name)) {
            return Err(LoadCause::Extension(name.into()));
        }
        let mut take = |keys: [&str; 2]| {
            keys.into_iter().filter_map(|key| json.as_object_mut()?.remove_entry(key)).collect()
        };
        let hierarchy = typed(Value::Object(take(["nodes", "scenes"])))?;
        // A fault in what only moves the model need not keep it from being shown at rest.
        take(["animations", "skins"]);
        Ok(Self { root: typed(json)?, hierarchy, blob, file_length: bytes.len() })
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split_glb(bytes: &[u8]) -> Result<Chunks<'_>, LoadCause> {
    const HEADER_BYTES: usize = 12;
    let stated = bytes.get(..HEADER_BYTES).and_then(<[u8]>::last_chunk);
    let length = stated.map_or(HEADER_BYTES, |&length| u32::from_le_bytes(length) as usize);
    if length > bytes.len() {
        let cause = Cause::CutOff(format!("the {length} bytes that its header needs"));
        return Err(ReadError { place: Some(Place::Offset(bytes.len())), cause }.into());
    } else if length < HEADER_BYTES {
        return Err(malformed(format_args!("offset 8: a GLB file cannot be {length} bytes long")));
    }
    let glb = gltf::Glb::from_slice(&bytes[..length]);
    glb.map(|glb| (glb.json, glb.bin))
        .map_err(|cause| malformed(format_args!("malformed GLB: {cause}")))
}

fn typed<T: DeserializeOwned>(json: Value) -> Result<T, LoadCause> {
    serde_path_to_error::deserialize(json).map_err(malformed)
}

pub(super) fn malformed(message: impl ToString) -> LoadCause {
    LoadCause::Gltf(message.to_string())
}

/// The entry of one of the file's lists, which is called `what`.
pub(super) fn entry<'a, T, Of>(
    list: &'a [T],
    index: Index<Of>,
    what: &str,
) -> Result<&'a T, LoadCause> {
    let missing =
        || malformed(format_args!("there is no {what}[{index}], only {} in all", list.len()));
    list.get(index.value()).ok_or_else(missing)
}

pub(super) fn valid<T: Copy>(value: Checked<T>) -> Option<T> {
    match value {
        Checked::Valid(value) => Some(value),
        Checked::Invalid => None,
    }
}
