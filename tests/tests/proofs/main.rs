//! Laws of the shipped code, proved for all real inputs. `book/src/reference/laws.md` lists them.
//!
//! Some laws name their inputs by other unknowns than coordinates, such as a point as a corner plus
//! two steps. Each input still has such a name, and the polynomials stay small.

mod affine;
mod cameras;
mod clipping;
mod combinations;
mod harness;
mod inputs;
mod integer_ranges;
mod lenses;
mod primitives;
mod rasterizing;
mod rotations;
mod setup;
mod vectors;

// The names under which the rasterizer's setup looks for these.
use setup::{outside as error, outside as packet, outside as style};
