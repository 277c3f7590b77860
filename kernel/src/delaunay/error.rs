//! Why a constrained triangulation was refused.

use crate::error::Error;

/// The cause of a refusal by [`Delaunay::constrained`](super::Delaunay::constrained).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConstraintError {
    /// The points themselves are at fault.
    #[error(transparent)]
    Points(#[from] Error),
    /// A constraint names a point that does not exist.
    #[error("constraint {constraint} uses point {point}, but there are only {points}")]
    IndexOutOfRange {
        /// The index of the constraint.
        constraint: usize,
        /// The point index that it holds.
        point: u32,
        /// How many points there are.
        points: usize,
    },
    /// Two constraints cross where there is no input point.
    #[error("constraints {first} and {second} cross")]
    Crossing {
        /// The lesser index of the two.
        first: usize,
        /// The greater.
        second: usize,
    },
}

impl From<ConstraintError> for Error {
    fn from(cause: ConstraintError) -> Self {
        match cause {
            ConstraintError::Points(error) => error,
            _ => Self::other(cause),
        }
    }
}
