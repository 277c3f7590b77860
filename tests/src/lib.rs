//! Oracles and harnesses for the tests that cross crates.

pub mod agreement;
pub mod opengl;
pub mod scenes;
pub mod symbolic;
