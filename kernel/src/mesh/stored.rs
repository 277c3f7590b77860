//! A mesh as serde writes and reads it.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::creases::normal_along;
use super::indexed::{Mesh, VertexColors};
use crate::algebra::{Float, Normal3, Point3, Space, Vector3};
use crate::error::Result;

/// The lists of a mesh, unchecked. Those after the first two may be left out.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Mesh", deny_unknown_fields)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
struct Stored<'a, S: Space, T: Float> {
    positions: Cow<'a, [Point3<S, T>]>,
    triangles: Cow<'a, [[u32; 3]]>,
    normals: Option<Vec<Vector3<S, T>>>,
    colors: Option<Cow<'a, VertexColors>>,
    uvs: Option<Cow<'a, [[f32; 2]]>>,
    materials: Option<Cow<'a, [u32]>>,
    #[serde(default)]
    lines: Cow<'a, [[u32; 2]]>,
    #[serde(default)]
    points: Cow<'a, [u32]>,
}

impl<S: Space, T: Float> Stored<'_, S, T> {
    fn checked(self) -> Result<Mesh<S, T>> {
        let mut mesh = Mesh::new(self.positions.into_owned(), self.triangles.into_owned())?;
        if let Some(directions) = self.normals {
            // A normal that already has length one keeps its bits.
            let normal = |direction| Normal3::new(direction).map(|_| normal_along(direction));
            mesh = mesh.with_normals(directions.into_iter().map(normal).collect::<Result<_>>()?)?;
        }
        if let Some(VertexColors { values, encoding }) = self.colors.map(Cow::into_owned) {
            mesh = mesh.with_colors(values, encoding)?;
        }
        if let Some(uvs) = self.uvs {
            mesh = mesh.with_uvs(uvs.into_owned())?;
        }
        if let Some(materials) = self.materials {
            mesh = mesh.with_materials(materials.into_owned())?;
        }
        mesh.with_lines(self.lines.into_owned())?.with_points(self.points.into_owned())
    }
}

impl<S: Space, T: Float + Serialize> Serialize for Mesh<S, T> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let stored = Stored {
            positions: self.positions().into(),
            triangles: self.triangles().into(),
            normals: self.normals().map(|all| all.iter().map(|n| n.to_vector()).collect()),
            colors: self.colors().map(Cow::Borrowed),
            uvs: self.uvs().map(Cow::Borrowed),
            materials: self.materials().map(Cow::Borrowed),
            lines: self.lines().into(),
            points: self.points().into(),
        };
        stored.serialize(writer)
    }
}

/// Makes the checks of [`Mesh::new`] and of each `with_` method.
impl<'de, S: Space, T: Float + Deserialize<'de>> Deserialize<'de> for Mesh<S, T> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        Stored::deserialize(reader)?.checked().map_err(serde::de::Error::custom)
    }
}
