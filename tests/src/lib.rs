//! Oracles and harnesses for the tests that cross crates.

pub mod agreement;
pub mod opengl;
pub mod scenes;
pub mod symbolic;
#[path = "../../kernel/tests/validators/mod.rs"]
pub mod validators;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
