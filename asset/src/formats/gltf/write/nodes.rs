//! Nodes, what they carry, and scenes.

use std::collections::HashSet;

use serde_json::{Value, json};
use uvn_kernel::prelude::*;

use super::file::{File, Use, append, named};
use super::meshes::Meshes;
use super::motion::columns;
use crate::model::{
    Asset, AssetCamera, AssetLight, AssetScene, LightKind, Node, NodeTransform, Trs,
};

pub(super) fn add(asset: &Asset, file: &mut File) -> Result<(), Error> {
    let channels = asset.animations.iter().flat_map(|animation| &animation.channels);
    let animated: HashSet<_> = channels.map(|channel| channel.node).collect();
    let mut meshes = Meshes::new(asset);
    for (index, node) in asset.nodes.iter().enumerate() {
        let mut json = named(&node.name);
        set_transform(node.transform, animated.contains(&index), &mut json);
        if node.instances.as_ref().is_none_or(|places| !places.is_empty())
            && let Some(mesh) = meshes.get(node.parts.clone(), file)?
        {
            json["mesh"] = json!(mesh);
            set_showing(node, asset, &mut json, file);
        }
        if let Some(camera) = &node.camera {
            json["camera"] = json!(file.push("cameras", camera_json(camera)));
        }
        if let Some(light) = &node.light {
            let lights =
                &mut file.root.entry("extensions").or_insert(Value::Null)["KHR_lights_punctual"];
            let light = append(&mut lights["lights"], light_json(light));
            extend(&mut json, "KHR_lights_punctual", json!({"light": light}), file);
        }
        if node.hidden {
            extend(&mut json, "KHR_node_visibility", json!({"visible": false}), file);
        }
        file.push("nodes", json);
    }
    for (child, node) in asset.nodes.iter().enumerate() {
        if let Some(parent) = node.parent {
            append(&mut file.root["nodes"][parent]["children"], json!(child));
        }
    }
    add_scenes(asset, file);
    Ok(())
}

fn add_scenes(asset: &Asset, file: &mut File) {
    let roots = (0..asset.nodes.len()).filter(|&index| asset.nodes[index].parent.is_none());
    let everything = AssetScene { name: String::new(), roots: roots.collect() };
    let shows_all = asset.scene >= asset.scenes.len();
    for scene in asset.scenes.iter().chain(shows_all.then_some(&everything)) {
        let mut json = named(&scene.name);
        scene.roots.iter().for_each(|root| _ = append(&mut json["nodes"], json!(root)));
        file.push("scenes", json);
    }
    file.root.insert("scene".into(), json!(asset.scene.min(asset.scenes.len())));
}

fn extend(json: &mut Value, extension: &str, value: Value, file: &mut File) {
    file.declare(extension, extension == "EXT_mesh_gpu_instancing");
    json["extensions"][extension] = value;
}

/// glTF allows no matrix on a node that is animated.
fn set_transform(transform: NodeTransform, is_animated: bool, json: &mut Value) {
    if let NodeTransform::Matrix(matrix) = transform
        && !is_animated
    {
        if matrix != Affine3::identity() {
            json["matrix"] = json!(columns(matrix));
        }
        return;
    }
    let (Trs { translation, rotation, scale }, still) = (transform.trs(), Trs::default());
    if translation != still.translation {
        json["translation"] = json!(translation.to_array());
    }
    if rotation != still.rotation {
        json["rotation"] = json!(rotation.to_quaternion());
    }
    if scale != still.scale {
        json["scale"] = json!(scale);
    }
}

/// How a node shows its mesh.
fn set_showing(node: &Node, asset: &Asset, json: &mut Value, file: &mut File) {
    let parts = &asset.parts[node.parts.clone()];
    if let Some(skin) = node.skin.filter(|_| parts.iter().any(|part| !part.influences.is_empty())) {
        json["skin"] = json!(skin);
    }
    if node.weights.iter().take(parts[0].targets.len()).any(|&weight| weight != 0.0) {
        let weight = |target: usize| node.weights.get(target).copied().unwrap_or(0.0);
        json["weights"] = (0..parts[0].targets.len()).map(weight).collect();
    }
    if let Some(places) = &node.instances {
        let mut list = |width, numbers: &dyn Fn(&Trs) -> Vec<f64>| {
            let numbers: Vec<_> = places.iter().flat_map(numbers).map(|it| it as f32).collect();
            file.floats(Use::Other, width, &numbers)
        };
        let attributes = json!({
            "TRANSLATION": list(3, &|place| place.translation.to_array().into()),
            "ROTATION": list(4, &|place| place.rotation.to_quaternion().into()),
            "SCALE": list(3, &|place| place.scale.into()),
        });
        extend(json, "EXT_mesh_gpu_instancing", json!({"attributes": attributes}), file);
    }
}

fn camera_json(AssetCamera { name, lens }: &AssetCamera) -> Value {
    let (kind, mut own) = if lens.is_perspective() {
        let mut own = json!({"yfov": lens.fov().radians() as f32});
        if lens.aspect() != 1.0 {
            own["aspectRatio"] = json!(lens.aspect() as f32);
        }
        ("perspective", own)
    } else {
        ("orthographic", json!({"xmag": lens.window().max().x, "ymag": lens.window().max().y}))
    };
    own["znear"] = json!(lens.near());
    if let Some(far) = lens.far() {
        own["zfar"] = json!(far);
    }
    let mut json = named(name);
    (json["type"], json[kind]) = (json!(kind), own);
    json
}

fn light_json(AssetLight { name, kind, color, intensity, range }: &AssetLight) -> Value {
    let mut json = named(name);
    (json["color"], json["intensity"]) = (json!(color.rgb()), json!(intensity));
    json["type"] = json!(match kind {
        LightKind::Directional => "directional",
        LightKind::Point => "point",
        LightKind::Spot { inner, outer } => {
            json["spot"] =
                json!({"innerConeAngle": inner.radians(), "outerConeAngle": outer.radians()});
            "spot"
        }
    });
    if let Some(range) = range {
        json["range"] = json!(range);
    }
    json
}
