//! Reading images.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader};

use super::error::{LoadCause, LoadError};
use super::files::read_file;
use super::options::{Limits, admit};
use crate::image::{Image, check_size};

impl Image {
    /// Reads an image file, as [`decode`](Self::decode) does.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let (path, limits) = (path.as_ref(), Limits::default());
        let image = read_file(path, &limits).and_then(|bytes| decode(&bytes, &limits, 0));
        image.map_err(|cause| cause.in_file(Some(path)))
    }

    /// Decodes PNG, JPEG, WebP, BMP, TGA or the first frame of a GIF, to eight bits a channel.
    ///
    /// The values count as sRGB; colour profiles and EXIF rotation are ignored, as glTF asks.
    /// Fails if the data is malformed or a side is longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn decode(bytes: &[u8]) -> Result<Self, LoadError> {
        decode(bytes, &Limits::default(), 0).map_err(|cause| cause.in_file(None))
    }
}

/// Decodes an image after others that had so many pixels.
pub(super) fn decode(
    bytes: &[u8],
    limits: &Limits,
    pixels_before: usize,
) -> Result<Image, LoadCause> {
    let refusal = |cause: &dyn std::error::Error| LoadCause::Image(cause.to_string());
    // TGA is the one format without a signature.
    let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader().into_dimensions().map_err(|cause| match format {
        ImageFormat::Tga => LoadCause::Image("not a PNG, JPEG, WebP, BMP, TGA or GIF image".into()),
        _ => refusal(&cause),
    })?;
    check_size(width, height, limits.image_side.min(<Image>::MAX_SIDE)).map_err(|e| refusal(&e))?;
    let pixels = pixels_before.saturating_add(width as usize * height as usize);
    admit(pixels, limits.texture_pixels, "pixels of texture")?;

    // The decoders reserve what the header states. No large image packs tighter than this.
    let pixels_a_byte = if format == ImageFormat::Jpeg { 1 << 10 } else { 1 << 15 };
    if pixels - pixels_before > bytes.len().saturating_mul(pixels_a_byte).max(1 << 24) {
        let length = bytes.len();
        return Err(LoadCause::Image(format!(
            "it is cut off: {length} bytes cannot hold {width}x{height} pixels"
        )));
    }

    let mut room = image::Limits::default();
    room.max_alloc = Some(4 * u64::from(<Image>::MAX_SIDE).pow(2));
    let mut reader = reader();
    reader.limits(room);
    let decoded = reader.decode().map_err(|cause| refusal(&cause))?.into_rgba8();
    let pixels = bytemuck::cast_slice_box(decoded.into_raw().into_boxed_slice());
    Image::new(width, height, pixels.into_vec()).map_err(|cause| refusal(&cause))
}
