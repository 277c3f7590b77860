//! Polygons with holes.

use alloc::vec::Vec;

use super::aabb::Aabb2;
use super::location::Location;
use super::proximity::{Proximity, ensure_point};
use super::ring::{DirectedRing, edges, passes_right_of, ring_orientation};
use super::segment::{Segment, nearest_on_edges};
use crate::algebra::{Point2, Scalar, Sign, Space, World};
use crate::error::{Error, Result, ensure};

/// An outline and its holes: rings of finite corners, each closed by an edge from last to first.
///
/// Rings may wind either way and repeat corners, so they may end with their first, as in GeoJSON.
/// Nothing checks how they lie until [`is_simple`](Self::is_simple), the [`area`](Self::area) or a
/// [triangulation](crate::triangulate) is asked for. For islands, see
/// [`MultiPolygon`](super::MultiPolygon).
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon<S: Space = World, T: Scalar = f64> {
    corners: Vec<Point2<S, T>>,
    /// Where each ring starts, and where the last one ends.
    fences: Vec<usize>,
}

impl<S: Space, T: Scalar> Polygon<S, T> {
    /// The polygon with no holes. Fails if there are no corners or one is not finite.
    pub fn new(outline: impl IntoIterator<Item: Into<Point2<S, T>>>) -> Result<Self> {
        Self::from_rings([outline])
    }

    /// The polygon whose outline is the first ring, and whose holes are the others.
    /// Fails if there is no ring, one is empty, or a corner is not finite.
    pub fn from_rings(
        rings: impl IntoIterator<Item: IntoIterator<Item: Into<Point2<S, T>>>>,
    ) -> Result<Self> {
        let (mut corners, mut fences) = (Vec::new(), Vec::from([0]));
        for ring in rings {
            corners.extend(ring.into_iter().map(Into::into));
            fences.push(corners.len());
        }
        ensure(!corners.is_empty() && fences.is_sorted_by(|a, b| a < b), Error::NoPoints)?;
        Point2::ensure_all_finite(&corners)?;
        Ok(Self { corners, fences })
    }

    /// The corners of every ring, the outline first. Triangulations index this list.
    pub fn corners(&self) -> &[Point2<S, T>] {
        &self.corners
    }

    /// The outer ring.
    pub fn outline(&self) -> &[Point2<S, T>] {
        &self.corners[..self.fences[1]]
    }

    /// The outline, then each hole.
    pub fn rings(&self) -> impl ExactSizeIterator<Item = &[Point2<S, T>]> + Clone {
        self.fences.windows(2).map(|ends| &self.corners[ends[0]..ends[1]])
    }

    /// The exact sign of the outline's area: positive if it runs counter-clockwise.
    pub fn orientation(&self) -> Sign {
        ring_orientation(self.outline())
    }

    /// Exactly where `point` is, in linear time. Where rings cross, an odd number around it count
    /// as inside. Fails if the point is not finite.
    pub fn locate(&self, point: Point2<S, T>) -> Result<Location> {
        ensure_point(point)?;
        let mut inside = false;
        for edge in self.rings().flat_map(edges) {
            if Segment::spanning(edge).contains(point) {
                return Ok(Location::Boundary);
            }
            inside ^= passes_right_of(edge.map(Point2::to_array), point.to_array());
        }
        Ok(if inside { Location::Inside } else { Location::Outside })
    }

    /// The smallest box that holds every ring.
    pub fn bounds(&self) -> Aabb2<S, T> {
        let boxes = self.corners.iter().map(|&corner| Aabb2::between(corner, corner));
        boxes.fold(Aabb2::between(self.corners[0], self.corners[0]), Aabb2::union)
    }

    /// Each ring, and whether it must be reversed to have the inside on its left.
    pub(crate) fn directed_rings(&self) -> impl Iterator<Item = DirectedRing<'_, S, T>> {
        self.rings().enumerate().map(|(index, corners)| DirectedRing::new(corners, index > 0))
    }
}

impl<S: Space, T: Scalar> Proximity<2, S, T> for Polygon<S, T> {
    fn closest_point(&self, point: Point2<S, T>) -> Result<Point2<S, T>> {
        if self.locate(point)? != Location::Outside {
            return Ok(point);
        }
        nearest_on_edges(self.rings().flat_map(edges), point)
    }
}
