//! Oracles and harnesses for the tests that cross crates.

pub mod agreement;
pub mod opengl;
pub mod scenes;
pub mod symbolic;
#[path = "../../kernel/tests/validators/mod.rs"]
pub mod validators;
