//! Convex hulls in the plane and in space, as indices into the input.
//!
//! ```
//! use uvn_kernel::hull::{Hull3, convex_hull_2d, convex_hull_3d};
//! use uvn_kernel::prelude::*;
//!
//! // A triangle, a point inside it, and a point on one of its sides.
//! let plan = [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [1.0, 1.0], [2.0, 2.0]];
//! assert_eq!(convex_hull_2d(&plan.map(|[x, y]| point2(x, y)))?, [0, 1, 2]);
//!
//! // Flat input has a flat hull. One more point makes it a solid.
//! let mut points = plan.map(|[x, y]| point3(x, y, 0.0)).to_vec();
//! assert_eq!(convex_hull_3d(&points)?, Hull3::Polygon(vec![0, 1, 2]));
//! points.push(point3(1.0, 1.0, 3.0));
//! assert!(matches!(convex_hull_3d(&points)?, Hull3::Solid(faces) if faces.len() == 4));
//! # Ok::<(), Error>(())
//! ```
//!
//! Every decision is exact. A hull has corners only: a point within an edge or a face is left out,
//! and one that sticks out by the last bit is kept. Of equal points, the first stands for all.

mod chain;
mod cone;
mod interior;
mod quickhull;
mod spatial;

pub use crate::point_set::MAX_POINTS;
pub use chain::convex_hull_2d;
pub use spatial::{Hull3, convex_hull_3d};
