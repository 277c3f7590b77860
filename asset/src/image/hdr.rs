//! Images of linear light.

use std::io::Cursor;
use std::path::Path;

use image::ImageDecoder;
use image::codecs::hdr::HdrDecoder;
use uvn_kernel::Result;

use super::{Image, check_size};
use crate::error::LoadCause;
use crate::memory::ensure_room;
use crate::options::{Limits, read_file};

impl Image<[f32; 3]> {
    /// Reads a Radiance `.hdr` file. Fails if it is any other, or is malformed or too large.
    pub fn load_hdr(path: impl AsRef<Path>) -> Result<Self> {
        // A run takes two bytes for each channel of at most 127 pixels.
        const PIXELS_A_BYTE: usize = 16;
        let (limits, path) = (Limits::default(), path.as_ref());
        let refusal = |cause: String| LoadCause::Image(cause).in_file(Some(path));
        let bytes = read_file(path, &limits).map_err(|cause| cause.in_file(Some(path)))?;
        if !bytes.starts_with(b"#?") {
            return Err(refusal("this is not a Radiance .hdr image".into()).into());
        }
        let decoder =
            HdrDecoder::new_nonstrict(Cursor::new(&bytes)).map_err(|it| refusal(it.to_string()))?;
        let (width, height) = decoder.dimensions();
        check_size(width, height, limits.image_side).map_err(|it| refusal(it.to_string()))?;
        let count = width as usize * height as usize;
        if count > bytes.len().saturating_mul(PIXELS_A_BYTE) {
            return Err(refusal("it is cut off".into()).into());
        }
        ensure_room(count, size_of::<[f32; 3]>(), "an image")?;
        let mut pixels = vec![[0.0; 3]; count];
        decoder
            .read_image(bytemuck::cast_slice_mut(&mut pixels))
            .map_err(|it| refusal(it.to_string()))?;
        Self::new(width, height, pixels)
    }
}
