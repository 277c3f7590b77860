//! 3MF, OFF and XYZ files against lib3mf and trimesh.

use serde_json::Value;
use uvn_kernel::prelude::*;
use uvn_raster::import::{Asset, Encoding, Format, Options};

use crate::files::{corpus, field, read_json};

fn load(name: &str) -> Asset {
    println!("{name}");
    Asset::load(corpus("more-formats").join(name)).unwrap()
}

/// Each corner's position, its sRGB colour, and its texture coordinates where it has a texture.
/// Triangles with two corners in one place do not count, since 3MF has no room for them.
fn looks(asset: &Asset) -> Vec<(Point3, [u8; 3], Option<[f32; 2]>)> {
    let (posture, mut looks) = (asset.posture().unwrap(), Vec::new());
    for placed in posture.parts() {
        let (part, mesh) = (&asset.parts[placed.part], posture.mesh(&placed).unwrap());
        for (corner, &vertex) in mesh.triangles().as_flattened().iter().enumerate() {
            let corners @ [a, b, c] =
                mesh.triangles()[corner / 3].map(|it| mesh.positions()[it as usize]);
            if a == b || b == c || c == a {
                continue;
            }
            let material = asset.material_of(part, mesh.materials().map_or(0, |it| it[corner / 3]));
            let tint = mesh.colors().map_or([1.0; 4], |it| it.values[vertex as usize]);
            let own = material.color.to_srgba();
            let color = [0, 1, 2].map(|i| (f32::from(own[i]) * tint[i]).round() as u8);
            let uv = material.texture.as_ref().map(|_| mesh.uvs().unwrap()[vertex as usize]);
            looks.push((corners[corner % 3], color, uv));
        }
    }
    looks
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_model_is_read_and_survives_3mf() {
    for expected in field::<Vec<Value>>(&read_json(&corpus("more-formats/expected.json"))) {
        let asset = load(expected["model"].as_str().unwrap());
        assert_eq!(asset.warnings, [""; 0]);
        let summary = asset.summary().unwrap();
        assert_eq!(summary.triangles, field::<usize>(&expected["triangles"]));
        let (bounds, ends) = (summary.bounds.unwrap(), field::<[[f64; 3]; 2]>(&expected["bounds"]));
        for (found, end) in [bounds.min(), bounds.max()].into_iter().zip(ends) {
            // lib3mf computes in f32.
            assert!(
                found.distance_to(Point3::from(end)) < 1e-6 * bounds.size().length(),
                "{found:?}"
            );
        }
        if summary.triangles > 0 {
            let mut file = Vec::new();
            asset.write(Format::ThreeMf, Encoding::Exact, &mut file).unwrap();
            let again = Asset::from_bytes(&file, &Options::default()).unwrap();
            assert_eq!(again.summary().unwrap().is_closed, summary.is_closed);
            assert!(looks(&again) == looks(&asset));
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn colours_and_textures_are_as_the_files_state() {
    for (name, color) in [
        ("pyramid_vertexcolor.3mf", [255, 0, 0]),
        ("dodeca_chain_loop_color.3mf", [255, 0, 128]),
        ("multiple_cylinders.3mf", [0xc0; 3]),
        ("featuretype.3MF", [0xca, 0xd1, 0xee]),
        ("counterXP.3MF", [0xca, 0xd1, 0xee]),
        ("comments.off", [255, 0, 0]),
    ] {
        assert_eq!(looks(&load(name))[0].1, color);
    }
    for name in ["sphere_logo.3mf", "P_XPM_0331_01.3mf"] {
        let asset = load(name);
        let textures: Vec<_> = asset.materials.iter().flat_map(|it| it.textures()).collect();
        assert!(textures.len() == 1 && textures[0].image.decode().is_ok());
    }
    let cloud = &load("points_cloudcompare.xyz").parts[0].mesh;
    assert_eq!(cloud.colors().unwrap().values[0], [117.0, 73.0, 49.0, 255.0].map(|it| it / 255.0));
}
