//! Affine and projective transforms, typed at both ends.
//!
//! ```
//! use uvn_kernel::prelude::*;
//!
//! let turn = Affine3::rotation_z(degrees(90.0)).about(point3(1.0, 0.0, 0.0));
//! let motion = turn.then(Affine3::translation(vector3(0.0, 0.0, 5.0)));
//!
//! let moved = motion * point3(2.0, 0.0, 0.0);
//! assert_eq!(moved, point3(1.0, 1.0, 5.0));
//! assert_eq!(motion.inverse()? * moved, point3(2.0, 0.0, 0.0));
//! # Ok::<(), Error>(())
//! ```
//!
//! Coordinates are right-handed and vectors are columns. `a.then(b)` moves the object by `a` and
//! then by `b`, both in fixed axes. `a * b` moves the coordinate frame by `a` and then by `b` in the
//! moved axes, as successive OpenGL calls do. So `a.then(b)` equals `b * a`.

mod affine;
mod batch;
mod coordinate_frame;
mod decomposition;
mod elementary;
#[cfg(feature = "glam")]
mod glam;
mod inverse;
mod layout;
mod projective;
mod rotation;
mod stack;

pub use affine::{Affine, Affine2, Affine3};
pub use coordinate_frame::CoordinateFrame;
pub use decomposition::Decomposition;
pub use inverse::NormalTransform;
pub use projective::Projective;
pub use rotation::{EulerOrder, Rotation};
pub use stack::MatrixStack;
