//! From unbounded light to what a picture can hold.

use uvn_kernel::simd::Lanes;

use super::vector::{greatest, mix, scale, select, with_w, xyz};

/// How light that is too bright for the picture is brought into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToneMap {
    /// Khronos PBR Neutral, which keeps base colours as they are and rolls highlights off to white.
    Neutral,
    /// Each channel is cut off at one.
    None,
}

/// The last step of shading.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tone {
    Exposed(f32, ToneMap),
    /// As x / (1 + x), which [`expanded`] undoes, for a picture that is read again as light.
    Compressed,
}

impl Tone {
    pub(super) const UNCHANGED: Self = Self::Exposed(1.0, ToneMap::None);

    #[inline(always)]
    pub(crate) fn apply<L: Lanes>(self, color: [L; 4]) -> [L; 4] {
        let mut light = xyz(color);
        for channel in &mut light {
            let exposure = if let Self::Exposed(exposure, _) = self { exposure } else { 1.0 };
            *channel = (*channel * exposure).within(0.0, 1e18);
            if self == Self::Compressed {
                *channel = *channel / (*channel + 1.0);
            }
        }
        let is_mapped = matches!(self, Self::Exposed(_, ToneMap::Neutral));
        with_w(if is_mapped { neutral(light) } else { light }, color[3])
    }
}

#[inline(always)]
pub(super) fn expanded<L: Lanes>(compressed: L) -> L {
    compressed / (compressed.splat(1.0) - compressed).at_least(compressed.splat(1.0 / 256.0))
}

#[inline(always)]
fn neutral<L: Lanes>([r, g, b]: [L; 3]) -> [L; 3] {
    const KNEE: f32 = 0.76;
    const HEADROOM: f32 = 1.0 - KNEE;
    const DESATURATION: f32 = 0.15;
    // Takes off the 4% that any dielectric reflects, which would pale its colour.
    let least = r.at_most(g).at_most(b).at_most(r.splat(0.08));
    let offset = least - least * least * 6.25;
    let (color, one) = ([r - offset, g - offset, b - offset], r.splat(1.0));

    let peak = greatest(color);
    let new_peak = one - r.splat(HEADROOM * HEADROOM) / (peak + (HEADROOM - KNEE));
    let saturation = one / ((peak - new_peak) * DESATURATION + 1.0);
    let rolled_off = mix([new_peak; 3], scale(color, new_peak / peak), saturation);
    select(peak.less(r.splat(KNEE)), color, rolled_off)
}
