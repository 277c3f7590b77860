//! Clipping a ring by a convex polygon.

use super::boolean::{FillRule, Operation};
use super::drawing::Drawing;
use super::sweep::Sweep;
use crate::algebra::{Float, Point2, Space};
use crate::error::Result;
use crate::primitives::{ConvexPolygon, PolygonMeeting};

impl<S: Space, T: Float> ConvexPolygon<S, T> {
    /// What lies within this polygon of the area that a ring winds around. The ring may be concave,
    /// and cross itself. Fails as [`overlay`](super::overlay) does.
    pub fn clip_ring(&self, ring: &[Point2<S, T>]) -> Result<PolygonMeeting<S, T>> {
        let mut drawing = Drawing::with_capacity(ring.len() + self.corners().len());
        drawing.add_rings([ring], [1, 0])?;
        drawing.add_rings([self.corners()], [0, 1])?;
        Ok(
            match drawing.polygons(
                &mut Sweep::default(),
                Operation::Intersection,
                FillRule::NonZero,
            )? {
                Some(region) => PolygonMeeting::Overlapping(region),
                None if self.meets_edge_of(ring) => PolygonMeeting::Touching,
                None => PolygonMeeting::Apart,
            },
        )
    }
}
