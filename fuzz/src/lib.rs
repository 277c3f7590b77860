//! What the fuzz targets share: ways to read a fuzzer's bytes.

mod points;
mod steered;

pub use points::Points;
pub use steered::Steered;
