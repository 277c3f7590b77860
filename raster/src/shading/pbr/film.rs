//! The colours of a thin film, as `KHR_materials_iridescence` specifies.
//!
//! The method is Belcour and Barla's, "A practical extension to microfacet theory for the modeling
//! of varying iridescence" (2017).

use std::f32::consts::{PI, TAU};

use super::brdf::{fresnel, reflectance};
use crate::packet::Gather;
use crate::shading::curves::{cos, exp};
use crate::shading::vector::{dot, splat};

/// The eye's response to each wavenumber, as Gaussians: the channel of XYZ, the height, the middle
/// in waves a metre, and the variance.
const RESPONSE: [(usize, f32, f32, f32); 4] = [
    (0, 5.4856e-13, 1.6810e6, 4.3278e9),
    (0, 9.7470e-14, 2.2399e6, 4.5282e9),
    (1, 4.4201e-13, 1.7953e6, 9.3046e9),
    (2, 5.2481e-13, 2.2084e6, 6.6121e9),
];

const RGB_FROM_XYZ: [[f32; 3]; 3] = [
    [3.240_454_2, -1.537_138_5, -0.498_531_4],
    [-0.969_266, 1.876_010_8, 0.041_556],
    [0.055_643_4, -0.204_025_9, 1.057_225_2],
];

/// What a film so many nanometres thick reflects, over a base that reflects `base` head on.
#[inline(never)]
pub(super) fn reflectance_of_film<L: Gather>(
    ior: f32,
    thickness: L,
    base: [L; 3],
    n_v: L,
) -> [L; 3] {
    n_v.vectorize(
        #[inline(always)]
        || {
            let (zero, one) = (n_v.splat(0.0), n_v.splat(1.0));
            // The thinnest films fade into the air.
            let fade = (thickness * (1.0 / 0.03)).within(0.0, 1.0);
            let ior = fade * fade * (one * 3.0 - fade * 2.0) * (ior - 1.0) + 1.0;
            let inside = (one - (one - n_v * n_v) / (ior * ior)).at_least(zero).sqrt();
            let top = fresnel([reflectance(ior, one); 3], n_v)[0];
            let passing = one - top;

            let (mut bottom, mut shifts) = (base, base);
            for channel in 0..3 {
                let root = base[channel].within(0.0, 0.9999).sqrt();
                let base_ior = (one + root) / (one - root);
                bottom[channel] = reflectance(base_ior, ior);
                shifts[channel] = L::select(base_ior.less(ior), one * TAU, one * PI);
            }
            let (bottom, path) = (fresnel(bottom, inside), ior * thickness * inside * 2.0);

            let (mut sum, mut amplitude, mut decay) = (base, base, base);
            for channel in 0..3 {
                let round_trip = (top * bottom[channel]).within(1e-5, 0.9999);
                let returned = passing * passing * bottom[channel] / (one - round_trip);
                sum[channel] = top + returned;
                amplitude[channel] = returned - passing;
                decay[channel] = round_trip.sqrt();
            }
            for order in [1.0, 2.0] {
                let fringes = fringes(
                    path * order,
                    [shifts[0] * order, shifts[1] * order, shifts[2] * order],
                );
                for channel in 0..3 {
                    amplitude[channel] = amplitude[channel] * decay[channel];
                    sum[channel] = sum[channel] + amplitude[channel] * fringes[channel] * 2.0;
                }
            }
            [sum[0].at_least(zero), sum[1].at_least(zero), sum[2].at_least(zero)]
        },
    )
}

/// The colour in which two waves interfere, whose paths differ by so many nanometres.
#[inline(always)]
fn fringes<L: Gather>(path: L, shifts: [L; 3]) -> [L; 3] {
    let (phase, mut xyz) = (path * (TAU * 1e-9), [path.splat(0.0); 3]);
    for (channel, height, middle, variance) in RESPONSE {
        let wave = cos(phase * middle + shifts[channel]) * exp(phase * phase * -variance);
        xyz[channel] = xyz[channel] + wave * (height * (TAU * variance).sqrt() / 1.0685e-7);
    }
    let [r, g, b] = RGB_FROM_XYZ;
    [dot(splat(path, r), xyz), dot(splat(path, g), xyz), dot(splat(path, b), xyz)]
}
