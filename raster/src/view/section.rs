//! The faces that close a scene's solids where a plane cuts them.

use std::ops::Range;

use uvn_kernel::prelude::*;
use uvn_kernel::triangulate::triangulate_multipolygon;

use crate::error::Result;
use crate::geometry::Primitives;
use crate::scene::Scene;

impl Scene {
    /// What closes each [instance](Self::instances) where a [clip plane](Self::clip_planes) cuts it:
    /// the index of its first object, and a mesh in the world that has the cut's triangles and, as
    /// lines, its outline.
    ///
    /// Instances that are open along the plane get one cap if they close each other, as the groups
    /// of an OBJ file may, and else none. Fails as [`placements`](Self::placements) does.
    pub fn caps(&self, plane: Plane) -> Result<Vec<(usize, Mesh)>> {
        let placements = self.placements()?;
        let mut caps = Vec::new();
        let (mut first_open, mut open) = (None, Vec::new());
        for instance in self.instances() {
            let triangles = self.triangles_at(plane, instance.clone(), &placements);
            if triangles.is_empty() {
                continue;
            }
            if let Ok(cap) = cap(&triangles, plane) {
                caps.push((instance.start, cap));
            } else {
                first_open.get_or_insert(instance.start);
                open.extend(triangles);
            }
        }
        caps.extend(first_open.and_then(|first| Some((first, cap(&open, plane).ok()?))));
        caps.retain(|(_, cap)| !cap.triangles().is_empty());
        Ok(caps)
    }

    /// The triangles of these objects that meet the plane, in the world.
    fn triangles_at(
        &self,
        plane: Plane,
        objects: Range<usize>,
        placements: &[Affine3<Model, World>],
    ) -> Vec<[Point3; 3]> {
        let mut found = Vec::new();
        for (object, &to_world) in self.objects[objects.clone()].iter().zip(&placements[objects]) {
            if !object.is_drawn(to_world) {
                continue;
            }
            let geometry = &object.geometry.0;
            let position = |vertex: u32| to_world * geometry.positions.exact[vertex as usize];
            // The exact side, as the section will take it.
            let vertices = 0..geometry.positions.exact.len() as u32;
            let sides: Vec<_> = vertices.map(|vertex| plane.side(position(vertex)).ok()).collect();
            let is_mirrored = to_world.determinant() < 0.0;
            for &[a, b, c] in geometry.list(Primitives::Triangles) {
                let [Some(first), Some(second), Some(third)] =
                    [a, b, c].map(|it| sides[it as usize])
                else {
                    continue;
                };
                if first == Sign::Zero || first != second || first != third {
                    found.push(if is_mirrored { [a, c, b] } else { [a, b, c] }.map(position));
                }
            }
        }
        found
    }
}

/// Fails unless the triangles close around the plane.
fn cap(triangles: &[[Point3; 3]], plane: Plane) -> Result<Mesh> {
    let indices = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
    let section = Mesh::new(triangles.concat(), indices.collect())?.section(plane)?;
    let corners = section.polygons.corners().map(|corner| section.place(corner)).collect();

    let (mut outline, mut start) = (Vec::new(), 0);
    for ring in section.polygons.polygons().iter().flat_map(Polygon::rings) {
        let count = ring.len() as u32;
        outline.extend((0..count).map(|at| [start + at, start + (at + 1) % count]));
        start += count;
    }
    // The solid that is kept lies in front of the plane.
    Mesh::new(corners, triangulate_multipolygon(&section.polygons)?)?.flipped().with_lines(outline)
}
