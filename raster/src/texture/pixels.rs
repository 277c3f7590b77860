//! From an image's sRGB pixels to texels in linear light.

use std::sync::LazyLock;

use uvn_asset::{Color, Image, Rgba};
use uvn_kernel::simd::Lanes;

use crate::packet::Texel;

/// The span from no light to full light. Sixteen linear bits hold every sRGB code.
pub(super) const FULL: f32 = u16::MAX as f32;
/// The value of no light.
pub(super) const DARK: i16 = i16::MIN;

/// For each code, its value in each channel.
static LINEAR: LazyLock<[Texel; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| {
        let color = <[f32; 4]>::from(Color::from_srgba([code as u8; 4]));
        color.map(|value| nearest(value * FULL + f32::from(DARK)))
    })
});

/// An image that stands for a level of texels, with the same border and order.
pub(super) struct Pixels(pub(super) Image);

impl Pixels {
    /// The index of its first texel, which is past those of any other level.
    pub(super) const FIRST: u32 = 1 << 30;

    /// The texel with this index, and the next.
    pub(super) fn pair(&self, index: u32) -> [Texel; 2] {
        let (width, height, place) = (self.0.width(), self.0.height(), index - Self::FIRST);
        let without_border = |at: u32, side: u32| match at.checked_sub(1) {
            None => side - 1,
            Some(at) => {
                if at < side {
                    at
                } else {
                    0
                }
            }
        };
        let (x, y) = (place % (width + 2), without_border(place / (width + 2), height));
        let (row, table) = (row(&self.0, y as usize), &*LINEAR);
        [x, x + 1].map(|x| linear(table, row[without_border(x, width) as usize]))
    }
}

/// Converts the row that is so many from the bottom.
pub(super) fn linear_row(image: &Image, y: usize, texels: &mut [Texel]) {
    let table = &*LINEAR;
    texels.iter_mut().zip(row(image, y)).for_each(|(texel, &pixel)| *texel = linear(table, pixel));
}

fn row(image: &Image, y: usize) -> &[Rgba] {
    &image.pixels()[(image.height() as usize - 1 - y) * image.width() as usize..]
}

fn linear(table: &[Texel; 256], pixel: Rgba) -> Texel {
    std::array::from_fn(|channel| table[usize::from(pixel[channel])][channel])
}

pub(super) fn nearest(value: f32) -> i16 {
    value.round_to_int().0 as i16
}
