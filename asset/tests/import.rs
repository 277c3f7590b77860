//! Loading and saving assets, with their materials and the files that they name.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use uvn_asset::*;
use uvn_kernel::prelude::*;
use uvn_testkit::samples::{arm, picture, png, square, square_with};

const SQUARE: &str =
    "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1 4/1\n";

fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

fn contents(folder: &Path) -> Vec<(PathBuf, Option<Vec<u8>>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).ok())).collect();
    files.sort();
    files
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
        "textures/moss.png",
        "../elsewhere/moss.png",
    ] {
        let asset = load_with_texture(&estate, name, None);
        assert_eq!(asset.warnings, [""; 0], "{name}");
        assert_eq!(
            *asset.materials[0].texture.as_ref().unwrap().image.decode().unwrap(),
            picture()
        );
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
            fenced.materials[0].texture.is_none() && fenced.warnings[0].contains("--root"),
            "{name}"
        );
        assert!(
            load_with_texture(&estate, name, Some(estate.path())).materials[0].texture.is_some(),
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
    assert!(asset.materials[0].texture.is_some());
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
    let again = Asset::load(&path).unwrap();
    assert_eq!((again.materials[0].alpha, again.materials[0].cull), (AlphaMode::Blend, Cull::None));
    assert_eq!((&again.parts, &again.materials), (&original.parts, &original.materials));
    assert_eq!(
        original.save(path.with_extension("stl"), Encoding::Exact).unwrap(),
        ["the format has no room for texture coordinates; materials"]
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
        let material = Asset::load(estate.path().join("hut/hut.obj")).unwrap().materials.remove(0);
        assert_eq!((material.color, material.alpha), (Color::WHITE, AlphaMode::Blend));
        let expected = picture().map(|[r, g, b, _]| [r, g, b, opacity]);
        assert_eq!(*material.texture.unwrap().image.decode().unwrap(), expected);
    }
}

#[test]
fn only_stl_loses_lines_and_vertex_colours() {
    let (folder, file) =
        (tempdir().unwrap(), b"v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\nl 1 2");
    let wire = Asset::from_bytes(file, &Options::default()).unwrap();
    let losses = |name| wire.save(folder.path().join(name), Encoding::Exact).unwrap().len();
    assert_eq!(["a.obj", "a.ply", "a.stl"].map(losses), [0, 0, 1]);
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
    let asset =
        gltf(&[("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions", transform)]);
    assert_eq!(
        asset.parts[0].mesh.uvs().unwrap(),
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
    );
    let material = asset.materials[0].clone();
    assert_eq!((material.alpha, material.cull), (AlphaMode::Mask(0.5), Cull::Back));
    let texture = material.texture.unwrap();
    assert_eq!(
        (texture.sampler.filter, texture.sampler.wrap),
        (Filter::Pixelated, [Wrap::Clamp, Wrap::Mirror])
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
    assert_eq!(tree, [("arm", None), ("sleeve", Some(0)), ("wrist", Some(0)), ("hand", Some(2))]);
    let posture = asset.posture().unwrap();
    assert_eq!(posture.placement(3).unwrap().origin(), point3(1.0, 2.0, 0.0));
    assert!(posture.parts().map(|placed| posture.name(&placed)).eq(["sleeve", "hand"]));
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
    assert_eq!(asset.parts.len(), 1);
    let summary = asset.summary().unwrap();
    assert_eq!((summary.triangles, summary.area), (6, 60.0));
    assert_eq!(summary.bounds.unwrap().min(), point3(511_996.01, 5_403_000.01, 0.0));
    let placement = asset.posture().unwrap().placement(3).unwrap();
    let camera = asset.nodes[3].camera.as_ref().unwrap().placed(placement).unwrap();
    assert_eq!(camera.pose.eye(), point3(512_000.01, 5_403_000.01, 1.0));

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
        ("/nodes", json!([{"children": [1]}, {"children": [0]}]), "node 0 is in a cycle"),
        ("/nodes/0/mesh", json!(3), "there is no meshes[3], only 1 in all"),
        ("/accessors/0/count", json!(4_000_000_000_u64), "accessors[0] has a count of 4000000000"),
        ("/accessors/0/count", json!(3), "meshes[0]: there is no vertex 3"),
        ("/accessors/0/count", json!("four"), "accessors[0].count: invalid type"),
        ("/bufferViews/1/byteLength", json!(15), "bufferViews[1] ends at offset 63"),
        ("/buffers/0/uri", json!("../data.bin"), "--root"),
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
    for sound in [square(), arm()] {
        for pointer in pointers(&sound, "") {
            for value in values.as_array().unwrap() {
                let mut file = sound.clone();
                *file.pointer_mut(&pointer).unwrap() = value.clone();
                let Ok(mut asset) =
                    Asset::from_bytes(file.to_string().as_bytes(), &Options::default())
                else {
                    continue;
                };
                // A refusal is an answer too.
                let _ = (asset.pose(0, 0.5), asset.pose(1, 0.5));
                loaded += usize::from(asset.summary().is_ok());
            }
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
    assert_eq!(
        Asset::from_bytes(file, &Options::default()).unwrap().material_names(),
        ["f%FCr", "f%F6r"]
    );
}

#[test]
fn a_save_that_fails_late_replaces_none_of_the_models_files() {
    let (estate, folder) = (estate(), tempdir().unwrap());
    let mut asset = load_with_texture(&estate, "My Maps/Moss.png", None);
    for name in ["a.obj", "a.obj.mtl", "a.obj.1.png"] {
        put(folder.path(), name, "earlier");
    }
    let before = contents(folder.path());
    // Its materials are sound, and only its positions overflow.
    let transform = Affine3::scale(f64::MAX).into();
    asset.nodes.push(Node { transform, parts: 0..1, ..Node::default() });
    assert!(asset.save(folder.path().join("a.obj"), Encoding::Exact).is_err());
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn a_save_replaces_no_file_that_the_model_names() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "a.obj", format!("mtllib a.obj.mtl\n{SQUARE}"));
    put(folder.path(), "a.obj.mtl", "newmtl paint\nmap_Kd moss.png\nbump a.obj.1.png\ndisp b.ply");
    for name in ["moss.png", "a.obj.1.png", "b.ply"] {
        put(folder.path(), name, if name == "moss.png" { png() } else { "earlier".into() });
    }
    let (asset, before) = (Asset::load(&path).unwrap(), contents(folder.path()));
    assert!(asset.save(folder.path().join("b.ply"), Encoding::Exact).is_err());
    asset.save(&path, Encoding::Exact).unwrap();
    let after = contents(folder.path());
    assert!(before.iter().all(|file| file.0 == path || after.contains(file)));
    assert_eq!(Asset::load(&path).unwrap().materials, asset.materials);
}

#[test]
#[cfg(target_os = "linux")]
fn outputs_of_any_name_keep_their_own_companions() {
    use std::os::unix::ffi::OsStrExt;
    let (estate, folder) = (estate(), tempdir().unwrap());
    let mut asset = load_with_texture(&estate, "My Maps/Moss.png", None);
    let names = [&b"\xe9.obj"[..], b"\xe8.obj", b"a\\b\n.obj", b"-s 1.obj", b" c:.obj"];
    let paths = names.map(|name| folder.path().join(std::ffi::OsStr::from_bytes(name)));
    for (shininess, path) in (1..).zip(&paths) {
        asset.materials[0].shininess = shininess;
        asset.save(path, Encoding::Exact).unwrap();
    }
    for (shininess, path) in (1..).zip(&paths) {
        let Asset { materials, warnings, .. } = Asset::load(path).unwrap();
        assert_eq!(
            (materials[0].shininess, materials[0].texture.is_some(), warnings),
            (shininess, true, vec![])
        );
    }
}

#[test]
fn every_file_that_a_model_names_is_listed_however_the_model_fares() {
    let folder = tempdir().unwrap();
    let image = put(folder.path(), "fox.png", png()).canonicalize().unwrap();
    put(folder.path(), "far.mtl", "newmtl paint\nmap_Kd fox.png");
    let maps =
        ["map_Ks", "bump -bm 2", "norm", "map_Pr", "refl -type sphere", "newmtl idle\nmap_Kd"];
    let mut models = Vec::new();
    for (i, map) in maps.into_iter().enumerate() {
        put(folder.path(), &format!("{i}.mtl"), format!("newmtl paint\n{map} FOX.png"));
        models.push((format!("{i}.obj"), format!("mtllib {i}.mtl\n{SQUARE}")));
    }
    let gltf = square_with(&[("/images/0/uri", json!("../f%6fx.png"))]).to_string();
    let others = [
        ("broken.obj", "f 1 2 3\nmtllib far.mtl"),
        ("in/fenced.obj", "mtllib ../far.mtl\nv 0 0 0"),
        ("in/fenced.gltf", &gltf),
        ("in/cut.gltf", &gltf[..gltf.len() - 9]),
        (
            "two.ply",
            "ply\nformat ascii 1.0\nproperty\ncomment TextureFile a.png\ncomment TextureFile fox.png\n",
        ),
        ("fox.dae", "<COLLADA><init_from>fox.png</init_from></COLLADA>"),
    ];
    for (name, text) in
        models.into_iter().chain(others.map(|(name, text)| (name.into(), text.into())))
    {
        let path = put(folder.path(), &name, text);
        let listed = Asset::load(&path).map_or_else(|error| error.other_files, |it| it.other_files);
        assert!(listed.contains(&image), "{name}");
        assert_eq!(Asset::files_named_by(&path, &Options::default()), listed, "{name}");
    }
}

#[test]
fn materials_that_share_an_atlas_share_it_when_saved_too() {
    let folder = tempdir().unwrap();
    let each = |text: &str| (0..5).map(|i| text.replace('#', &i.to_string())).collect::<String>();
    let model = format!("mtllib a.mtl\n{SQUARE}{}", each("usemtl m#\nf 1/1 2/1 3/1\n"));
    let library = each("newmtl m#\nmap_Kd a.png\nmap_d b.png\n");
    let files = [
        ("a.obj", model.into_bytes()),
        ("a.mtl", library.into_bytes()),
        ("a.png", png()),
        ("b.png", png()),
    ];
    let asset = Asset::from_files("a.obj", &files, Limits::default()).unwrap();
    asset.save(folder.path().join("out.obj"), Encoding::Exact).unwrap();
    assert_eq!(contents(folder.path()).len(), 3);
}

#[test]
fn an_image_stays_encoded_until_its_pixels_are_wanted() {
    let damaged = &png()[..png().len() - 25];
    let asset = gltf(&[("/images/0/uri", json!(uvn_testkit::samples::uri(damaged)))]);
    let image = &asset.materials[0].texture.as_ref().unwrap().image;
    assert_eq!(
        (image.size(), image.encoded(), &asset.warnings[..]),
        ([3, 2], Some(damaged), &[][..])
    );
    assert!(image.decode().is_err());
}
