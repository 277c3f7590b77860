//! A texture at each half of its size, in linear light.

use std::borrow::Cow;

use uvn_asset::Image;
use uvn_asset::internal::{MAX_TEXTURE_SIDE, check_size, ensure_room};

use super::pixels::{Content, DARK, FULL, Pixels, linear_row, nearest};
use crate::error::Result;
use crate::packet::{Record, Texel};

/// An image with more pixels keeps them for its finest level. Reading those is slower, but they
/// take half the room of texels, and only close views need them.
const MOST_AS_TEXELS: usize = 4096 * 4096;

/// Each level has a border of the texels from its other side. So the four texels of a bilinear
/// read are always two loads, and repeating needs no second index.
pub(crate) struct Mipmaps {
    /// Rows run from the bottom up.
    pub(super) texels: Vec<Texel>,
    /// For each level: its width and height, and as integers the index of its border's first texel
    /// and its texels a row.
    pub(super) levels: Vec<Record>,
    pub(crate) opaque: bool,
    /// The finest level, where `texels` lacks it.
    pub(super) pixels: Option<Pixels>,
}

impl Mipmaps {
    /// Fails if the image is too large, or memory runs out.
    pub(crate) fn new(image: Cow<'_, Image>, content: Content) -> Result<Self> {
        check_size(image.width(), image.height(), MAX_TEXTURE_SIDE)?;
        let keeps_pixels = image.pixels().len() > MOST_AS_TEXELS;
        Self::build(image, content, keeps_pixels)
    }

    #[inline(always)]
    pub(crate) fn last_level(&self) -> f32 {
        (self.levels.len() - 1) as f32
    }

    /// Whether a texel's index is the same in both.
    pub(crate) fn has_layout_of(&self, other: &Self) -> bool {
        self.levels[0].map(f32::to_bits) == other.levels[0].map(f32::to_bits)
    }

    pub(super) fn build(
        image: Cow<'_, Image>,
        content: Content,
        keeps_pixels: bool,
    ) -> Result<Self> {
        let (mut width, mut height) = (image.width() as usize, image.height() as usize);
        let opaque = image.pixels().iter().all(|pixel| pixel[3] == u8::MAX);
        let is_cutout = content == Content::Cutout && !opaque;
        let keeps_pixels = keeps_pixels && !is_cutout;
        let finest = if keeps_pixels { width * height } else { 0 };
        let count = (width + 6) * (height + 6) * 4 / 3 + 128 - finest;
        ensure_room(count, size_of::<Texel>(), "a texture")?;
        let texels = Vec::with_capacity(count);
        let mut mipmaps = Self { texels, levels: Vec::new(), opaque, pixels: None };
        if keeps_pixels {
            mipmaps.levels.push(record(width, height, Pixels::FIRST as usize));
        } else {
            mipmaps.push(width, height, |_, y, row| linear_row(&image, content, y, row));
        }

        let (mut sums, mut rows) = (Vec::new(), [(); 3].map(|()| Vec::new()));
        while width * height > 1 {
            // Each new texel is the mean over the area that it covers, so an odd side loses nothing.
            mipmaps.push(half(width), half(height), |finer, y, row| {
                let under = [0, 1, 2].map(|i| (2 * y + i).min(height - 1));
                let [a, b, c] = if finer.is_empty() {
                    for (row, y) in rows.iter_mut().zip(under) {
                        row.resize(width, Texel::default());
                        linear_row(&image, content, y, row);
                    }
                    rows.each_ref().map(Vec::as_slice)
                } else {
                    let finer = &finer[finer.len() - (width + 2) * (height + 1)..];
                    under.map(|y| &finer[y * (width + 2) + 1..][..width])
                };
                let down = shares(y, height);
                sums.clear();
                let under = |x: usize| [a[x], b[x], c[x]].map(|texel| texel.map(f32::from));
                if is_cutout {
                    sums.extend((0..width).map(|x| mean(under(x).map(times_alpha), down)));
                } else {
                    sums.extend((0..width).map(|x| mean(under(x), down)));
                }
                sums.extend([[0.0; 4]; 2]);
                for (x, (texel, under)) in
                    row.iter_mut().zip(sums.array_windows().step_by(2)).enumerate()
                {
                    let sum = mean(*under, shares(x, width));
                    *texel = if is_cutout { over_alpha(sum) } else { sum }.map(nearest);
                }
            });
            (width, height) = (half(width), half(height));
        }
        if is_cutout {
            mipmaps.fill_clear_texels();
        }
        mipmaps.pixels = keeps_pixels.then(|| Pixels(image.into_owned(), content));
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
        self.levels.push(record(width, height, first));
        self.texels.resize(first + stride * (height + 2), Texel::default());
        let (earlier, level) = self.texels.split_at_mut(first);
        for (y, row) in level.chunks_mut(stride).skip(1).take(height).enumerate() {
            fill(earlier, y, &mut row[1..=width]);
        }
        add_border(level, width, height);
    }

    /// Gives each clear texel the colour of the next coarser one, which filtering would otherwise mix
    /// into its neighbours.
    fn fill_clear_texels(&mut self) {
        for pair in self.levels.windows(2).rev() {
            let [[width, height, first], [coarse_width, coarse_height, coarse_first]] =
                [pair[0], pair[1]]
                    .map(|[w, h, first, _]| [w as usize, h as usize, first.to_bits() as usize]);
            let (level, coarser) = self.texels[first..].split_at_mut(coarse_first - first);
            for (y, row) in level.chunks_mut(width + 2).skip(1).take(height).enumerate() {
                let above =
                    &coarser[((y / 2).min(coarse_height - 1) + 1) * (coarse_width + 2) + 1..];
                for (x, texel) in row[1..=width].iter_mut().enumerate().filter(|it| it.1[3] == DARK)
                {
                    texel[..3].copy_from_slice(&above[(x / 2).min(coarse_width - 1)][..3]);
                }
            }
            add_border(level, width, height);
        }
    }
}

fn add_border(level: &mut [Texel], width: usize, height: usize) {
    let stride = width + 2;
    for row in level.chunks_mut(stride).skip(1).take(height) {
        (row[0], row[width + 1]) = (row[width], row[1]);
    }
    level.copy_within(height * stride..(height + 1) * stride, 0);
    level.copy_within(stride..2 * stride, (height + 1) * stride);
}

/// The weight of a texel's colour in a mean. A clear one counts only among others that are.
fn weight(alpha: f32) -> f32 {
    (alpha - f32::from(DARK)) / FULL + 1e-6
}

/// The weight then stands in the place of the alpha.
fn times_alpha([r, g, b, a]: [f32; 4]) -> [f32; 4] {
    [r, g, b, 1.0].map(|channel| channel * weight(a))
}

fn over_alpha([r, g, b, weight]: [f32; 4]) -> [f32; 4] {
    let alpha = (weight - 1e-6) * FULL + f32::from(DARK);
    [r / weight, g / weight, b / weight, alpha].map(|it| it.clamp(DARK.into(), i16::MAX.into()))
}

fn record(width: usize, height: usize, first: usize) -> Record {
    let bits = |count: usize| f32::from_bits(count as u32);
    [width as f32, height as f32, bits(first), bits(width + 2)]
}

fn half(side: usize) -> usize {
    (side / 2).max(1)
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
