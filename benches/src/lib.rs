//! Seeded inputs that the benchmarks and the `peers` program share.
