//! From clip space to a triangle on the pixel grid, written once for one lane and for sixteen.

mod clipping;
mod interpolation;
mod screen;
mod triangle;

pub(crate) use clipping::{at_places, clip_triangle};
pub(crate) use interpolation::{Interpolator, Perspective, Varying};
pub(crate) use screen::{SUBPIXEL_BITS, Screen, ScreenVertex};
pub(crate) use triangle::{DepthPlane, Edge, PixelBounds, Triangle};
