//! From a point of a triangle to its colour, written once for one lane and for sixteen.

mod corners;
mod lighting;
mod shader;
mod vector;

pub(crate) use corners::Corners;
pub(crate) use lighting::Lighting;
pub(crate) use shader::{MAX_VARYINGS, Shader};
