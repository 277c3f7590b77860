//! Unions, intersections, differences and offsets of regions in the plane.
//!
//! ```
//! use uvn_kernel::overlay::{FillRule, Operation, overlay};
//! use uvn_kernel::prelude::*;
//!
//! let square = |x: f64, side: f64| [[x, x], [x + side, x], [x + side, x + side], [x, x + side]].map(Point2::from);
//! let frame: MultiPolygon = overlay([square(0.0, 4.0)], Operation::Difference, [square(1.0, 2.0)], FillRule::NonZero)?;
//! assert_eq!(frame.area()?, 12.0);
//! assert_eq!(frame.polygons()[0].rings().len(), 2);
//! # Ok::<(), Error>(())
//! ```
//!
//! Every decision is exact, and nothing is rounded until the result is known. The same sweep cuts
//! the faces of [solids](crate::solid).

// Each module imports only from those above it.
mod arrangement;

pub(crate) mod front;
mod geometry;
pub(crate) mod status;

mod queue;
mod regions;

mod sweep;

mod drawing;

mod rim;
mod rings;
mod rounding;

mod boolean;

mod clip;
mod lines;
mod offset;

pub(crate) use arrangement::{Arrangement, NONE, Position, Vertex};
pub use boolean::{FillRule, Operation, fill, overlay};
pub use drawing::MAX_CORNERS;
pub(crate) use drawing::{Drawing, Windings};
pub(crate) use geometry::Geometry;
pub use lines::ClippedLines;
pub(crate) use lines::{crossings_of, split_crossings};
pub use offset::Join;
pub(crate) use regions::Triangulator;
pub(crate) use rim::RimTest;
pub use sweep::MAX_CROSSINGS;
pub(crate) use sweep::{Sweep, too_many_crossings};
