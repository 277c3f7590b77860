//! Exact signs of polynomials in floats, on bare coordinates.

mod orientation;
mod polynomial;
mod sign;

pub(crate) use orientation::{orient2d, orient3d};
pub(crate) use polynomial::exact_sign;
pub use polynomial::{Polynomial, Ring};
pub use sign::Sign;
