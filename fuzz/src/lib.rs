//! What the fuzz targets share: the tests' own validators, and ways to read a fuzzer's bytes.

mod points;
mod steered;

pub use points::Points;
pub use steered::Steered;

/// The kernel's validators.
#[path = "../../kernel/tests/validators"]
pub mod validators {
    pub mod clipping;
    pub mod files;
    pub mod points;
    pub mod surfaces;
}
