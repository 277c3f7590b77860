//! Why the rasterizer refused its input.

use std::path::PathBuf;

/// The result of an operation that can meet bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The cause of a refusal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The kernel refused a camera, a mesh or a transform.
    #[error(transparent)]
    Geometry(#[from] uvn_kernel::Error),
    /// One object of a scene cannot be drawn.
    #[error("object {index}: {cause}")]
    Object {
        /// Its index in the scene.
        index: usize,
        /// What is wrong with it.
        cause: uvn_kernel::Error,
    },
    /// An object's parent does not come before it.
    #[error("object {index} has the parent {parent}, which does not come before it")]
    Parent {
        /// Its index in the scene.
        index: usize,
        /// The index that it names.
        parent: usize,
    },
    /// A viewport has no pixels, or some outside the frame.
    #[error("the viewport is empty or not wholly in the frame")]
    Viewport,
    /// A side of an image or a frame is zero or above the limit.
    #[error("the size {width}x{height} is not from 1 to {limit} pixels a side")]
    Size {
        /// The width that was asked for.
        width: u32,
        /// The height that was asked for.
        height: u32,
        /// The longest side allowed.
        limit: u32,
    },
    /// Two pictures to compare have these different widths and heights.
    #[error("the sizes differ: {}x{} and {}x{}", .0[0][0], .0[0][1], .0[1][0], .0[1][1])]
    SizesDiffer([[u32; 2]; 2]),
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
    /// Text is not a colour.
    #[error("expected a colour as #rgb, #rrggbb, #rrggbbaa, black, white, gray or transparent")]
    ColorSyntax,
    /// The system would not start the threads.
    #[error("cannot start threads: {0}")]
    Threads(String),
    /// A file could not be written. An earlier file of that name is still whole.
    #[error("cannot write {path:?}: {cause}")]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
}
