//! Rays, planes and boxes.
//!
//! ```
//! use uvn_kernel::prelude::*;
//!
//! let floor = Plane::new(point3(0.0, 1.0, 0.0), vector3(0.0, 2.0, 0.0))?;
//! let ray = Ray::new(point3(0.0, 5.0, 0.0), vector3(1.0, -1.0, 0.0))?;
//! assert_eq!(floor.signed_distance(ray.at(4.0)), 0.0);
//!
//! let bounds = Aabb::around([ray.origin(), ray.at(4.0)])?;
//! assert_eq!(bounds.center(), point3(2.0, 3.0, 0.0));
//! # Ok::<(), Error>(())
//! ```

mod aabb;
mod formula;
mod plane;
mod polygon;
mod ray;

pub use aabb::{Aabb, Aabb2, Aabb3};
pub use plane::Plane;
pub use polygon::Polygon;
pub(crate) use polygon::ring_orientation;
pub use ray::{Ray, Ray2, Ray3};
