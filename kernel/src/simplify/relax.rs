//! Moving the sites that are left to where their quadrics are least.
//!
//! Triangles between points of a curved surface all cut its corners. This shares the error between
//! both sides, which about halves it.

use super::collapse::keeps_front;
use super::surface::{Freedom, Surface};
use crate::algebra::{Float, Point3, Space, World};
use crate::mesh::{Mesh, far_ends};

/// The weight of a spring that holds a site in place, against that of its planes. It keeps a site
/// from sliding along the surface, which would drag its attributes out of place.
const SPRING: f64 = 0.02;

/// The planes of a site see only the nearer half of its triangles, and so not all of their sag.
const OVERSHOOT: f64 = 1.5;

/// A site stays exactly where it is if the square of its step is below this share of its area.
const EXACT: f64 = 1e-12;

impl Surface<'_> {
    /// Moves each free site, unless that would turn one of its triangles over.
    fn relax<T: Float>(&mut self) {
        for site in 0..self.points.len() as u32 {
            let (point, quadric) = (self.points[site as usize], &self.quadrics[site as usize]);
            if self.freedoms[site as usize] != Freedom::Free {
                continue;
            }
            let step = quadric.least(SPRING);
            let moved =
                self.unscaled::<World, T>(point + step * OVERSHOOT).cast::<f64>().to_vector()
                    * self.scale;
            let moved = Point3::origin() + moved;
            let may_move = |corner| {
                let ends = far_ends(&self.sites, corner).map(|end| self.points[end as usize]);
                keeps_front([point, moved].map(|apex| ends.map(|end| end - apex)))
            };
            let is_off = step.length_squared() > EXACT * quadric.weight();
            if is_off && moved.is_finite() && self.corners(site).all(may_move) {
                self.points[site as usize] = moved;
                self.freedoms[site as usize] = Freedom::Moved;
            }
        }
    }

    fn unscaled<S: Space, T: Float>(&self, point: Point3) -> Point3<S, T> {
        point.to_array().map(|value| T::from_f64(value / self.scale)).into()
    }

    /// The mesh of this surface's triangles, with its free vertices moved.
    pub(super) fn relaxed<S: Space, T: Float>(&mut self, mesh: Mesh<S, T>) -> Mesh<S, T> {
        self.relax::<T>();
        let mut positions = mesh.positions().to_vec();
        for (&vertex, &site) in
            mesh.triangles().as_flattened().iter().zip(self.sites.as_flattened())
        {
            if self.freedoms[site as usize] == Freedom::Moved {
                positions[vertex as usize] = self.unscaled(self.points[site as usize]);
            }
        }
        // Two sites that came to one position would change the topology.
        let moved = mesh.clone().with_positions(positions);
        moved.ok().filter(|moved| moved.sites() == mesh.sites()).unwrap_or(mesh)
    }
}
