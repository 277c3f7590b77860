//! Polygons with holes.

use alloc::vec::Vec;

use super::boundary::Boundary;
use super::error::TriangulationError;
use super::sweep::{Sweep, Swept};
use crate::algebra::{Float, Sign, Space};
use crate::primitives::{Polygon, ring_orientation};

/// Triangles that cover the polygon exactly once, as indices into its
/// [`corners`](Polygon::corners). They run counter-clockwise, and none has zero area.
///
/// Rings may wind either way, and may touch themselves and each other, at points or along edges.
/// A simple polygon of v corners and h holes gives v + 2h − 2 triangles, and uses every corner.
/// Repeated corners, and parts of no area, give none.
///
/// Fails, and says where, if a ring crosses itself or another, or a hole lies outside the outline
/// or inside another hole. (A spike or bridge of no width that crosses an edge may pass, since it
/// changes no area.) Fails on more than 2³⁰ corners.
pub fn triangulate_polygon<S: Space, T: Float>(
    polygon: &Polygon<S, T>,
) -> Result<Vec<[u32; 3]>, TriangulationError> {
    sweep(polygon).map(|swept| swept.triangles)
}

impl<S: Space, T: Float> Polygon<S, T> {
    /// Whether edges meet only where one ends and the next starts, no corner is repeated, and each
    /// hole lies within the outline and outside the others. Exact, in O(n log n) time.
    pub fn is_simple(&self) -> bool {
        sweep(self).is_ok_and(|swept| swept.simple)
    }
}

fn sweep<S: Space, T: Float>(polygon: &Polygon<S, T>) -> Result<Swept, TriangulationError> {
    let mut boundary = Boundary::with_capacity(polygon.corners().len())?;
    for (place, ring) in polygon.rings().enumerate() {
        let backwards = if place == 0 { Sign::Negative } else { Sign::Positive };
        let positions = ring.iter().map(|corner| corner.to_array().map(Into::into));
        boundary.add_ring(positions, ring_orientation(ring) == backwards);
    }
    Sweep::run(boundary)
}
