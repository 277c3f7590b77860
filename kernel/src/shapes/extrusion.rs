//! Prisms.

use alloc::vec::Vec;

use super::lattice::Vertices;
use super::outline::stations;
use crate::algebra::scalar::ensure_positive;
use crate::algebra::{Angle, Point2, point3, vector3};
use crate::error::{Error, ensure};
use crate::mesh::Mesh;
use crate::primitives::Polygon;
use crate::triangulate::{TriangulationError, border, triangulate_polygon};

/// The solid over a polygon with holes, from z = 0 to `depth`. The rings may run either way, and
/// their corners stay crisp where they are sharper than `crease`.
///
/// It is closed however the rings touch, and parts of no area are left out.
/// The texture spans the polygon's box on each cap, and runs once around each wall.
/// Fails if the polygon has no area, or [cannot be triangulated](triangulate_polygon).
pub fn extrude(polygon: &Polygon, depth: f64, crease: Angle) -> Result<Mesh, TriangulationError> {
    ensure_positive(depth, "depth")?;
    let triangles = triangulate_polygon(polygon)?;
    ensure(!triangles.is_empty(), Error::NotPositive("polygon's area"))?;
    let bounds = polygon.bounds();
    let cap = |z| {
        let mut vertices = Vertices::default();
        for corner in polygon.corners() {
            let uv = [0, 1].map(|i| (corner[i] - bounds.min()[i]) / bounds.size()[i]);
            vertices.push(point3(corner.x, corner.y, z), vector3(0.0, 0.0, 1.0), uv);
        }
        vertices.into_mesh(triangles.clone())
    };
    let mut pieces = alloc::vec![cap(0.0)?.flipped(), cap(depth)?];
    for ring in border(polygon.corners(), &triangles) {
        let closed = ring.iter().chain(ring.first());
        let outline: Vec<Point2> =
            closed.map(|&corner| polygon.corners()[corner as usize]).collect();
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
