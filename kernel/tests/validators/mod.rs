//! One checker for each structure, in exact rationals and by the simplest algorithm.
//!
//! `files.rs` needs the feature `formats`, so those who use it name it themselves.

pub mod clipping;
pub mod points;
pub mod surfaces;
