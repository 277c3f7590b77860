//! From a point of a primitive to its colour, written once for one lane and for sixteen.

// Each group imports only from those above it.
mod blending;
mod crop;
mod curves;
mod vector;

mod shadow;
mod tone;

mod surroundings;

mod background;
mod lighting;

mod blinn_phong;

mod fragment;

mod maps;

mod pbr;

mod surface;

mod corners;
mod pixels;

pub(crate) use background::{Background, Ground, OverPicture};
pub(crate) use blending::{Blending, finish_color, finish_normal, premultiplied};
pub(crate) use corners::CornerValues;
pub(crate) use crop::Crop;
pub(crate) use fragment::{Fragment, MAX_VARYINGS};
pub(crate) use lighting::Lighting;
pub use pbr::split_sum;
pub(crate) use shadow::ShadowMap;
pub(crate) use surface::{Placement, Purpose, Surface};
pub(crate) use surroundings::{Backdrop, Sky};
pub use tone::ToneMap;
