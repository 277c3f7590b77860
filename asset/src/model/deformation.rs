//! Morph targets and linear blend skinning, by section 3.7 of the glTF 2.0 specification.

use std::collections::BTreeMap;
use std::sync::Arc;

use uvn_kernel::prelude::*;

use super::property::Attribute;

/// The nodes that bend a part.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin {
    /// Its name, which may be empty.
    pub name: String,
    /// The index of each joint's node, and the transform from the part into that node at rest.
    pub joints: Vec<(usize, Affine3)>,
}

/// One joint's pull on one vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    /// The joint's place in its skin.
    pub joint: u32,
    /// Its share. Those of a vertex are scaled to sum to one.
    pub weight: f32,
}

/// Another shape of a part, as offsets from its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// Its name, which may be empty.
    pub name: String,
    /// For each attribute, the vertices whose values change, and by how much. Unused numbers are 0.
    pub offsets: BTreeMap<Attribute, Vec<(u32, [f32; 4])>>,
}

/// All that bends a part in one posture. Equal ones give equal meshes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deformation {
    /// How much of each morph target is applied. There are none if all would be zero.
    pub weights: Arc<[f64]>,
    /// Where each joint of the skin takes the part. There are none without a skin.
    pub joints: Arc<[Affine3]>,
}

impl Deformation {
    /// Whether it leaves a part as it is.
    pub fn is_none(&self) -> bool {
        self.weights.is_empty() && self.joints.is_empty()
    }

    /// Passes on each weighted offset of one attribute, with its vertex.
    pub(super) fn morph(
        &self,
        targets: &[MorphTarget],
        attribute: &Attribute,
        mut add: impl FnMut(usize, [f64; 4]),
    ) {
        let applied = targets.iter().zip(&*self.weights).filter(|(_, weight)| **weight != 0.0);
        for (target, weight) in applied {
            for (vertex, offset) in target.offsets.get(attribute).into_iter().flatten() {
                add(*vertex as usize, offset.map(|number| weight * f64::from(number)));
            }
        }
    }

    /// Moves each vertex by the weighted mean of its joints' transforms. One without any stays.
    pub(super) fn skin(
        &self,
        influences: &[Influence],
        positions: &mut [Point3],
        normals: &mut [Vector3],
    ) {
        let each = influences.len().checked_div(positions.len()).unwrap_or(0);
        if self.joints.is_empty() || each == 0 {
            return;
        }
        for (vertex, (position, own)) in
            positions.iter_mut().zip(influences.chunks(each)).enumerate()
        {
            let Some(blend) = self.blend(own) else { continue };
            *position = blend * *position;
            if let Some(normal) = normals.get_mut(vertex) {
                *normal = turn_normal(blend, *normal);
            }
        }
    }

    /// Turns each vertex's tangent as [`skin`](Self::skin) turns the surface there.
    pub(super) fn turn(&self, influences: &[Influence], tangents: &mut [[f32; 4]]) {
        let each = influences.len().checked_div(tangents.len()).unwrap_or(0);
        for ([x, y, z, _], own) in tangents.iter_mut().zip(influences.chunks(each.max(1))) {
            let Some(blend) = self.blend(own) else { continue };
            [*x, *y, *z] = (blend * Vector3::from([*x, *y, *z].map(f64::from))).cast().to_array();
        }
    }

    fn blend(&self, influences: &[Influence]) -> Option<Affine3> {
        let (mut columns, mut total) = ([Vector3::zero(); 4], 0.0);
        for &Influence { joint, weight } in influences.iter().filter(|it| it.weight != 0.0) {
            let Some(joint) = self.joints.get(joint as usize) else { continue };
            let [x, y, z] = joint.axes();
            for (sum, column) in columns.iter_mut().zip([x, y, z, joint.origin().to_vector()]) {
                *sum += column * f64::from(weight);
            }
            total += f64::from(weight);
        }
        let [x, y, z, origin] = columns.map(|column| column / total);
        (total != 0.0).then(|| Affine3::from_axes(Point3::origin() + origin, [x, y, z]))
    }
}

/// Along the inverse transpose's image. The cofactors give that without a division.
fn turn_normal(transform: Affine3, normal: Vector3) -> Vector3 {
    let [x, y, z] = transform.axes();
    let across = y.cross(z);
    let turned = across * normal.x + z.cross(x) * normal.y + x.cross(y) * normal.z;
    if across.dot(x) < 0.0 { -turned } else { turned }
}
