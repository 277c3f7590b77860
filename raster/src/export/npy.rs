//! NumPy's array format, version 1.0.

use std::io::{self, Write};
use std::path::Path;

use uvn_asset::Image;
use uvn_asset::internal::save;

use crate::error::Result;

/// Writing an [`Image`] of numbers for NumPy.
pub trait Npy {
    /// Writes the image as an array of height × width (× 3 for vectors), top row first.
    fn write_npy(&self, writer: impl Write) -> io::Result<()>;

    /// Saves the image as such an array. On failure, an earlier file of that name stays whole.
    fn save_npy(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), |file| self.write_npy(file))
    }
}

macro_rules! impl_npy {
    ($pixel:ty, $number:ty, $descriptor:literal, $channels:literal) => {
        impl Npy for Image<$pixel> {
            fn write_npy(&self, mut writer: impl Write) -> io::Result<()> {
                writer.write_all(&header($descriptor, self.height(), self.width(), $channels))?;
                self.pixels().chunks(self.width() as usize).try_for_each(|row| {
                    let bytes: Vec<_> = bytemuck::cast_slice::<_, $number>(row)
                        .iter()
                        .map(|value| value.to_le_bytes())
                        .collect();
                    writer.write_all(bytes.as_flattened())
                })
            }
        }
    };
}

impl_npy!(f32, f32, "<f4", "");
impl_npy!([f32; 3], f32, "<f4", ", 3");
impl_npy!(u32, u32, "<u4", "");

fn header(descriptor: &str, height: u32, width: u32, channels: &str) -> Vec<u8> {
    // With the ten bytes before it, this aligns the data to 64 bytes, as the format asks.
    const LENGTH: u16 = 118;
    let fields = format!(
        "{{'descr': '{descriptor}', 'fortran_order': False, 'shape': ({height}, {width}{channels}), }}"
    );
    let padded = format!("{fields:0$}\n", usize::from(LENGTH) - 1);
    [b"\x93NUMPY\x01\x00".as_slice(), &LENGTH.to_le_bytes(), padded.as_bytes()].concat()
}
