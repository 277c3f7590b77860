//! Polygons with holes: their triangles, and the measures that hold only if their rings fit together.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::boundary::Boundary;
use super::error::TriangulationError;
use super::sweep::{Sweep, Swept};
use crate::algebra::{Float, Point2, Space};
use crate::error::Result;
use crate::primitives::{DirectedRing, MultiPolygon, Polygon, area_within, centroid_within};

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
    Ok(sweep(polygon.directed_rings())?.triangles)
}

/// The same for several polygons, as indices into all their [`corners`](MultiPolygon::corners).
/// Fails if one of them does, or two overlap.
pub fn triangulate_multipolygon<S: Space, T: Float>(
    polygons: &MultiPolygon<S, T>,
) -> Result<Vec<[u32; 3]>, TriangulationError> {
    if let [polygon] = polygons.polygons() {
        return triangulate_polygon(polygon);
    }
    // Together, one polygon could hide the misplaced hole of another.
    for polygon in polygons.polygons() {
        triangulate_polygon(polygon)?;
    }
    match sweep(polygons.directed_rings()) {
        Ok(swept) => Ok(swept.triangles),
        Err(error @ TriangulationError::Input(_)) => Err(error),
        Err(_) => Err(TriangulationError::PolygonsOverlap),
    }
}

impl<S: Space, T: Float> Polygon<S, T> {
    /// Whether edges meet only where one ends and the next starts, no corner is repeated, and each
    /// hole lies within the outline and outside the others. A ring may end with its first corner,
    /// as in GeoJSON. Exact, in O(n log n) time.
    pub fn is_simple(&self) -> bool {
        let rings = self.directed_rings().map(|ring| match ring.corners {
            [first, .., last] if first == last => {
                DirectedRing { corners: &ring.corners[1..], ..ring }
            }
            _ => ring,
        });
        sweep(rings).is_ok_and(|swept| swept.simple)
    }

    /// The outline's area less the holes', however they wind, correctly rounded.
    ///
    /// With holes, this takes O(n log n) time, and fails if [`triangulate_polygon`] does, as when a
    /// hole is really an island. Without, it is [`ring_area`](crate::primitives::ring_area).
    pub fn area(&self) -> Result<T> {
        area_within(&self.fitting_rings()?)
    }

    /// The centre of mass of the area. Fails as [`area`](Self::area) does, or if there is none.
    pub fn centroid(&self) -> Result<Point2<S, T>> {
        centroid_within(&self.fitting_rings()?)
    }

    fn fitting_rings(&self) -> Result<Vec<DirectedRing<'_, S, T>>> {
        if self.rings().len() > 1 {
            triangulate_polygon(self)?;
        }
        Ok(self.directed_rings().collect())
    }
}

impl<S: Space, T: Float> MultiPolygon<S, T> {
    /// The area, correctly rounded. Fails as [`triangulate_multipolygon`] does, or if it is too
    /// large for `T`.
    pub fn area(&self) -> Result<T> {
        area_within(&self.fitting_rings()?)
    }

    /// The centre of mass of the area. Fails as [`area`](Self::area) does, or if there is none.
    pub fn centroid(&self) -> Result<Point2<S, T>> {
        centroid_within(&self.fitting_rings()?)
    }

    fn fitting_rings(&self) -> Result<Vec<DirectedRing<'_, S, T>>> {
        triangulate_multipolygon(self)?;
        Ok(self.directed_rings().collect())
    }

    fn directed_rings(&self) -> impl Iterator<Item = DirectedRing<'_, S, T>> {
        self.polygons().iter().flat_map(Polygon::directed_rings)
    }
}

fn sweep<'a, S: Space, T: Float>(
    rings: impl Iterator<Item = DirectedRing<'a, S, T>>,
) -> Result<Swept, TriangulationError> {
    let rings: SmallVec<_, 4> = rings.collect();
    let mut boundary = Boundary::with_capacity(rings.iter().map(|ring| ring.corners.len()).sum())?;
    for ring in rings {
        let positions = ring.corners.iter().map(|corner| corner.to_array().map(Into::into));
        boundary.add_ring(positions, ring.is_reversed);
    }
    Sweep::run(boundary)
}
