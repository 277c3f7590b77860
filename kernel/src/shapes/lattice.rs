//! Rows of vertices, joined into a surface.

use alloc::vec::Vec;

use crate::algebra::{Point3, Vector3};
use crate::error::{Error, Result, ensure};
use crate::mesh::Mesh;

/// The most points at which one shape samples its formula.
pub const MAX_SAMPLES: usize = 1 << 27;

/// Points count as one if they differ by this share of their coordinates, as after a full turn.
pub(super) const ROUNDING: f64 = 1e-12;

/// How many samples so many steps each way take. Fails on fewer steps than `least`, or too many.
pub(super) fn count_samples<const N: usize>(steps: [usize; N], least: [usize; N]) -> Result<usize> {
    let mut samples = 1_usize;
    for (steps, least) in steps.into_iter().zip(least) {
        ensure(steps >= least, Error::TooFew { what: "steps", least })?;
        samples = samples.saturating_mul(steps.saturating_add(1));
    }
    ensure(samples <= MAX_SAMPLES, Error::TooMany { what: "samples", limit: MAX_SAMPLES })?;
    Ok(samples)
}

/// From 0 to 1 in so many steps, both ends included.
pub(super) fn fractions(steps: usize) -> impl Iterator<Item = f64> + Clone {
    (0..=steps).map(move |step| step as f64 / steps as f64)
}

/// The greatest magnitude of any coordinate.
pub(super) fn reach(points: impl IntoIterator<Item = Point3>) -> f64 {
    points
        .into_iter()
        .flat_map(Point3::to_array)
        .map(f64::abs)
        .fold(0.0, crate::algebra::scalar::max)
}

#[derive(Default)]
pub(super) struct Vertices {
    pub(super) positions: Vec<Point3>,
    normals: Vec<Vector3>,
    uvs: Vec<[f32; 2]>,
}

impl Vertices {
    /// Adds a vertex, whose normal may have any length, and gives its index.
    pub(super) fn push(&mut self, position: Point3, normal: Vector3, uv: [f64; 2]) -> u32 {
        self.positions.push(position);
        self.normals.push(normal);
        self.uvs.push(uv.map(|coordinate| coordinate as f32));
        self.positions.len() as u32 - 1
    }

    pub(super) fn into_mesh(self, triangles: Vec<[u32; 3]>) -> Result<Mesh> {
        Mesh::new(self.positions, triangles)?.with_uvs(self.uvs)?.with_normals_along(self.normals)
    }

    /// Joins rows of so many steps. The front is where rows run rightward and follow each other upward.
    /// Triangles that collapse, at a pole or between two copies of a row, are left out.
    pub(super) fn into_lattice(self, steps: usize) -> Result<Mesh> {
        let (row, count) = (steps as u32 + 1, self.positions.len() as u32);
        let cells = (0..count.saturating_sub(row)).filter(|at| at % row != row - 1);
        let triangles =
            cells.flat_map(|at| [[at, at + 1, at + row + 1], [at, at + row + 1, at + row]]);
        let is_whole = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize]);
            a != b && b != c && c != a
        };
        let triangles = triangles.filter(is_whole).collect();
        self.into_mesh(triangles)
    }
}
