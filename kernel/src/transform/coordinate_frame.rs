//! One coordinate system, placed in another.

use super::affine::Affine;
use crate::algebra::{Float, Model, Point, Scalar, Space, Vector, World};
use crate::error::Result;

/// The origin and axes of the space `Local`, given in the space `Parent`.
///
/// The axes are finite and independent, so points convert both ways. They need not be orthonormal.
///
/// ```
/// use uvn_kernel::prelude::*;
///
/// let table = CoordinateFrame::new(point2(10.0, 0.0), [vector2(0.0, 2.0), vector2(-2.0, 0.0)])?;
/// let cup = Point2::<Model>::new(1.0, 0.0);
/// assert_eq!(table.to_parent() * cup, point2(10.0, 2.0));
/// assert_eq!(table.to_local() * point2(10.0, 2.0), cup);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoordinateFrame<const D: usize, Local = Model, Parent = World, T: Scalar = f64> {
    to_parent: Affine<D, Local, Parent, T>,
    to_local: Affine<D, Parent, Local, T>,
}

impl<const D: usize, Local: Space, Parent: Space, T: Scalar> CoordinateFrame<D, Local, Parent, T> {
    /// The frame with this origin and these axes. Fails as [`Affine::inverse`] does.
    pub fn new(origin: Point<D, Parent, T>, axes: [Vector<D, Parent, T>; D]) -> Result<Self> {
        let to_parent = Affine::from_axes(origin, axes);
        Ok(Self { to_parent, to_local: to_parent.inverse()? })
    }

    /// Where the frame stands.
    pub fn origin(self) -> Point<D, Parent, T> {
        self.to_parent.origin()
    }

    /// The frame's axes.
    pub fn axes(self) -> [Vector<D, Parent, T>; D] {
        self.to_parent.axes()
    }

    /// From the frame's coordinates to its parent's.
    pub fn to_parent(self) -> Affine<D, Local, Parent, T> {
        self.to_parent
    }

    /// From the parent's coordinates to the frame's.
    pub fn to_local(self) -> Affine<D, Parent, Local, T> {
        self.to_local
    }

    /// The frame after a step in its own coordinates. Fails as [`Affine::inverse`] does.
    pub fn moved(self, step: Affine<D, Local, Local, T>) -> Result<Self> {
        let moved = self.to_parent * step;
        Self::new(moved.origin(), moved.axes())
    }
}

impl<const D: usize, Local: Space, Parent: Space, T: Float> CoordinateFrame<D, Local, Parent, T> {
    /// The frame, rounded to another scalar type. Fails as [`Affine::inverse`] does.
    pub fn cast<U: Scalar>(self) -> Result<CoordinateFrame<D, Local, Parent, U>> {
        CoordinateFrame::new(self.origin().cast(), self.axes().map(Vector::cast))
    }
}
