//! Reading images.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader};

use super::{Image, check_size};
use crate::error::{LoadCause, LoadError};
use crate::memory::ensure_room;
use crate::options::{Limits, read_file};

impl Image {
    /// Reads an image file, as [`decode`](Self::decode) does.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let image = read_file(path, &Limits::default()).and_then(|bytes| decode(&bytes));
        image.map_err(|cause| cause.in_file(Some(path)))
    }

    /// Decodes PNG, JPEG, WebP, BMP, TGA or the first frame of a GIF, to eight bits a channel.
    ///
    /// The values count as sRGB; colour profiles and EXIF rotation are ignored, as glTF asks.
    /// Fails if the data is malformed or a side is longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn decode(bytes: &[u8]) -> Result<Self, LoadError> {
        decode(bytes).map_err(|cause| cause.in_file(None))
    }
}

/// The width and height that an image's header states, if they can be believed.
pub(crate) fn measure(bytes: &[u8], limits: &Limits) -> Result<[u32; 2], LoadCause> {
    let format = format_of(bytes);
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader.into_dimensions().map_err(|cause| match format {
        ImageFormat::Tga => refusal("not a PNG, JPEG, WebP, BMP, TGA or GIF image"),
        _ => refusal(cause),
    })?;
    check_size(width, height, limits.image_side.min(<Image>::MAX_SIDE)).map_err(refusal)?;

    // The decoders reserve what the header states. No large image packs tighter than this.
    let pixels_a_byte = if format == ImageFormat::Jpeg { 1 << 10 } else { 1 << 15 };
    let length = bytes.len();
    if width as usize * height as usize > length.saturating_mul(pixels_a_byte).max(1 << 24) {
        return Err(refusal(format_args!(
            "it is cut off: {length} bytes cannot hold {width}x{height} pixels"
        )));
    }
    Ok([width, height])
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Image, LoadCause> {
    // The file's own channels, at up to sixteen bits each, and then ours.
    const BYTES_A_PIXEL: usize = 8 + 4;
    let [width, height] = measure(bytes, &Limits::default())?;
    ensure_room(width as usize * height as usize, BYTES_A_PIXEL, "an image")?;

    let mut room = image::Limits::default();
    room.max_alloc = Some(8 * u64::from(<Image>::MAX_SIDE).pow(2));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format_of(bytes));
    reader.limits(room);
    let decoded = reader.decode().map_err(refusal)?.into_rgba8();
    let pixels = bytemuck::cast_slice_box(decoded.into_raw().into_boxed_slice());
    Image::new(width, height, pixels.into_vec()).map_err(refusal)
}

/// TGA is the one format without a signature.
fn format_of(bytes: &[u8]) -> ImageFormat {
    image::guess_format(bytes).unwrap_or(ImageFormat::Tga)
}

fn refusal(cause: impl ToString) -> LoadCause {
    LoadCause::Image(cause.to_string())
}
