//! Wavefront OBJ.

mod crossings;
mod parts;
mod read;
mod sides;
mod vertices;
mod write;

pub(crate) use read::{note_libraries, read};
pub(crate) use write::write;
