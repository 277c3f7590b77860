//! STL: bare triangles, as text or as 50-byte records.

mod recent;

mod binary;
mod text;
mod write;

pub(crate) use binary::has_exact_binary_size;
use uvn_kernel::prelude::Unit3;
pub(crate) use write::write;

use super::text::opening;
use crate::error::ReadError;
use crate::files::Resources;
use crate::model::Asset;

/// Eighty bytes of free text, and the count.
const HEADER_BYTES: usize = 84;
/// A normal, three corners, and two spare bytes.
const RECORD_BYTES: usize = 50;

/// The stored normals are often wrong or NaN, so the winding alone counts.
pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
    // Many binary files open with "solid" too, but their count or numbers hold a zero byte.
    let is_text = !opening(bytes).contains(&0) && !has_exact_binary_size(bytes);
    let parts = if is_text { text::read(bytes, resources) } else { binary::read(bytes, resources) };
    Ok(Asset { up: Unit3::z(), ..parts?.into() })
}
