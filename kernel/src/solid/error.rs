//! Why a mesh cannot be used as a solid.

use crate::error::Error;

/// The cause of a refusal that only solids have. [`Error::downcast_ref`] recovers it.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolidError {
    /// More triangles run along some edges one way than the other, so the mesh has no inside.
    #[error(
        "operand {operand} is open or not oriented at {edges} of its edges, such as from \
         {:?} to {:?}; repair it first", .example[0], .example[1]
    )]
    Open {
        /// Its place among the meshes, from zero.
        operand: usize,
        /// How many edges are at fault.
        edges: usize,
        /// The ends of one of them.
        example: [[f64; 3]; 2],
    },
    /// The outline of a section does not close.
    #[error("the mesh is open or not oriented where the plane meets it at {0:?}; repair it first")]
    OpenSection([f64; 3]),
    /// The result is closed, but snapping did not free it of crossings.
    /// [`Expression::evaluate_with`](super::Expression::evaluate_with) returns it all the same.
    #[error("the result still crosses itself after its corners were snapped")]
    Unverified,
}

impl From<SolidError> for Error {
    fn from(cause: SolidError) -> Self {
        Self::other(cause)
    }
}
