//! One checker for each structure, in exact rationals and by the simplest algorithm.

pub mod points;
pub mod surfaces;
