//! Solids with flat faces.

use alloc::vec::Vec;

use super::lattice::Vertices;
use crate::algebra::scalar::ensure_positive;
use crate::algebra::{Point3, Vector3, vector3};
use crate::error::Result;
use crate::mesh::{Mesh, fan_triangles};

/// The five regular solids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platonic {
    /// Four triangles.
    Tetrahedron,
    /// Six squares.
    Cube,
    /// Eight triangles.
    Octahedron,
    /// Twelve pentagons.
    Dodecahedron,
    /// Twenty triangles.
    Icosahedron,
}

impl Platonic {
    /// The solid around the origin with its corners at this radius. Each face has vertices of its
    /// own, and a circle around it spans the texture. Fails unless the radius is positive.
    pub fn mesh(self, radius: f64) -> Result<Mesh> {
        ensure_positive(radius, "radius")?;
        let corners = self.corners();
        let (mut vertices, mut triangles) = (Vertices::default(), Vec::new());
        // The corners of the dual solid point at the faces of this one.
        for outward in self.dual_corners() {
            let heights = corners.iter().map(|corner| corner.dot(outward));
            let top = heights.fold(0.0, crate::algebra::scalar::max);
            let mut face: Vec<_> =
                corners.iter().filter(|corner| corner.dot(outward) > top - 0.1).collect();
            let up = face[0].reject_from(outward)?;
            let (up, right) = (up / up.length_squared(), up.cross(outward) / up.length_squared());
            let bearing = |corner: &Vector3| libm::atan2(corner.dot(up), corner.dot(right));
            face.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
            let add = |&corner: &Vector3| {
                let uv = [right, up].map(|axis| 0.5 + 0.5 * corner.dot(axis));
                vertices.push(Point3::origin() + corner * radius, outward, uv)
            };
            triangles.extend(fan_triangles(&face.into_iter().map(add).collect::<Vec<_>>()));
        }
        vertices.into_mesh(triangles)
    }

    fn corners(self) -> Vec<Vector3> {
        let golden = (1.0 + libm::sqrt(5.0)) / 2.0;
        let mut corners = match self {
            Self::Tetrahedron | Self::Cube => orbit([1.0; 3]),
            Self::Octahedron => orbit([1.0, 0.0, 0.0]),
            Self::Dodecahedron => [orbit([1.0; 3]), orbit([0.0, golden, 1.0 / golden])].concat(),
            Self::Icosahedron => orbit([0.0, 1.0, golden]),
        };
        corners.retain(|corner| self != Self::Tetrahedron || corner.x * corner.y * corner.z > 0.0);
        corners.into_iter().map(|corner| corner / corner.length()).collect()
    }

    fn dual_corners(self) -> Vec<Vector3> {
        match self {
            Self::Tetrahedron => self.corners().into_iter().map(|corner| -corner).collect(),
            Self::Cube => Self::Octahedron.corners(),
            Self::Octahedron => Self::Cube.corners(),
            Self::Dodecahedron => Self::Icosahedron.corners(),
            Self::Icosahedron => Self::Dodecahedron.corners(),
        }
    }
}

/// The distinct vectors with these coordinates in cyclic order and with any signs.
fn orbit(seed: [f64; 3]) -> Vec<Vector3> {
    let mut vectors = Vec::new();
    for (shift, signs) in (0..3).flat_map(|shift| (0..8).map(move |signs| (shift, signs))) {
        let signed =
            |i: usize| seed[(i + shift) % 3] * if signs >> i & 1 == 0 { 1.0 } else { -1.0 };
        let vector = vector3(signed(0), signed(1), signed(2));
        if !vectors.contains(&vector) {
            vectors.push(vector);
        }
    }
    vectors
}

/// A box of this size along x, y and z, around the origin. Each face shows the whole texture,
/// upright on the four sides. Fails unless every side is positive.
pub fn cuboid(size: [f64; 3]) -> Result<Mesh> {
    size.iter().try_for_each(|&side| ensure_positive(side, "size"))?;
    let (mut vertices, mut triangles) = (Vertices::default(), Vec::new());
    for outward in Platonic::Octahedron.corners() {
        let up =
            if outward.y == 0.0 { vector3(0.0, 1.0, 0.0) } else { vector3(0.0, 0.0, -outward.y) };
        let face = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]| {
            let corner = outward * 0.5 + up.cross(outward) * (u - 0.5) + up * (v - 0.5);
            vertices.push([0, 1, 2].map(|i| corner[i] * size[i]).into(), outward, [u, v])
        });
        triangles.extend(fan_triangles(&face));
    }
    vertices.into_mesh(triangles)
}
