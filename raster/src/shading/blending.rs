//! From a fragment's colour to a sample's, and from samples to a pixel.
//!
//! Samples hold linear light times alpha, from 0 to 1. Averaging them in that form is what keeps a
//! dark fringe from the edge of a transparent background.

use uvn_asset::AlphaMode;
use uvn_asset::internal::pack;
use uvn_kernel::simd::Lanes;

use crate::packet::Gather;

#[inline(always)]
pub(crate) fn premultiplied<L: Lanes>([r, g, b, a]: [L; 4]) -> [L; 4] {
    let a = a.within(0.0, 1.0);
    [r.within(0.0, 1.0) * a, g.within(0.0, 1.0) * a, b.within(0.0, 1.0) * a, a]
}

/// What an alpha mode does to fragments.
pub(crate) trait Blending {
    /// Where a fragment with this alpha is dropped, if that can happen at all.
    fn drops<L: Lanes>(self, alpha: L) -> Option<L::Mask>;

    /// What a sample holds after a fragment of this colour lands on it.
    fn blend<L: Lanes>(self, color: [L; 4], sample: &[L; 4]) -> [L; 4];
}

impl Blending for AlphaMode {
    #[inline(always)]
    fn drops<L: Lanes>(self, alpha: L) -> Option<L::Mask> {
        if let Self::Mask(least) = self {
            Some(!alpha.splat(least).less_or_equal(alpha))
        } else {
            None
        }
    }

    #[inline(always)]
    fn blend<L: Lanes>(self, [r, g, b, a]: [L; 4], sample: &[L; 4]) -> [L; 4] {
        let one = a.splat(1.0);
        if !self.blends() {
            return [r.within(0.0, 1.0), g.within(0.0, 1.0), b.within(0.0, 1.0), one];
        }
        let mut sum = premultiplied([r, g, b, a]);
        let showing = one - sum[3];
        for i in 0..4 {
            sum[i] = if self == Self::Add {
                (sum[i] + sample[i]).at_most(one)
            } else {
                sum[i] + sample[i] * showing
            };
        }
        sum
    }
}

/// The sRGB pixel of one sample or four.
#[inline(always)]
pub(crate) fn finish_color<L: Gather>(samples: &[[L; 4]]) -> L::Int {
    let mut mean = samples[0];
    if let [a, b, c, d] = samples {
        for i in 0..4 {
            mean[i] = ((a[i] + b[i]) + (c[i] + d[i])) * 0.25;
        }
    }
    let [r, g, b, a] = mean;
    if L::any(a.less(a.splat(1.0))) {
        mean = [(r / a).within(0.0, 1.0), (g / a).within(0.0, 1.0), (b / a).within(0.0, 1.0), a];
    }
    pack(mean)
}

/// The normal that a sample holds as a colour.
pub(crate) fn finish_normal([r, g, b, _]: [f32; 4]) -> [f32; 3] {
    [r, g, b].map(|channel| channel * 2.0 - 1.0)
}
