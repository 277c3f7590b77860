//! Small files to import. The fuzzer starts from them too.

use serde_json::{Value, json};
use uvn_raster::Image;

/// Six pixels that all differ.
pub fn picture() -> Image {
    Image::from_fn(3, 2, |x, y| [80 * x as u8, 200 * y as u8, 7, 255]).unwrap()
}

/// The picture as a file.
pub fn png() -> Vec<u8> {
    let mut bytes = Vec::new();
    picture().write_png(&mut bytes).unwrap();
    bytes
}

/// The square's positions, indices and texture coordinates.
pub fn buffer() -> Vec<u8> {
    let positions = [0_f32, 0., 0., 4., 0., 0., 4., 3., 0., 0., 3., 0.].map(f32::to_le_bytes);
    [positions.as_flattened(), &[0, 1, 2, 0, 2, 3], &[0, 255, 255, 255, 255, 0, 0, 0]].concat()
}

/// A 4 × 3 square in one node, with its buffer and a texture inside the file.
pub fn square() -> Value {
    let uri = |bytes: &[u8]| {
        bytes.iter().fold(String::from("data:,"), |uri, byte| format!("{uri}%{byte:02x}"))
    };
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": "MASK"}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
        "images": [{"uri": uri(&png())}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"},
            {"bufferView": 1, "byteOffset": 6, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 14}],
        "buffers": [{"byteLength": 62, "uri": uri(&buffer())}],
    })
}

/// The square, with the value at each JSON pointer set.
pub fn square_with(changes: &[(&str, Value)]) -> Value {
    let mut file = square();
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        file.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    file
}
