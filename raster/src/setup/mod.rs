//! From clip space to shapes on the pixel grid, written once for one lane and for sixteen.

mod clipping;
mod coverage;
mod interpolation;
mod line;
mod screen;
mod shape;
mod triangle;

pub(crate) use clipping::{Piece, at_places, clip};
pub(crate) use coverage::{Coverage, Figure};
pub(crate) use interpolation::{Interpolator, Perspective, Varying};
pub(crate) use screen::{Screen, ScreenVertex};
pub(crate) use shape::{DepthPlane, Edge, PixelBounds, SUBPIXEL_BITS, SUBPIXELS, Shape};
pub(crate) use triangle::Triangle;
