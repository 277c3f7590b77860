//! How much of an even light a surface reflects, as tables over n·v and the roughness.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use uvn_kernel::simd::{IntLanes, Lanes};

use super::brdf::{Angles, LEAST_COSINE, grazing, masking};
use crate::packet::{Gather, Texel};
use crate::shading::vector::{dot, mirrored};
use crate::texture::{read_table, texel_of};

const COLUMNS: usize = 32;
const ROWS: usize = 16;
const SAMPLES: u32 = 128;

/// The second half of the split sum: a surface reflects F₀ times the first number, plus the second.
static SPECULAR: LazyLock<Vec<Texel>> = LazyLock::new(|| {
    table(|to_eye, roughness, share, [cos, sin]| {
        // The halfway directions are spread as the microfacets are.
        let squared = roughness * roughness * roughness * roughness;
        let n_h = ((1.0 - share) / (1.0 + (squared - 1.0) * share)).sqrt().within(0.0, 1.0);
        let radius = (1.0 - n_h * n_h).sqrt();
        let halfway = [radius * cos, radius * sin, n_h];
        let (n_l, v_h) = (mirrored(to_eye, halfway)[2], dot(to_eye, halfway));
        let weight = 4.0 * v_h * n_l / (n_h * masking(n_l, to_eye[2], squared));
        if n_l > 0.0 { [weight * (1.0 - grazing(v_h)), weight * grazing(v_h)] } else { [0.0; 2] }
    })
});

static SHEEN: LazyLock<Vec<Texel>> = LazyLock::new(|| {
    table(|to_eye, roughness, n_l, [cos, sin]| {
        let radius = (1.0 - n_l * n_l).sqrt();
        let angles = Angles::new([0.0, 0.0, 1.0], [radius * cos, radius * sin, n_l], to_eye);
        [angles.sheen(roughness) * n_l * TAU, 0.0]
    })
});

/// Integrates over Hammersley's points. `sample` takes the way to the eye, the roughness, a number
/// from 0 to 1, and a direction in the half of the plane to which the other is symmetric.
fn table(sample: impl Fn([f32; 3], f32, f32, [f32; 2]) -> [f32; 2]) -> Vec<Texel> {
    let point = |number: u32| {
        let turn =
            ((number.reverse_bits() >> (32 - SAMPLES.ilog2())) as f32 + 0.5) / SAMPLES as f32;
        let (sin, cos) = libm::sincosf(turn * TAU / 2.0);
        ((number as f32 + 0.5) / SAMPLES as f32, [cos, sin])
    };
    let points: Vec<_> = (0..SAMPLES).map(point).collect();
    let entry = |index: usize| {
        let n_v = ((index % COLUMNS) as f32 / (COLUMNS - 1) as f32).within(LEAST_COSINE, 1.0);
        let roughness = (index / COLUMNS) as f32 / (ROWS - 1) as f32;
        let to_eye = [(1.0 - n_v * n_v).sqrt(), 0.0, n_v];
        let samples = points.iter().map(|&(share, way)| sample(to_eye, roughness, share, way));
        let [first, second] = samples.fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
        let whole = (first + second).at_least(SAMPLES as f32);
        texel_of([first / whole, second / whole, 0.0, 0.0])
    };
    (0..COLUMNS * ROWS).map(entry).chain([Texel::default()]).collect()
}

#[inline(always)]
fn look_up<L: Gather>(table: &[Texel], n_v: L, roughness: L) -> [L; 3] {
    let place = [
        n_v.within(0.0, 1.0) * (COLUMNS - 1) as f32,
        roughness.within(0.0, 1.0) * (ROWS - 1) as f32,
    ];
    let like = n_v.to_bits();
    read_table(table, like.splat(0), like.splat(COLUMNS as i32), place)
}

/// The table of the split sum, for a peer that is to shade as uvn does.
pub fn split_sum(n_v: f32, roughness: f32) -> [f32; 2] {
    let Specular { scale, bias, .. } = Specular::new(n_v, roughness);
    [scale, bias]
}

#[inline(never)]
pub(super) fn sheen<L: Gather>(n_v: L, roughness: L) -> L {
    let table = &*SHEEN;
    n_v.vectorize(
        #[inline(always)]
        || look_up(table, n_v, roughness)[0],
    )
}

/// What a surface reflects of an environment, with the light that bounces among its microfacets.
///
/// This follows Fdez-Agüera, "A multiple-scattering microfacet model for real-time image-based
/// lighting" (2019), as Khronos's renderer does.
pub(super) struct Specular<L> {
    scale: L,
    bias: L,
    grazing: L,
    gloss: L,
}

impl<L: Gather> Specular<L> {
    #[inline(always)]
    pub(super) fn new(n_v: L, roughness: L) -> Self {
        let [scale, bias, _] = look_up(&SPECULAR, n_v, roughness);
        Self { scale, bias, grazing: grazing(n_v), gloss: n_v.splat(1.0) - roughness }
    }

    #[inline(always)]
    pub(super) fn of(&self, mut reflectance: [L; 3], weight: L) -> [L; 3] {
        let one = weight.splat(1.0);
        let missed = one - self.scale - self.bias;
        for head_on in &mut reflectance {
            let fresnel = *head_on + (self.gloss.at_least(*head_on) - *head_on) * self.grazing;
            let single = (fresnel * self.scale + self.bias) * weight;
            let mean = (*head_on + (one - *head_on) * (1.0 / 21.0)) * weight;
            *head_on = single / (one - mean * missed);
        }
        reflectance
    }
}
