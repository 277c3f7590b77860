//! Keyframe animation, by section 3.11 and appendix C of the glTF 2.0 specification.

use std::sync::Arc;

use uvn_kernel::prelude::*;

use super::node::{Node, NodeTransform};

/// Changes to nodes over time. It holds at its ends, and does not loop.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    /// Its name, which may be empty and need not be unique.
    pub name: String,
    /// What it changes.
    pub channels: Vec<Channel>,
}

/// One thing about one node, over time.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// The index of the node.
    pub node: usize,
    /// What it changes there.
    pub target: Target,
    /// To what, and when.
    pub keyframes: Keyframes,
}

/// What a channel changes, and so how many numbers each of its values has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Three.
    Translation,
    /// The x, y, z and w of a quaternion.
    Rotation,
    /// Three.
    Scale,
    /// One for each morph target.
    Weights,
}

/// Values at some times. Channels may share either list.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframes {
    /// What lies between them.
    pub interpolation: Interpolation,
    /// In seconds, earliest first.
    pub times: Arc<[f32]>,
    /// For each time a value or, for a spline, an incoming tangent, a value and an outgoing tangent.
    pub values: Arc<[f32]>,
}

/// What lies between two keyframes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// The earlier value.
    Step,
    /// A straight line or, for a rotation, the shorter arc.
    #[default]
    Linear,
    /// A cubic Hermite spline.
    CubicSpline,
}

impl Animation {
    /// The time of its last keyframe, in seconds.
    pub fn duration(&self) -> f64 {
        let ends = self.channels.iter().filter_map(|channel| channel.keyframes.times.last());
        ends.copied().max_by(f32::total_cmp).map_or(0.0, f64::from)
    }

    /// Sets what it changes of these nodes as that stands after so many seconds.
    /// Fails, and changes nothing, if the time is NaN.
    pub fn apply(&self, time: f64, nodes: &mut [Node]) -> Result<(), Error> {
        if time.is_nan() {
            return Err(Error::NotFinite("time"));
        }
        for Channel { node, target, keyframes } in &self.channels {
            if let Some(node) = nodes.get_mut(*node) {
                set(node, *target, &keyframes.at(time, *target));
            }
        }
        Ok(())
    }
}

/// A value of the wrong length, or a quaternion of zeros, changes nothing.
fn set(node: &mut Node, target: Target, value: &[f64]) {
    let mut trs = node.transform.trs();
    match (target, value) {
        (Target::Weights, _) => return node.weights = value.into(),
        (Target::Translation, &[x, y, z]) => trs.translation = vector3(x, y, z),
        (Target::Scale, &[x, y, z]) => trs.scale = [x, y, z],
        (Target::Rotation, _) => trs.rotation = rotation(value).unwrap_or(trs.rotation),
        (Target::Translation | Target::Scale, _) => return,
    }
    node.transform = NodeTransform::Trs(trs);
}

fn rotation(quaternion: &[f64]) -> Option<Rotation> {
    Rotation::from_quaternion(quaternion.try_into().ok()?).ok()
}

impl Keyframes {
    /// How many numbers each value has.
    pub fn width(&self) -> usize {
        self.values.len().checked_div(self.times.len() * self.values_a_time()).unwrap_or(0)
    }

    fn values_a_time(&self) -> usize {
        if self.interpolation == Interpolation::CubicSpline { 3 } else { 1 }
    }

    fn at(&self, time: f64, target: Target) -> Vec<f64> {
        let (width, stride) = (self.width(), self.values_a_time());
        let entry = |index: usize| -> Vec<f64> {
            self.values[index * width..][..width].iter().copied().map(f64::from).collect()
        };
        let value = |key: usize| entry(key * stride + stride / 2);

        // Keys were rounded to f32, and a time that rounds to one of them means that one.
        let next = self.times.partition_point(|&key| key <= time as f32);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(next.saturating_sub(1));
        }
        let start = f64::from(self.times[next - 1]);
        let span = f64::from(self.times[next]) - start;
        let t = ((time - start) / span).clamp(0.0, 1.0);
        let (from, to) = (value(next - 1), value(next));
        match (self.interpolation, target) {
            (Interpolation::CubicSpline, _) => {
                let (leaving, arriving) = (entry(3 * next - 1), entry(3 * next));
                let at = |i: usize| hermite([from[i], to[i]], [leaving[i], arriving[i]], span, t);
                (0..width).map(at).collect()
            }
            (_, Target::Rotation) => {
                let ends = rotation(&from).zip(rotation(&to));
                let between = ends.and_then(|(from, to)| from.slerp(to, t).ok());
                between.map_or(from, |rotation| rotation.to_quaternion().into())
            }
            _ => from.iter().zip(to).map(|(from, to)| from + (to - from) * t).collect(),
        }
    }
}

/// The cubic between two values that are `span` seconds apart, with these slopes a second there.
fn hermite([from, to]: [f64; 2], [leaving, arriving]: [f64; 2], span: f64, t: f64) -> f64 {
    let ease = t * t * (3.0 - 2.0 * t);
    let bend = t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t);
    from + (to - from) * ease + bend * span
}
