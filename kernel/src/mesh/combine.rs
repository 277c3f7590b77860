//! Moving, turning over, joining and splitting meshes.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::creases::normal_along;
use super::indexed::{ColorEncoding, Mesh, VertexColors, check_indices};
use crate::algebra::{Float, Normal, Point3, Space, Vector3};
use crate::error::{Error, Result};
use crate::transform::Affine3;

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh after a transform. Fronts stay fronts: one that mirrors also reverses the winding.
    ///
    /// A singular transform drops the normals, and the identity changes no bit. Fails if a position
    /// would not be finite.
    pub fn transformed<B: Space>(&self, transform: Affine3<S, B, T>) -> Result<Mesh<B, T>> {
        let mut moved = self.clone().in_space();
        if transform == Affine3::<S, S, T>::identity().with_target() {
            return Ok(moved);
        }
        moved.positions.iter_mut().for_each(|point| *point = transform * point.in_space());
        Point3::ensure_all_finite(&moved.positions).or(Err(Error::Overflow("transformed mesh")))?;
        moved.normals = None;
        if transform.flips_winding() == Ok(true) {
            moved = moved.flipped();
        }
        let (Some(normals), Ok(turn)) = (self.normals(), transform.normal_transform()) else {
            return Ok(moved);
        };
        moved.with_normals_along(
            normals.iter().map(|n| turn.apply_to_lanes(n.to_array()).into()).collect(),
        )
    }

    /// The same coordinates, declared to be in another space.
    pub fn in_space<Other: Space>(self) -> Mesh<Other, T> {
        let Self { positions, normals, triangles, colors, uvs, materials, lines, points } = self;
        let positions = positions.into_iter().map(Point3::in_space).collect();
        let normals = normals.map(|all| all.into_iter().map(|n| Normal(n.in_space())).collect());
        Mesh { positions, normals, triangles, colors, uvs, materials, lines, points }
    }

    /// The mesh with its positions and normals rounded to another scalar type.
    /// Fails if a position is too large for that.
    pub fn cast<U: Float>(self) -> Result<Mesh<S, U>> {
        let Self { positions, normals, triangles, colors, uvs, materials, lines, points } = self;
        let positions: Vec<_> = positions.into_iter().map(Point3::cast).collect();
        Point3::ensure_all_finite(&positions).or(Err(Error::Overflow("mesh")))?;
        let normals = normals.map(|all| all.into_iter().map(|n| normal_along(*n.cast())).collect());
        Ok(Mesh { positions, normals, triangles, colors, uvs, materials, lines, points })
    }

    /// The mesh with its fronts and backs exchanged: the winding and the normals are reversed.
    pub fn flipped(mut self) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.normals.iter_mut().flatten().for_each(|normal| *normal = -*normal);
        self
    }

    /// The meshes one after another as one mesh, with nothing welded.
    ///
    /// Where only some have an attribute, the others get white, (0, 0), material 0 or the mean of
    /// their faces' normals. Mixed colour encodings become sRGB. Fails if the whole is too large.
    pub fn merged<'a>(meshes: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        let meshes: Vec<_> = meshes.into_iter().collect();
        let vertex_count = |mesh: &Self| mesh.positions.len();
        check_indices::<3>(
            &[],
            meshes.iter().map(|mesh| vertex_count(mesh)).fold(0, usize::saturating_add),
        )?;
        let mut whole = Self::default();
        for mesh in &meshes {
            let shift = |vertex: u32| vertex + whole.positions.len() as u32;
            whole.triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(shift)));
            whole.lines.extend(mesh.lines.iter().map(|line| line.map(shift)));
            whole.points.extend(mesh.points.iter().copied().map(shift));
            whole.positions.extend(&mesh.positions);
        }
        check_indices(&whole.triangles, whole.positions.len())?;

        let mut encodings = meshes.iter().filter_map(|mesh| Some(mesh.colors()?.encoding));
        let is_linear = encodings.all(|encoding| encoding == ColorEncoding::Linear);
        let encoding = if is_linear { ColorEncoding::Linear } else { ColorEncoding::Srgb };
        let colors = join(&meshes, vertex_count, [1.0; 4], |mesh| {
            mesh.colors()
                .map(|c| if is_linear { c.values.clone() } else { c.to_srgb().into_owned() })
        });
        whole.colors = colors.map(|values| VertexColors { values, encoding });
        whole.uvs = join(&meshes, vertex_count, [0.0; 2], |mesh| mesh.uvs.clone());
        whole.materials =
            join(&meshes, |mesh| mesh.triangles.len(), 0, |mesh| mesh.materials.clone());
        let normals = join(&meshes, vertex_count, Vector3::zero(), |mesh| {
            Some(mesh.normals()?.iter().map(|normal| normal.to_vector()).collect())
        });
        match normals {
            Some(normals) => whole.with_normals_along(normals),
            None => Ok(whole),
        }
    }

    /// A mesh for each material group, with that group's triangles in order and only their
    /// vertices. Without groups, all triangles are in group 0. Lines and points are in none.
    pub fn split_by_material(&self) -> BTreeMap<u32, Self> {
        let mut groups = BTreeMap::<u32, Vec<[u32; 3]>>::new();
        for (index, &triangle) in self.triangles.iter().enumerate() {
            let material = self.materials().map_or(0, |materials| materials[index]);
            groups.entry(material).or_default().push(triangle);
        }
        let mesh = |(material, mut triangles): (u32, Vec<[u32; 3]>)| {
            let used = compact_indices(triangles.as_flattened_mut());
            (material, Self { triangles, ..self.pick_vertices(&used) })
        };
        groups.into_iter().map(mesh).collect()
    }
}

/// Renumbers indices from 0 without gaps, keeping their order, and gives the old value of each.
pub fn compact_indices(indices: &mut [u32]) -> Vec<u32> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    indices
        .iter_mut()
        .for_each(|index| *index = used.partition_point(|other| other < index) as u32);
    used
}

/// Each mesh's values, or `count` stand-ins, one after another. `None` if no mesh has any.
fn join<M, V: Copy>(
    meshes: &[&M],
    count: impl Fn(&M) -> usize,
    stand_in: V,
    values: impl Fn(&M) -> Option<Vec<V>>,
) -> Option<Vec<V>> {
    meshes.iter().find_map(|mesh| values(mesh))?;
    let each = |mesh: &&M| values(mesh).unwrap_or_else(|| alloc::vec![stand_in; count(mesh)]);
    Some(meshes.iter().flat_map(each).collect())
}
