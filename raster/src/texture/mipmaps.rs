//! A texture at each half of its size, in linear light.

use crate::color::Color;
use crate::image::Image;
use crate::packet::Record;

/// The texel value of full light. Sixteen linear bits hold every sRGB code.
pub(super) const FULL: f32 = u16::MAX as f32;

type Texel = [u16; 4];

/// Each level ends in a copy of its first column and of its first row. So the four texels of a
/// bilinear read are always two loads, and repeating needs no second index.
pub(super) struct Mipmaps {
    /// Two words a texel: red and green, then blue and alpha. Rows run from the bottom up.
    pub(super) words: Vec<f32>,
    /// For each level: its width and height, and as integers its first word and its words a row.
    pub(super) levels: Vec<Record>,
    pub(super) opaque: bool,
}

impl Mipmaps {
    pub(super) fn new(image: &Image) -> Self {
        let linear = |&pixel| {
            <[f32; 4]>::from(Color::from_srgba(pixel)).map(|value| (value * FULL + 0.5) as u16)
        };
        let (mut width, mut height) = (image.width() as usize, image.height() as usize);
        let mut level: Vec<Texel> = image.pixels().rchunks(width).flatten().map(linear).collect();
        let opaque = image.pixels().iter().all(|pixel| pixel[3] == u8::MAX);
        let words = Vec::with_capacity((width + 3) * (height + 3) * 8 / 3 + 64);
        let mut mipmaps = Self { words, levels: Vec::new(), opaque };
        loop {
            mipmaps.push(&level, width, height);
            if level.len() == 1 {
                return mipmaps;
            }
            level = halve(&level, width, height);
            (width, height) = (half(width), half(height));
        }
    }

    fn push(&mut self, texels: &[Texel], width: usize, height: usize) {
        let [first, stride] =
            [self.words.len(), 2 * (width + 1)].map(|count| f32::from_bits(count as u32));
        self.levels.push([width as f32, height as f32, first, stride]);
        let word = |low: u16, high: u16| f32::from_bits(u32::from(high) << 16 | u32::from(low));
        for row in texels.chunks(width).chain([&texels[..width]]) {
            self.words.extend(
                row.iter().chain(&row[..1]).flat_map(|&[r, g, b, a]| [word(r, g), word(b, a)]),
            );
        }
    }
}

fn half(side: usize) -> usize {
    (side / 2).max(1)
}

/// Each new texel is the mean over the area that it covers, so an odd side loses nothing.
fn halve(texels: &[Texel], width: usize, height: usize) -> Vec<Texel> {
    let mean = |x, y| {
        let mut sum = [0.5; 4];
        for ((row, down), (column, across)) in
            shares(y, height).flat_map(|r| shares(x, width).map(move |c| (r, c)))
        {
            let texel = texels[row * width + column];
            (0..4).for_each(|i| sum[i] += f32::from(texel[i]) * (across * down));
        }
        sum.map(|value| value as u16)
    };
    (0..half(height)).flat_map(|y| (0..half(width)).map(move |x| mean(x, y))).collect()
}

/// The texels of a row of `side` that lie under texel `index` of the halved row, and their shares.
fn shares(index: usize, side: usize) -> impl Iterator<Item = (usize, f32)> {
    let (count, weights) = match (side, side % 2) {
        (1, _) => (1, [1.0, 0.0, 0.0]),
        (_, 0) => (2, [0.5, 0.5, 0.0]),
        _ => (3, [side / 2 - index, side / 2, index + 1].map(|part| part as f32 / side as f32)),
    };
    (2 * index..).zip(weights).take(count)
}
