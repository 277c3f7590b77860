//! Writes the files that the readers' targets start from, into `corpus/`.

// It is built with the targets, whose probes this defines.
use libfuzzer_sys as _;
use serde_json::{Value, json};
use uvn_testkit::files::{dressed, files};
use uvn_testkit::{packages, samples};

const OBJ: &str = "mtllib a.mtl\nv 0 0 0\nv 4 0 0\nv 4 3 0\nv 2 1 0\nv 0 3 0\nvt 0 1\nvn 0 0 1\no a\n\
    usemtl b\ns 1\nf 1/1/1 2/1/1 3/1/1 4/1/1 -1/1/1\ng c\ns off\nf 1 2 \\\n3 # d\nl 1 2 3\np 4\n";
const MTL: &str = "newmtl a b\nKd 0.5\nKs 1 0 1\nKe 0 0 1\nNs 9\nTr 0.25\nd 1\nnewmtl c\n\
    map_Kd -s 2 3 1 -bm 1 -clamp on -o 0.5 a b.png\nmap_Ke -cc on c.png\nmap_d d.png\n";
const PLY: &str = "ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 4\n\
    property float x\nproperty short y\nproperty double z\nelement face 1\n\
    property list uchar int vertex_indices\nproperty list uchar float texcoord\n\
    property uchar red\nproperty uchar green\nproperty uchar blue\nelement tristrips 1\n\
    property list int int vertex_indices\nend_header\n0 0 0\n4 0 0\n4 3 0\n0 3 0\n\
    4 0 1 2 3 8 0 0 1 0 1 1 0 1 255 51 0\n5 1 2 0 3 -1\n";

fn main() -> std::io::Result<()> {
    let written = ["obj", "ply", "stl", "ply", "stl"].into_iter().zip(files(&dressed(3)));
    let texts = [("obj", OBJ), ("mtl", MTL), ("ply", PLY)].map(|(kind, text)| (kind, text.into()));
    let gltf = [samples::square(), samples::arm(), samples::busy()]
        .map(|file| file.to_string().into_bytes());
    let gltf = gltf.into_iter().chain([glb()]).map(|file| ("gltf", file));
    let more = [
        ("threemf", packages::colorful().into_bytes()),
        ("threemf", packages::package(packages::colorful())),
        ("off", samples::OFF.into()),
        ("xyz", samples::CLOUD.into()),
    ];
    for (number, (target, file)) in written.chain(texts).chain(gltf).chain(more).enumerate() {
        std::fs::create_dir_all(format!("corpus/{target}"))?;
        std::fs::write(format!("corpus/{target}/seed-{number}"), file)?;
    }
    Ok(())
}

fn glb() -> Vec<u8> {
    let json =
        samples::square_with(&[("/buffers/0/uri", Value::Null), ("/images/0/uri", json!(""))]);
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunk = |kind: &[u8], mut data: Vec<u8>| {
        data.resize(data.len().next_multiple_of(4), b' ');
        [&word(data.len()), kind, &data].concat()
    };
    let chunks =
        [chunk(b"JSON", json.to_string().into()), chunk(b"BIN\0", samples::buffer())].concat();
    [b"glTF", &word(2), &word(12 + chunks.len()), &chunks[..]].concat()
}
