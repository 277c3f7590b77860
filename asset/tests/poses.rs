//! Skins, morph targets and animations, against values worked out by hand.

use serde_json::{Value, json};
use uvn_asset::*;
use uvn_kernel::prelude::*;
use uvn_testkit::samples::{add_floats, arm, changed};

fn load(file: &Value) -> Asset {
    Asset::from_bytes(file.to_string().as_bytes(), &Options::default()).unwrap()
}

/// The x and y of the strip's six vertices.
fn strip(asset: &Asset) -> Vec<[f64; 2]> {
    asset.to_mesh().unwrap().positions()[..6].iter().map(|point| [point.x, point.y]).collect()
}

#[track_caller]
fn assert_near<const N: usize>(found: &[[f64; N]], expected: &[[f64; N]]) {
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(found.len() == expected.len() && pairs.all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
}

const BENT: [[f64; 2]; 6] = [[0., 0.], [1., 0.], [0., 2.], [0.5, 2.5], [-2., 2.], [-2., 3.]];

#[test]
fn joints_place_a_skin_and_its_own_node_does_not() {
    let mut asset = load(&arm());
    assert_eq!(asset.warnings, [""; 0]);
    assert_near(&strip(&asset), &[[0., 0.], [1., 0.], [0., 2.], [1., 2.], [0., 4.], [1., 4.]]);
    asset.pose("bend", 2.0).unwrap();
    assert_near(&strip(&asset), &BENT);
    assert_near(&[asset.to_mesh().unwrap().normals().unwrap()[5].to_array()], &[[-0.6, 0.0, 0.8]]);

    let mut small = load(&changed(arm(), &[("/nodes/2/scale", json!([0.01, 0.01, 0.01]))]));
    small.pose(0, 7.0).unwrap();
    assert_near(&strip(&small), &BENT.map(|point| point.map(|x| x / 100.0)));
}

#[test]
fn a_vertex_may_have_more_than_four_joints_and_weights_of_any_sum() {
    let mut file = arm();
    let joints = add_floats(&mut file, "VEC4", [[0.0, 0.0, 0.0, 1.0]; 6].as_flattened());
    let attributes = &mut file["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_1"], attributes["WEIGHTS_1"]) = (json!(joints), json!(joints));
    let mut asset = load(&file);
    asset.pose("bend", 2.0).unwrap();
    // The first vertex is now shared evenly, and the elbow would take it to (2, 2).
    assert_near(&strip(&asset)[..1], &[[1.0, 1.0]]);
}

#[test]
fn morphs_come_before_skins_and_a_nodes_weights_before_its_meshs() {
    let by_mesh = changed(arm(), &[("/meshes/0/weights", json!([0.5]))]);
    let by_node = changed(by_mesh.clone(), &[("/nodes/1/weights", json!([-0.25]))]);
    assert_near(&[strip(&load(&by_mesh))[5], strip(&load(&by_node))[5]], &[[2.0, 4.0], [0.5, 4.0]]);
    let mut asset = load(&by_mesh);
    asset.pose("swell", 1.0).unwrap();
    asset.pose("bend", 2.0).unwrap();
    assert_near(&strip(&asset)[5..], &[[-2.0, 5.0]]);
}

/// A node after one channel of keyframes at 1 and 3 seconds.
fn after(target: Target, interpolation: Interpolation, values: &[f32], time: f64) -> Trs {
    let keyframes = Keyframes { interpolation, times: [1.0, 3.0].into(), values: values.into() };
    let animation =
        Animation { channels: vec![Channel { node: 0, target, keyframes }], ..Default::default() };
    let mut nodes = [Node::default()];
    animation.apply(time, &mut nodes).unwrap();
    nodes[0].transform.trs()
}

#[test]
fn each_interpolation_follows_its_formula_and_holds_at_its_ends() {
    let xs = |interpolation, values: &[f32]| {
        let values: Vec<_> = values.iter().flat_map(|&x| [x, 0.0, 0.0]).collect();
        [-1.0, 1.5, 2.0, 3.0, 9.0]
            .map(|time| after(Target::Translation, interpolation, &values, time).translation.x)
    };
    assert_eq!(xs(Interpolation::Step, &[4.0, 8.0]), [4.0, 4.0, 4.0, 8.0, 8.0]);
    assert_eq!(xs(Interpolation::Linear, &[4.0, 8.0]), [4.0, 5.0, 6.0, 8.0, 8.0]);
    // t³ has these values and slopes at 1 and 3. The outer tangents play no part.
    assert_eq!(
        xs(Interpolation::CubicSpline, &[77.0, 1.0, 3.0, 27.0, 27.0, 77.0]),
        [1.0, 3.375, 8.0, 27.0, 27.0]
    );
}

#[test]
fn a_rotation_takes_the_shorter_arc_at_an_even_pace() {
    let (sin, cos) = (0.75_f32.sqrt(), 0.5);
    for sign in [1.0, -1.0] {
        let keys = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, sign * sin, sign * cos];
        let turned = after(Target::Rotation, Interpolation::Linear, &keys, 1.5).rotation
            * vector3(1.0, 0.0, 0.0);
        assert_near(&[turned.to_array()], &[[0.75_f64.sqrt(), 0.5, 0.0]]);
    }
}

#[test]
fn a_faulty_skin_or_channel_costs_a_warning_and_only_itself() {
    for (pointer, value, warning) in [
        ("/skins/0/joints", json!([2, 9]), "there is no nodes[9]"),
        ("/skins/0/joints", json!([2]), "joints that skins[0] does not have"),
        ("/animations/0/samplers/0/output", json!(0), "do not pair up"),
        ("/animations/0/channels/0/target/path", json!("pointer"), "not supported"),
    ] {
        let asset = load(&changed(arm(), &[(pointer, value)]));
        assert!(
            matches!(&asset.warnings[..], [only] if only.contains(warning)),
            "{:?}",
            asset.warnings
        );
        assert_eq!(
            (asset.summary().unwrap().triangles, asset.animations[1].channels.len()),
            (5, 1)
        );
    }
}

#[test]
fn an_unknown_animation_lists_the_known_ones() {
    let mut asset = load(&arm());
    let refusal = asset.pose("Walk", 0.0).unwrap_err().to_string();
    assert_eq!(refusal, r#"there is no animation "Walk"; the model has 0 "bend", 1 "swell""#);
    assert!(
        asset.pose("1", 0.0).is_ok()
            && asset.pose(2, 0.0).is_err()
            && asset.pose(0, f64::NAN).is_err()
    );
}

#[test]
fn the_centroid_is_that_of_the_area() {
    let summary = load(&arm()).summary().unwrap();
    // 4 at (0.5, 2), and 0.5 at (13/3, 1/3).
    assert_near(&[summary.centroid.unwrap().to_array()], &[[25.0 / 27.0, 49.0 / 27.0, 0.0]]);
}

#[test]
fn hidden_nodes_and_other_scenes_are_kept_but_do_not_show() {
    let hidden = json!({"KHR_node_visibility": {"visible": false}});
    let scenes = json!([{"nodes": [1, 2]}, {"name": "quarry", "nodes": [3]}]);
    let triangles = |asset: &Asset| asset.summary().unwrap().triangles;
    assert_eq!(triangles(&load(&changed(arm(), &[("/nodes/1/extensions", hidden)]))), 1);
    let asset = load(&changed(arm(), &[("/scenes", scenes)]));
    assert_eq!([triangles(&asset), triangles(&Asset { scene: 1, ..asset.clone() })], [4, 1]);
}

#[test]
fn an_asset_that_was_built_wrongly_is_refused_by_its_fault() {
    for (node, fault) in [
        (Node { parent: Some(0), ..Node::default() }, "node 0 is in a cycle"),
        (Node { parent: Some(1), ..Node::default() }, "node 0 has a parent that does not exist"),
        (Node { parts: 0..1, ..Node::default() }, "node 0 shows parts that do not exist"),
        (Node { skin: Some(0), ..Node::default() }, "node 0 has a skin that does not exist"),
    ] {
        let asset = Asset { nodes: vec![node], ..Asset::default() };
        assert_eq!(asset.summary().unwrap_err().to_string(), fault);
    }
}
