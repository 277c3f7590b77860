//! Writing images as files.

pub(crate) mod file;
mod npy;
mod png;
mod svg;

pub use svg::Svg;
