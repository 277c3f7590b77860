//! Changes that keep a mesh's guarantees, for the algorithms that are built on it.

use alloc::vec;
use alloc::vec::Vec;

use super::combine::compact_indices;
use super::indexed::{Mesh, check_indices};
use crate::algebra::{Float, Normal3, Space};
use crate::error::Result;

impl<S: Space, T: Float> Mesh<S, T> {
    /// Reverses the winding of these triangles.
    pub(crate) fn reverse(&mut self, triangles: &[u32]) {
        triangles.iter().for_each(|&triangle| self.triangles[triangle as usize].swap(1, 2));
    }

    /// Adds a triangle to the material group of another.
    pub(crate) fn push_triangle(&mut self, vertices: [u32; 3], like: u32) {
        self.triangles.push(vertices);
        if let Some(materials) = &mut self.materials {
            materials.push(materials[like as usize]);
        }
    }

    /// A copy of a vertex with another normal, or the vertex itself if the mesh has no normals.
    pub(crate) fn facing(&mut self, vertex: u32, normal: Normal3<S, T>) -> u32 {
        let Some(normals) = &mut self.normals else { return vertex };
        normals.push(normal);
        self.copy_vertex(vertex as usize)
    }

    /// Fails if the mesh has grown past its limits.
    pub(crate) fn ensure_countable(&self) -> Result<()> {
        check_indices(&self.triangles, self.positions.len())
    }

    /// These triangles, with their material groups and only their vertices.
    pub(crate) fn pick_triangles(&self, indices: &[u32]) -> Self {
        let mut triangles: Vec<_> = indices.iter().map(|&at| self.triangles[at as usize]).collect();
        let used = compact_indices(triangles.as_flattened_mut());
        Self { triangles, materials: self.materials_of(indices), ..self.pick_vertices(&used) }
    }

    /// The mesh with other triangles, each in the material group of one of its own. Lines and
    /// points stay, and unused vertices go.
    pub(crate) fn with_triangles(&self, triangles: &[[u32; 3]], like: &[u32]) -> Self {
        let mut is_used = vec![false; self.positions.len()];
        let lists = [triangles.as_flattened(), self.lines.as_flattened(), &self.points];
        lists.into_iter().flatten().for_each(|&vertex| is_used[vertex as usize] = true);
        let used: Vec<_> = (0..is_used.len() as u32).filter(|&at| is_used[at as usize]).collect();
        let mut numbers = vec![0; is_used.len()];
        (0..).zip(&used).for_each(|(number, &vertex)| numbers[vertex as usize] = number);
        Self { materials: self.materials_of(like), ..self.renumbered(triangles, &used, &numbers) }
    }

    fn materials_of(&self, triangles: &[u32]) -> Option<Vec<u32>> {
        self.materials().map(|all| triangles.iter().map(|&at| all[at as usize]).collect())
    }
}
