//! Seeded inputs that the benchmarks and the `peers` program share.

pub mod files;
pub mod points;
pub mod surfaces;
