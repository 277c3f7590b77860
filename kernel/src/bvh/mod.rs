//! Casts, distances and collisions on a triangle mesh, through a bounding volume hierarchy.
//!
//! ```
//! use uvn_kernel::bvh::Bvh;
//! use uvn_kernel::prelude::*;
//! use uvn_kernel::primitives::Location;
//!
//! let corners = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]];
//! let faces = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
//! let bvh: Bvh = Bvh::new(&Mesh::new(corners.map(Into::into).to_vec(), faces)?);
//!
//! let down = Ray::new(point3(1.0, 1.0, 9.0), vector3(0.0, 0.0, -1.0))?;
//! let hit = bvh.closest_hit(down).expect("the ray is aimed at the slope");
//! assert_eq!((hit.triangle, down.at(hit.t)), (3, point3(1.0, 1.0, 2.0)));
//! assert!(!bvh.any_hit(down, 6.0));
//! assert_eq!(bvh.locate(point3(1.0, 1.0, 1.0))?, Location::Inside);
//! # Ok::<(), Error>(())
//! ```
//!
//! Which triangle a ray meets first is decided exactly, so no ray slips through an edge or a
//! corner, at any scale. The boxes only ever err towards looking at a triangle too many.

mod bounds;
mod local;
mod split;
mod tree;

mod build;
mod walk;

mod query;

mod pierce;
mod slabs;

mod cast;
mod feet;
mod near;
mod region;
mod winding;

mod pairs;

mod contact;
mod gap;

pub use cast::Hit;
pub use gap::Gap;
pub use near::Nearest;
pub use query::RayQuery;
pub use tree::Bvh;
