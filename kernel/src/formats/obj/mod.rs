//! Wavefront OBJ.

mod read;
mod vertices;
mod write;

pub(super) use read::read;
pub use write::write_obj;
