//! One coordinate system, placed in another.

use super::affine::Affine;
use crate::algebra::{Model, Point, Scalar, Space, Vector, World};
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
pub struct CoordinateFrame<T: Scalar, const D: usize, Local = Model, Parent = World> {
    to_parent: Affine<T, D, Local, Parent>,
    to_local: Affine<T, D, Parent, Local>,
}

impl<T: Scalar, const D: usize, Local: Space, Parent: Space> CoordinateFrame<T, D, Local, Parent> {
    /// The frame with this origin and these axes. Fails as [`Affine::inverse`] does.
    pub fn new(origin: Point<T, D, Parent>, axes: [Vector<T, D, Parent>; D]) -> Result<Self> {
        let to_parent = Affine::from_axes(origin, axes);
        Ok(Self { to_parent, to_local: to_parent.inverse()? })
    }

    /// Where the frame stands.
    pub fn origin(self) -> Point<T, D, Parent> {
        self.to_parent.origin()
    }

    /// The frame's axes.
    pub fn axes(self) -> [Vector<T, D, Parent>; D] {
        self.to_parent.axes()
    }

    /// From the frame's coordinates to its parent's.
    pub fn to_parent(self) -> Affine<T, D, Local, Parent> {
        self.to_parent
    }

    /// From the parent's coordinates to the frame's.
    pub fn to_local(self) -> Affine<T, D, Parent, Local> {
        self.to_local
    }

    /// The frame after a step in its own coordinates. Fails as [`Affine::inverse`] does.
    pub fn moved(self, step: Affine<T, D, Local, Local>) -> Result<Self> {
        let moved = self.to_parent * step;
        Self::new(moved.origin(), moved.axes())
    }
}
