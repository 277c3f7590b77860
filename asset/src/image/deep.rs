//! Images of sixteen bits a channel.

use std::io::{self, Write};
use std::path::Path;

use image::ImageFormat;
use uvn_kernel::Result;

use super::{Image, measure};
use crate::error::LoadCause;
use crate::memory::ensure_room;
use crate::options::{Limits, read_file};
use crate::output::save;

impl Image<[u16; 4]> {
    /// Reads a PNG file of sixteen bits a channel, or gives `None` if the file is any other.
    pub fn load_16(path: impl AsRef<Path>) -> Result<Option<Self>> {
        const BIT_DEPTH: usize = 24;
        let in_file = |cause: LoadCause| cause.in_file(Some(path.as_ref()));
        let bytes = read_file(path.as_ref(), &Limits::default()).map_err(in_file)?;
        if !bytes.starts_with(b"\x89PNG") || bytes.get(BIT_DEPTH) != Some(&16) {
            return Ok(None);
        }
        let [width, height] = measure(&bytes, &Limits::default()).map_err(in_file)?;
        ensure_room(width as usize * height as usize, 2 * size_of::<[u16; 4]>(), "an image")?;
        let mut reader = image::ImageReader::with_format(io::Cursor::new(bytes), ImageFormat::Png);
        reader.no_limits();
        let decoded =
            reader.decode().map_err(|cause| in_file(LoadCause::Image(cause.to_string())))?;
        Self::new(
            width,
            height,
            bytemuck::cast_slice_box(decoded.into_rgba16().into_raw().into()).into(),
        )
        .map(Some)
    }
}

impl Image<u16> {
    /// Writes the numbers as a grey PNG of sixteen bits, with a comment that says what they mean.
    pub fn write_png_16(&self, comment: &str, writer: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(writer, self.width(), self.height());
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_compression(png::Compression::Fast);
        encoder.add_text_chunk("Comment".into(), comment.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.map(u16::to_be_bytes).pixels().as_flattened())?;
        Ok(writer.finish()?)
    }

    /// Saves them so. On failure, an earlier file of that name stays whole.
    pub fn save_png_16(&self, comment: &str, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), |file| self.write_png_16(comment, file))
    }
}
