//! Scalars, spaces, points, vectors and angles.
//!
//! ```
//! use uvn_kernel::prelude::*;
//!
//! let start = point3(1.0, 2.0, 3.0);
//! let end = start + vector3(0.0, 3.0, 4.0);
//! assert_eq!((end - start).length(), 5.0);
//! assert_eq!(start.lerp(end, 0.5), point3(1.0, 3.5, 5.0));
//! assert_eq!((start - start).normalize(), Err(Error::ZeroLength("vector")));
//! ```
//!
//! The lower-case constructors ([`point3`], [`vector2`], [`degrees`] and so on) make `f64` values
//! in [`World`] space, so a first program names no type. The types' own constructors, such as
//! `Point3::new`, serve `f32` and `f64`, and take their space and scalar from the context. Each
//! geometric type has a `cast` to the other scalar.
//!
//! Plain arithmetic follows IEEE 754 and passes a NaN along. Whatever validates, divides or decides
//! returns a [`Result`](crate::Result), and reports the NaN there.

mod angle;
mod barycentric;
mod combination;
mod homogeneous;
mod interop;
mod point;
pub(crate) mod scalar;
mod space;
mod unit;
mod vector;

pub use crate::exact::{Polynomial, Quotients, Ring, Sign};
pub use angle::{Angle, degrees, radians};
pub use combination::{Lerp, tween};
pub use homogeneous::{Homogeneous, Homogeneous2, Homogeneous3};
pub(crate) use interop::write_list;
pub use point::{Point, Point2, Point3, point2, point3};
pub use scalar::{Float, Scalar, Trig};
pub use space::{
    BottomLeft, Clip, DepthRange, MinusOneToOne, Model, Ndc, OneToZero, Origin, Screen, Space,
    TopLeft, View, World, ZeroToOne,
};
pub use unit::{Normal, Normal2, Normal3, Unit, Unit2, Unit3};
pub use vector::{Vector, Vector2, Vector3, vector2, vector3};
