//! A scalar that stands for any real number, so that z3 can prove laws about the kernel's own code.
//!
//! A [`Real`] is a quotient of polynomials in a normal form, so an identity needs no search.
//! Any other comparison forks the run: [`prove`] runs the law again for each outcome that z3 cannot
//! rule out. The law holds if z3 shows that no input leads to a run that fails a [`check`], panics,
//! divides by zero or takes the root of a negative number, and finds one that runs to the end.
//!
//! These proofs are about real numbers. They say nothing about rounding.

mod facts;
mod lanes;
mod operators;
mod path;
mod polynomial;
mod prover;
mod real;
mod trig;
mod z3;

pub use prover::{Failure, Proof, assume, check, happens, prove, refused_iff};
pub use real::Real;
