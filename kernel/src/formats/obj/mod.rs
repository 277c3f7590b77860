//! Wavefront OBJ.

mod read;
mod vertices;

pub(super) use read::read;
