//! glTF's extensions: Draco, meshopt, KTX2, and those that are not honoured.

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, MeshEncoder, PointAttribute,
};
use meshoptimizer_rs::{Workspace, codec};
use serde_json::{Value, json};
use uvn_asset::*;
use uvn_testkit::files::check_mesh;
use uvn_testkit::samples::{arm, buffer, changed, square, square_with, uri};

const DRACO: &str = "KHR_draco_mesh_compression";

fn load_within(file: &Value, limits: Limits) -> Result<Asset, LoadError> {
    Asset::from_bytes(file.to_string().as_bytes(), &Options { limits, ..Options::default() })
}

fn load(file: &Value) -> Asset {
    load_within(file, Limits::default()).unwrap()
}

fn refusal(file: &Value) -> String {
    load_within(file, Limits::default()).unwrap_err().to_string()
}

/// Adds a buffer and a view of it, and gives the index of each.
fn add_bytes(file: &mut Value, bytes: &[u8]) -> [usize; 2] {
    let mut push = |list: &str, entry| {
        let list = file[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    };
    let buffer = push("buffers", json!({"byteLength": bytes.len(), "uri": uri(bytes)}));
    [buffer, push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))]
}

/// The strip of the arm, in the order of its vertices, with ids that are not its places.
fn arm_stream() -> Vec<u8> {
    let part = &load(&arm()).parts[0];
    let positions = part.mesh.positions().iter().flat_map(|it| it.cast::<f32>().to_array());
    let weights = part.influences.iter().flat_map(|it| it.weight.to_le_bytes());
    let attributes: [(_, _, _, Vec<u8>); 3] = [
        (
            GeometryAttributeType::Position,
            3,
            DataType::Float32,
            positions.flat_map(f32::to_le_bytes).collect(),
        ),
        (
            GeometryAttributeType::Generic,
            4,
            DataType::Uint8,
            part.influences.iter().map(|it| it.joint as u8).collect(),
        ),
        (GeometryAttributeType::Generic, 4, DataType::Float32, weights.collect()),
    ];
    let mut mesh = draco_core::Mesh::new();
    for (id, (kind, width, number, bytes)) in (7..).zip(attributes) {
        let mut attribute = PointAttribute::new();
        attribute.init(kind, width, number, false, part.mesh.positions().len());
        attribute.buffer_mut().write(0, &bytes);
        attribute.set_unique_id(id);
        mesh.add_attribute_preserve_unique_id(attribute);
    }
    mesh.set_num_faces(part.mesh.triangles().len());
    mesh.set_faces_from_flat_indices(part.mesh.triangles().as_flattened());
    let (mut encoder, mut options, mut out) =
        (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    options.set_encoding_method(0);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut out).unwrap();
    out.data().to_vec()
}

fn draco_arm(stream: &[u8]) -> Value {
    let mut file = changed(arm(), &[("/extensionsRequired", json!([DRACO]))]);
    let [_, view] = add_bytes(&mut file, stream);
    let ids = json!({"POSITION": 7, "JOINTS_0": 8, "WEIGHTS_0": 9});
    for name in ids.as_object().unwrap().keys() {
        let accessor = file["meshes"][0]["primitives"][0]["attributes"][name].as_u64().unwrap();
        file["accessors"][accessor as usize]["bufferView"] = Value::Null;
    }
    let extension = json!({DRACO: {"bufferView": view, "attributes": ids}});
    changed(file, &[("/meshes/0/primitives/0/extensions", extension)])
}

#[test]
fn draco_gives_the_same_skin_and_morph_targets() {
    assert_eq!(load(&draco_arm(&arm_stream())), load(&arm()));
}

#[test]
fn draco_that_is_damaged_or_larger_than_stated_is_refused() {
    let stream = arm_stream();
    assert!(refusal(&draco_arm(&stream[..20])).contains("meshes[0]: its Draco data is malformed"));
    let mut file = draco_arm(&stream);
    let accessors = file["accessors"].as_array_mut().unwrap();
    accessors.push(json!({"componentType": 5123, "count": 3, "type": "SCALAR"}));
    file["meshes"][0]["primitives"][0]["indices"] = json!(accessors.len() - 1);
    assert!(refusal(&file).contains("Draco"));

    for (at, byte) in (0..stream.len()).flat_map(|at| [(at, 0), (at, 0x7f), (at, 0xff)]) {
        let mut damaged = stream.clone();
        damaged[at] = byte;
        if let Ok(asset) = load_within(&draco_arm(&damaged), Limits::default()) {
            asset.parts.iter().for_each(|part| check_mesh(&part.mesh));
        }
    }
}

fn meshopt_square(name: &str) -> Value {
    let room = &mut Workspace::default();
    let positions = codec::encode_vertex_buffer(&buffer()[..48], 4, 12, Default::default(), room);
    let (positions, mut file) = (positions.unwrap(), square());
    let [buffer, _] = add_bytes(&mut file, &positions);
    let extension = json!({"buffer": buffer, "byteLength": positions.len(), "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"});
    file["buffers"].as_array_mut().unwrap().push(json!({"byteLength": 48}));
    let view = json!({"buffer": buffer + 1, "byteLength": 48, "extensions": {name: extension}});
    file["bufferViews"][0] = view;
    changed(file, &[("/extensionsRequired", json!([name]))])
}

#[test]
fn meshopt_is_decoded_under_both_its_names_and_within_the_limits() {
    for name in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        assert_eq!(load(&meshopt_square(name)), load(&square()));
        for (key, value, message) in [
            ("count", json!(4_000_000_000_u32), "bytes in the compressed buffers"),
            ("count", json!(50_000), "cannot hold 50000 elements"),
            ("byteLength", json!(9), "cannot decode bufferViews[0]"),
            ("byteStride", json!(0), "cannot decode bufferViews[0]"),
            ("filter", json!("QUATERNION"), "cannot decode bufferViews[0]"),
            ("mode", json!("FANS"), "bufferViews[0]: mode: unknown variant"),
        ] {
            let pointer = format!("/bufferViews/0/extensions/{name}/{key}");
            let refusal = refusal(&changed(meshopt_square(name), &[(&pointer, value)]));
            assert!(refusal.contains(message), "{refusal}");
        }
    }
}

/// One block of UASTC, in its mode for a single colour.
fn ktx2(side: u32, color: Rgba) -> Vec<u8> {
    let header = [0, 1, side, side, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0];
    let level = [148, 0, 16, 0, 16, 0];
    let descriptor = [44, 0, 0x0028_0002, 0x0002_01a6, 0x0303, 16, 0, 0x037f_0000, 0, 0, u32::MAX];
    let words = header.iter().chain(&level).chain(&descriptor).flat_map(|it| it.to_le_bytes());
    let block = 0x17 | u128::from(u32::from_le_bytes(color)) << 5;
    b"\xabKTX 20\xbb\r\n\x1a\n".iter().copied().chain(words).chain(block.to_le_bytes()).collect()
}

#[test]
fn ktx2_is_a_codec() {
    let file = ktx2(3, [10, 120, 250, 99]);
    let image = TextureImage::from_encoded("", file.clone()).unwrap();
    assert_eq!(image.size(), [3, 3]);
    assert_eq!(image.decode().unwrap().pixels(), [[10, 120, 250, 99]; 9]);
    assert!((0..file.len()).all(|length| Image::decode(&file[..length]).is_err()));
    assert!(
        [0, 8, 16_000, u32::MAX].iter().all(|&side| Image::decode(&ktx2(side, [0; 4])).is_err())
    );
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 0xff;
        assert!(Image::decode(&damaged).iter().all(|image| image.height() <= 256));
    }
}

#[test]
fn an_extension_is_refused_only_if_the_geometry_needs_it() {
    let names = json!(["KHR_materials_dispersion", "KHR_materials_unlit", "ACME_squeeze"]);
    let file = square_with(&[("/extensionsUsed", names.clone()), ("/extensionsRequired", names)]);
    let warnings = [
        "the glTF extension ACME_squeeze is not supported, and left out",
        "the glTF extension KHR_materials_dispersion is kept but not drawn",
    ];
    assert_eq!(load(&file).warnings, warnings);
    for owner in ["/bufferViews/0", "/accessors/1", "/meshes/0/primitives/0"] {
        let needy =
            changed(file.clone(), &[(&format!("{owner}/extensions"), json!({"ACME_squeeze": {}}))]);
        assert!(refusal(&needy).contains("needs the glTF extension \"ACME_squeeze\""));
        assert_eq!(load(&changed(needy, &[("/extensionsRequired", json!([]))])).warnings, warnings);
    }
}

#[test]
fn whole_numbers_may_have_a_point() {
    let changes = [("/accessors/1/count", json!(6.0)), ("/nodes/0/mesh", json!(0.0))];
    assert_eq!(load(&square_with(&changes)), load(&square()));
    assert!(refusal(&square_with(&[("/accessors/1/count", json!(5.5))])).contains("count"));
}

#[test]
fn an_empty_default_scene_names_the_others() {
    let asset = load(&square_with(&[("/scenes", json!([{}, {"name": "Stage", "nodes": [0]}]))]));
    let warning = "there is nothing to draw in the default scene; the other scenes are 1 \"Stage\"";
    assert_eq!(asset.warnings, [warning]);
}

#[test]
fn a_pool_changes_nothing_and_none_is_started() {
    let primitive = |it: usize| json!({"attributes": {"POSITION": 0, format!("_{it}"): 9 * (it % 2)}, "indices": 1});
    let many = square_with(&[("/meshes/0/primitives", (0..60).map(primitive).collect())]);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for file in [many, draco_arm(&arm_stream()), meshopt_square("KHR_meshopt_compression")] {
        assert_eq!(pool.install(|| load(&file)), load(&file));
    }
    assert!(rayon::ThreadPoolBuilder::new().num_threads(1).build_global().is_ok());
}
