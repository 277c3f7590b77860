//! Exact signs of polynomials in floats, on bare coordinates.

mod determinant;
mod dyadic;
mod estimate;
mod filter;
mod half_space;
mod integer;
mod interpolation;
mod lattice;
mod planar;
mod polynomial;
mod sign;
mod stages;
mod twofold;

pub(crate) use determinant::{Incircle, Insphere, Orient3d};
pub(crate) use half_space::HalfSpace;
pub(crate) use interpolation::Share;
pub(crate) use lattice::Lattice;
pub(crate) use polynomial::{Over, exact_sign, nearest_f32, nearest_f64};
pub use polynomial::{Polynomial, Quotients, Ring};
pub use sign::Sign;
pub(crate) use stages::{incircle, orient2d, orient2d_if_finite, orient3d, sign_if_finite};
