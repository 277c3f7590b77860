//! Meshes from formulas: solids, surfaces, sweeps and a teapot.
//!
//! ```
//! use uvn_kernel::prelude::*;
//! use uvn_kernel::shapes::{revolve, torus};
//!
//! let ring = torus(2.0, 0.5, [48, 24])?;
//! assert_eq!(ring.topology().euler_characteristic(), 0);
//!
//! // Half of a spinning top's outline, as radius and height, from the tip upward.
//! let outline = [point2(0.0, 0.0), point2(1.0, 1.0), point2(0.1, 1.2), point2(0.0, 2.0)];
//! let top = revolve(&outline, 64, degrees(30.0))?;
//! assert!(top.topology().is_closed && top.volume()? > 0.0);
//! # Ok::<(), Error>(())
//! ```
//!
//! Every shape faces outward and has normals and texture coordinates. Vertices are repeated along
//! seams and creases, at bit-equal positions, so solids are [closed](crate::mesh::MeshTopology). Round
//! shapes stand along y, and flat ones face +z.
//!
//! A shape fails if a size is not positive, a function gives a value that is not finite, or there are
//! too few steps to make it or more than [`MAX_SAMPLES`] in all.

// Each group imports only from those above it.
mod lattice;
mod outline;

mod curve;
mod extrusion;
mod implicit;
mod polyhedra;
mod surface;

mod sweep;

mod round;
mod teapot;

pub use curve::{CurveFrame, bezier, frenet_frames, rotation_minimizing_frames};
pub use extrusion::extrude;
pub use implicit::implicit_surface;
pub use lattice::MAX_SAMPLES;
pub use polyhedra::{Platonic, cuboid};
pub use round::{cone, cylinder, sphere, tapered_cylinder, torus};
pub use surface::{bezier_patch, grid, height_field, parametric, parametric_with_partials};
pub use sweep::{Ends, revolve, tube};
pub use teapot::teapot;
