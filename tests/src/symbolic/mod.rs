//! A scalar that stands for any real number, so that z3 can prove laws about the kernel's own code.
//!
//! A [`Real`] is a quotient of polynomials. Comparing two forks the run: [`prove`] runs the law
//! again for each outcome that z3 cannot rule out. The law holds if no run that z3 can satisfy
//! fails a [`check`], divides by zero or takes the root of a negative number.
//!
//! These proofs are about real numbers. They say nothing about rounding.

mod path;
mod polynomial;
mod prover;
mod real;
mod z3;

pub use prover::{Failure, assume, check, prove};
pub use real::Real;
