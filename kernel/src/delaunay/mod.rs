//! Delaunay and constrained Delaunay triangulations of points in the plane, and Voronoi diagrams.
//!
//! ```
//! use uvn_kernel::delaunay::{ConstraintError, Delaunay};
//! use uvn_kernel::prelude::*;
//!
//! // A wide diamond. Delaunay takes the short diagonal, from point 1 to point 3.
//! let points = [point2(-3.0, 0.0), point2(0.0, -1.0), point2(3.0, 0.0), point2(0.0, 1.0)];
//! let free = Delaunay::new(&points)?;
//! assert_eq!(free.triangles().len(), 2);
//! assert!(free.triangles().iter().all(|corners| corners.contains(&1) && corners.contains(&3)));
//! assert!(free.neighbors(0).contains(&Some(1)));
//!
//! // A constraint forces the long one. It cannot have both.
//! let forced = Delaunay::constrained(&points, &[[0, 2]])?;
//! assert!(forced.triangles().iter().all(|corners| corners.contains(&0) && corners.contains(&2)));
//! let both = Delaunay::constrained(&points, &[[0, 2], [1, 3]]);
//! assert_eq!(both, Err(ConstraintError::Crossing { first: 0, second: 1 }));
//! # Ok::<(), ConstraintError>(())
//! ```
//!
//! Every decision is exact, so no distinct point is dropped and no triangle is flat, however thin.
//!
//! | Type | For |
//! |---|---|
//! | [`Delaunay`] | The triangles and their neighbours, as indices |
//! | [`Triangulation`] | Outlines with holes, locating, linear interpolation and refinement |
//! | [`Voronoi`] | The nearest site, cells, and natural-neighbour interpolation |

// Each group imports only from those above it.
mod cavity;
mod error;
mod grid;
mod hilbert;
mod hole;
mod vertices;
mod walk;

mod constraints;
mod indexed;
mod insertion;

mod crossings;
mod locate;
mod outline;
mod triangulation;

mod editor;
mod refine;

mod cell;
mod sibson;
mod voronoi;

pub use crate::point_set::MAX_POINTS;
pub use error::ConstraintError;
pub use indexed::Delaunay;
pub use locate::Located;
pub use refine::Quality;
pub use triangulation::Triangulation;
pub use voronoi::Voronoi;
