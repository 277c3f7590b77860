//! The convex hull as a mesh.

use alloc::vec;
use alloc::vec::Vec;

use super::combine::compact_indices;
use super::faces::fan_triangles;
use super::indexed::Mesh;
use crate::algebra::{Float, Point3, Space};
use crate::error::Result;
use crate::hull::{Hull3, convex_hull_3d};

impl<S: Space, T: Float> Mesh<S, T> {
    /// The exact [convex hull](convex_hull_3d) of some points, facing outward, with only its corners
    /// as vertices. Points that span no volume give one polygon, one line or one point.
    ///
    /// Fails if there are no points or one is not finite.
    pub fn convex_hull(points: &[Point3<S, T>]) -> Result<Self> {
        let pick = |corners: &[u32]| corners.iter().map(|&at| points[at as usize]).collect();
        match convex_hull_3d(points)? {
            Hull3::Point(point) => Self::new(pick(&[point]), vec![])?.with_points(vec![0]),
            Hull3::Segment(ends) => Self::new(pick(&ends), vec![])?.with_lines(vec![[0, 1]]),
            Hull3::Polygon(corners) => {
                let ring: Vec<_> = (0..corners.len() as u32).collect();
                Self::new(pick(&corners), fan_triangles(&ring).collect())
            }
            Hull3::Solid(mut triangles) => {
                let corners = compact_indices(triangles.as_flattened_mut());
                Self::new(pick(&corners), triangles)
            }
        }
    }
}
