//! Reading a texture, written once for one lane and for sixteen.

use uvn_kernel::simd::{IntLanes, Lanes};

use super::mipmaps::{FULL, Mipmaps};
use super::sampler::{Filter, Sampler, Wrap};
use crate::packet::Gather;

/// The linear colour at `uv`, for a pixel across and down which that changes by `steps`.
#[inline(always)]
pub(super) fn sample<L: Gather>(
    mipmaps: &Mipmaps,
    sampler: Sampler,
    uv: [L; 2],
    steps: [[L; 2]; 2],
) -> [L; 4] {
    let zero = uv[0].splat(0.0);
    let uv = [wrap(uv[0], sampler.wrap[0]), wrap(uv[1], sampler.wrap[1])];
    let detail =
        if sampler.filter == Filter::Trilinear { level_of_detail(mipmaps, steps) } else { zero };
    let level = detail.floor_to_int();
    let coarser_share = detail - level.to_f32();

    let mut color = bilinear(mipmaps, sampler, level, uv);
    if L::any(zero.less(coarser_share)) {
        let coarser = bilinear(mipmaps, sampler, level + level.splat(1), uv);
        for i in 0..4 {
            color[i] = mix(color[i], coarser[i], coarser_share);
        }
    }
    let [r, g, b, a] = color;
    // Dividing keeps a full alpha at exactly one, which an alpha test may depend on.
    let alpha = if mipmaps.opaque { zero + 1.0 } else { a / a.splat(FULL) };
    [r * (1.0 / FULL), g * (1.0 / FULL), b * (1.0 / FULL), alpha]
}

/// log₂ of the longer step in texels, among the levels that exist.
#[inline(always)]
fn level_of_detail<L: Lanes>(mipmaps: &Mipmaps, [across, down]: [[L; 2]; 2]) -> L {
    let [width, height, ..] = mipmaps.levels[0];
    let ([a, b], [c, d]) =
        ([across[0] * width, across[1] * height], [down[0] * width, down[1] * height]);
    let squared = (a * a + b * b).at_least(c * c + d * d).within(1.0, 1e30).to_bits();
    // A float's bits are its logarithm in straight pieces; a parabola bends them to within 0.008.
    let straight = squared.to_f32() * (1.0 / (1 << 23) as f32) - 127.0;
    let fraction = (squared & squared.splat((1 << 23) - 1)).to_f32() * (1.0 / (1 << 23) as f32);
    let logarithm = straight + (fraction - fraction * fraction) * 0.346_6;
    (logarithm * 0.5).at_most(a.splat((mipmaps.levels.len() - 1) as f32))
}

/// Brings a coordinate to between 0 and 1.
#[inline(always)]
fn wrap<L: Lanes>(coordinate: L, wrap: Wrap) -> L {
    let coordinate = coordinate.within(-4e6, 4e6);
    match wrap {
        Wrap::Clamp => coordinate.within(0.0, 1.0),
        Wrap::Repeat => coordinate - coordinate.floor_to_int().to_f32(),
        Wrap::Mirror => (coordinate - (coordinate * 0.5).round_to_int().to_f32() * 2.0).abs(),
    }
}

#[inline(always)]
fn bilinear<L: Gather>(mipmaps: &Mipmaps, sampler: Sampler, level: L::Int, uv: [L; 2]) -> [L; 4] {
    let [width, height, first, stride] =
        L::gather_alike(mipmaps.levels.as_flattened(), level.shift_left(2));
    let (column, right_share) = locate(uv[0], width, sampler.filter, sampler.wrap[0]);
    let (row, upper_share) = locate(uv[1], height, sampler.filter, sampler.wrap[1]);
    let word = first.to_bits() + row * stride.to_bits() + column + column;
    let lower = mix_pair(L::gather(&mipmaps.words, word), right_share);
    let upper = mix_pair(L::gather(&mipmaps.words, word + stride.to_bits()), right_share);
    let [r, g, b] = [
        mix(lower[0], upper[0], upper_share),
        mix(lower[1], upper[1], upper_share),
        mix(lower[2], upper[2], upper_share),
    ];
    [r, g, b, if mipmaps.opaque { r } else { mix(lower[3], upper[3], upper_share) }]
}

/// The texel whose centre lies before a wrapped coordinate, and the share of the next one.
#[inline(always)]
fn locate<L: Lanes>(coordinate: L, side: L, filter: Filter, wrap: Wrap) -> (L::Int, L) {
    let (zero, texels) = (side.splat(0.0), coordinate * side);
    if filter == Filter::Nearest {
        return (texels.at_most(side - 1.0).floor_to_int(), zero);
    }
    let place = texels - 0.5;
    let place = if wrap == Wrap::Repeat {
        L::select(place.less(zero), place + side, place)
    } else {
        place.at_least(zero).at_most(side - 1.0)
    };
    let texel = place.at_most(side - 1.0).floor_to_int();
    (texel, place - texel.to_f32())
}

/// Mixes two neighbouring texels, given as their four words.
#[inline(always)]
fn mix_pair<L: Lanes>(words: [L; 4], share: L) -> [L; 4] {
    let ([r0, g0], [b0, a0]) = (halves(words[0]), halves(words[1]));
    let ([r1, g1], [b1, a1]) = (halves(words[2]), halves(words[3]));
    [mix(r0, r1, share), mix(g0, g1, share), mix(b0, b1, share), mix(a0, a1, share)]
}

#[inline(always)]
fn halves<L: Lanes>(word: L) -> [L; 2] {
    let (bits, low) = (word.to_bits(), word.to_bits().splat(0xffff));
    [(bits & low).to_f32(), (bits.shift_right(16) & low).to_f32()]
}

#[inline(always)]
fn mix<L: Lanes>(a: L, b: L, share: L) -> L {
    a + (b - a) * share
}
