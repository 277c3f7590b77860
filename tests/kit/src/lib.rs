//! What the tests, the benchmarks and the fuzz targets share: generators of troublesome input, and
//! one validator for each structure, in exact rationals and by the simplest algorithm.
#![allow(missing_docs, reason = "the crate is not published, and its names say enough")]

pub mod clipping;
pub mod points;
pub mod solids;
pub mod surfaces;

#[cfg(feature = "raster")]
pub mod comparison;
#[cfg(feature = "asset")]
pub mod files;
#[cfg(feature = "asset")]
pub mod packages;
#[cfg(feature = "raster")]
pub mod random;
#[cfg(feature = "asset")]
pub mod samples;
