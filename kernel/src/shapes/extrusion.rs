//! Prisms.

use alloc::vec::Vec;

use super::lattice::Vertices;
use super::outline::stations;
use crate::algebra::scalar::ensure_positive;
use crate::algebra::{Angle, Point2, Sign, point3, vector3};
use crate::mesh::Mesh;
use crate::primitives::{Aabb, Polygon, ring_orientation};
use crate::triangulate::{TriangulationError, triangulate_polygon};

/// The solid over a polygon with holes, from z = 0 to `depth`. The rings may run either way, and
/// their corners stay crisp where they are sharper than `crease`.
///
/// The texture spans the polygon's box on each cap, and runs once around each wall.
/// Fails if the polygon [cannot be triangulated](triangulate_polygon).
pub fn extrude(polygon: &Polygon, depth: f64, crease: Angle) -> Result<Mesh, TriangulationError> {
    ensure_positive(depth, "depth")?;
    let triangles = triangulate_polygon(polygon)?;
    let bounds = Aabb::around(polygon.corners().iter().copied())?;
    let cap = |z| {
        let mut vertices = Vertices::default();
        for corner in polygon.corners() {
            let uv = [0, 1].map(|i| (corner[i] - bounds.min()[i]) / bounds.size()[i]);
            vertices.push(point3(corner.x, corner.y, z), vector3(0.0, 0.0, 1.0), uv);
        }
        vertices.into_mesh(triangles.clone())
    };
    let mut pieces = alloc::vec![cap(0.0)?.flipped(), cap(depth)?];
    for (index, ring) in polygon.rings().enumerate() {
        let mut outline: Vec<Point2> = ring.iter().chain(ring.first()).copied().collect();
        if (ring_orientation(ring) == Sign::Positive) != (index == 0) {
            outline.reverse();
        }
        let (stations, mut wall) = (stations(&outline, crease)?, Vertices::default());
        for (v, station) in
            [0.0, 1.0].into_iter().flat_map(|v| stations.iter().map(move |s| (v, s)))
        {
            let (corner, normal) = (outline[station.index], station.normal);
            wall.push(
                point3(corner.x, corner.y, v * depth),
                vector3(normal.x, normal.y, 0.0),
                [station.along, v],
            );
        }
        pieces.push(wall.into_lattice(stations.len() - 1)?);
    }
    Ok(Mesh::merged(&pieces)?)
}
