//! Seeded scenes that stand for what people draw, for comparisons and benchmarks.

mod generators;
mod meshes;
mod sample;

pub use generators::{BASIC, BLENDED, FEATURES, Generator};
pub use meshes::blob;
pub use sample::{AMBIENT, Sample, TO_LIGHT};
