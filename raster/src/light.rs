//! Sources of light.

use uvn_kernel::prelude::*;

use crate::color::Color;

/// Parallel light from far away, like the sun's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it comes from: the direction from a surface towards the light.
    pub from: Direction,
    /// What a white surface that faces it reflects.
    pub color: Color,
}

/// A direction that stays with the world or turns with the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// Fixed in the world.
    World(Unit3),
    /// In view axes: x right, y up, and z towards the viewer.
    View(Unit3<View>),
}

impl Light {
    /// Light from a direction in [`World`] or in [`View`] axes.
    pub fn directional(from: impl Into<Direction>, color: Color) -> Self {
        Self { from: from.into(), color }
    }

    /// Key, fill and rim lights that turn with the camera, and so suit any view.
    pub fn studio() -> Vec<Self> {
        let lights = [
            ([-0.45, 0.65, 0.65], Color::linear(0.84, 0.81, 0.76)),
            ([0.8, -0.1, 0.55], Color::linear(0.17, 0.19, 0.23)),
            ([0.55, 0.6, -0.6], Color::gray(0.3)),
        ];
        let light = |(from, color)| {
            Vector3::<View>::from(from).normalize().map(|from| Self::directional(from, color))
        };
        lights.into_iter().flat_map(light).collect()
    }
}

impl From<Unit3> for Direction {
    fn from(direction: Unit3) -> Self {
        Self::World(direction)
    }
}

impl From<Unit3<View>> for Direction {
    fn from(direction: Unit3<View>) -> Self {
        Self::View(direction)
    }
}
