//! The nearest points of a point cloud, through a k-d tree.
//!
//! ```
//! use uvn_kernel::kd_tree::KdTree;
//! use uvn_kernel::prelude::*;
//!
//! let towns = KdTree::new(&[point2(0.0, 0.0), point2(3.0, 4.0), point2(-4.0, 3.0)])?;
//! let nearest = towns.nearest(point2(3.0, 5.0))?;
//! assert_eq!((nearest.index, nearest.distance), (1, 1.0));
//!
//! let around = towns.within(Sphere::new(point2(0.0, 0.0), 5.0)?);
//! assert!(around.iter().map(|town| town.index).eq([0, 1, 2]));
//! # Ok::<(), Error>(())
//! ```
//!
//! Points are ranked by their exact distances, and in a tie by index. The tree is Bentley's (1975),
//! with buckets, and its search keeps the distance to each cell as Arya and Mount (1993) do.

mod tree;

mod search;

mod queries;

pub use queries::Neighbor;
pub use tree::KdTree;
