//! From a point of a triangle to its colour, written once for one lane and for sixteen.

mod fragment;
mod lighting;
mod shader;
mod vector;

pub(crate) use fragment::{Fragment, Gather};
pub(crate) use lighting::Lighting;
pub(crate) use shader::{LitVertices, Shader};
