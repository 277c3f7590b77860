//! Oracles and harnesses for the tests that cross crates.

#[path = "../../kernel/tests/validators/mod.rs"]
pub mod validators;
