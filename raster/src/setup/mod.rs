//! From clip space to a triangle on the pixel grid, written once for one lane and for sixteen.

mod clipping;
mod screen;
mod triangle;

pub(crate) use clipping::{clip_triangle, weights_in_whole};
pub(crate) use screen::{SUBPIXEL_BITS, Screen, ScreenVertex};
pub(crate) use triangle::{DepthPlane, Edge, PixelBounds, Triangle};
