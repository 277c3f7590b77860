//! Loading and saving assets, with their materials and the files that they name.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use uvn_raster::import::{Asset, Limits, LoadError, Options, Reach};
use uvn_raster::kernel::formats::Encoding;
use uvn_raster::prelude::*;
use uvn_raster::{AlphaMode, Filter, Wrap};
use uvn_testkit::samples::{picture, png, square, square_with};

const SQUARE: &str =
    "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1 4/1\n";

fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

/// A model in `hut/` with an image in a folder of its own, and another image beside `hut/`.
fn estate() -> TempDir {
    let estate = tempdir().unwrap();
    put(estate.path(), "hut/hut.obj", format!("mtllib hut.mtl\n{SQUARE}"));
    put(estate.path(), "hut/My Maps/Moss.png", png());
    put(estate.path(), "private.png", png());
    estate
}

fn load_with_texture(estate: &TempDir, texture: &str, root: Option<&Path>) -> Asset {
    put(
        estate.path(),
        "hut/hut.mtl",
        format!("newmtl paint\nKd 1 0.5 0\nd 0.5\nmap_Kd -s 2 3 {texture}\n"),
    );
    let options = Options { root: root.map(Into::into), ..Options::default() };
    Asset::load_with(estate.path().join("hut/hut.obj"), &options).unwrap()
}

#[test]
fn textures_are_found_however_the_exporter_named_them() {
    let estate = estate();
    for name in [
        "My Maps/Moss.png",
        ".\\my maps\\MOSS.PNG",
        "\"../hut/My Maps/Moss.png\"",
        "C:\\Users\\Ann\\moss.png",
        "/home/ann/My Maps/Moss.png",
    ] {
        let asset = load_with_texture(&estate, name, None);
        assert_eq!(asset.warnings, [""; 0], "{name}");
        assert_eq!(asset.parts[0].material.texture.as_ref().unwrap().image(), &picture());
    }
}

#[test]
fn nothing_outside_the_folder_is_read_without_a_root() {
    let estate = estate();
    let private = estate.path().join("private.png");
    let mut names =
        vec!["../private.png", "My Maps\\..\\..\\private.png", private.to_str().unwrap()];
    #[cfg(unix)]
    std::os::unix::fs::symlink(&private, estate.path().join("hut/link.png")).unwrap();
    names.extend(cfg!(unix).then_some("link.png"));
    for name in names {
        let fenced = load_with_texture(&estate, name, None);
        assert!(
            fenced.parts[0].material.texture.is_none() && fenced.warnings[0].contains("--root"),
            "{name}"
        );
        assert!(
            load_with_texture(&estate, name, Some(estate.path())).parts[0]
                .material
                .texture
                .is_some(),
            "{name}"
        );
    }
    for (name, cause) in [
        ("https://example.invalid/Moss.png", "URL"),
        ("gone.png", "no such file"),
        ("hut.obj", "not a PNG"),
    ] {
        let asset = load_with_texture(&estate, name, None);
        assert!(asset.warnings[0].contains(cause) && asset.parts[0].mesh.area() == 12.0, "{name}");
    }
    let from_memory =
        Asset::from_bytes(format!("mtllib Cargo.toml\n{SQUARE}").as_bytes(), &Options::default());
    assert!(from_memory.unwrap().warnings[0].contains("--root"));
}

#[test]
fn a_model_that_may_reach_anywhere_lists_the_files_that_it_used() {
    let estate = estate();
    put(estate.path(), "hut/hut.mtl", "newmtl paint\nmap_Kd ../PRIVATE.png\n");
    let options = Options { reach: Reach::Anywhere, ..Options::default() };
    let asset = Asset::load_with(estate.path().join("hut/hut.obj"), &options).unwrap();
    assert!(asset.parts[0].material.texture.is_some());
    let files =
        ["hut/hut.mtl", "private.png"].map(|f| estate.path().join(f).canonicalize().unwrap());
    assert_eq!(asset.other_files, files);
}

#[test]
fn an_obj_file_keeps_its_materials_when_saved() {
    let (estate, elsewhere) = (estate(), tempdir().unwrap());
    let (original, path) = (
        load_with_texture(&estate, "My Maps/Moss.png", None),
        elsewhere.path().join("new hut.obj"),
    );
    assert_eq!(original.save(&path, Encoding::Exact).unwrap(), [""; 0]);
    let [before, after] = [original.parts[0].clone(), Asset::load(&path).unwrap().parts.remove(0)];
    assert_eq!((before.material.alpha, before.material.cull), (AlphaMode::Blend, Cull::None));
    assert_eq!(
        (before.mesh, before.material, before.material_name),
        (after.mesh, after.material, after.material_name)
    );
    assert_eq!(
        original.save(path.with_extension("stl"), Encoding::Exact).unwrap(),
        ["the format has no room for materials"]
    );
    assert_eq!(Asset::load(path.with_extension("stl")).unwrap().up, Unit3::z());
}

#[test]
fn an_mtl_map_replaces_a_black_colour_and_a_grey_one_gives_opacity() {
    let estate = estate();
    put(
        estate.path(),
        "hut/hut.mtl",
        "newmtl paint\nKd 0 0 0\nmap_Kd My Maps/Moss.png\nmap_d mask.png",
    );
    for (mask, opacity) in [([40, 40, 40, 255], 40), ([40, 40, 40, 90], 90)] {
        Image::new(1, 1, vec![mask]).unwrap().save_png(estate.path().join("hut/mask.png")).unwrap();
        let material =
            Asset::load(estate.path().join("hut/hut.obj")).unwrap().parts.remove(0).material;
        assert_eq!((material.color, material.alpha), (Color::WHITE, AlphaMode::Blend));
        let expected = picture().map(|[r, g, b, _]| [r, g, b, opacity]);
        assert_eq!(material.texture.unwrap().image(), &expected);
    }
}

#[test]
fn only_stl_loses_lines_and_vertex_colours() {
    let (folder, file) =
        (tempdir().unwrap(), b"v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\nl 1 2");
    let wire = Asset::from_bytes(file, &Options::default()).unwrap();
    let losses = |name| wire.save(folder.path().join(name), Encoding::Exact).unwrap().len();
    assert_eq!(["a.obj", "a.ply", "a.stl"].map(losses), [0, 0, 2]);
}

#[test]
fn a_failed_save_leaves_the_earlier_file_whole() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "out.stl", "earlier");
    let vast =
        Asset::from_bytes(b"v 0 0 0\nv 1e100 0 0\nv 0 1 0\nf 1 2 3", &Options::default()).unwrap();
    assert!(vast.save(&path, Encoding::Binary).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"earlier");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

fn changed(changes: &[(&str, Value)], limits: Limits) -> Result<Asset, LoadError> {
    Asset::from_bytes(
        square_with(changes).to_string().as_bytes(),
        &Options { limits, ..Options::default() },
    )
}

fn gltf(changes: &[(&str, Value)]) -> Asset {
    changed(changes, Limits::default()).unwrap()
}

#[test]
fn gltf_materials_and_texture_coordinates() {
    let transform = json!({"KHR_texture_transform": {"offset": [0.25, 0.5], "rotation": std::f64::consts::FRAC_PI_2, "scale": [2, 1]}});
    let part =
        gltf(&[("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions", transform)])
            .parts
            .remove(0);
    assert_eq!(part.mesh.uvs().unwrap(), [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
    assert_eq!((part.material.alpha, part.material.cull), (AlphaMode::Mask(0.5), Cull::Back));
    let texture = part.material.texture.unwrap();
    assert_eq!(
        (texture.sampler.filter, texture.sampler.wrap),
        (Filter::Nearest, [Wrap::Clamp, Wrap::Mirror])
    );
    // From the top left, a step right becomes two steps up the image.
    assert!((texture.transform * point2(1.0, 1.0)).distance_to(point2(0.25, 2.5)) < 1e-6);
}

#[test]
fn gltf_nodes_keep_their_hierarchy() {
    let nodes = json!([
        {"name": "arm", "translation": [1, 0, 0], "children": [2, 1]},
        {"name": "sleeve", "mesh": 0},
        {"name": "wrist", "translation": [0, 2, 0], "children": [3]},
        {"name": "hand", "mesh": 0},
    ]);
    let asset = gltf(&[("/nodes", nodes)]);
    let tree: Vec<_> = asset.nodes.iter().map(|node| (&*node.name, node.parent)).collect();
    assert_eq!(tree, [("arm", None), ("wrist", Some(0)), ("hand", Some(1)), ("sleeve", Some(0))]);
    assert_eq!(asset.nodes[2].transform.origin(), point3(1.0, 2.0, 0.0));
    assert_eq!(asset.parts.iter().map(|part| part.node).collect::<Vec<_>>(), [Some(2), Some(3)]);
}

#[test]
fn gltf_instances_share_a_mesh_and_keep_their_centimetres() {
    let nodes = json!([
        {"translation": [512_000.01, 5_403_000.01, 0], "children": [1, 2, 3]},
        {"mesh": 0, "name": "left", "scale": [-1, 1, 1]},
        {"mesh": 0, "scale": [0, 0, 0]},
        {"mesh": 0, "camera": 0, "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 1, 1]},
    ]);
    let cameras = json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}}]);
    let asset = gltf(&[("/nodes", nodes), ("/cameras", cameras)]);
    assert!(
        Arc::ptr_eq(&asset.parts[0].mesh, &asset.parts[2].mesh) && asset.parts[0].name == "left"
    );
    let summary = asset.summary().unwrap();
    assert_eq!((summary.triangles, summary.area), (6, 60.0));
    assert_eq!(summary.bounds.unwrap().min(), point3(511_996.01, 5_403_000.01, 0.0));
    assert_eq!(asset.cameras[0].camera.pose.eye(), point3(512_000.01, 5_403_000.01, 1.0));

    let (scene, mut frame) = (Scene::from(&asset), Frame::new(16, 16).unwrap());
    let camera = scene.fit_camera(Framing::default(), 1.0).unwrap();
    Renderer::new().render(&scene, &camera, &mut frame).unwrap();

    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let tiled = gltf(&[("/nodes/0/extensions", instancing)]).summary().unwrap();
    assert_eq!((tiled.area, tiled.bounds.unwrap().max()), (48.0, point3(8.0, 6.0, 0.0)));
}

#[test]
fn gltf_nodes_in_one_place_are_two_surfaces() {
    let twins = [("/nodes", json!([{"mesh": 0}, {"mesh": 0}])), ("/scenes/0/nodes", json!([0, 1]))];
    let summary = gltf(&twins).summary().unwrap();
    assert_eq!((summary.vertices, summary.euler_characteristic, summary.is_manifold), (8, 2, true));
}

#[test]
fn gltf_modes_and_sparse_accessors() {
    for (mode, expected) in
        [[6, 0, 0], [0, 3, 0], [0, 6, 0], [0, 5, 0], [0, 0, 2], [0, 0, 4], [0, 0, 4]]
            .into_iter()
            .enumerate()
    {
        let summary = gltf(&[("/meshes/0/primitives/0/mode", json!(mode))]).summary().unwrap();
        assert_eq!([summary.points, summary.lines, summary.triangles], expected);
    }
    let indices = json!({"bufferView": 1, "byteOffset": 1, "componentType": 5121});
    let sparse =
        json!({"count": 2, "indices": indices, "values": {"bufferView": 0, "byteOffset": 12}});
    let asset = gltf(&[("/accessors/0/sparse", sparse), ("/accessors/0/bufferView", Value::Null)]);
    assert_eq!(asset.parts[0].mesh.area(), 6.0);
}

#[test]
fn bad_gltf_gets_a_place_and_a_cause() {
    for (pointer, value, message) in [
        ("/nodes", json!([{"children": [1]}, {"children": [0]}]), "nodes[0] is in a cycle"),
        ("/nodes/0/mesh", json!(3), "there is no meshes[3], only 1 in all"),
        ("/accessors/0/count", json!(4_000_000_000_u64), "accessors[0] has a count of 4000000000"),
        ("/accessors/0/count", json!(3), "meshes[0]: there is no vertex 3"),
        ("/accessors/0/count", json!("four"), "accessors[0].count: invalid type"),
        ("/bufferViews/1/byteLength", json!(15), "bufferViews[1] ends at offset 63"),
        ("/buffers/0/uri", json!("../data.bin"), "--root"),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "KHR_draco_mesh_compression",
        ),
        ("/asset/version", json!("1.0"), "only 2.0"),
    ] {
        let refusal = changed(&[(pointer, value)], Limits::default()).unwrap_err().to_string();
        assert!(refusal.contains(message), "{pointer} gave {refusal}");
    }
    for header in [
        &b"glTF"[..],
        b"glTF\x02\0\0\0\x03\0\0\0",
        b"glTF\x02\0\0\0\xff\xff\xff\xff",
        b"glTF\x02\0\0\0\x0c\0\0\0",
    ] {
        assert!(Asset::from_bytes(header, &Options::default()).is_err());
    }
}

#[test]
fn no_value_of_a_gltf_file_can_cause_a_panic() {
    fn pointers(value: &Value, at: &str) -> Vec<String> {
        let children: Vec<_> = match value {
            Value::Array(list) => {
                list.iter().enumerate().map(|(i, child)| (i.to_string(), child)).collect()
            }
            Value::Object(map) => map.iter().map(|(key, child)| (key.clone(), child)).collect(),
            _ => Vec::new(),
        };
        children
            .into_iter()
            .flat_map(|(key, child)| pointers(child, &format!("{at}/{key}")))
            .chain([at.into()])
            .collect()
    }
    let values =
        json!([0, 1, 2, 7, 5120, 5125, u32::MAX, u64::MAX, -1, 1e300, "MAT4", "", null, [], {}]);
    let mut loaded = 0;
    for pointer in pointers(&square(), "") {
        for value in values.as_array().unwrap() {
            let mut file = square();
            *file.pointer_mut(&pointer).unwrap() = value.clone();
            let asset = Asset::from_bytes(file.to_string().as_bytes(), &Options::default());
            loaded += usize::from(asset.is_ok_and(|asset| Scene::from(&asset).objects.len() == 1));
        }
    }
    assert!(loaded > 100);
}

#[test]
fn limits_count_instances_nesting_and_pixels() {
    let nested = [("/nodes", json!([{"mesh": 0, "children": [1]}, {"mesh": 0}]))];
    let enough = Limits {
        primitives: 4,
        parts: 2,
        depth: 2,
        image_side: 3,
        texture_pixels: 6,
        ..Limits::default()
    };
    assert_eq!(changed(&nested, enough).unwrap().warnings, [""; 0]);
    for limits in [
        Limits { primitives: 3, ..enough },
        Limits { parts: 1, ..enough },
        Limits { depth: 1, ..enough },
    ] {
        assert!(changed(&nested, limits).unwrap_err().to_string().contains("more than"));
    }
    for limits in [Limits { image_side: 2, ..enough }, Limits { texture_pixels: 5, ..enough }] {
        assert_eq!(changed(&nested, limits).unwrap().warnings.len(), 1);
    }
}

#[test]
fn images_decode_or_say_why_not() {
    assert_eq!(Image::decode(&png()).unwrap(), picture());
    assert!((0..png().len() - 20).all(|length| Image::decode(&png()[..length]).is_err()));
    assert!(Image::load("no\nsuch.png").unwrap_err().to_string().starts_with("no\\nsuch.png: "));
}

#[test]
fn an_image_header_cannot_claim_memory() {
    let tga =
        [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &[0, 64, 0, 64, 32, 8], &[0; 40]].concat();
    assert!(Image::decode(&tga).unwrap_err().to_string().contains("cannot hold 16384x16384"));
}

#[test]
fn latin_1_material_names_stay_apart() {
    let file = b"v 0 0 0\nusemtl f\xfcr\np 1\nusemtl f\xf6r\np 1";
    assert_eq!(Asset::from_bytes(file, &Options::default()).unwrap().materials().count(), 2);
}
