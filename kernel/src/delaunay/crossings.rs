//! Constraints that may cross.

use alloc::vec::Vec;

use super::error::ConstraintError;
use super::indexed::Delaunay;
use crate::algebra::{Float, Point2, Space};
use crate::overlay::split_crossings;

impl Delaunay {
    /// The same as [`constrained`](Self::constrained), but that constraints may cross. The nearest
    /// point to each crossing is added to the end of `points`, and the constraints pass through it.
    ///
    /// Where that would move a constraint across another point, it passes through that too. Fails
    /// beyond [`MAX_CROSSINGS`](crate::overlay::MAX_CROSSINGS).
    ///
    /// ```
    /// use uvn_kernel::delaunay::Delaunay;
    /// use uvn_kernel::prelude::*;
    ///
    /// let mut points = vec![point2(-3.0, 0.0), point2(0.0, -1.0), point2(3.0, 0.0), point2(0.0, 1.0)];
    /// let crossed = Delaunay::constrained_with_crossings(&mut points, &[[0, 2], [1, 3]])?;
    /// assert_eq!((points[4], crossed.triangles().len()), (point2(0.0, 0.0), 4));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn constrained_with_crossings<S: Space, T: Float>(
        points: &mut Vec<Point2<S, T>>,
        constraints: &[[u32; 2]],
    ) -> Result<Self, ConstraintError> {
        match Self::constrained(points, constraints) {
            Err(ConstraintError::Crossing { .. }) => {
                let split = split_crossings(points, constraints)?;
                Self::constrained(points, &split)
            }
            outcome => outcome,
        }
    }
}
