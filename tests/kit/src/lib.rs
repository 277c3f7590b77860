//! What the tests, the benchmarks and the fuzz targets share: generators of troublesome input, and
//! one validator for each structure, in exact rationals and by the simplest algorithm.
#![expect(missing_docs, reason = "the crate is not published, and its names say enough")]

pub mod clipping;
pub mod points;
pub mod solids;
pub mod surfaces;

#[cfg(feature = "raster")]
pub mod comparison;
#[cfg(feature = "raster")]
pub mod files;
#[cfg(feature = "raster")]
pub mod random;
#[cfg(feature = "raster")]
pub mod samples;
