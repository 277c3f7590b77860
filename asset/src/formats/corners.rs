//! Meshes whose attributes belong to the corners of their faces.

use uvn_kernel::Result;
use uvn_kernel::prelude::*;

use crate::memory::ensure_room;

/// A mesh with these sRGB colours and texture coordinates, each either empty or three for a
/// triangle. Vertices are split where their corners differ. It must have only triangles.
pub(super) fn with_corners(mesh: Mesh, colors: Vec<[f32; 4]>, uvs: Vec<[f32; 2]>) -> Result<Mesh> {
    const BYTES_A_CORNER: usize = 192;
    if colors.is_empty() && uvs.is_empty() {
        return Ok(mesh);
    }
    let corners = mesh.triangles().as_flattened();
    ensure_room(corners.len(), BYTES_A_CORNER, "the corners of the faces")?;
    let own = (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]);
    let mut split = Mesh::new(spread(mesh.positions(), corners), own.collect())?;
    if let Some(normals) = mesh.normals() {
        split = split.with_normals(spread(normals, corners))?;
    }
    if !colors.is_empty() {
        split = split.with_colors(colors, ColorEncoding::Srgb)?;
    }
    if !uvs.is_empty() {
        split = split.with_uvs(uvs)?;
    } else if let Some(uvs) = mesh.uvs() {
        split = split.with_uvs(spread(uvs, corners))?;
    }
    Ok(split.welded())
}

fn spread<V: Copy>(values: &[V], corners: &[u32]) -> Vec<V> {
    corners.iter().map(|&vertex| values[vertex as usize]).collect()
}
