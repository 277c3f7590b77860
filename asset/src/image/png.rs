//! PNG.

use std::io::{self, Write};
use std::path::Path;

use uvn_kernel::Result;

use super::Image;
use crate::output::save;

macro_rules! impl_png {
    ($pixel:ty, $color:ident) => {
        impl Image<$pixel> {
            /// Writes the image as an 8-bit PNG that is marked as sRGB.
            pub fn write_png(&self, writer: impl Write) -> io::Result<()> {
                let mut encoder = png::Encoder::new(writer, self.width(), self.height());
                encoder.set_color(png::ColorType::$color);
                encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
                encoder.set_compression(png::Compression::Fast);
                let mut writer = encoder.write_header()?;
                writer.write_image_data(bytemuck::cast_slice(self.pixels()))?;
                Ok(writer.finish()?)
            }

            /// Saves the image as a PNG. On failure, an earlier file of that name stays whole.
            pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
                save(path.as_ref(), |file| self.write_png(file))
            }
        }
    };
}

impl_png!(u8, Grayscale);
impl_png!([u8; 3], Rgb);
impl_png!([u8; 4], Rgba);
