//! Writing pictures in the format of their names.

use std::io::{self, Write};
use std::path::Path;

use uvn_kernel::Result;

use super::Image;
use crate::output::{cannot_write, save};

impl Image {
    /// Saves the picture in the format of the extension: `.png`, `.jpg`, `.jpeg` or `.webp`. On
    /// failure, an earlier file of that name stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => self.save_png(path),
            #[cfg(feature = "jpeg")]
            Some("jpg" | "jpeg") => save(path, |file| self.write_jpeg(file)),
            #[cfg(feature = "webp")]
            Some("webp") => save(path, |file| self.write_webp(file)),
            _ => Err(cannot_write(
                path,
                io::Error::other("the name must end in .png, .jpg or .webp"),
            )),
        }
    }

    /// Writes the picture as a JPEG of quality 90. That has no alpha, so it is laid on white.
    #[cfg(feature = "jpeg")]
    pub fn write_jpeg(&self, writer: impl Write) -> io::Result<()> {
        use crate::color::Color;
        let on_white = |pixel @ [r, g, b, alpha]: [u8; 4]| {
            if alpha == u8::MAX {
                return [r, g, b];
            }
            let color = Color::from_srgba(pixel);
            let [r, g, b] = color.rgb().map(|channel| channel * color.a + (1.0 - color.a));
            let [r, g, b, _] = Color::linear(r, g, b).to_srgba();
            [r, g, b]
        };
        let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(writer, 90);
        let (opaque, layout) = (self.map(on_white), image::ExtendedColorType::Rgb8);
        encoder
            .encode(opaque.pixels().as_flattened(), self.width(), self.height(), layout)
            .map_err(io::Error::other)
    }

    /// Writes the picture as a WebP that loses nothing.
    #[cfg(feature = "webp")]
    pub fn write_webp(&self, writer: impl Write) -> io::Result<()> {
        let encoder = image::codecs::webp::WebPEncoder::new_lossless(writer);
        let layout = image::ExtendedColorType::Rgba8;
        encoder
            .encode(self.pixels().as_flattened(), self.width(), self.height(), layout)
            .map_err(io::Error::other)
    }
}
