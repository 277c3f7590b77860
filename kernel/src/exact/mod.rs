//! Exact signs of polynomials in floats, on bare coordinates.

mod determinant;
mod filter;
mod half_space;
mod integer;
mod lattice;
mod polynomial;
mod sign;
mod stages;

pub(crate) use determinant::{Incircle, Insphere, Orient2d, Orient3d};
pub(crate) use half_space::HalfSpace;
pub(crate) use lattice::Lattice;
pub use polynomial::{Polynomial, Ring};
pub(crate) use polynomial::{exact_sign, quotient};
pub use sign::Sign;
pub(crate) use stages::{incircle, orient2d, orient3d, sign_if_finite};
