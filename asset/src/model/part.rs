//! A mesh with all that its author gave its vertices.

use std::collections::BTreeMap;
use std::sync::Arc;

use uvn_kernel::prelude::*;

use super::deformation::{Deformation, Influence, MorphTarget};
use super::property::{Attribute, Property};
use crate::memory::ensure_room;

/// An object or group of an OBJ file, a solid of an STL file, all of a PLY file, or a glTF
/// primitive. Clones share the data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Its name, which may be empty and need not be unique.
    pub name: String,
    /// The geometry as the file has it. STL repeats vertices, and some repeats remain until it is
    /// [welded](Mesh::welded).
    pub mesh: Arc<Mesh>,
    /// The index among the asset's materials for each of the mesh's [groups](Mesh::materials) that
    /// has one. Lines, points and any further groups take the first.
    pub materials: Vec<Option<usize>>,
    /// By the index of each of the asset's variants that changes it, the material that all of it takes.
    pub variants: BTreeMap<usize, usize>,
    /// Whether vertices at one position are meant as one: STL has no indices, and other formats split
    /// a vertex where its attributes differ. Writers join them again.
    pub repeats_positions: bool,
    /// How it is shaded if it has no normals.
    pub smoothing: Smoothing,
    /// What its vertices carry besides what the mesh holds.
    pub properties: Arc<[Property]>,
    /// The joints that move each vertex, equally many for all. There are none if it has no skin.
    pub influences: Arc<[Influence]>,
    /// Its other shapes.
    pub targets: Arc<[MorphTarget]>,
}

/// Which edges of a mesh without normals look smooth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Smoothing {
    /// Those that bend by 35° or less.
    #[default]
    ByAngle,
    /// Those within one of OBJ's [smoothing groups](Mesh::with_smoothing_groups).
    Groups(Arc<[u32]>),
    /// None, as glTF requires.
    Flat,
}

impl Part {
    /// The index among the asset's materials for one of the mesh's groups, if that has one.
    pub fn material(&self, group: u32) -> Option<usize> {
        *self.materials.get(group as usize).or(self.materials.first())?
    }

    /// Whether the mesh holds all that the vertices carry, so that they may be renumbered.
    pub(crate) fn is_mesh_alone(&self) -> bool {
        self.properties.is_empty() && self.influences.is_empty() && self.targets.is_empty()
    }

    pub(crate) fn has_uvs(&self, set: u32) -> bool {
        let is_set = |property: &Property| property.attribute == Attribute::Uv(set);
        set == 0 && self.mesh.uvs().is_some() || self.properties.iter().any(is_set)
    }

    /// One set of its texture coordinates after morphing, if it has that set.
    pub fn uvs(&self, set: u32, deformation: &Deformation) -> Option<Vec<[f32; 2]>> {
        let attribute = Attribute::Uv(set);
        let mut uvs = if set == 0 {
            self.mesh.uvs()?.to_vec()
        } else {
            let property = self.properties.iter().find(|it| it.attribute == attribute)?;
            let numbers: Vec<_> = property.values().map(|number| number as f32).collect();
            numbers.as_chunks().0.to_vec()
        };
        deformation
            .morph(&self.targets, &attribute, |vertex, offset| add(&mut uvs, vertex, offset));
        Some(uvs)
    }

    /// Its own tangents after morphing and skinning, each with the sign of its bitangent.
    pub fn tangents(&self, deformation: &Deformation) -> Option<Vec<[f32; 4]>> {
        let is_tangent = |it: &&Property| it.attribute == Attribute::Tangent && it.width() == 4;
        let numbers: Vec<_> =
            self.properties.iter().find(is_tangent)?.values().map(|number| number as f32).collect();
        let mut tangents = numbers.as_chunks().0.to_vec();
        deformation.morph(&self.targets, &Attribute::Tangent, |vertex, offset| {
            add(&mut tangents, vertex, offset)
        });
        deformation.turn(&self.influences, &mut tangents);
        Some(tangents)
    }

    /// The mesh after morphing and skinning, with one set of texture coordinates as its own. It is
    /// the shared one if that changes nothing. Fails if a value would not be finite.
    pub fn deformed(&self, deformation: &Deformation, uv_set: u32) -> Result<Arc<Mesh>, Error> {
        if deformation.is_none() && uv_set == 0 {
            return Ok(Arc::clone(&self.mesh));
        }
        ensure_room(self.mesh.positions().len(), 200, "a posed mesh")?;
        let mut positions = self.mesh.positions().to_vec();
        let normals = self.mesh.normals().unwrap_or_default();
        let mut normals: Vec<_> = normals.iter().map(|normal| normal.to_vector()).collect();
        deformation.morph(&self.targets, &Attribute::Position, |vertex, [x, y, z, _]| {
            if let Some(position) = positions.get_mut(vertex) {
                *position += vector3(x, y, z);
            }
        });
        deformation.morph(&self.targets, &Attribute::Normal, |vertex, [x, y, z, _]| {
            if let Some(normal) = normals.get_mut(vertex) {
                *normal += vector3(x, y, z);
            }
        });
        deformation.skin(&self.influences, &mut positions, &mut normals);

        let mut mesh = Mesh::clone(&self.mesh).without_attributes().with_positions(positions)?;
        if !normals.is_empty() {
            mesh = mesh.with_normals_along(normals)?;
        }
        if let Some(uvs) = self.uvs(uv_set, deformation) {
            mesh = mesh.with_uvs(uvs)?;
        }
        if let Some(mut colors) = self.mesh.colors().cloned() {
            deformation.morph(&self.targets, &Attribute::Color(0), |vertex, offset| {
                add(&mut colors.values, vertex, offset);
            });
            mesh = mesh.with_colors(colors.values, colors.encoding)?;
        }
        Ok(mesh.into())
    }
}

fn add<const N: usize>(values: &mut [[f32; N]], vertex: usize, offset: [f64; 4]) {
    for (number, offset) in values.get_mut(vertex).into_iter().flatten().zip(offset) {
        *number += offset as f32;
    }
}

/// The mesh, without a name or a material.
impl<S: Space> From<Mesh<S>> for Part {
    fn from(mesh: Mesh<S>) -> Self {
        let repeats_positions = mesh.normals().is_some() || mesh.uvs().is_some();
        Self { mesh: Arc::new(mesh.in_space()), repeats_positions, ..Self::default() }
    }
}
