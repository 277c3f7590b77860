//! From a point of a primitive to its colour, written once for one lane and for sixteen.

mod blending;
mod corners;
mod lighting;
mod pixels;
mod shadow;
mod surface;
mod vector;

pub(crate) use blending::{Blending, finish_color, finish_normal, premultiplied};
pub(crate) use corners::CornerValues;
pub(crate) use lighting::Lighting;
pub(crate) use pixels::Fragment;
pub(crate) use shadow::ShadowMap;
pub(crate) use surface::{MAX_VARYINGS, Placement, Purpose, Surface};
