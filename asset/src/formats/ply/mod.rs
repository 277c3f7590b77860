//! Stanford PLY: a header that describes tables, and then their rows.

mod corners;
mod header;
mod read;
mod rows;
mod tables;
mod values;
mod write;

pub(crate) use header::note_textures;
pub(crate) use read::read;
pub(crate) use write::write;
