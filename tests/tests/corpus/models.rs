//! Model files against their expected triangles, area, bounds and materials.

use std::path::Path;

use uvn_kernel::mesh::face_normal;
use uvn_kernel::prelude::*;
use uvn_raster::Image;
use uvn_raster::import::{Asset, Encoding};

use crate::files::{corpus, field, files, read_json, read_table};

type Bounds = [[f64; 3]; 2];

/// Loads a model, and checks it. The bounds may be off by a share of their largest coordinate.
fn check(
    path: &Path,
    triangles: usize,
    (area, area_share): (f64, f64),
    bounds: Option<(Bounds, f64)>,
) -> Asset {
    println!("{}", path.display());
    let asset = Asset::load(path).unwrap();
    let summary = asset.summary().unwrap();
    assert_eq!(summary.triangles, triangles);
    assert!((summary.area - area).abs() <= area * area_share, "area {}, not {area}", summary.area);
    if let Some((expected, share)) = bounds {
        let found =
            summary.bounds.map(|found| [found.min(), found.max()].map(Point3::to_array)).unwrap();
        let size = expected.as_flattened().iter().map(|x| x.abs()).max_by(f64::total_cmp).unwrap();
        let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
        assert!(
            pairs.all(|(a, b)| (a - b).abs() <= size * share),
            "bounds {found:?}, not {expected:?}"
        );
    }
    asset
}

fn check_round_trips(asset: &Asset) {
    let (folder, mesh) = (tempfile::tempdir().unwrap(), asset.to_mesh().unwrap());
    let names = ["a.obj", "a.ply", "a.stl"];
    for name in &names[..if mesh.triangles().is_empty() { 2 } else { 3 }] {
        asset.save(folder.path().join(name), Encoding::Exact).unwrap();
        let again = Asset::load(folder.path().join(name)).unwrap();
        assert!(again.to_mesh().unwrap().corners().eq(mesh.corners()), "{name}");
        let colors = |asset: &Asset| {
            let used =
                asset.posture().unwrap().materials().into_iter().map(|it| &asset.materials[it]);
            used.map(|m| (m.color.r, m.texture.is_some())).collect::<Vec<_>>()
        };
        assert!(*name != "a.obj" || colors(&again) == colors(asset));
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_model_in_the_tables() {
    for folder in ["formats", "models"].map(corpus) {
        for row in read_table(&folder.join("expected.tsv")) {
            let (path, number) =
                (folder.join(&row["file"]), |column: &str| row[column].parse::<f64>().unwrap());
            let bounds = || {
                ["min", "max"]
                    .map(|end| ["x", "y", "z"].map(|axis| number(&format!("{end}_{axis}"))))
            };
            // The tables were computed in f32.
            let bounds = (number("triangles") > 0.0).then(|| (bounds(), 1e-6));
            let asset = check(
                &path,
                number("triangles") as usize,
                (number("area"), number("area_rel_tol")),
                bounds,
            );
            check_round_trips(&asset);
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_model_with_an_expectation() {
    for expectation in ["variants", "cases"].into_iter().flat_map(|folder| files(folder, "json")) {
        let Some(path) = expectation.to_str().unwrap().strip_suffix(".expect.json").map(Path::new)
        else {
            continue;
        };
        let expected = read_json(&expectation);
        let bounds = Some((field(&expected["bounds"]), 0.0));
        let asset =
            check(path, field(&expected["triangles"]), (field(&expected["area"]), 1e-8), bounds);
        let part = &asset.parts[0];
        let material = asset.material_of(part, 0);
        for (key, value) in expected.as_object().unwrap() {
            match key.as_str() {
                "triangles" | "area" | "bounds" | "note" => {}
                "diffuse" => {
                    assert_eq!(<[f32; 4]>::from(material.color)[..3], field::<[f32; 3]>(value))
                }
                "texture" => {
                    let image = Image::load(path.with_file_name(value.as_str().unwrap())).unwrap();
                    assert_eq!(material.texture.as_ref().unwrap().image, image.into());
                }
                "vertex_colours" => assert!(part.mesh.colors().is_some()),
                "warning" => assert_eq!(asset.warnings.len(), 1),
                "front_face_normals" => {
                    let mesh = asset.to_mesh().unwrap();
                    let normals =
                        mesh.corners().map(|corners| face_normal(&corners).unwrap().to_array());
                    assert!(normals.eq(field::<Vec<[f64; 3]>>(value)));
                }
                other => panic!("unknown expectation {other}"),
            }
        }
    }
}
