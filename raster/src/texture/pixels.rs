//! From an image's pixels to texels in linear light.

use std::sync::LazyLock;

use uvn_asset::{AlphaMode, Color, Image, Material, Rgba, Slot};
use uvn_kernel::simd::Lanes;

use crate::packet::Texel;

/// The span from no light to full light. Sixteen linear bits hold every sRGB code.
pub(super) const FULL: f32 = u16::MAX as f32;
/// The value of no light.
pub(super) const DARK: i16 = i16::MIN;

/// What an image's numbers mean.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    /// sRGB, with an alpha that is a number of its own.
    Color,
    /// sRGB, whose colour means nothing where its alpha is zero.
    Cutout,
    /// Plain numbers.
    Numbers,
}

/// For each code, its value in each channel.
type Table = [Texel; 256];

static SRGB: LazyLock<Table> = LazyLock::new(|| table(|code| Color::from_srgba([code; 4]).into()));
static PLAIN: LazyLock<Table> = LazyLock::new(|| table(|code| [f32::from(code) / 255.0; 4]));

fn table(decode: impl Fn(u8) -> [f32; 4]) -> Table {
    std::array::from_fn(|code| texel_of(decode(code as u8)))
}

/// Of numbers from 0 to 1.
pub(crate) fn texel_of(values: [f32; 4]) -> Texel {
    values.map(|value| nearest(value.within(0.0, 1.0) * FULL + f32::from(DARK)))
}

impl Content {
    pub(crate) fn of(slot: &Slot) -> Self {
        if slot.holds_colors() { Self::Color } else { Self::Numbers }
    }

    /// That of a material's own texture.
    pub(crate) fn of_color(material: &Material) -> Self {
        if material.alpha == AlphaMode::Opaque { Self::Color } else { Self::Cutout }
    }

    fn table(self) -> &'static Table {
        if self == Self::Numbers { &PLAIN } else { &SRGB }
    }
}

/// An image that stands for a level of texels, with the same border and order.
pub(super) struct Pixels(pub(super) Image, pub(super) Content);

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
        let (row, table) = (row(&self.0, y as usize), self.1.table());
        [x, x + 1].map(|x| linear(table, row[without_border(x, width) as usize]))
    }
}

/// Converts the row that is so many from the bottom.
pub(super) fn linear_row(image: &Image, content: Content, y: usize, texels: &mut [Texel]) {
    let table = content.table();
    texels.iter_mut().zip(row(image, y)).for_each(|(texel, &pixel)| *texel = linear(table, pixel));
}

fn row(image: &Image, y: usize) -> &[Rgba] {
    &image.pixels()[(image.height() as usize - 1 - y) * image.width() as usize..]
}

fn linear(table: &Table, pixel: Rgba) -> Texel {
    std::array::from_fn(|channel| table[usize::from(pixel[channel])][channel])
}

pub(super) fn nearest(value: f32) -> i16 {
    value.round_to_int().0 as i16
}
