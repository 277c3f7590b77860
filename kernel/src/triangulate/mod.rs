//! Triangles that cover a polygon with holes, or a face of a mesh.
//!
//! ```
//! use uvn_kernel::primitives::Polygon;
//! use uvn_kernel::triangulate::{TriangulationError, triangulate_polygon};
//!
//! let wall = [[0.0, 0.0], [6.0, 0.0], [6.0, 4.0], [0.0, 4.0]];
//! let window = [[1.0, 1.0], [3.0, 1.0], [3.0, 3.0], [1.0, 3.0]];
//! let polygon: Polygon = Polygon::from_rings([wall, window])?;
//! assert_eq!(triangulate_polygon(&polygon)?.len(), 8);
//!
//! let bow_tie: Polygon = Polygon::new([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]])?;
//! let refusal = triangulate_polygon(&bow_tie).unwrap_err();
//! assert_eq!(
//!     refusal.to_string(),
//!     "the edge from corner 0 of the outline crosses the edge from corner 2 of the outline"
//! );
//! # Ok::<(), TriangulationError>(())
//! ```
//!
//! One sweep across the plane checks the rings and cuts the triangles, in O(n log n) time. Every
//! decision is exact. The triangles may be thin; for well-shaped ones, see [`crate::delaunay`].

mod border;
mod boundary;
mod crossed;
mod edge;
mod error;
mod face;
mod fill;
mod junction;
mod order;
mod polygon;
mod sweep;

pub use crate::overlay::FillRule;
pub(crate) use border::border;
pub use crossed::FaceCrossing;
pub(crate) use crossed::fill_face;
pub use error::{Corner, TriangulationError};
pub use face::triangulate_face;
pub use fill::{Filling, triangulate_fill};
pub use polygon::{triangulate_multipolygon, triangulate_polygon};
