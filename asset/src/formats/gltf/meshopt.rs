//! Buffer views under `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use meshoptimizer_rs::{Limits, Workspace, codec};

use super::document::malformed;
use super::schema::{Meshopt, MeshoptFilter, MeshoptMode};
use crate::error::LoadCause;
use crate::memory::ensure_room;

/// The bytes of the view, from its compressed ones.
pub(super) fn decode(view: &Meshopt, source: &[u8]) -> Result<Vec<u8>, LoadCause> {
    // Two bits say that one byte is the same in all 256 vertices of a block. Nothing packs tighter.
    const TIGHTEST: usize = 1 << 10;
    let (count, stride) = (view.count, view.byte_stride);
    if view.decoded_length() > source.len().saturating_mul(TIGHTEST) {
        let length = source.len();
        return Err(malformed(format_args!("{length} bytes cannot hold {count} elements")));
    }
    ensure_room(view.decoded_length(), 1, "a compressed buffer")?;

    let room = &mut Workspace::new(Limits { max_bytes: usize::MAX, max_work: u64::MAX });
    let mut bytes = match view.mode {
        MeshoptMode::Attributes => codec::decode_vertex_buffer(count, stride, source, room),
        MeshoptMode::Triangles => codec::decode_index_buffer(count, stride, source, room),
        MeshoptMode::Indices => codec::decode_index_sequence(count, stride, source, room),
    }
    .map_err(malformed)?;
    match view.filter {
        MeshoptFilter::None => Ok(()),
        MeshoptFilter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, room),
        MeshoptFilter::Quaternion => codec::decode_filter_quat(&mut bytes, count, stride, room),
        MeshoptFilter::Exponential => codec::decode_filter_exp(&mut bytes, count, stride, room),
        MeshoptFilter::Color => codec::decode_filter_color(&mut bytes, count, stride, room),
    }
    .map_err(malformed)?;
    Ok(bytes)
}
