//! GLB, Draco and 3MF, read from memory and written to it, on one thread.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use threemf::model::{Triangle, Triangles, Vertex, Vertices};
use uvn_benches::files::{read, scan};
use uvn_kernel::prelude::*;
use uvn_raster::import::{Asset, Encoding, Format};

use crate::race::Races;

pub(super) fn run(races: &Races) -> Result<()> {
    if races.wants("read glb") || races.wants("write glb") {
        glb(races)?;
    }
    if races.wants("read 3mf") || races.wants("write 3mf") {
        three_mf(races)?;
    }
    match std::env::var_os("UVN_CORPUS") {
        Some(corpus) if races.wants("read draco") => draco(races, Path::new(&corpus)),
        _ => Ok(()),
    }
}

fn triangles(file: &[u8]) -> usize {
    read(file).parts.iter().map(|part| part.mesh.triangles().len()).sum()
}

fn written(asset: &Asset, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    asset.write(format, Encoding::Binary, &mut bytes).unwrap();
    bytes
}

/// A mesh as glTF holds it, which the peer starts from and ends with. Ours is in `f64`, and checked.
struct Arrays {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    indices: Vec<u32>,
}

fn glb(races: &Races) -> Result<()> {
    let mesh = scan(1_000_000, races.seed).with_smooth_normals(degrees(180.0))?;
    let normals = mesh.normals().context("the scan has no normals")?;
    let arrays = Arrays {
        positions: mesh.positions().iter().map(|it| it.cast().to_array()).collect(),
        normals: normals.iter().map(|it| it.cast().to_array()).collect(),
        indices: mesh.triangles().as_flattened().to_vec(),
    };
    let file = gltf_write(&arrays);
    let asset = read(&file);
    ensure!(asset.parts[0].mesh.corners().eq(mesh.corners()), "uvn misread GLB");
    ensure!(gltf_read(&file).indices == arrays.indices, "gltf misread GLB");
    if races.wants("read glb") {
        races.run("read glb", "gltf", None, || read(&file), || gltf_read(&file));
    }
    if races.wants("write glb") {
        let ours = || written(&asset, Format::Gltf);
        ensure!(gltf_read(&ours()).positions == arrays.positions, "uvn miswrote GLB");
        races.run("write glb", "gltf", None, ours, || gltf_write(&arrays));
    }
    Ok(())
}

/// Without the copy of the buffer that `gltf::import` makes.
fn gltf_read(file: &[u8]) -> Arrays {
    let glb = gltf::Glb::from_slice(file).unwrap();
    let document = gltf::Gltf::from_slice(&glb.json).unwrap();
    let primitive = document.meshes().flat_map(|mesh| mesh.primitives()).next().unwrap();
    let reader = primitive.reader(|_| glb.bin.as_deref());
    Arrays {
        positions: reader.read_positions().unwrap().collect(),
        normals: reader.read_normals().unwrap().collect(),
        indices: reader.read_indices().unwrap().into_u32().collect(),
    }
}

fn gltf_write(Arrays { positions, normals, indices }: &Arrays) -> Vec<u8> {
    let (mut min, mut max) = (positions[0], positions[0]);
    for position in positions {
        min = [0, 1, 2].map(|i| if position[i] < min[i] { position[i] } else { min[i] });
        max = [0, 1, 2].map(|i| if position[i] > max[i] { position[i] } else { max[i] });
    }
    let lists: [&[u8]; 3] = [
        bytemuck::cast_slice(positions),
        bytemuck::cast_slice(normals),
        bytemuck::cast_slice(indices),
    ];
    let (buffer, count) = (lists.concat(), positions.len());
    let view = |i: usize| json!({"buffer": 0, "byteOffset": i * lists[0].len(), "byteLength": lists[i].len()});
    let json = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": count, "type": "VEC3", "min": min, "max": max},
            {"bufferView": 1, "componentType": 5126, "count": count, "type": "VEC3"},
            {"bufferView": 2, "componentType": 5125, "count": indices.len(), "type": "SCALAR"},
        ],
        "bufferViews": [view(0), view(1), view(2)],
        "buffers": [{"byteLength": buffer.len()}],
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let json = json.to_string().into_bytes().into();
    gltf::Glb { header, json, bin: Some(buffer.into()) }.to_vec().unwrap()
}

fn three_mf(races: &Races) -> Result<()> {
    let mesh = scan(250_000, races.seed);
    let vertex = |&position: &Point3| Vertex { x: position.x, y: position.y, z: position.z };
    let triangle = |corners: &[u32; 3]| {
        let [v1, v2, v3] = corners.map(|corner| corner as usize);
        Triangle { v1, v2, v3 }
    };
    let theirs = threemf::Mesh {
        vertices: Vertices { vertex: mesh.positions().iter().map(vertex).collect() },
        triangles: Triangles { triangle: mesh.triangles().iter().map(triangle).collect() },
    };
    // Its writer consumes the mesh. The copy is a thousandth of the time.
    let their_write = || {
        let mut file = Cursor::new(Vec::new());
        threemf::write(&mut file, theirs.clone()).unwrap();
        file.into_inner()
    };
    let their_read = |file: &[u8]| threemf::read(Cursor::new(file)).unwrap();
    let file = their_write();
    let asset = read(&file);
    ensure!(asset.parts[0].mesh.corners().eq(mesh.corners()), "uvn misread 3MF");
    if races.wants("read 3mf") {
        races.run("read 3mf", "threemf", None, || read(&file), || their_read(&file));
    }
    if races.wants("write 3mf") {
        let ours = || written(&asset, Format::ThreeMf);
        let (our_file, objects) = (ours(), |file| their_read(file).remove(0).resources.object);
        ensure!(objects(&our_file)[0].mesh == Some(theirs.clone()), "uvn miswrote 3MF");
        // Speed must not be bought with size.
        ensure!(our_file.len() < file.len() + file.len() / 5, "uvn's 3MF is a fifth larger");
        races.run("write 3mf", "threemf", None, ours, their_write);
    }
    Ok(())
}

/// The peers get the bare stream, while we read the whole file and check the mesh. One of them is
/// our own decoder, and shows what that costs.
fn draco(races: &Races, corpus: &Path) -> Result<()> {
    let file = std::fs::read(corpus.join("compressed/water_bottle.draco.glb"))?;
    let glb = gltf::Glb::from_slice(&file)?;
    let json: serde_json::Value = serde_json::from_slice(&glb.json)?;
    let number = |value: &serde_json::Value| value.as_u64().unwrap_or(0) as usize;
    let extension = &json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"];
    let view = &json["bufferViews"][number(&extension["bufferView"])];
    let buffer = glb.bin.context("the model has no buffer")?;
    let stream = &buffer[number(&view["byteOffset"])..][..number(&view["byteLength"])];

    let oxide = || draco_oxide_decoder::decode_mesh(stream).unwrap().get_faces().len();
    let core = || {
        let (mut mesh, mut source) =
            (draco_core::Mesh::new(), draco_core::DecoderBuffer::new(stream));
        draco_core::MeshDecoder::new().decode(&mut source, &mut mesh).unwrap();
        mesh.num_faces()
    };
    ensure!([oxide(), core()] == [triangles(&file); 2], "the decoders of Draco disagree");
    races.run("read draco", "draco-oxide", None, || read(&file), oxide);
    races.run("read draco", "draco-core", None, || read(&file), core);
    Ok(())
}
