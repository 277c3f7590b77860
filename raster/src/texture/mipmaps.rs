//! A texture at each half of its size, in linear light.

use uvn_asset::Color;
use uvn_asset::Image;
use uvn_asset::internal::ensure_room;
use uvn_kernel::simd::Lanes;

use crate::error::Result;
use crate::packet::{Record, Texel};

/// The span from no light to full light. Sixteen linear bits hold every sRGB code.
pub(super) const FULL: f32 = u16::MAX as f32;
/// The value of no light.
pub(super) const DARK: i16 = i16::MIN;

/// Each level has a border of the texels from its other side. So the four texels of a bilinear
/// read are always two loads, and repeating needs no second index.
pub(crate) struct Mipmaps {
    /// Rows run from the bottom up.
    pub(super) texels: Vec<Texel>,
    /// For each level: its width and height, and as integers the index of its border's first texel
    /// and its texels a row.
    pub(super) levels: Vec<Record>,
    pub(super) opaque: bool,
}

impl Mipmaps {
    pub(super) fn new(image: &Image) -> Result<Self> {
        let (mut width, mut height) = (image.width() as usize, image.height() as usize);
        let opaque = image.pixels().iter().all(|pixel| pixel[3] == u8::MAX);
        let count = (width + 6) * (height + 6) * 4 / 3 + 128;
        ensure_room(count, size_of::<Texel>(), "a texture")?;
        let texels = Vec::with_capacity(count);
        let mut mipmaps = Self { texels, levels: Vec::new(), opaque };

        let linear: [Texel; 256] = std::array::from_fn(|code| {
            let color = <[f32; 4]>::from(Color::from_srgba([code as u8; 4]));
            color.map(|value| nearest(value * FULL + f32::from(DARK)))
        });
        mipmaps.push(width, height, |_, y, row| {
            for (texel, pixel) in row.iter_mut().zip(&image.pixels()[(height - 1 - y) * width..]) {
                *texel = std::array::from_fn(|i| linear[usize::from(pixel[i])][i]);
            }
        });

        let mut sums = Vec::new();
        while width * height > 1 {
            // Each new texel is the mean over the area that it covers, so an odd side loses nothing.
            mipmaps.push(half(width), half(height), |finer, y, row| {
                let finer = &finer[finer.len() - (width + 2) * (height + 1)..];
                let [a, b, c] =
                    [0, 1, 2].map(|i| &finer[(2 * y + i).min(height) * (width + 2) + 1..][..width]);
                let down = shares(y, height);
                sums.clear();
                sums.extend(
                    (0..width)
                        .map(|x| mean([a[x], b[x], c[x]].map(|texel| texel.map(f32::from)), down)),
                );
                sums.extend([[0.0; 4]; 2]);
                for (x, (texel, under)) in
                    row.iter_mut().zip(sums.array_windows().step_by(2)).enumerate()
                {
                    *texel = mean(*under, shares(x, width)).map(nearest);
                }
            });
            (width, height) = (half(width), half(height));
        }
        Ok(mipmaps)
    }

    /// Adds a level, each of whose rows `fill` makes from the earlier levels and the row's index.
    fn push(
        &mut self,
        width: usize,
        height: usize,
        mut fill: impl FnMut(&[Texel], usize, &mut [Texel]),
    ) {
        let (first, stride) = (self.texels.len(), width + 2);
        let bits = |count: usize| f32::from_bits(count as u32);
        self.levels.push([width as f32, height as f32, bits(first), bits(stride)]);
        self.texels.resize(first + stride * (height + 2), Texel::default());
        let (earlier, level) = self.texels.split_at_mut(first);
        for (y, row) in level.chunks_mut(stride).skip(1).take(height).enumerate() {
            fill(earlier, y, &mut row[1..=width]);
            (row[0], row[width + 1]) = (row[width], row[1]);
        }
        level.copy_within(height * stride..(height + 1) * stride, 0);
        level.copy_within(stride..2 * stride, (height + 1) * stride);
    }
}

fn half(side: usize) -> usize {
    (side / 2).max(1)
}

fn nearest(value: f32) -> i16 {
    value.round_to_int().0 as i16
}

fn mean([a, b, c]: [[f32; 4]; 3], shares: [f32; 3]) -> [f32; 4] {
    std::array::from_fn(|i| a[i] * shares[0] + b[i] * shares[1] + c[i] * shares[2])
}

/// The shares of the three texels from `2 * index` on, in texel `index` of a halved row of `side`.
fn shares(index: usize, side: usize) -> [f32; 3] {
    match (side, side % 2) {
        (1, _) => [1.0, 0.0, 0.0],
        (_, 0) => [0.5, 0.5, 0.0],
        _ => [side / 2 - index, side / 2, index + 1].map(|part| part as f32 / side as f32),
    }
}
