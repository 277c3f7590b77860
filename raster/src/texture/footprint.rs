//! The patch of a texture that a pixel covers, and the reads that stand for it.
//!
//! Anisotropic filtering is as in OpenGL's `EXT_texture_filter_anisotropic`: several trilinear reads
//! along the longer derivative, each of a level that is so much finer.

use uvn_asset::{Filter, Sampler};
use uvn_kernel::prelude::{Affine2, World};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::mipmaps::Mipmaps;

const MOST_TAPS: f32 = 16.0;

#[derive(Clone, Copy)]
pub(crate) struct Footprint<L> {
    pub(crate) uv: [L; 2],
    /// How `uv` changes, a pixel across and down.
    pub(crate) steps: [[L; 2]; 2],
}

/// Evenly spaced reads of one level of detail.
pub(crate) struct Taps<L> {
    pub(crate) count: L,
    pub(crate) detail: L,
    middle: [L; 2],
    spacing: [L; 2],
}

impl<L: Lanes> Footprint<L> {
    #[inline(always)]
    pub(crate) fn transformed(mut self, transform: &Affine2<World, World, f32>) -> Self {
        if *transform != Affine2::identity() {
            let [across, up] = transform.axes();
            self.uv = transform.apply_to_lanes(self.uv);
            for [u, v] in &mut self.steps {
                (*u, *v) = (*u * across.x + *v * up.x, *u * across.y + *v * up.y);
            }
        }
        self
    }

    /// The squared length of each step, in texels.
    #[inline(always)]
    fn lengths(&self, mipmaps: &Mipmaps) -> [L; 2] {
        let ([width, height, ..], [across, down]) = (mipmaps.levels[0], self.steps);
        let ([a, b], [c, d]) =
            ([across[0] * width, across[1] * height], [down[0] * width, down[1] * height]);
        [a * a + b * b, c * c + d * d]
    }

    /// The level of detail for one read.
    #[inline(always)]
    pub(crate) fn detail(&self, mipmaps: &Mipmaps) -> L {
        let [across, down] = self.lengths(mipmaps);
        level_of_detail(mipmaps, across.at_least(down))
    }

    /// One read, as every filter but the anisotropic one takes.
    #[inline(always)]
    pub(crate) fn one_tap(mut self, mipmaps: &Mipmaps, filter: Filter) -> ([L; 2], L) {
        let zero = self.uv[0].splat(0.0);
        if matches!(filter, Filter::Nearest | Filter::Bilinear) {
            return (self.uv, zero);
        }
        let detail = self.detail(mipmaps);
        if filter == Filter::Pixelated {
            for (coordinate, side) in self.uv.iter_mut().zip(mipmaps.levels[0]) {
                let middle = ((*coordinate * side).floor() + 0.5) / zero.splat(side);
                *coordinate = L::select(zero.less(detail), *coordinate, middle);
            }
        }
        (self.uv, detail)
    }

    #[inline(always)]
    pub(crate) fn taps(self, mipmaps: &Mipmaps, sampler: Sampler) -> Taps<L> {
        let one = self.uv[0].splat(1.0);
        if sampler.filter != Filter::Anisotropic {
            let (middle, detail) = self.one_tap(mipmaps, sampler.filter);
            return Taps { count: one, detail, middle, spacing: [one; 2] };
        }
        let [across, down] = self.lengths(mipmaps);
        let longer = across.at_least(down);
        // Taps less than a texel apart would add nothing.
        let ratio = (longer / across.at_most(down).at_least(one)).sqrt();
        let count = ratio.within(1.0, MOST_TAPS).round_to_int().to_f32();
        let (share, [first, second], mut spacing) = (one / count, self.steps, [one; 2]);
        for axis in 0..2 {
            spacing[axis] = L::select(across.less(down), second[axis], first[axis]) * share;
        }
        let detail = level_of_detail(mipmaps, longer * share * share);
        Taps { count, detail, middle: self.uv, spacing }
    }
}

impl<L: Lanes> Taps<L> {
    /// Where the read with this number lies.
    #[inline(always)]
    pub(crate) fn uv(&self, number: L) -> [L; 2] {
        let offset = number - (self.count - 1.0) * 0.5;
        [self.middle[0] + self.spacing[0] * offset, self.middle[1] + self.spacing[1] * offset]
    }
}

/// log₂ of a length in texels, from its square, among the levels that exist.
#[inline(always)]
fn level_of_detail<L: Lanes>(mipmaps: &Mipmaps, squared: L) -> L {
    let bits = squared.within(1.0, 1e30).to_bits();
    // A float's bits are its logarithm in straight pieces; a parabola bends them to within 0.008.
    let straight = bits.to_f32() * (1.0 / (1 << 23) as f32) - 127.0;
    let fraction = (bits & bits.splat((1 << 23) - 1)).to_f32() * (1.0 / (1 << 23) as f32);
    let logarithm = straight + (fraction - fraction * fraction) * 0.346_6;
    (logarithm * 0.5).at_most(squared.splat(mipmaps.last_level()))
}
