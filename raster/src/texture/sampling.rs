//! Reading a texture, written once for one lane and for sixteen.

use uvn_asset::{Filter, Sampler, Wrap};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::footprint::Footprint;
use super::mipmaps::Mipmaps;
use super::pixels::{DARK, FULL, Pixels};
use crate::packet::{Gather, LANES, Texel, TexelPair, item};

/// What the weights of a read add up to, exactly.
const WHOLE: i32 = 1 << 14;
/// What a read of full light adds up to.
const BRIGHT: f32 = FULL * WHOLE as f32;

/// A read in the making. It takes three steps, so that each can run over many reads before the next.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<L: Lanes> {
    /// From 0 to 1.
    uv: [L; 2],
    detail: L,
    /// Two rows of two texels, in one level or in two.
    pairs: [[TexelPair<L::Int>; 2]; 2],
    levels: usize,
}

impl<L: Gather> Lookup<L> {
    #[inline(always)]
    pub(crate) fn filled(value: L) -> Self {
        let pair = TexelPair { index: value.to_bits(), weights: value.to_bits() };
        Self { uv: [value; 2], detail: value, pairs: [[pair; 2]; 2], levels: 0 }
    }

    /// Starts to read a footprint once.
    #[inline(always)]
    pub(crate) fn aim(&mut self, mipmaps: &Mipmaps, sampler: Sampler, footprint: Footprint<L>) {
        let (uv, detail) = footprint.one_tap(mipmaps, sampler.filter);
        self.aim_at_level(sampler, uv, detail);
    }

    /// Starts to read at `uv`, between the levels on either side of `detail`.
    #[inline(always)]
    pub(crate) fn aim_at_level(&mut self, sampler: Sampler, uv: [L; 2], detail: L) {
        self.uv = [wrap(uv[0], sampler.wrap[0]), wrap(uv[1], sampler.wrap[1])];
        self.detail = detail;
    }

    /// Finds the texels and their weights.
    #[inline(always)]
    pub(crate) fn weigh(&mut self, mipmaps: &Mipmaps, sampler: Sampler) {
        let level = self.detail.truncate();
        let coarser = ((self.detail - level.to_f32()) * WHOLE as f32).truncate();
        self.pairs[0] = bilinear(mipmaps, sampler, level, self.uv, level.splat(WHOLE) - coarser);
        self.levels = 1;
        if L::any(self.detail.splat(0.0).less(coarser.to_f32())) {
            self.pairs[1] = bilinear(mipmaps, sampler, level + level.splat(1), self.uv, coarser);
            self.levels = 2;
        }
        self.prefetch(mipmaps);
    }

    /// Asks for the texels that it found, of these mipmaps or of others with their layout.
    #[inline(always)]
    pub(crate) fn prefetch(&self, mipmaps: &Mipmaps) {
        for pair in self.pairs[..self.levels].as_flattened() {
            L::prefetch(&mipmaps.texels, &pair.index);
        }
    }

    /// The linear colour.
    #[inline(always)]
    pub(crate) fn fetch(&self, mipmaps: &Mipmaps) -> [L; 4] {
        let (copies, mut moved);
        let (mut texels, mut pairs) =
            (&mipmaps.texels[..], self.pairs[..self.levels].as_flattened());
        if let Some(pixels) = &mipmaps.pixels
            && L::any(self.detail.less(self.detail.splat(1.0)))
        {
            let mut indices = [[0.0; LANES]; 4];
            for (column, pair) in indices.iter_mut().zip(pairs) {
                *column = pair.index.bits_as_f32().to_column();
            }
            let lanes = if self.detail.width().is_some() { LANES } else { 1 };
            copies = copy_texels(texels, pixels, &mut indices[..pairs.len()], lanes);
            moved = self.pairs;
            for (pair, index) in
                moved.as_flattened_mut().iter_mut().zip(self.detail.of_columns(&indices))
            {
                pair.index = index.to_bits();
            }
            (texels, pairs) = (copies.as_flattened(), moved[..self.levels].as_flattened());
        }
        let [r, g, b, a] = weighted_sum::<L>(texels, pairs);
        // Dividing keeps a full alpha at exactly one, which an alpha test may depend on.
        let alpha = if mipmaps.opaque { a.splat(1.0) } else { a / a.splat(BRIGHT) };
        [r * (1.0 / BRIGHT), g * (1.0 / BRIGHT), b * (1.0 / BRIGHT), alpha]
    }
}

/// The pairs of texels at these indices, from whichever level has them. The indices, whose bits
/// are held as floats, then point to the copies.
#[inline(never)]
fn copy_texels(
    texels: &[Texel],
    pixels: &Pixels,
    indices: &mut [[f32; LANES]],
    lanes: usize,
) -> [[Texel; 2]; 4 * LANES] {
    let mut copies = [[Texel::default(); 2]; 4 * LANES];
    let indices = indices.iter_mut().flat_map(|column| &mut column[..lanes]);
    for ((index, copy), place) in indices.zip(&mut copies).zip((0..).step_by(2)) {
        *copy = match index.to_bits() {
            index @ Pixels::FIRST.. => pixels.pair(index),
            index => [index, index + 1].map(|index| *item(texels, index)),
        };
        *index = f32::from_bits(place);
    }
    copies
}

/// Brings a coordinate to between 0 and 1.
#[inline(always)]
fn wrap<L: Lanes>(coordinate: L, wrap: Wrap) -> L {
    let coordinate = coordinate.within(-4e6, 4e6);
    match wrap {
        Wrap::Clamp => coordinate.within(0.0, 1.0),
        Wrap::Repeat => coordinate - coordinate.floor(),
        Wrap::Mirror => (coordinate - (coordinate * 0.5).round_to_int().to_f32() * 2.0).abs(),
    }
}

/// The four texels of a level around `uv`, with weights that add up to `weight`.
#[inline(always)]
fn bilinear<L: Gather>(
    mipmaps: &Mipmaps,
    sampler: Sampler,
    level: L::Int,
    uv: [L; 2],
    weight: L::Int,
) -> [TexelPair<L::Int>; 2] {
    let [width, height, first, stride] =
        L::gather_alike(mipmaps.levels.as_flattened(), level.shift_left(2));
    let (column, right_share) = locate(uv[0], width, sampler.filter, sampler.wrap[0]);
    let (row, upper_share) = locate(uv[1], height, sampler.filter, sampler.wrap[1]);
    let index = first.to_bits() + row * stride.to_bits() + column;
    square(index, stride.to_bits(), [right_share, upper_share], weight)
}

/// Reads a table of texels between its entries, which lie at whole numbers from `first` on. It must
/// go on for one texel past the last that is read.
#[inline(always)]
pub(crate) fn read_table<L: Gather>(
    table: &[Texel],
    first: L::Int,
    stride: L::Int,
    [x, y]: [L; 2],
) -> [L; 3] {
    let (column, row) = (x.truncate(), y.truncate());
    let shares = [x - column.to_f32(), y - row.to_f32()];
    let pairs = square(first + row * stride + column, stride, shares, first.splat(WHOLE));
    let [r, g, b, _] = weighted_sum::<L>(table, &pairs);
    [r * (1.0 / BRIGHT), g * (1.0 / BRIGHT), b * (1.0 / BRIGHT)]
}

/// From 0 for no light to [`BRIGHT`].
#[inline(always)]
fn weighted_sum<L: Gather>(texels: &[Texel], pairs: &[TexelPair<L::Int>]) -> [L; 4] {
    let [r, g, b, a] = L::weighted_sum(texels, pairs);
    let dark = r.splat(i32::from(DARK) * WHOLE);
    [(r - dark).to_f32(), (g - dark).to_f32(), (b - dark).to_f32(), (a - dark).to_f32()]
}

/// The two rows of two texels from `index` on, with weights that add up to `weight`.
#[inline(always)]
fn square<L: Lanes>(
    index: L::Int,
    stride: L::Int,
    [right_share, upper_share]: [L; 2],
    weight: L::Int,
) -> [TexelPair<L::Int>; 2] {
    let (right, upper) = (weight.to_f32() * right_share, weight.to_f32() * upper_share);
    let (right, upper, both) =
        (right.truncate(), upper.truncate(), (right * upper_share).truncate());
    [
        TexelPair::new(index, weight - upper - (right - both), right - both),
        TexelPair::new(index + stride, upper - both, both),
    ]
}

/// The texel whose centre lies before a wrapped coordinate, counted from the border, and the share
/// of the next one.
#[inline(always)]
fn locate<L: Lanes>(coordinate: L, side: L, filter: Filter, wrap: Wrap) -> (L::Int, L) {
    let place = match (filter, wrap) {
        (Filter::Nearest, _) => ((coordinate * side).truncate().to_f32() + 1.0).at_most(side),
        (_, Wrap::Repeat) => coordinate * side + 0.5,
        _ => (coordinate * side + 0.5).at_least(side.splat(1.0)).at_most(side),
    };
    let texel = place.truncate();
    (texel, place - texel.to_f32())
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use uvn_asset::Image;

    use super::*;
    use crate::texture::Content;

    #[test]
    fn pixels_read_as_the_texels_that_they_stand_for() {
        let pixel = |at: u32| at.wrapping_mul(0x9e37_79b9).to_le_bytes();
        for [width, height] in [[8, 4], [7, 5], [1, 3], [6, 1]] {
            let image =
                Image::new(width, height, (0..width * height).map(pixel).collect()).unwrap();
            let forms = [false, true]
                .map(|it| Mipmaps::build(Cow::Borrowed(&image), Content::Color, it).unwrap());
            for wrap in [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror] {
                let sampler = Sampler { filter: Filter::Trilinear, wrap: [wrap; 2] };
                for step in (0..2000).map(|step| step as f32) {
                    let [whole, lean] = forms.each_ref().map(|mipmaps| {
                        let mut lookup = Lookup::filled(0.0);
                        let steps = [[step % 7.0 * 0.07, 0.0], [0.0; 2]];
                        lookup.aim(
                            mipmaps,
                            sampler,
                            Footprint { uv: [step * 0.013 - 9.0, step * 0.031 - 9.0], steps },
                        );
                        lookup.weigh(mipmaps, sampler);
                        lookup.fetch(mipmaps)
                    });
                    assert_eq!(whole, lean);
                }
            }
        }
    }
}
