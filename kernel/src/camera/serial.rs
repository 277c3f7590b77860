//! Poses and lenses for serde. What is read is checked as the constructors check it.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lens::{Lens, Projection};
use super::pose::Pose;
use crate::algebra::{Point3, Scalar, Vector3, View, World};
use crate::primitives::Aabb2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pose")]
struct PoseFields<T: Scalar> {
    eye: Point3<World, T>,
    u: Vector3<World, T>,
    v: Vector3<World, T>,
    n: Vector3<World, T>,
    target_distance: T,
}

/// The fields `eye`, `u`, `v`, `n` and `target_distance`.
impl<T: Scalar + Serialize> Serialize for Pose<T> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let [u, v, n] = self.placement().axes();
        let (eye, target_distance) = (self.eye(), self.target_distance());
        PoseFields { eye, u, v, n, target_distance }.serialize(writer)
    }
}

impl<'de, T: Scalar + Deserialize<'de>> Deserialize<'de> for Pose<T> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let PoseFields { eye, u, v, n, target_distance } = PoseFields::deserialize(reader)?;
        Self::from_axes(eye, [u, v, n], target_distance).map_err(R::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Lens")]
struct LensFields<T: Scalar> {
    projection: Projection,
    window: Aabb2<View, T>,
    near: T,
    far: Option<T>,
}

/// The fields `projection`, `window`, `near` and `far`, which is null if it is infinite.
impl<T: Scalar + Serialize> Serialize for Lens<T> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let (projection, window) = (self.projection, self.window());
        LensFields { projection, window, near: self.near(), far: self.far() }.serialize(writer)
    }
}

impl<'de, T: Scalar + Deserialize<'de>> Deserialize<'de> for Lens<T> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let LensFields { projection, window, near, far } = LensFields::deserialize(reader)?;
        Self::from_window(projection, window, near, far).map_err(R::Error::custom)
    }
}
