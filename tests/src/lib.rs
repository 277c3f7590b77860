//! Oracles and harnesses for the tests that cross crates.
