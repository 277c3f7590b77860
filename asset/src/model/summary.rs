//! An asset as a whole: its measures, and its geometry in one piece.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use uvn_kernel::Result;
use uvn_kernel::mesh::MeshTopology;
use uvn_kernel::prelude::*;

use super::asset::Asset;
use super::posture::{PlacedPart, Posture};
use crate::memory::ensure_room;

/// The measures of an asset, with every instance counted and every transform applied.
///
/// The parts of one instance make one surface, joined where positions are equal, and so do all the
/// parts of an asset without nodes. So an OBJ file is one surface, and so is each node of a glTF file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// The parts.
    pub parts: usize,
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
    /// The centre of that area, if there is any.
    pub centroid: Option<Point3>,
    /// The sum of the enclosed volumes, if all is closed and oriented. Inward faces make it negative.
    pub volume: Option<f64>,
    /// The box around the triangles, or else around the lines and points, if there are any.
    pub bounds: Option<Aabb3>,
    /// Whether there are triangles, and every surface is [closed](uvn_kernel::mesh::MeshTopology::is_closed).
    pub is_closed: bool,
    /// Whether every surface is a [manifold](uvn_kernel::mesh::MeshTopology::is_manifold).
    pub is_manifold: bool,
    /// Whether every surface is [oriented](uvn_kernel::mesh::MeshTopology::is_oriented).
    pub is_oriented: bool,
    /// The edges that have only one triangle.
    pub boundary_edges: usize,
    /// The sum of the surfaces' Euler characteristics.
    pub euler_characteristic: i64,
}

impl Asset {
    /// Counts and measures the model as it is posed, in memory that does not grow with its
    /// instances. Fails if a transform takes a position out of range.
    pub fn summary(&self) -> Result<Summary> {
        let posture = self.posture()?;
        let mut summary = Summary { is_manifold: true, is_oriented: true, ..Summary::default() };
        for placed in posture.parts() {
            let mesh = &self.parts[placed.part].mesh;
            summary.parts += 1;
            summary.triangles += mesh.triangles().len();
            summary.lines += mesh.lines().len();
            summary.points += mesh.points().len();
        }
        (summary.is_closed, summary.volume) = (summary.triangles > 0, Some(0.0));
        self.for_each_surface(&posture, |surface, topology| summary.add(surface, topology))?;
        summary.volume = summary.volume.filter(|_| summary.is_closed && summary.is_oriented);
        Ok(summary)
    }

    /// Passes on each surface, welded and in its place.
    fn for_each_surface(
        &self,
        posture: &Posture<'_>,
        mut visit: impl FnMut(&Mesh, &MeshTopology),
    ) -> Result<()> {
        let weld = |meshes: Vec<&Mesh>| -> Result<_> {
            let surface = merged(meshes)?.without_attributes().welded();
            Ok((surface.topology(), surface))
        };
        let (mut parts, mut rigid) = (posture.parts().peekable(), HashMap::new());
        while let Some(first) = parts.next() {
            let joins = |next: &PlacedPart| next.node.is_none() || next.instance == first.instance;
            let mut all = vec![first];
            all.extend(std::iter::from_fn(|| parts.next_if(joins)));
            if all.iter().any(|placed| !posture.deformation(placed).is_none()) {
                let bent: Result<Vec<_>> = all.iter().map(|placed| posture.mesh(placed)).collect();
                let (topology, surface) = weld(bent?.iter().map(|mesh| &**mesh).collect())?;
                visit(&surface, &topology);
                continue;
            }
            let (topology, surface) = match rigid.entry((first.part, all.len())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(weld(all.iter().map(|it| &*self.parts[it.part].mesh).collect())?)
                }
            };
            visit(&surface.transformed(posture.transform(&first))?, topology);
        }
        Ok(())
    }

    /// All that shows as one mesh, posed, in file order and with nothing welded.
    /// Fails if that is too large, or a transform takes a position out of range.
    pub fn to_mesh(&self) -> Result<Mesh> {
        Ok(Arc::unwrap_or_clone(self.shared_mesh()?))
    }

    /// As [`to_mesh`](Self::to_mesh), but without a copy where a lone part stands as it is.
    pub(crate) fn shared_mesh(&self) -> Result<Arc<Mesh>> {
        let posture = self.posture()?;
        ensure_room_for(posture.parts().map(|placed| &*self.parts[placed.part].mesh))?;
        let meshes: Result<Vec<_>> = posture.parts().map(|placed| posture.mesh(&placed)).collect();
        match &meshes?[..] {
            [only] => Ok(only.clone()),
            several => Ok(Mesh::merged(several.iter().map(|mesh| &**mesh))?.into()),
        }
    }

    /// The [convex hull](Mesh::convex_hull) of all triangles, lines and points, as they are posed.
    /// Fails if there are none, or a transform takes one out of range.
    pub fn convex_hull(&self) -> Result<Mesh> {
        let posture = self.posture()?;
        let (mut points, mut room) = (Vec::new(), 1 << 20);
        for placed in posture.parts() {
            // Dropping the inner points now and then keeps many instances from filling the memory.
            if points.len() > room {
                points = Mesh::convex_hull(&points)?.positions().to_vec();
                room = room.max(2 * points.len());
            }
            let mesh = self.parts[placed.part].deformed(&posture.deformation(&placed), 0)?;
            match posture.transform(&placed) {
                stays if stays == Affine3::identity() => points.extend(mesh.used_positions()),
                transform => points.extend(mesh.used_positions().map(|point| transform * point)),
            }
        }
        Mesh::convex_hull(&points)
    }
}

impl Summary {
    fn add(&mut self, surface: &Mesh, topology: &MeshTopology) {
        let area = surface.area();
        self.vertices += surface.used_positions().count();
        self.area += area;
        if let Some(own) = centroid(surface) {
            let earlier = self.centroid.unwrap_or(own);
            self.centroid = Some(earlier + (own - earlier) * (area / self.area));
        }
        self.volume = self.volume.map(|volume| volume + surface.volume());
        let bounds = match self.triangles {
            0 => Aabb::around(surface.used_positions()).ok(),
            _ => surface.bounds(),
        };
        self.bounds = self.bounds.into_iter().chain(bounds).reduce(Aabb::union);
        self.is_closed &= topology.is_closed || topology.faces == 0;
        self.is_manifold &= topology.is_manifold;
        self.is_oriented &= topology.is_oriented;
        self.boundary_edges += topology.boundary_edges.len();
        self.euler_characteristic += topology.euler_characteristic();
    }
}

/// Summed from a corner, since a distant origin would cancel every digit.
fn centroid(surface: &Mesh) -> Option<Point3> {
    let [origin, ..] = surface.corners().next()?;
    let (mut moment, mut total) = (Vector3::zero(), 0.0);
    for [a, b, c] in surface.corners() {
        let weight = (b - a).cross(c - a).length();
        moment += ((a - origin) + (b - origin) + (c - origin)) * weight;
        total += weight;
    }
    Some(origin + moment / (3.0 * total)).filter(|centroid| centroid.is_finite())
}

fn merged(meshes: Vec<&Mesh>) -> Result<Mesh> {
    ensure_room_for(meshes.iter().copied())?;
    Mesh::merged(meshes)
}

/// For a copy of each mesh, and then for all of them joined in lists that grow.
fn ensure_room_for<'a>(meshes: impl Iterator<Item = &'a Mesh>) -> Result<()> {
    let size = |mesh: &Mesh| {
        let attributes = mesh.normals().map_or(0, size_of_val)
            + mesh.uvs().map_or(0, size_of_val)
            + mesh.colors().map_or(0, |colors| size_of_val(&colors.values[..]));
        let indices =
            size_of_val(mesh.triangles()) + size_of_val(mesh.lines()) + size_of_val(mesh.points());
        size_of_val(mesh) + size_of_val(mesh.positions()) + attributes + indices
    };
    ensure_room(meshes.map(size).fold(0, usize::saturating_add), 3, "the joined parts")
}
