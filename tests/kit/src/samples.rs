//! Small files to import. The fuzzer starts from them too.

use serde_json::{Value, json};
use uvn_asset::Image;

/// A triangle, a coloured square and a line, whose vertices have all that OFF knows.
pub const OFF: &str = "STCNOFF4 3 0\n# by hand\n0 0 0 0 0 1 255 0 0 255 0 0\n4 0 0 0 0 2 0 0 255 255 1 0\n\
    4 3 0 0 0 1 51 51 51 51 0.5 1\n0 3 1 0 1 0 0 0 0 255 0 1\n3 0 1 2\n4 0 1 2 3 1 0.5 0\n2 1 3\n";
/// Two points as XYZ, with colours, normals and a label.
pub const CLOUD: &str =
    "2\n//X,Y,Z,R,G,B,Nx,Ny,Nz,label\n1.5,2,3,255,51,0,0,0.6,0.8,7\n4 5 6e1 0 0 9 1 0 0 8\n";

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

/// The bytes as a `data:` URI.
pub fn uri(bytes: &[u8]) -> String {
    bytes.iter().fold(String::from("data:,"), |uri, byte| uri + &format!("%{byte:02x}"))
}

/// A 4 × 3 square in one node, with its buffer and a texture inside the file.
pub fn square() -> Value {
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
    changed(square(), changes)
}

/// A Radiance file of a sky that is red on one side and blue on the other.
pub fn hdr() -> Vec<u8> {
    let (red, blue) = ([128, 0, 0, 129], [0, 0, 128, 129]);
    let texels = [red, red, blue, blue].concat().repeat(2);
    [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"[..], &texels].concat()
}

/// Two red squares side by side. In the variant "Summer" the first is green, and in "Winter" both are blue.
pub fn squares_with_variants() -> Value {
    let paint = |name: &str, color: [u8; 4]| json!({"name": name, "pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0}});
    let mesh = |mappings: &[&Value]| {
        let extensions = json!({"KHR_materials_variants": {"mappings": mappings}});
        json!({"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0, "extensions": extensions}]})
    };
    let summer = json!({"material": 1, "variants": [0]});
    let winter = json!({"material": 2, "variants": [1]});
    let variants = json!([{"name": "Summer"}, {"name": "Winter"}]);
    square_with(&[
        ("/extensionsUsed", json!(["KHR_materials_variants"])),
        ("/extensions", json!({"KHR_materials_variants": {"variants": variants}})),
        (
            "/materials",
            json!([
                paint("red", [1, 0, 0, 1]),
                paint("green", [0, 1, 0, 1]),
                paint("blue", [0, 0, 1, 1])
            ]),
        ),
        ("/meshes", json!([mesh(&[&summer, &winter]), mesh(&[&winter])])),
        ("/nodes", json!([{"mesh": 0}, {"mesh": 1, "translation": [5, 0, 0]}])),
        ("/scenes", json!([{"nodes": [0, 1]}])),
    ])
}

/// The file, with the value at each JSON pointer set.
pub fn changed(mut file: Value, changes: &[(&str, Value)]) -> Value {
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        file.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    file
}

/// Adds these floats to a glTF file, in a buffer of their own, and gives their accessor's index.
pub fn add_floats(file: &mut Value, kind: &str, floats: &[f32]) -> usize {
    let width = match kind {
        "SCALAR" => 1,
        "MAT4" => 16,
        vector => vector[3..].parse().unwrap(),
    };
    let bytes: Vec<u8> = floats.iter().flat_map(|float| float.to_le_bytes()).collect();
    let mut push = |list: &str, entry: Value| {
        let list = file.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        list.as_array_mut().unwrap().push(entry);
        list.as_array().unwrap().len() - 1
    };
    let buffer = push("buffers", json!({"byteLength": bytes.len(), "uri": uri(&bytes)}));
    let view = push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}));
    let count = floats.len() / width;
    push(
        "accessors",
        json!({"bufferView": view, "componentType": 5126, "count": count, "type": kind}),
    )
}

/// A strip from (0, 0) to (1, 4) whose top follows an elbow at (0, 2), beside a rigid triangle.
///
/// "bend" turns the elbow by a quarter about z in two seconds. "swell" takes a second to morph the
/// strip's right edge out to x = 3. The strip's own node is far off, which must not count.
pub fn arm() -> Value {
    let mut file = json!({"asset": {"version": "2.0"}});
    let mut add = |kind, floats: &[f32]| add_floats(&mut file, kind, floats);
    let rows = [0.0, 2.0, 4.0];
    let positions = add("VEC3", rows.map(|y| [0.0, y, 0.0, 1.0, y, 0.0]).as_flattened());
    let normals = add("VEC3", [[0.0, 0.6, 0.8]; 6].as_flattened());
    let joints = add("VEC4", [[0.0, 1.0, 0.0, 0.0]; 6].as_flattened());
    let weights = [0.0, 0.0, 0.5, 0.5, 1.0, 1.0].map(|elbow| [1.0 - elbow, elbow, 0.0, 0.0]);
    let weights = add("VEC4", weights.as_flattened());
    let wider = add("VEC3", [[0.0, 0.0, 0.0, 2.0, 0.0, 0.0]; 3].as_flattened());
    let lowered = |y| [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., y, 0., 1.];
    let binds = add("MAT4", [lowered(0.0), lowered(-2.0)].as_flattened());
    let rigid = add("VEC3", &[4.0, 0.0, 0.0, 5.0, 0.0, 0.0, 4.0, 1.0, 0.0]);
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let [seconds, second] = [2.0, 1.0].map(|end| add("SCALAR", &[0.0, end]));
    let turns = add("VEC4", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, half, half]);
    let animation = |name, input, output, node, path| {
        json!({
            "name": name,
            "samplers": [{"input": input, "output": output}],
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
        })
    };
    let attributes =
        json!({"POSITION": positions, "NORMAL": normals, "JOINTS_0": joints, "WEIGHTS_0": weights});
    changed(
        file,
        &[
            (
                "/nodes",
                json!([
                    {"name": "elbow", "translation": [0, 2, 0]},
                    {"name": "strip", "mesh": 0, "skin": 0, "translation": [99, 0, 0]},
                    {"name": "shoulder", "children": [0]},
                    {"name": "stone", "mesh": 1},
                ]),
            ),
            (
                "/meshes",
                json!([
                    {"primitives": [{"attributes": attributes, "mode": 5, "targets": [{"POSITION": wider}]}]},
                    {"primitives": [{"attributes": {"POSITION": rigid}}]},
                ]),
            ),
            ("/skins", json!([{"joints": [2, 0], "inverseBindMatrices": binds}])),
            (
                "/animations",
                json!([
                    animation("bend", seconds, turns, 0, "rotation"),
                    animation("swell", second, second, 1, "weights"),
                ]),
            ),
        ],
    )
}

/// The square with instances, cameras, a light, a sparse accessor and every kind of map.
pub fn busy() -> Value {
    let instancing = json!({"attributes": {"TRANSLATION": 0, "SCALE": 0}});
    let nodes = json!([
        {"translation": [1e3, 2, 0], "rotation": [0, 1, 0, 0], "children": [1, 2], "camera": 1, "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"mesh": 0, "scale": [-1, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": instancing}},
        {"mesh": 0, "camera": 0, "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 1, 1]},
    ]);
    let cameras = json!([
        {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5, "aspectRatio": 2}},
        {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2, "znear": 0, "zfar": 9}},
    ]);
    let indices = json!({"bufferView": 1, "byteOffset": 1, "componentType": 5121});
    let sparse = json!({"count": 2, "indices": indices, "values": {"bufferView": 0}});
    let transform =
        json!({"KHR_texture_transform": {"offset": [1, 2], "rotation": 0.5, "scale": [2, 1]}});
    square_with(&[
        ("/nodes", nodes),
        ("/cameras", cameras),
        ("/accessors/0/sparse", sparse),
        ("/bufferViews/0/byteStride", json!(12)),
        ("/meshes/0/primitives/0/mode", json!(5)),
        ("/meshes/0/primitives/0/attributes/NORMAL", json!(0)),
        ("/meshes/0/primitives/0/attributes/COLOR_0", json!(0)),
        ("/meshes/0/primitives/0/attributes/TEXCOORD_1", json!(2)),
        ("/meshes/0/primitives/0/attributes/_HEAT", json!(0)),
        ("/asset/copyright", json!("No one's")),
        ("/extensions", json!({"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 9}]}})),
        ("/materials/0/normalTexture", json!({"index": 0, "scale": 0.5})),
        ("/materials/0/occlusionTexture", json!({"index": 0, "texCoord": 1, "strength": 0.25})),
        (
            "/materials/0/extensions",
            json!({
                "KHR_materials_emissive_strength": {"emissiveStrength": 3},
                "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatTexture": {"index": 0}},
            }),
        ),
        ("/materials/0/emissiveFactor", json!([1, 0.5, 0])),
        ("/materials/0/emissiveTexture", json!({"index": 0, "extensions": transform})),
    ])
}
