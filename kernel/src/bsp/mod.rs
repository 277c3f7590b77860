//! Triangles in back-to-front order from any eye, by a binary space partition.
//!
//! ```
//! use uvn_kernel::bsp::Bsp;
//! use uvn_kernel::prelude::*;
//!
//! let pane = |z| [point3(0.0, 0.0, z), point3(1.0, 0.0, z), point3(0.0, 1.0, z)];
//! let mesh = Mesh::new([pane(0.0), pane(1.0)].concat(), vec![[0, 1, 2], [3, 4, 5]])?;
//! let bsp = Bsp::new(&mesh)?;
//!
//! let order = |eye| bsp.back_to_front(eye).map(|pieces| pieces.map(|piece| piece.triangle));
//! assert!(order(point3(0.0, 0.0, 5.0))?.eq([0, 1]));
//! assert!(order(point3(0.0, 0.0, -5.0))?.eq([1, 0]));
//! # Ok::<(), Error>(())
//! ```
//!
//! Painting the pieces in that order hides what should be hidden. Triangles that pierce each other,
//! or overlap in a cycle, have no such order until they are cut, so a triangle may come back as
//! several pieces. Sides are decided exactly, on the planes of the mesh's own triangles; only the
//! new corners are rounded.

mod build;
mod piece;
mod tree;

pub use piece::Piece;
pub use tree::Bsp;
