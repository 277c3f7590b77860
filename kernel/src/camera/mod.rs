//! Cameras: where they stand, how they project, and how they move.
//!
//! ```
//! use uvn_kernel::prelude::*;
//!
//! let pose = Pose::look_at(point3(0.0, 0.0, 5.0), point3(0.0, 0.0, 0.0), Unit3::y())?;
//! let lens = Lens::perspective(degrees(60.0), 1.5, 0.1, 100.0)?;
//! let camera = Camera::new(pose, lens);
//! let viewport = Viewport::new(600.0, 400.0)?;
//!
//! let seen = camera.project(point3(0.0, 0.0, 1.0), viewport)?;
//! assert_eq!((seen.pixel.x, seen.pixel.y, seen.distance), (300.0, 200.0, 4.0));
//! assert_eq!(camera.unproject(seen.pixel, seen.distance, viewport)?, point3(0.0, 0.0, 1.0));
//! # Ok::<(), Error>(())
//! ```
//!
//! | Space | Axes | Reached by |
//! |---|---|---|
//! | [`World`](crate::algebra::World) | right-handed | |
//! | [`View`](crate::algebra::View) | x right, y up, looking along −z | [`Pose::view`] |
//! | [`Clip`](crate::algebra::Clip) | homogeneous, in a depth range that you name | [`Lens::projection`] |
//! | [`Ndc`](crate::algebra::Ndc) | x right and y up, within ±1 | [`to_ndc`](crate::algebra::Homogeneous::to_ndc) |
//! | [`Screen`](crate::algebra::Screen) | pixels, from the top or bottom left | [`Viewport::transform`] |
//!
//! A *distance* is measured along the view axis from the plane of the eye, and a *depth* is the z
//! of normalized device coordinates.

mod controls;
mod framing;
mod frustum;
mod lens;
mod opencv;
mod pose;
mod projecting;
#[cfg(feature = "serde")]
mod serial;
mod viewport;

pub use framing::Framing;
pub use frustum::Frustum;
pub use lens::{Lens, Projection};
pub use opencv::Intrinsics;
pub use pose::Pose;
pub use projecting::{Camera, Projected};
pub use viewport::Viewport;
