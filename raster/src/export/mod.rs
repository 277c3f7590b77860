//! Writing arrays and vector figures as files.

mod npy;
mod svg;

pub use npy::Npy;
pub use svg::Svg;
