//! An asset as a whole: its measures.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use uvn_kernel::Result;
use uvn_kernel::mesh::{MassProperties, MeshTopology};
use uvn_kernel::prelude::*;

use super::asset::Asset;
use super::joining::merged;
use super::posture::{PlacedPart, Posture};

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
    /// The centre of that volume and its inertia at density 1, if it is positive.
    pub mass: Option<MassProperties>,
    /// The connected pieces of all surfaces.
    pub components: usize,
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
        let is_solid = summary.volume.is_some_and(|volume| volume > 0.0);
        summary.mass = summary.mass.filter(|mass| is_solid && mass.center_of_mass.is_finite());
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
}

impl Summary {
    fn add(&mut self, surface: &Mesh, topology: &MeshTopology) {
        let area = surface.area();
        self.vertices += surface.used_positions().count();
        self.area += area;
        if let Ok(own) = surface.centroid() {
            let earlier = self.centroid.unwrap_or(own);
            self.centroid = Some(earlier + (own - earlier) * (area / self.area));
        }
        let bounds = match self.triangles {
            0 => Aabb::around(surface.used_positions()).ok(),
            _ => surface.bounds(),
        };
        self.bounds = self.bounds.into_iter().chain(bounds).reduce(Aabb::union);
        self.is_closed &= topology.is_closed || topology.faces == 0;
        self.is_manifold &= topology.is_manifold;
        self.is_oriented &= topology.is_oriented;
        if self.is_closed && self.is_oriented {
            self.volume = self.volume.zip(surface.volume().ok()).map(|(sum, own)| sum + own);
            self.mass = self.mass.into_iter().chain(signed_mass(surface)).reduce(joined);
        }
        self.components += topology.components;
        self.boundary_edges += topology.boundary_edges.len();
        self.euler_characteristic += topology.euler_characteristic();
    }
}

/// Two solids as one, by the parallel axis theorem. A cavity has a negative volume and inertia.
fn joined(a: MassProperties, b: MassProperties) -> MassProperties {
    let (volume, gap) = (a.volume + b.volume, b.center_of_mass - a.center_of_mass);
    let reduced = a.volume * (b.volume / volume);
    let apart =
        |i: usize, j: usize| if i == j { gap.length_squared() } else { 0.0 } - gap[i] * gap[j];
    let entry = |i: usize, j: usize| a.inertia[i][j] + b.inertia[i][j] + reduced * apart(i, j);
    MassProperties {
        volume,
        center_of_mass: a.center_of_mass + gap * (b.volume / volume),
        inertia: [0, 1, 2].map(|i| [0, 1, 2].map(|j| entry(i, j))),
    }
}

fn signed_mass(surface: &Mesh) -> Option<MassProperties> {
    surface.mass_properties().ok().or_else(|| {
        let MassProperties { volume, center_of_mass, inertia } =
            surface.clone().flipped().mass_properties().ok()?;
        Some(MassProperties {
            volume: -volume,
            center_of_mass,
            inertia: inertia.map(|row| row.map(|it| -it)),
        })
    })
}
