//! The harness of the proofs.

pub mod symbolic;
