//! The parts of the JSON that the `gltf` crate would lose something of. It reads nodes as `f32`,
//! which drops the centimetres of a place on a map, and knows only some attributes.

use std::collections::BTreeMap;

use gltf::json::buffer::View;
use gltf::json::{Accessor, Buffer, Camera, Index, Material};
use serde::Deserialize;
use serde_json::Value;

use crate::model::Attribute;

/// Accessors by the names of their attributes.
pub(super) type Attributes = BTreeMap<String, Index<Accessor>>;

/// What goes beside the crate's `Root`. A fault in a skin, an animation or a light costs only that.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Contents {
    pub(super) nodes: Vec<Node>,
    pub(super) scenes: Vec<Scene>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) skins: Value,
    pub(super) animations: Value,
    pub(super) extensions: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub(super) name: Option<String>,
    pub(super) nodes: Vec<Index<Node>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub(super) name: Option<String>,
    pub(super) children: Vec<Index<Node>>,
    pub(super) mesh: Option<Index<Mesh>>,
    pub(super) camera: Option<Index<Camera>>,
    pub(super) skin: Option<Index<Skin>>,
    pub(super) weights: Option<Vec<f64>>,
    pub(super) matrix: Option<[f64; 16]>,
    pub(super) translation: Option<[f64; 3]>,
    pub(super) rotation: Option<[f64; 4]>,
    pub(super) scale: Option<[f64; 3]>,
    pub(super) extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(super) instancing: Option<Instancing>,
    #[serde(rename = "KHR_lights_punctual")]
    pub(super) light: Value,
    #[serde(rename = "KHR_node_visibility")]
    pub(super) visibility: Value,
}

#[derive(Deserialize)]
pub(super) struct Instancing {
    pub(super) attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    pub(super) name: Option<String>,
    pub(super) primitives: Vec<Primitive>,
    pub(super) weights: Option<Vec<f64>>,
    pub(super) extras: Value,
}

#[derive(Deserialize)]
#[serde(from = "PrimitiveJson")]
pub(super) struct Primitive {
    pub(super) recipe: Recipe,
    pub(super) material: Option<Index<Material>>,
    /// Its part of [`VARIANTS`]. A fault there costs only the variants.
    pub(super) variants: Value,
}

pub(super) const VARIANTS: &str = "KHR_materials_variants";

/// The material that a primitive has in some variants.
#[derive(Deserialize)]
pub(super) struct Mapping {
    pub(super) material: Index<Material>,
    pub(super) variants: Vec<usize>,
}

/// In the file, one object holds the extensions of a primitive's geometry and of its look.
#[derive(Deserialize)]
struct PrimitiveJson {
    #[serde(flatten)]
    recipe: Recipe,
    material: Option<Index<Material>>,
    extensions: Option<PrimitiveExtensions>,
}

impl From<PrimitiveJson> for Primitive {
    fn from(PrimitiveJson { recipe, material, extensions }: PrimitiveJson) -> Self {
        let PrimitiveExtensions { draco, variants } = extensions.unwrap_or_default();
        Self { recipe: Recipe { draco, ..recipe }, material, variants }
    }
}

/// All that decides a primitive's geometry, so that equal ones are built once.
#[derive(Default, Deserialize, PartialEq, Eq, Hash)]
#[serde(default)]
pub(super) struct Recipe {
    pub(super) mode: Option<u32>,
    pub(super) attributes: Attributes,
    pub(super) indices: Option<Index<Accessor>>,
    pub(super) targets: Option<Vec<Attributes>>,
    #[serde(skip)]
    draco: Option<Draco>,
}

impl Recipe {
    /// Its compressed data, if it has any and this build can decode that.
    pub(super) fn draco(&self) -> Option<&Draco> {
        self.draco.as_ref().filter(|_| cfg!(feature = "draco"))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PrimitiveExtensions {
    #[serde(rename = "KHR_materials_variants")]
    variants: Value,
    #[serde(rename = "KHR_draco_mesh_compression")]
    draco: Option<Draco>,
}

#[derive(Deserialize, PartialEq, Eq, Hash)]
#[serde(rename_all = "camelCase")]
pub(super) struct Draco {
    pub(super) buffer_view: Index<View>,
    /// The id of each within the stream.
    pub(super) attributes: BTreeMap<String, u32>,
}

/// Where the compressed bytes of a buffer view lie, and how they were made.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meshopt {
    pub(super) buffer: Index<Buffer>,
    #[serde(default)]
    pub(super) byte_offset: u64,
    pub(super) byte_length: u64,
    pub(super) byte_stride: usize,
    pub(super) count: usize,
    pub(super) mode: MeshoptMode,
    #[serde(default)]
    pub(super) filter: MeshoptFilter,
}

impl Meshopt {
    pub(super) fn decoded_length(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum MeshoptMode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum MeshoptFilter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Skin {
    pub(super) name: Option<String>,
    pub(super) joints: Vec<Index<Node>>,
    pub(super) inverse_bind_matrices: Option<Index<Accessor>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    pub(super) channels: Vec<Channel>,
    pub(super) samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub(super) sampler: Index<Sampler>,
    pub(super) target: ChannelTarget,
}

#[derive(Deserialize)]
pub(super) struct ChannelTarget {
    pub(super) node: Option<Index<Node>>,
    pub(super) path: String,
}

#[derive(Deserialize)]
pub(super) struct Sampler {
    pub(super) input: Index<Accessor>,
    pub(super) output: Index<Accessor>,
    pub(super) interpolation: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Light {
    pub(super) name: Option<String>,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) color: Option<[f32; 3]>,
    pub(super) intensity: Option<f32>,
    pub(super) range: Option<f64>,
    #[serde(default)]
    pub(super) spot: Spot,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Spot {
    pub(super) inner_cone_angle: f64,
    pub(super) outer_cone_angle: Option<f64>,
}

/// What a name among a primitive's attributes stands for. Joints and weights are not attributes here.
pub(super) fn attribute(name: &str) -> Option<Attribute> {
    let (kind, set) =
        name.rsplit_once('_').map_or((name, None), |(kind, set)| (kind, set.parse().ok()));
    Some(match (name, kind, set) {
        ("POSITION", ..) => Attribute::Position,
        ("NORMAL", ..) => Attribute::Normal,
        ("TANGENT", ..) => Attribute::Tangent,
        (_, "TEXCOORD", Some(set)) => Attribute::Uv(set),
        (_, "COLOR", Some(set)) => Attribute::Color(set),
        (_, "JOINTS" | "WEIGHTS", Some(_)) => return None,
        _ => Attribute::Custom(name.strip_prefix('_').unwrap_or(name).into()),
    })
}

/// The entries of an array. Anything else has none.
pub(super) fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// Names are copied into every object of a scene, so a very long one would multiply.
pub(super) fn short_name(name: Option<&str>) -> String {
    format!("{:.256}", name.unwrap_or_default())
}
