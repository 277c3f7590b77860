//! Outlines that cross themselves, filled by a rule.

use alloc::vec::Vec;

use super::error::TriangulationError;
use super::polygon::triangulate_multipolygon;
use crate::algebra::{Float, Point2, Scalar, Space, World};
use crate::overlay::{FillRule, fill};
use crate::primitives::Polygon;

/// Triangles with corners of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Filling<S: Space = World, T: Scalar = f64> {
    /// The corners of the filled area, crossings included. A position may occur more than once.
    pub points: Vec<Point2<S, T>>,
    /// Indices into `points`. The triangles run counter-clockwise, have area, and never overlap.
    pub triangles: Vec<[u32; 3]>,
}

/// Triangles that cover what `rule` fills of any rings, however they cross.
///
/// These are the triangles of the polygons that [`fill`] gives, so corners keep their bits and each
/// crossing is the nearest point. Fails as that does.
///
/// ```
/// use uvn_kernel::primitives::Polygon;
/// use uvn_kernel::triangulate::{FillRule, TriangulationError, triangulate_fill};
///
/// let bow_tie: Polygon = Polygon::new([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]])?;
/// let filling = triangulate_fill(&bow_tie, FillRule::EvenOdd)?;
/// assert_eq!(filling.triangles.len(), 2);
/// assert!(filling.points.contains(&[1.0, 1.0].into()));
/// # Ok::<(), TriangulationError>(())
/// ```
pub fn triangulate_fill<S: Space, T: Float>(
    polygon: &Polygon<S, T>,
    rule: FillRule,
) -> Result<Filling<S, T>, TriangulationError> {
    let region = fill(polygon.rings(), rule)?;
    Ok(Filling {
        points: region.corners().collect(),
        triangles: triangulate_multipolygon(&region)?,
    })
}
