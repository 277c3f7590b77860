//! Skins and animations.

use std::collections::HashMap;

use serde_json::{Value, json};
use uvn_kernel::prelude::*;

use super::file::{File, Use, append, named};
use crate::model::{Asset, Channel, Interpolation, Target};

pub(super) fn add(asset: &Asset, file: &mut File) {
    for skin in &asset.skins {
        let mut json = named(&skin.name);
        let matrices =
            skin.joints.iter().flat_map(|&(_, matrix)| columns(matrix).map(|it| it as f32));
        json["inverseBindMatrices"] =
            json!(file.floats(Use::Other, 16, &matrices.collect::<Vec<_>>()));
        json["joints"] = skin.joints.iter().map(|&(node, _)| node).collect();
        file.push("skins", json);
    }
    let mut accessors = HashMap::new();
    for animation in &asset.animations {
        let mut json = named(&animation.name);
        for channel in animation.channels.iter().filter(|channel| is_sound(channel, asset)) {
            add_channel(channel, &mut json, &mut accessors, file);
        }
        if json.get("channels").is_some() {
            file.push("animations", json);
        }
    }
}

/// The numbers of the 4×4 matrix, column by column.
pub(super) fn columns(matrix: Affine3) -> [f64; 16] {
    let rows = matrix.to_rows();
    std::array::from_fn(|i| rows[i % 4][i / 4])
}

fn is_sound(channel: &Channel, asset: &Asset) -> bool {
    channel.node < asset.nodes.len() && channel.keyframes.width() > 0
}

/// `accessors` has those that are written, by their numbers' address and their width, or 0 for times.
fn add_channel(
    Channel { node, target, keyframes }: &Channel,
    animation: &mut Value,
    accessors: &mut HashMap<(*const f32, usize), usize>,
    file: &mut File,
) {
    let (path, width) = match target {
        Target::Translation => ("translation", 3),
        Target::Rotation => ("rotation", 4),
        Target::Scale => ("scale", 3),
        Target::Weights => ("weights", 1),
    };
    let interpolation = match keyframes.interpolation {
        Interpolation::Step => "STEP",
        Interpolation::Linear => "LINEAR",
        Interpolation::CubicSpline => "CUBICSPLINE",
    };
    let input = *accessors.entry((keyframes.times.as_ptr(), 0)).or_insert_with(|| {
        let accessor = file.floats(Use::Other, 1, &keyframes.times);
        file.bound(accessor, keyframes.times.iter().map(|&time| [time]));
        accessor
    });
    let output = accessors.entry((keyframes.values.as_ptr(), width));
    let output = *output.or_insert_with(|| file.floats(Use::Other, width, &keyframes.values));
    let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
    let sampler = append(&mut animation["samplers"], sampler);
    append(
        &mut animation["channels"],
        json!({"sampler": sampler, "target": {"node": node, "path": path}}),
    );
}
