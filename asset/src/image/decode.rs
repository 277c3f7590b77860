//! Reading images.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader};

use super::{Image, check_size};
use crate::error::{LoadCause, LoadError};
use crate::memory::ensure_room;
use crate::options::{Limits, read_file};

/// The longest side of an image that is decoded, or drawn as a texture.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;

const KTX2_SIGNATURE: &[u8] = b"\xabKTX 20\xbb\r\n\x1a\n";
const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";

impl Image {
    /// Reads an image file, as [`decode`](Self::decode) does.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let image = read_file(path, &Limits::default()).and_then(|bytes| decode(&bytes));
        image.map_err(|cause| cause.in_file(Some(path)))
    }

    /// Decodes PNG, JPEG, WebP, BMP, TGA, the first frame of a GIF, or the largest level of a
    /// KTX2 file of Basis Universal, to eight bits a channel.
    ///
    /// The values count as sRGB; colour profiles and EXIF rotation are ignored, as glTF asks.
    /// Fails if the data is malformed or a side is longer than 16,384.
    pub fn decode(bytes: &[u8]) -> Result<Self, LoadError> {
        decode(bytes).map_err(|cause| cause.in_file(None))
    }
}

/// The width and height that an image's header states, if they can be believed.
pub(crate) fn measure(bytes: &[u8], limits: &Limits) -> Result<[u32; 2], LoadCause> {
    let [width, height] = stated_size(bytes)?;
    check_size(width, height, limits.image_side.min(MAX_TEXTURE_SIDE)).map_err(refusal)?;

    // The decoders reserve what the header states. No large image packs tighter than this.
    let pixels_a_byte = if bytes.starts_with(JPEG_SIGNATURE) { 1 << 10 } else { 1 << 15 };
    let length = bytes.len();
    if width as usize * height as usize > length.saturating_mul(pixels_a_byte).max(1 << 24) {
        return Err(refusal(format_args!(
            "it is cut off: {length} bytes cannot hold {width}x{height} pixels"
        )));
    }
    Ok([width, height])
}

fn stated_size(bytes: &[u8]) -> Result<[u32; 2], LoadCause> {
    if bytes.starts_with(KTX2_SIGNATURE) {
        #[cfg(feature = "ktx2")]
        return super::ktx2::size(bytes).map_err(refusal);
        #[cfg(not(feature = "ktx2"))]
        return Err(crate::error::Cause::FeatureOff("ktx2").into());
    }
    let format = format_of(bytes);
    let size = ImageReader::with_format(Cursor::new(bytes), format).into_dimensions();
    size.map(Into::into).map_err(|cause| match format {
        ImageFormat::Tga => refusal("not a PNG, JPEG, WebP, BMP, TGA, GIF or KTX2 image"),
        _ => refusal(cause),
    })
}

/// Whether this is a JPEG file that ends before its end marker. Its decoder would paint the rest
/// grey without a word, where the other formats' decoders fail.
pub(crate) fn is_cut_off(bytes: &[u8]) -> bool {
    if !bytes.starts_with(JPEG_SIGNATURE) {
        return false;
    }
    let mut rest = bytes;
    while let Some(at) = memchr::memchr(0xff, rest) {
        let passed = match rest[at + 1..] {
            [0xd9, ..] => return false,
            // A byte of the scan, padding, or a marker that stands alone.
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => 1,
            // A segment may hold a thumbnail, with an end marker of its own.
            [_, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => break,
        };
        rest = rest.get(at + passed..).unwrap_or_default();
    }
    true
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Image, LoadCause> {
    // The file's own channels, at up to sixteen bits each, and then ours.
    const BYTES_A_PIXEL: usize = 8 + 4;
    let [width, height] = measure(bytes, &Limits::default())?;
    ensure_room(width as usize * height as usize, BYTES_A_PIXEL, "an image")?;

    let pixels = bytemuck::cast_slice_box(channels(bytes)?.into_boxed_slice());
    Image::new(width, height, pixels.into_vec()).map_err(refusal)
}

/// Red, green, blue and alpha of one pixel after another.
fn channels(bytes: &[u8]) -> Result<Vec<u8>, LoadCause> {
    #[cfg(feature = "ktx2")]
    if bytes.starts_with(KTX2_SIGNATURE) {
        return super::ktx2::channels(bytes).map_err(refusal);
    }
    let mut room = image::Limits::default();
    room.max_alloc = Some(8 * u64::from(MAX_TEXTURE_SIDE).pow(2));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format_of(bytes));
    reader.limits(room);
    Ok(reader.decode().map_err(refusal)?.into_rgba8().into_raw())
}

/// TGA is the one format without a signature.
fn format_of(bytes: &[u8]) -> ImageFormat {
    image::guess_format(bytes).unwrap_or(ImageFormat::Tga)
}

fn refusal(cause: impl ToString) -> LoadCause {
    LoadCause::Image(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jpeg_is_cut_off_until_its_own_end_marker() {
        let thumbnail = b"\xff\xe1\x00\x06\xff\xd8\xff\xd9";
        let scan = b"\xff\xda\x00\x02\x12\xff\x00\x34\xff\xd0\x56\xff\xff\xd9";
        let whole = [&b"\xff\xd8"[..], thumbnail, scan].concat();
        assert!((3..whole.len()).all(|length| is_cut_off(&whole[..length])));
        assert!(!is_cut_off(&whole));
        assert!(!is_cut_off(&[&whole[..], b"\xff\xe0 and more"].concat()));
        assert!(!is_cut_off(b"\x89PNG"));
    }
}
