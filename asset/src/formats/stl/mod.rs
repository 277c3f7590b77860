//! STL: bare triangles, as text or as 50-byte records.

mod read;
mod recent;
mod write;

pub(crate) use read::{has_exact_binary_size, read};
pub(crate) use write::write;

/// Eighty bytes of free text, and the count.
const HEADER_BYTES: usize = 84;
/// A normal, three corners, and two spare bytes.
const RECORD_BYTES: usize = 50;
