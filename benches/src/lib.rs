//! Seeded inputs, and OpenGL as a peer, for the benchmarks, the `peers` program and the tests.

pub mod agreement;
pub mod files;
pub mod opengl;
pub mod physical;
pub mod points;
pub mod scenes;
pub mod surfaces;
