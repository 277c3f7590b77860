//! Why the rasterizer refused its input.

pub(crate) use uvn_kernel::{Error, Result};

/// A refusal that is particular to drawing. It comes inside an [`Error`], whose
/// [`downcast_ref`](Error::downcast_ref) recovers it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// One object of a scene cannot be drawn.
    #[error("object {index}: {cause}")]
    Object {
        /// Its index in the scene.
        index: usize,
        /// What is wrong with it.
        cause: Error,
    },
    /// An object's parent does not come before it.
    #[error("object {index} has the parent {parent}, which does not come before it")]
    Parent {
        /// Its index in the scene.
        index: usize,
        /// The index that it names.
        parent: usize,
    },
    /// Objects of a model were taken out of its scene, so it cannot be posed.
    #[error("the scene no longer has all the objects of its model")]
    ModelTakenApart,
    /// A viewport has no pixels, or some outside the frame.
    #[error("the viewport is empty or not wholly in the frame")]
    Viewport,
    /// A camera's description says two things that cannot both hold, or too little.
    #[error("{0}")]
    Camera(&'static str),
    /// A run of a builder's vertices ends in the middle of a primitive.
    #[error("{vertices} vertices do not make whole {topology}")]
    Incomplete {
        /// What they should make.
        topology: String,
        /// How many there are.
        vertices: usize,
    },
    /// Picking needs a frame that keeps the objects' ids.
    #[error("the frame keeps no object ids; make it with `with_objects`")]
    NoObjectIds,
    /// The system would not start the threads.
    #[error("cannot start threads: {0}")]
    Threads(String),
}

impl From<RenderError> for Error {
    fn from(cause: RenderError) -> Self {
        Self::other(cause)
    }
}
