//! Skins and animations.

use std::collections::HashMap;
use std::sync::Arc;

use gltf::json::{self, Index};
use serde_json::Value;
use uvn_kernel::prelude::*;

use super::accessor::Accessors;
use super::document::{entry, malformed, typed};
use super::schema::{self, short_name};
use crate::error::LoadCause;
use crate::files::Resources;
use crate::model::{Animation, Channel, Interpolation, Keyframes, Skin, Target};

pub(super) fn skin(json: &Value, accessors: &Accessors<'_>) -> Result<Skin, LoadCause> {
    let json: schema::Skin = typed(json)?;
    let matrices =
        json.inverse_bind_matrices.map(|index| accessors.get(index, 16..=16)).transpose()?;
    if matrices.as_ref().is_some_and(|matrices| matrices.count < json.joints.len()) {
        return Err(malformed("it has fewer inverse bind matrices than joints"));
    }
    let mut joints = Vec::with_capacity(json.joints.len());
    for (place, &node) in json.joints.iter().enumerate() {
        entry(&accessors.document().contents.nodes, node, "nodes")?;
        let into_node = matrices.as_ref().map_or(Affine3::identity(), |all| affine(all.get(place)));
        if !into_node.is_finite() {
            return Err(Error::NotFinite("inverse bind matrix").into());
        }
        joints.push((node.value(), into_node));
    }
    Ok(Skin { name: short_name(json.name.as_deref()), joints })
}

/// From the numbers of a 4×4 matrix, column by column.
pub(super) fn affine(matrix: [f64; 16]) -> Affine3 {
    let column = |i: usize| [matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]];
    Affine3::from_axes(column(3).into(), [0, 1, 2].map(|i| column(i).into()))
}

/// Every animation, at its own index. What is faulty in one is left out with a warning.
pub(super) fn animations<'a>(
    accessors: &'a Accessors<'a>,
    resources: &mut Resources<'_>,
) -> Vec<Animation> {
    let mut lists = Lists { accessors, read: HashMap::new() };
    let all = accessors.document().contents.animations.as_array().into_iter().flatten();
    let animation = |(index, json): (usize, &Value)| {
        let name = short_name(json["name"].as_str());
        let label = if name.is_empty() { index.to_string() } else { name.clone() };
        let json: schema::Animation =
            resources.or_warn("animation", label.as_bytes(), typed(json)).unwrap_or_default();
        let channels = json.channels.iter().filter_map(|channel| {
            let channel = lists.channel(channel, &json.samplers);
            resources.or_warn("channel of the animation", label.as_bytes(), channel)
        });
        Animation { channels: channels.collect(), name }
    };
    all.enumerate().map(animation).collect()
}

/// The numbers of accessors, each read once however many channels share it.
struct Lists<'a> {
    accessors: &'a Accessors<'a>,
    read: HashMap<Index<json::Accessor>, Result<Arc<[f32]>, String>>,
}

impl Lists<'_> {
    fn channel(
        &mut self,
        json: &schema::Channel,
        samplers: &[schema::Sampler],
    ) -> Result<Channel, LoadCause> {
        let (target, width) = match json.target.path.as_str() {
            "translation" => (Target::Translation, Some(3)),
            "rotation" => (Target::Rotation, Some(4)),
            "scale" => (Target::Scale, Some(3)),
            "weights" => (Target::Weights, None),
            other => return Err(malformed(format_args!("the path {other:?} is not supported"))),
        };
        let node = json.target.node.ok_or_else(|| malformed("it names no node"))?;
        entry(&self.accessors.document().contents.nodes, node, "nodes")?;
        let sampler = entry(samplers, json.sampler, "samplers")?;
        let (interpolation, values_a_time) = match sampler.interpolation.as_deref() {
            None | Some("LINEAR") => (Interpolation::Linear, 1),
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::CubicSpline, 3),
            Some(other) => return Err(malformed(format_args!("{other:?} is no interpolation"))),
        };
        self.accessors.get(sampler.input, 1..=1)?;
        let (times, values) = (self.numbers(sampler.input)?, self.numbers(sampler.output)?);
        let keyframes = Keyframes { interpolation, times, values };
        let width = width.unwrap_or(keyframes.width());
        if width == 0
            || keyframes.values.is_empty()
            || keyframes.values.len() != keyframes.times.len() * values_a_time * width
        {
            return Err(malformed("its times and its values do not pair up"));
        }
        Ok(Channel { node: node.value(), target, keyframes })
    }

    fn numbers(&mut self, index: Index<json::Accessor>) -> Result<Arc<[f32]>, LoadCause> {
        let read = || -> Result<Arc<[f32]>, LoadCause> {
            let accessor = self.accessors.get(index, 1..=4)?;
            self.accessors.spend(accessor.count)?;
            let elements = (0..accessor.count).map(|element| accessor.get::<4>(element));
            let numbers = elements.flat_map(|element| element.into_iter().take(accessor.width));
            let numbers: Arc<[f32]> = numbers.map(|number| number as f32).collect();
            match numbers.iter().all(|number| number.is_finite()) {
                true => Ok(numbers),
                false => Err(Error::NotFinite("keyframe").into()),
            }
        };
        let numbers = self.read.entry(index).or_insert_with(|| read().map_err(|it| it.to_string()));
        numbers.clone().map_err(malformed)
    }
}
