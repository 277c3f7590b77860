//! Stanford PLY: a header that describes tables, and then their rows.

mod header;
mod read;
mod rows;
mod values;
mod write;

pub(super) use read::read;
pub use write::write_ply;
