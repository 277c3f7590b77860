//! Clipping in homogeneous coordinates, before the division by w.
//!
//! ```
//! use uvn_kernel::prelude::*;
//!
//! let projection = Lens::perspective(degrees(90.0), 1.0, 1.0, 100.0)?.projection(ZeroToOne);
//! let behind_the_eye = Point3::new(0.0, 0.0, 3.0);
//! let corners = [Point3::new(-1.0, 0.0, -5.0), Point3::new(1.0, 0.0, -5.0), behind_the_eye];
//!
//! let kept = ClipVolume::new().clip_polygon(corners.map(|corner| projection * corner))?;
//! assert_eq!(kept.len(), 4);
//! assert!(kept.iter().all(|vertex| vertex.position.w >= 1.0));
//! # Ok::<(), Error>(())
//! ```
//!
//! A point is inside if each of its *boundary values* is at least zero: w + x, w − x, w + y, w − y,
//! and the two for depth. They are linear, so points behind the eye need no special care.

mod outcode;
mod plane;
mod volume;

pub use outcode::{Outcode, Verdict};
pub use plane::{ClipPlane, ClipVertex, ClippedPolygon};
pub use volume::{ClipVolume, ClippedSegment};
