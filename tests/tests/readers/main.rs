//! What uvn writes, as other programs read it.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use uvn_raster::import::{Encoding, Options};
use uvn_raster::kernel::mesh::ColorEncoding;
use uvn_raster::kernel::shapes::{cuboid, cylinder};
use uvn_raster::prelude::*;
use uvn_testkit::files::{dressed, file_of};
use uvn_testkit::{packages, samples};

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().expect("`.ci/readers` should have installed the program");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn read(bytes: impl AsRef<[u8]>) -> Asset {
    Asset::from_bytes(bytes.as_ref(), &Options::default()).unwrap()
}

/// A name with `text` in it gets that encoding.
fn saved(asset: &Asset, folder: &TempDir, name: &str) -> PathBuf {
    let path = folder.path().join(name);
    let encoding = if name.contains("text") { Encoding::Text } else { Encoding::Binary };
    asset.save(&path, encoding).unwrap();
    path
}

fn by_trimesh(paths: &[PathBuf]) -> Vec<Value> {
    let mut python = Command::new(here("../target/readers/bin/python"));
    let lines = output_of(python.arg(here("tests/readers/measure.py")).args(paths));
    assert_eq!(lines.lines().count(), paths.len());
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The model as assimp reads it, which that hands over as GLB with its textures inside.
fn by_assimp(path: &Path) -> Asset {
    let copy = path.with_file_name("assimp.glb");
    output_of(Command::new("assimp").arg("export").args([path, &copy]).args(["-fglb2", "-embtex"]));
    Asset::load(copy).unwrap()
}

/// A block with a tilted hole, whose corners are new points.
fn drilled() -> Mesh {
    let drill = cylinder(0.5, 4.0, 12).unwrap().transformed(Affine3::rotation_x(degrees(20.0)));
    let block = cuboid([2.0; 3]).unwrap().without_attributes();
    block.difference(&drill.unwrap().without_attributes()).unwrap()
}

#[test]
#[ignore = "needs what .ci/readers installs"]
fn a_solid_from_stl_is_closed_by_its_indices() {
    let (solid, folder) = (drilled(), tempdir().unwrap());
    let asset =
        read(file_of(&solid.clone().into(), uvn_raster::import::Format::Stl, Encoding::Exact));
    let names = ["a.stl", "text.stl", "a.obj", "a.ply", "text.ply", "a.glb", "a.gltf", "a.3mf"];
    let paths = names.map(|name| saved(&asset, &folder, name));
    let is_near = |area: f64| (area - solid.area()).abs() < 1e-5;
    for ((name, path), facts) in names.iter().zip(&paths).zip(by_trimesh(&paths)) {
        assert_eq!(facts["triangles"], solid.triangles().len(), "{name}");
        assert!(is_near(facts["area"].as_f64().unwrap()), "{name}");
        if !name.ends_with("stl") {
            assert_eq!(facts["vertices"], solid.positions().len(), "{name}");
            assert_eq!(facts["closed"], true, "{name}");
        }
        let summary = by_assimp(path).summary().unwrap();
        assert_eq!(summary.triangles, solid.triangles().len(), "{name}");
        assert!(summary.is_closed && is_near(summary.area), "{name}");
    }
}

/// Pure colours are the same in sRGB and in linear light.
#[test]
#[ignore = "needs what .ci/readers installs"]
fn vertex_colours_arrive() {
    let (solid, folder) = (drilled(), tempdir().unwrap());
    let color = |x: f64| if x > 0.0 { [1.0, 0.0, 0.0, 1.0] } else { [0.0, 0.0, 1.0, 1.0] };
    let colors = solid.positions().iter().map(|position| color(position.x)).collect();
    let asset = solid.with_colors(colors, ColorEncoding::Srgb).unwrap().into();
    let paths = ["a.obj", "a.ply", "text.ply", "a.glb"].map(|name| saved(&asset, &folder, name));
    for (path, facts) in paths.iter().zip(by_trimesh(&paths)) {
        assert_eq!(facts["colors"], json!([[0, 0, 255], [255, 0, 0]]), "{}", path.display());
        let mesh = by_assimp(path).to_mesh().unwrap();
        let mut pairs = mesh.positions().iter().zip(&mesh.colors().unwrap().values);
        // Rounding may carry a corner across x = 0.
        assert!(
            pairs.all(|(at, found)| at.x.abs() < 1e-6 || *found == color(at.x)),
            "{}",
            path.display()
        );
    }
}

#[test]
#[ignore = "needs what .ci/readers installs"]
fn a_texture_arrives() {
    // trimesh takes the option `-clamp` for a part of the file's name.
    let repeating = samples::square_with(&[("/samplers", json!([{}]))]);
    let (asset, folder) = (read(repeating.to_string()), tempdir().unwrap());
    let picture = samples::picture();
    let texels: Vec<_> = picture.pixels().iter().map(|pixel| &pixel[..3]).collect();
    let paths = ["a.obj", "a.glb", "a.gltf"].map(|name| saved(&asset, &folder, name));
    for (path, facts) in paths.iter().zip(by_trimesh(&paths)) {
        assert_eq!(facts["texels"], json!(texels), "{}", path.display());
        let copy = by_assimp(path);
        let texture = copy.materials[0].texture.as_ref().unwrap();
        assert_eq!(*texture.image.decode().unwrap(), picture, "{}", path.display());
        let uvs = |asset: &Asset| {
            let mesh = asset.to_mesh().unwrap();
            let corners = mesh.triangles().as_flattened().iter();
            corners.map(|&vertex| mesh.uvs().unwrap()[vertex as usize]).collect::<Vec<_>>()
        };
        assert_eq!(uvs(&copy), uvs(&asset), "{}", path.display());
    }
}

#[test]
#[ignore = "needs what .ci/readers installs"]
fn the_validator_of_gltf_finds_no_error() {
    let (folder, files) =
        (tempdir().unwrap(), [samples::square(), samples::arm(), samples::busy()]);
    let mut assets = Vec::from(files.map(|file| read(file.to_string())));
    assets.extend([read(packages::package(packages::colorful())), read(samples::OFF)]);
    let without_uvs = ("/meshes/0/primitives/0/attributes", json!({"POSITION": 0}));
    assets.push(read(samples::square_with(&[without_uvs]).to_string()));
    assets.extend([dressed(5).into(), drilled().into(), Asset::default()]);
    let paths = assets.iter().enumerate().flat_map(|(number, asset)| {
        ["glb", "gltf"].map(|extension| saved(asset, &folder, &format!("{number}.{extension}")))
    });
    let errors = |paths: Vec<PathBuf>| {
        let mut node = Command::new("node");
        node.env("NODE_PATH", here("../target/readers/node_modules"));
        output_of(node.arg(here("tests/readers/validate.cjs")).args(paths))
    };
    assert_eq!(errors(paths.collect()), "");

    let faulty = folder.path().join("faulty.gltf");
    std::fs::write(&faulty, samples::square_with(&[("/scene", json!(7))]).to_string()).unwrap();
    assert!(errors(vec![faulty]).contains("UNRESOLVED_REFERENCE"));
}
