//! The terms of the BRDFs, from Appendix B of the glTF specification and from its extensions.
//!
//! n is the normal, l points to the light, v to the eye, and h is halfway between those two.

use std::f32::consts::{PI, TAU};

use uvn_kernel::simd::Lanes;

use crate::shading::curves::{exp, exp2, log2};
use crate::shading::vector::{add, dot, mix, normalize};

/// Keeps a grazing direction from dividing by zero.
pub(super) const LEAST_COSINE: f32 = 1e-4;

/// A smoother surface would show a point of light as a highlight that no pixel catches.
const LEAST_ALPHA: f32 = 0.002;

/// Three unit directions, and the cosines between them.
#[derive(Clone, Copy)]
pub(super) struct Angles<L> {
    pub(super) to_light: [L; 3],
    pub(super) to_eye: [L; 3],
    pub(super) halfway: [L; 3],
    /// Zero for a light behind the surface.
    pub(super) n_l: L,
    pub(super) n_v: L,
    pub(super) n_h: L,
    pub(super) v_h: L,
}

impl<L: Lanes> Angles<L> {
    #[inline(always)]
    pub(super) fn new(normal: [L; 3], to_light: [L; 3], to_eye: [L; 3]) -> Self {
        let halfway = normalize(add(to_light, to_eye));
        Self {
            to_light,
            to_eye,
            halfway,
            n_l: dot(normal, to_light).within(0.0, 1.0),
            n_v: dot(normal, to_eye).within(LEAST_COSINE, 1.0),
            n_h: dot(normal, halfway).within(0.0, 1.0),
            v_h: dot(to_eye, halfway).within(0.0, 1.0),
        }
    }

    /// The GGX distribution times Smith's height-correlated visibility.
    #[inline(always)]
    pub(super) fn specular(&self, roughness: L) -> L {
        let alpha = alpha_of(roughness);
        let squared = alpha * alpha;
        let falloff = self.n_h * self.n_h * (squared - 1.0) + 1.0;
        squared / (falloff * falloff * masking(self.n_l, self.n_v, squared) * PI)
    }

    /// The same for a surface that is rougher along the first of its two tangents.
    #[inline(always)]
    pub(super) fn stretched_specular(&self, roughness: L, stretch: L, axes: [[L; 3]; 2]) -> L {
        let ([along, across], narrow) = (axes, alpha_of(roughness));
        let wide = narrow + (narrow.splat(1.0) - narrow) * stretch * stretch;
        let slope = [dot(along, self.halfway) / wide, dot(across, self.halfway) / narrow, self.n_h];
        let falloff = dot(slope, slope).at_least(wide.splat(1e-6));
        let eye = [dot(along, self.to_eye) * wide, dot(across, self.to_eye) * narrow, self.n_v];
        let light =
            [dot(along, self.to_light) * wide, dot(across, self.to_light) * narrow, self.n_l];
        let masking = self.n_l * dot(eye, eye).sqrt() + self.n_v * dot(light, light).sqrt();
        wide.splat(0.5 / PI) / (wide * narrow * falloff * falloff * masking)
    }

    /// The "Charlie" distribution and its visibility, from Estevez and Kulla, "Production friendly
    /// microfacet sheen BRDF" (2017).
    #[inline(always)]
    pub(super) fn sheen(&self, roughness: L) -> L {
        let (alpha, one) = ((roughness * roughness).within(0.005, 1.0), roughness.splat(1.0));
        let sharpness = one / alpha;
        let power = exp2(log2(one - self.n_h * self.n_h) * sharpness * 0.5);
        let distribution = (sharpness + 2.0) * power * (1.0 / TAU);
        let mut shadowing = one;
        for cosine in [self.n_l, self.n_v] {
            // The fit holds up to a half, and is mirrored beyond.
            let fit = sheen_fit(cosine.at_most(one - cosine), alpha);
            let mirrored = sheen_fit(one * 0.5, alpha) * 2.0 - fit;
            shadowing = shadowing + exp(L::select(cosine.less(one * 0.5), fit, mirrored));
        }
        distribution / (shadowing * self.n_l * self.n_v * 4.0).at_least(one)
    }
}

#[inline(always)]
fn alpha_of<L: Lanes>(roughness: L) -> L {
    (roughness * roughness).within(LEAST_ALPHA, 1.0)
}

/// One over the visibility term, for the square of α.
#[inline(always)]
pub(super) fn masking<L: Lanes>(n_l: L, n_v: L, squared: L) -> L {
    let rest = squared.splat(1.0) - squared;
    let (to_eye, to_light) = (n_v * n_v * rest + squared, n_l * n_l * rest + squared);
    (n_l * to_eye.sqrt() + n_v * to_light.sqrt()) * 2.0
}

#[inline(always)]
fn sheen_fit<L: Lanes>(cosine: L, alpha: L) -> L {
    const ROUGH: [f32; 5] = [21.5473, 3.82987, 0.19823, -1.9776, -4.32054];
    const SMOOTH: [f32; 5] = [25.3245, 3.32435, 0.16801, -1.27393, -4.85967];
    let (smoothness, mut terms) = ((alpha - 1.0) * (alpha - 1.0), [alpha; 5]);
    for (at, term) in terms.iter_mut().enumerate() {
        *term = smoothness * (SMOOTH[at] - ROUGH[at]) + ROUGH[at];
    }
    let [a, b, c, d, e] = terms;
    a / (b * exp2(log2(cosine) * c) + 1.0) + d * cosine + e
}

/// How far the reflectance has gone from its value head on to its grazing one, by Schlick.
#[inline(always)]
pub(super) fn grazing<L: Lanes>(cosine: L) -> L {
    let rest = cosine.splat(1.0) - cosine;
    let squared = rest * rest;
    squared * squared * rest
}

#[inline(always)]
pub(super) fn fresnel<L: Lanes>(head_on: [L; 3], cosine: L) -> [L; 3] {
    mix(head_on, [cosine.splat(1.0); 3], grazing(cosine))
}

/// What the boundary between two media reflects head on.
#[inline(always)]
pub(super) fn reflectance<L: Lanes>(ior: L, other: L) -> L {
    let ratio = (ior - other) / (ior + other);
    ratio * ratio
}
