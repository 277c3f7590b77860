//! Draco, meshopt and KTX2 against their makers' own decoders.

use std::collections::BTreeMap;

use serde_json::Value;
use uvn_kernel::mesh::face_normal;
use uvn_kernel::prelude::*;
use uvn_raster::Image;
use uvn_raster::import::Asset;

use crate::files::{corpus, field, read_json};

#[track_caller]
fn check_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance;
    assert!(found.iter().zip(expected).all(is_near), "{found:?}, not {expected:?}");
}

fn check_shape(asset: &Asset, expected: &Value, share: f64) {
    let (summary, area) = (asset.summary().unwrap(), field::<f64>(&expected["area"]));
    assert_eq!(summary.triangles, field::<usize>(&expected["triangles"]));
    check_near(&[summary.area], &[area], share * area);
    let (bounds, ends) = (summary.bounds.unwrap(), field::<[[f64; 3]; 2]>(&expected["bounds"]));
    let found = [bounds.min(), bounds.max(), summary.centroid.unwrap()].map(Point3::to_array);
    let points = [ends[0], ends[1], field(&expected["centroid"])];
    check_near(found.as_flattened(), points.as_flattened(), share * bounds.size().length());
}

fn check_attributes(asset: &Asset, expected: &Value) {
    let mesh = asset.to_mesh().unwrap();
    let texture = asset.materials[0].texture.as_ref().unwrap();
    let (mut uv_area, mut uv_mean, mut agreement) = (0.0, [0.0; 2], 0.0);
    let whole = mesh.area();
    for (triangle, corners @ [a, b, c]) in mesh.triangles().iter().zip(mesh.corners()) {
        let share = (b - a).cross(c - a).length() / 2.0 / whole;
        let uv = |vertex: u32| mesh.uvs().unwrap()[vertex as usize].map(f64::from);
        let [p, q, r] = triangle.map(|vertex| texture.transform * Point2::from(uv(vertex)));
        uv_area += ((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x)).abs() / 2.0;
        uv_mean[0] += share * (p.x + q.x + r.x) / 3.0;
        uv_mean[1] += share * (1.0 - (p.y + q.y + r.y) / 3.0);
        if let (Some(normals), Ok(face)) = (mesh.normals(), face_normal(&corners)) {
            let cosine = |&vertex: &u32| normals[vertex as usize].to_vector().dot(face.to_vector());
            agreement += share * triangle.iter().map(cosine).sum::<f64>() / 3.0;
        }
    }
    check_near(&[uv_area], &[field(&expected["uv_area"])], 1e-6);
    check_near(&uv_mean, &field::<[f64; 2]>(&expected["uv_mean"]), 1e-6);
    check_near(&[agreement], &[expected["normal_agreement"].as_f64().unwrap_or(0.0)], 1e-6);
}

/// The images that a GLB file holds, straight from its buffer.
fn images(model: &str) -> Vec<Image> {
    let file = std::fs::read(corpus("compressed").join(model)).unwrap();
    let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let json: Value = serde_json::from_slice(&file[20..][..length]).unwrap();
    let image = |image: &Value| {
        let view = &json["bufferViews"][field::<usize>(&image["bufferView"])];
        let start = 28 + length + view["byteOffset"].as_u64().unwrap_or(0) as usize;
        Image::decode(&file[start..][..field(&view["byteLength"])]).unwrap()
    };
    json["images"].as_array().unwrap().iter().map(image).collect()
}

fn models() -> Vec<(String, Value)> {
    let all: Vec<Value> = field(&read_json(&corpus("compressed/expected.json")));
    all.into_iter().map(|expected| (field(&expected["model"]), expected)).collect()
}

fn load(model: &str) -> Asset {
    println!("{model}");
    Asset::load(corpus("compressed").join(model)).unwrap()
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_compressed_shape_and_pose() {
    for (model, expected) in models() {
        let asset = load(&model);
        check_shape(&asset, &expected, 1e-6);
        for pose in expected["poses"].as_array().into_iter().flatten() {
            let mut posed = asset.clone();
            posed.pose(field::<usize>(&pose["animation"]), field(&pose["time"])).unwrap();
            check_shape(&posed, pose, 1e-4);
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_compressed_attribute_and_texture() {
    for (model, expected) in models() {
        let asset = load(&model);
        assert_eq!(asset.warnings, [""; 0]);
        check_attributes(&asset, &expected);
        let images = images(&model);
        let texture = asset.materials[0].texture.as_ref().unwrap();
        assert!(
            texture.image.encoded().is_some() && images.contains(&texture.image.decode().unwrap())
        );
        for image in expected["images"].as_array().into_iter().flatten() {
            let path = corpus("compressed").join(image["decoded"].as_str().unwrap());
            assert!(images[field::<usize>(&image["image"])] == Image::load(path).unwrap());
        }
    }
}

/// A new version of a decoder must not change a bit unnoticed.
#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn the_decoders_give_the_same_bytes() {
    const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let mut digests = BTreeMap::new();
    for (model, expected) in models() {
        let requires = |name| expected["requires"].to_string().contains(name);
        let Some(decoder) = ["basisu", "draco", "meshopt"].into_iter().find(|it| requires(*it))
        else {
            continue;
        };
        let digest = digests.entry(decoder).or_insert(FNV_BASIS);
        let mut add = |bytes: &[u8]| {
            *digest = bytes
                .iter()
                .fold(*digest, |sum, &it| (sum ^ u64::from(it)).wrapping_mul(FNV_PRIME));
        };
        if decoder == "basisu" {
            images(&model).iter().for_each(|image| add(image.pixels().as_flattened()));
            continue;
        }
        let asset = load(&model);
        let mut numbers: Vec<f64> = Vec::new();
        for part in &asset.parts {
            let mesh = &part.mesh;
            numbers.extend(mesh.triangles().as_flattened().iter().map(|&it| f64::from(it)));
            numbers.extend(mesh.positions().iter().flat_map(|it| it.to_array()));
            numbers.extend(mesh.normals().into_iter().flatten().flat_map(|it| it.to_array()));
            numbers.extend(mesh.uvs().unwrap().as_flattened().iter().map(|&it| f64::from(it)));
            numbers.extend(
                part.influences.iter().flat_map(|it| [f64::from(it.joint), it.weight.into()]),
            );
        }
        for channel in asset.animations.iter().flat_map(|animation| &animation.channels) {
            numbers.extend(channel.keyframes.values.iter().map(|&it| f64::from(it)));
        }
        numbers.iter().for_each(|number| add(&number.to_le_bytes()));
    }
    let expected = [
        ("basisu", 0x56e0_12bd_566f_1030),
        ("draco", 0x7baf_093b_9f93_f867),
        ("meshopt", 0x1761_412e_634a_4cf9),
    ];
    assert_eq!(digests, expected.into(), "{digests:#x?}");
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn what_the_specification_allows_loads() {
    let load = |name: &str| Asset::load(corpus("faults").join(name)).unwrap();
    let triangles = |name| load(name).summary().unwrap().triangles;
    assert_eq!(["gltf_integer_as_decimal.gltf", "glb_unknown_chunk.glb"].map(triangles), [2, 2]);
    assert_eq!(triangles("gltf_hidden_node.gltf"), 0);
    let warnings = load("gltf_empty_default_scene.gltf").warnings;
    assert!(warnings[0].contains("nothing to draw") && warnings[0].contains("scenes are 1"));
}
