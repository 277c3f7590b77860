//! Posed glTF models against another program's measures.

use serde_json::Value;
use uvn_raster::prelude::*;

use crate::files::{corpus, field, read_json};

const TOLERANCE: f64 = 1e-4;

#[track_caller]
fn check_points(found: &[Point3], expected: &[[f64; 3]], diagonal: f64) {
    for (found, &expected) in found.iter().zip(expected) {
        assert!(
            found.distance_to(expected.into()) <= TOLERANCE * diagonal,
            "{found:?}, not {expected:?}"
        );
    }
}

fn check(mut asset: Asset, scene: &mut Scene, pose: &Value) {
    match pose["animation"].as_u64().zip(pose["time"].as_f64()) {
        Some((animation, time)) => {
            asset.pose(animation as usize, time).unwrap();
            scene.pose(animation as usize, time).unwrap();
        }
        None => scene.rest().unwrap(),
    }
    let (summary, area) = (asset.summary().unwrap(), field::<f64>(&pose["area"]));
    assert_eq!(summary.triangles, field::<usize>(&pose["triangles"]));
    assert!((summary.area - area).abs() <= TOLERANCE * area, "area {}, not {area}", summary.area);

    let ends: [[f64; 3]; 2] = field(&pose["bounds"]);
    let diagonal = <Point3>::from(ends[0]).distance_to(ends[1].into());
    check_points(&[summary.centroid.unwrap()], &[field(&pose["centroid"])], diagonal);
    for bounds in [summary.bounds.unwrap(), Aabb::around(scene.outline().unwrap()).unwrap()] {
        check_points(&[bounds.min(), bounds.max()], &ends, diagonal);
    }
}

/// One scene goes through all of a model's poses, so nothing may linger from an earlier one.
#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_pose() {
    for model in read_json(&corpus("poses/expected.json")).as_array().unwrap() {
        let asset = Asset::load(corpus("poses").join(model["model"].as_str().unwrap())).unwrap();
        assert_eq!(asset.warnings, [""; 0]);
        let mut scene = Scene::from(&asset);
        for pose in model["poses"].as_array().unwrap() {
            println!("{} {} {}", model["model"], pose["animation"], pose["time"]);
            check(asset.clone(), &mut scene, pose);
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn a_skin_under_a_scaled_rig() {
    let summary =
        Asset::load(corpus("faults/gltf_skin_under_scaled_rig.gltf")).unwrap().summary().unwrap();
    let bounds = summary.bounds.unwrap();
    check_points(&[bounds.min(), bounds.max()], &[[-0.25, 0.0, -0.125], [0.25, 1.75, 0.125]], 1.0);
    assert!((summary.area - 2.875).abs() < TOLERANCE);
}
