//! Predicates, hulls and Delaunay triangulations.

pub mod generators;
pub mod integers;
