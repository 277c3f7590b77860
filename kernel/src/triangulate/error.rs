//! Why rings have no triangulation, and where.

use core::fmt;

use crate::error::Error;

/// A corner of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Corner {
    /// Zero for the outline; the holes count from one.
    pub ring: usize,
    /// The place within that ring.
    pub index: usize,
}

impl fmt::Display for Corner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ring {
            0 => write!(f, "corner {} of the outline", self.index),
            hole => write!(f, "corner {} of hole {hole}", self.index),
        }
    }
}

/// The cause of a refusal to triangulate. An edge is named by the corner that it starts from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TriangulationError {
    /// Two edges cross at a point that is an end of neither.
    #[error("the edge from {0} crosses the edge from {1}")]
    EdgesCross(Corner, Corner),
    /// A ring passes through itself at a corner, or runs the same way twice, so that the area
    /// beside this edge is enclosed twice or inside out.
    #[error("the area beside the edge from {0} is enclosed twice or inside out")]
    Tangled(Corner),
    /// The hole with this edge takes away area that is not there.
    #[error("the edge from {0} lies outside the outline or inside another hole")]
    MisplacedHole(Corner),
    /// Two polygons of a multipolygon have area in common.
    #[error("two of the polygons overlap")]
    PolygonsOverlap,
    /// A corner is not finite, or there are too many.
    #[error(transparent)]
    Input(#[from] Error),
}

impl From<TriangulationError> for Error {
    fn from(cause: TriangulationError) -> Self {
        match cause {
            TriangulationError::Input(error) => error,
            _ => Self::other(cause),
        }
    }
}
