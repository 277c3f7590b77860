//! Unions, intersections and differences of closed meshes, their repair, and their sections.
//!
//! ```
//! use uvn_kernel::prelude::*;
//! use uvn_kernel::shapes::cuboid;
//!
//! let (block, slot) = (cuboid([4.0, 4.0, 4.0])?, cuboid([1.0, 4.0, 1.0])?);
//! assert_eq!(block.difference(&slot)?.volume()?, 60.0);
//!
//! // A whole expression is evaluated at once, and tells where each triangle comes from.
//! let bar = cuboid([6.0, 2.0, 2.0])?;
//! let solid = ((&block | &bar) - &slot).evaluate()?;
//! assert_eq!(solid.mesh.volume()?, 68.0);
//! assert!(solid.rounding.is_verified);
//! assert!(solid.sources.iter().any(|source| source.operand == 2 && source.is_flipped));
//! # Ok::<(), Error>(())
//! ```
//!
//! Every decision is exact, and nothing is rounded until the result is known.

// Each module imports only from those above it.
mod error;
mod facet;
mod formula;
mod jobs;
mod table;
mod tally;

mod soup;

mod surface;

mod charts;

mod tree;

mod contact;
mod exact;

mod points;
mod sheets;

mod canvas;
mod windings;

mod traces;

mod labels;

mod outlines;

mod resolve;
mod tidy;

mod rounding;

mod attributes;

mod expression;
mod slices;

mod repair;
mod section;

mod split;

pub use error::SolidError;
pub use expression::{Expression, Finish, MAX_TRIANGLES, Solid, Source};
pub use repair::Repair;
pub use rounding::{Precision, Rounding};
pub use section::Section;
pub use slices::MAX_CUTS;
