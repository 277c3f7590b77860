//! Polygons with holes.

use alloc::vec::Vec;

use super::formula::Shoelace;
use crate::algebra::{Point2, Scalar, Sign, Space, World};
use crate::error::{Error, Result, ensure};

/// An outline and its holes: rings of finite corners, each closed by an edge from last to first.
///
/// Rings may wind either way, and repeat corners. Nothing checks that they do not cross until
/// [`is_simple`](Self::is_simple) or a [triangulation](crate::triangulate) is asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon<S: Space = World, T: Scalar = f64> {
    corners: Vec<Point2<S, T>>,
    /// Where each ring starts, and where the last one ends.
    fences: Vec<usize>,
}

impl<T: Scalar, S: Space> Polygon<S, T> {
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
}

/// The exact sign of a ring's area.
pub(crate) fn ring_orientation<T: Scalar, S: Space>(ring: &[Point2<S, T>]) -> Sign {
    T::exact_sign(&Shoelace(ring))
}
