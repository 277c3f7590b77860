//! Inside, outside, or on the boundary.

use crate::algebra::Sign;

/// Where a point is, compared with a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// Within the shape, and not on its boundary.
    Inside,
    /// Exactly on the boundary.
    Boundary,
    /// Not in the shape.
    Outside,
}

impl Location {
    /// The location in a convex shape, from signs that are each positive on the inner side.
    pub(crate) fn among(sides: impl IntoIterator<Item = Sign>) -> Self {
        match sides.into_iter().min() {
            Some(Sign::Negative) => Self::Outside,
            Some(Sign::Zero) => Self::Boundary,
            _ => Self::Inside,
        }
    }
}
