//! An asset as a whole: its measures, and its geometry in one piece.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use uvn_kernel::Result;
use uvn_kernel::prelude::*;

use super::asset::{Asset, Part};

/// The measures of an asset, with every instance counted and every transform applied.
///
/// Neighbouring parts with one node and transform make one surface, joined where positions are
/// equal. So an OBJ file is one surface, and so is each node of a glTF file.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// The distinct positions that each surface uses.
    pub vertices: usize,
    /// The triangles, with or without area.
    pub triangles: usize,
    /// The line segments.
    pub lines: usize,
    /// The points.
    pub points: usize,
    /// The area of the triangles.
    pub area: f64,
    /// The sum of the enclosed volumes, if all is closed and oriented. Inward faces make it negative.
    pub volume: Option<f64>,
    /// The box around the triangles, or else around the lines and points, if there are any.
    pub bounds: Option<Aabb3>,
    /// Whether there are triangles, and every surface is [closed](uvn_kernel::mesh::Topology::is_closed).
    pub is_closed: bool,
    /// Whether every surface is a [manifold](uvn_kernel::mesh::Topology::is_manifold).
    pub is_manifold: bool,
    /// Whether every surface is [oriented](uvn_kernel::mesh::Topology::is_oriented).
    pub is_oriented: bool,
    /// The edges that have only one triangle.
    pub boundary_edges: usize,
    /// The sum of the surfaces' Euler characteristics.
    pub euler_characteristic: i64,
}

impl Asset {
    /// Counts and measures the model, in memory that does not grow with its instances.
    /// Fails if a transform takes a position out of range.
    pub fn summary(&self) -> Result<Summary> {
        let count =
            |each: fn(&Mesh<Model>) -> usize| self.parts.iter().map(|part| each(&part.mesh)).sum();
        let triangles: usize = count(|mesh| mesh.triangles().len());
        let mut summary = Summary {
            vertices: 0,
            triangles,
            lines: count(|mesh| mesh.lines().len()),
            points: count(|mesh| mesh.points().len()),
            area: 0.0,
            volume: None,
            bounds: None,
            is_closed: triangles > 0,
            is_manifold: true,
            is_oriented: true,
            boundary_edges: 0,
            euler_characteristic: 0,
        };
        let (mut volume, mut surfaces) = (0.0, HashMap::new());
        for parts in self.parts.chunk_by(|a, b| (a.node, a.transform) == (b.node, b.transform)) {
            let meshes: Vec<_> = parts.iter().map(|part| Arc::as_ptr(&part.mesh)).collect();
            if !surfaces.contains_key(&meshes) {
                let surface = Mesh::merged(parts.iter().map(|part| &*part.mesh))?
                    .without_attributes()
                    .welded();
                surfaces.insert(meshes.clone(), (surface.topology(), surface));
            }
            let (topology, surface) = &surfaces[&meshes];
            let placed = surface.transformed(parts[0].transform)?;
            summary.vertices += placed.used_positions().count();
            summary.area += placed.area();
            volume += placed.volume();
            let bounds = if triangles > 0 {
                placed.bounds()
            } else {
                Aabb::around(placed.used_positions()).ok()
            };
            summary.bounds = summary.bounds.into_iter().chain(bounds).reduce(Aabb::union);
            summary.is_closed &= topology.is_closed || topology.faces == 0;
            summary.is_manifold &= topology.is_manifold;
            summary.is_oriented &= topology.is_oriented;
            summary.boundary_edges += topology.boundary_edges.len();
            summary.euler_characteristic += topology.euler_characteristic();
        }
        summary.volume = (summary.is_closed && summary.is_oriented).then_some(volume);
        Ok(summary)
    }

    /// Each named material that a part uses, once, in the order of first use.
    pub fn materials(&self) -> impl Iterator<Item = (&str, &crate::Material)> {
        let mut seen = HashSet::new();
        let named = self
            .parts
            .iter()
            .filter_map(|part| Some((part.material_name.as_deref()?, &part.material)));
        named.filter(move |&(name, _)| seen.insert(name))
    }

    /// All parts in their places as one mesh, in file order and with nothing welded.
    /// Fails if that is too large for a mesh, or a transform takes a position out of range.
    pub fn to_mesh(&self) -> Result<Mesh> {
        match &self.parts[..] {
            [only] => only.placed(),
            parts => Mesh::merged(&parts.iter().map(Part::placed).collect::<Result<Vec<_>>>()?),
        }
    }

    /// The [convex hull](Mesh::convex_hull) of all triangles, lines and points. Fails if there are none,
    /// or a transform takes one out of range.
    pub fn convex_hull(&self) -> Result<Mesh> {
        let (mut points, mut room) = (Vec::new(), 1 << 20);
        for Part { mesh, transform, .. } in &self.parts {
            // Dropping the inner points now and then keeps many instances from filling the memory.
            if points.len() > room {
                points = Mesh::convex_hull(&points)?.positions().to_vec();
                room = room.max(2 * points.len());
            }
            let stays = *transform == Affine3::identity().with_source();
            points.extend(
                mesh.used_positions().map(|at| if stays { at.in_space() } else { *transform * at }),
            );
        }
        Mesh::convex_hull(&points)
    }
}
