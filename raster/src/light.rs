//! Sources of light.

use uvn_asset::Color;
use uvn_kernel::prelude::*;

/// A source of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where the light comes from.
    pub source: Source,
    /// What a white surface that faces it reflects. A point or spot light gives this at a distance
    /// of one, and fades with the square of the distance.
    pub color: Color,
    /// Whether surfaces block it, apart from blended and transmissive ones.
    pub shadows: bool,
}

/// Where light comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// From far away in this direction, like the sun's.
    Directional(Direction),
    /// From this point, to all sides.
    Point(Point3),
    /// From a point, within a cone.
    Spot {
        /// The tip of the cone.
        position: Point3,
        /// Its axis, away from the tip.
        direction: Unit3,
        /// Within this angle of the axis the light is full.
        inner: Angle,
        /// Beyond this angle there is none.
        outer: Angle,
    },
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
    /// Parallel light from a direction in [`World`] or in [`View`] axes. The direction points
    /// towards the light.
    pub fn directional(from: impl Into<Direction>, color: Color) -> Self {
        Self { source: Source::Directional(from.into()), color, shadows: false }
    }

    /// Light from a point. It has this colour at a distance of one, and fades with the square of
    /// the distance. A position that is not finite fails at the render.
    pub fn point(position: Point3, color: Color) -> Self {
        Self { source: Source::Point(position), color, shadows: false }
    }

    /// A cone of light, out to `reach` from its axis, that fades over the last quarter of that angle.
    pub fn spot(position: Point3, direction: Unit3, reach: Angle, color: Color) -> Self {
        let source = Source::Spot { position, direction, inner: reach * 0.75, outer: reach };
        Self { source, color, shadows: false }
    }

    /// The light, casting shadows.
    pub fn with_shadows(self) -> Self {
        Self { shadows: true, ..self }
    }

    /// Key, fill and rim lights that turn with the camera, and so suit any view.
    pub fn studio() -> Vec<Self> {
        Self::studio_lights().collect()
    }

    fn studio_lights() -> impl Iterator<Item = Self> {
        let lights = [
            ([-0.45, 0.65, 0.65], Color::linear(0.84, 0.81, 0.76)),
            ([0.8, -0.1, 0.55], Color::linear(0.17, 0.19, 0.23)),
            ([0.55, 0.6, -0.6], Color::gray(0.3)),
        ];
        let light = |(from, color)| {
            Vector3::<View>::from(from).normalize().map(|from| Self::directional(from, color))
        };
        lights.into_iter().flat_map(light)
    }

    /// How many lights the studio has if these start with them, with shadows or not, and else zero.
    pub(crate) fn studio_among(lights: &[Self]) -> usize {
        let count = Self::studio_lights().count();
        let first = lights.iter().take(count).map(|&light| Self { shadows: false, ..light });
        if first.eq(Self::studio_lights()) { count } else { 0 }
    }
}

impl Direction {
    pub(crate) fn in_world(self, pose: Pose) -> Vector3 {
        match self {
            Self::World(direction) => direction.to_vector(),
            Self::View(direction) => pose.placement() * direction.to_vector(),
        }
    }

    pub(crate) fn in_view(self, pose: Pose) -> Vector3<View> {
        match self {
            Self::World(direction) => pose.view() * direction.to_vector(),
            Self::View(direction) => direction.to_vector(),
        }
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
