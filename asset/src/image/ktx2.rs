//! KTX2 files of Basis Universal, as `KHR_texture_basisu` has them.

use basisu::{DecodeFlags, TargetFormat, Transcoder};

const CUT_OFF: &str = "the KTX2 file is cut off";

/// The width and height of the largest level. Fails unless the file holds all that its header states.
pub(super) fn size(bytes: &[u8]) -> Result<[u32; 2], &'static str> {
    const BYTES_A_BLOCK: u64 = 16;
    let (header, index) = bytes.split_first_chunk::<80>().ok_or(CUT_OFF)?;
    let word = |at: usize| u32::from_le_bytes(header.as_chunks().0[3 + at]);
    let [format, _, width, height, depth, layers, faces, levels] = std::array::from_fn(word);
    if format != 0 {
        return Err("this KTX2 file holds a GPU's own format, and only Basis Universal is read");
    } else if depth > 1 || layers > 1 || faces > 1 {
        return Err("this KTX2 file holds a volume, an array or a cube, not one picture");
    }
    let blocks = u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4));
    let index = index.as_chunks::<8>().0.as_chunks::<3>().0;
    for level in index.get(..levels.max(1) as usize).ok_or(CUT_OFF)? {
        let [offset, length, inflated] = level.map(u64::from_le_bytes);
        if offset.saturating_add(length) > bytes.len() as u64 {
            return Err(CUT_OFF);
        } else if inflated > blocks.saturating_mul(BYTES_A_BLOCK) {
            return Err("a level of the KTX2 file is larger than its picture");
        }
    }
    Ok([width, height])
}

/// Red, green, blue and alpha of each pixel of the largest level.
pub(super) fn channels(bytes: &[u8]) -> Result<Vec<u8>, &'static str> {
    Transcoder::new(bytes)
        .and_then(|file| file.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE))
        .or(Err("the KTX2 file's Basis Universal data is malformed"))
}
