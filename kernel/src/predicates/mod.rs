//! Which side of a line, plane, circle or sphere a point is on, decided exactly.
//!
//! ```
//! use uvn_kernel::predicates::{incircle, orient2d};
//! use uvn_kernel::prelude::*;
//!
//! let (a, b) = (point2(12.0, 12.0), point2(24.0, 24.0));
//! assert_eq!(orient2d(a, b, point2(0.5, 0.5))?, Sign::Zero);
//!
//! // The next float up is to the left of the line. Plain arithmetic cannot tell.
//! let nudged = point2(0.5, 0.5_f64.next_up());
//! assert_eq!(orient2d(a, b, nudged)?, Sign::Positive);
//! assert_eq!((b - a).x * (nudged - a).y - (b - a).y * (nudged - a).x, 0.0);
//!
//! assert_eq!(incircle(a, b, nudged, point2(f64::NAN, 0.0)), Err(Error::NotFiniteAt(3)));
//! # Ok::<(), Error>(())
//! ```
//!
//! Each answer is the sign that a determinant has over the real numbers, for all finite `f32` and
//! `f64` input, from the subnormal to the largest. The rows of the determinant are each point less
//! the last point, with the squared length appended for [`incircle`] and [`insphere`]. Swapping two
//! points flips the sign. A NaN or an infinity gets [`Error::NotFiniteAt`], with the position of
//! its point among the arguments.

use crate::algebra::{Float, Point2, Point3, Sign, Space};
use crate::error::{Error, Result};
use crate::exact::{Incircle, Insphere, Orient3d, orient2d_if_finite, sign_if_finite};

/// Positive if `a`, `b` and `c` turn counter-clockwise with y up, so that `c` is to the left of
/// the line from `a` to `b`. Zero if they lie on one line, as they do when two are equal.
#[inline]
pub fn orient2d<S: Space, T: Float>(
    a: Point2<S, T>,
    b: Point2<S, T>,
    c: Point2<S, T>,
) -> Result<Sign> {
    orient2d_if_finite([a, b, c]).map_err(Error::NotFiniteAt)
}

/// Positive if `d` is behind the triangle `a`, `b`, `c`, whose front is the side from which it
/// looks counter-clockwise. Zero if the four lie in one plane, as they do when three are collinear.
#[inline]
pub fn orient3d<S: Space, T: Float>(
    a: Point3<S, T>,
    b: Point3<S, T>,
    c: Point3<S, T>,
    d: Point3<S, T>,
) -> Result<Sign> {
    sign_if_finite(Orient3d, [a, b, c, d]).map_err(Error::NotFiniteAt)
}

/// Positive if `d` is inside the circle through `a`, `b` and `c`, given that their [`orient2d`] is
/// positive; the other way round if it is negative. Zero if the four lie on one circle or line.
///
/// With three distinct points on a line, the circle is that line, and the sign tells its sides apart.
#[inline]
pub fn incircle<S: Space, T: Float>(
    a: Point2<S, T>,
    b: Point2<S, T>,
    c: Point2<S, T>,
    d: Point2<S, T>,
) -> Result<Sign> {
    sign_if_finite(Incircle, [a, b, c, d]).map_err(Error::NotFiniteAt)
}

/// Positive if `e` is inside the sphere through `a` to `d`, given that their [`orient3d`] is
/// positive; the other way round if it is negative. Zero if the five lie on one sphere or plane.
///
/// With four points in a plane and on no circle, the sphere is that plane, and the sign tells its
/// sides apart.
#[inline]
pub fn insphere<S: Space, T: Float>(
    a: Point3<S, T>,
    b: Point3<S, T>,
    c: Point3<S, T>,
    d: Point3<S, T>,
    e: Point3<S, T>,
) -> Result<Sign> {
    sign_if_finite(Insphere, [a, b, c, d, e]).map_err(Error::NotFiniteAt)
}
