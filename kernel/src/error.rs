//! Why an operation refused its input.

use alloc::string::ToString;
use alloc::sync::Arc;

/// The result of a kernel operation that can meet degenerate input.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// The cause of a refusal. Every other error of uvn's libraries converts to this, so one `?` serves.
///
/// ```
/// use uvn_kernel::prelude::*;
/// use uvn_kernel::primitives::{ConvexPolygon, NotConvex};
///
/// fn window(corners: &[Point2]) -> Result<ConvexPolygon, Error> {
///     Ok(ConvexPolygon::new(&Polygon::new(corners.to_vec())?)?)
/// }
///
/// let error = window(&[point2(0.0, 0.0), point2(1.0, 1.0), point2(2.0, 2.0)]).unwrap_err();
/// assert_eq!(error.to_string(), "the polygon has no area");
/// assert_eq!(error.downcast_ref(), Some(&NotConvex::Flat));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The named input holds a NaN or an infinity.
    #[error("the {0} is NaN or infinite")]
    NotFinite(&'static str),
    /// The point at this index of the input holds a NaN or an infinity.
    #[error("point {0} is NaN or infinite")]
    NotFiniteAt(usize),
    /// The named input must be greater than zero.
    #[error("the {0} must be greater than zero")]
    NotPositive(&'static str),
    /// The named vector stands for a direction, but is zero.
    #[error("the {0} has zero length")]
    ZeroLength(&'static str),
    /// The named interval ends at or before its start.
    #[error("the {0} is empty or reversed")]
    EmptyRange(&'static str),
    /// The input is finite, but the named result does not fit the scalar type.
    #[error("the {0} is too large for the number type")]
    Overflow(&'static str),
    /// The operation needs at least one point.
    #[error("there are no points")]
    NoPoints,
    /// Two lists that pair up differ in length.
    #[error("expected {expected} {what}, found {found}")]
    LengthMismatch {
        /// What the second list holds.
        what: &'static str,
        /// The length of the first list.
        expected: usize,
        /// The length of the second.
        found: usize,
    },
    /// There are more of something than the stated limit.
    #[error("there are more than {limit} {what}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// The largest count allowed.
        limit: usize,
    },

    /// The weights of an affine combination do not sum to one.
    #[error("the weights do not sum to one")]
    WeightSum,
    /// The weight at this index of a convex combination is below zero.
    #[error("weight {0} is negative")]
    NegativeWeight(usize),
    /// A homogeneous point with w = 0 is a direction, and has no position.
    #[error("the point is at infinity (w = 0)")]
    AtInfinity,
    /// Three points lie on one line, or two vectors are parallel, so they span no plane.
    #[error("the points or vectors lie on one line")]
    Collinear,

    /// The determinant is exactly zero.
    #[error("the matrix is singular")]
    Singular,
    /// The determinant is not zero, but rounding would leave nothing of the result.
    #[error("the matrix is too nearly singular for the number type")]
    IllConditioned,
    /// The last row of a matrix is not (0, …, 0, 1).
    #[error("the matrix is not affine: its last row must be zeros and a final one")]
    NotAffine,
    /// A matrix that stands for a rotation scales, shears or mirrors.
    #[error("the matrix is not a rotation: it scales, shears or mirrors")]
    NotARotation,
    /// A matrix stack was popped more often than pushed.
    #[error("there is no pushed matrix to pop")]
    EmptyStack,

    /// The camera stands at the point that it should look at.
    #[error("the eye is at the target, so there is no view direction")]
    EyeAtTarget,
    /// The up vector does not say which way the camera rolls.
    #[error("the up vector is parallel to the view direction")]
    UpAlongView,
    /// The field of view is not strictly between 0° and 180°.
    #[error("the field of view must be between 0 and 180 degrees")]
    FieldOfView,
    /// The far plane is not beyond the near plane.
    #[error("the far plane must lie beyond the near plane")]
    FarNotBeyondNear,
    /// A perspective lens has no image of what is not in front of the eye.
    #[error("the point is not in front of the eye")]
    BehindEye,
    /// A depth lies outside its depth range.
    #[error("the depth is outside the depth range")]
    DepthOutOfRange,
    /// An orthographic lens has no focal length and no vanishing points.
    #[error("the lens is orthographic, and this needs perspective")]
    NotPerspective,

    /// Refinement might never reach so large an angle.
    #[error("the least angle must be from 0 to 30 degrees")]
    LeastAngle,

    /// Text does not name a cap on the instruction set.
    #[error("expected baseline, avx2 or best")]
    UnknownInstructionSet,

    /// A surface has no front and back to agree on.
    #[error("the surface is one-sided, like a Möbius strip")]
    OneSided,
    /// A shape was asked for in too few pieces.
    #[error("the shape needs at least {least} {what}")]
    TooFew {
        /// What was counted.
        what: &'static str,
        /// The smallest count allowed.
        least: usize,
    },
    /// A point, line or triangle names a vertex that does not exist.
    #[error("{what} {index} uses vertex {vertex}, but there are only {vertices}")]
    IndexOutOfRange {
        /// Which of those it is.
        what: &'static str,
        /// Its index among them.
        index: usize,
        /// The vertex index that it holds.
        vertex: u32,
        /// How many vertices there are.
        vertices: usize,
    },

    /// A cause with a type of its own, which [`downcast_ref`](Self::downcast_ref) recovers.
    #[error(transparent)]
    Other(OtherError),
}

impl Error {
    /// Wraps a cause that has a type of its own.
    #[cold]
    pub fn other(cause: impl core::error::Error + Send + Sync + 'static) -> Self {
        Self::Other(OtherError(Arc::new(cause)))
    }

    /// The cause that [`other`](Self::other) wrapped, if it is an `E`.
    pub fn downcast_ref<E: core::error::Error + 'static>(&self) -> Option<&E> {
        match self {
            Self::Other(OtherError(cause)) => cause.downcast_ref(),
            _ => None,
        }
    }
}

#[cfg(feature = "std")]
impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::other(cause)
    }
}

/// The cause within [`Error::Other`]. Two are equal if their messages are.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct OtherError(Arc<dyn core::error::Error + Send + Sync>);

impl PartialEq for OtherError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for OtherError {}

/// `Ok` if `condition` holds. Inlining lets the compiler see that there is nothing to drop.
#[inline(always)]
pub(crate) fn ensure(condition: bool, otherwise: Error) -> Result<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// `Ok` if a list of `what` has the expected length.
#[inline]
pub(crate) fn ensure_length(what: &'static str, expected: usize, found: usize) -> Result<()> {
    ensure(expected == found, Error::LengthMismatch { what, expected, found })
}
