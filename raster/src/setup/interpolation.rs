//! Perspective-correct interpolation across a triangle.
//!
//! With screen barycentrics bᵢ, a value is Σ(bᵢ·fᵢ/wᵢ) / Σ(bᵢ/wᵢ). Both sums are linear on the screen.
//! Taken relative to the first corner, that is `f₀ + across·p + down·q`, where (p, q) is the
//! offset from that corner over the denominator. So all values share one division, and one that is
//! equal at the corners comes out exactly.

use uvn_kernel::simd::Lanes;

use super::triangle::Triangle;
use crate::packet::Gather;

/// The first corner's pixel, and the slopes of the denominator.
#[derive(Clone, Copy)]
pub(crate) struct Perspective<L>(pub(crate) [L; 4]);

/// Four values at the first corner, and their slopes across and down.
#[derive(Clone, Copy)]
pub(crate) struct Varying<L>(pub(crate) [[L; 4]; 3]);

/// What turns values at a triangle's corners into a [`Varying`].
pub(crate) struct Interpolator<L> {
    pub(crate) perspective: Perspective<L>,
    /// The slopes of b₁·w₀/w₁ and b₂·w₀/w₂.
    slopes: [[L; 2]; 2],
}

impl<L: Lanes> Interpolator<L> {
    /// From the slopes of the second and third corner's weights on the screen.
    #[inline(always)]
    pub(crate) fn new(triangle: &Triangle<L>, [second, third]: [[L; 2]; 2]) -> Self {
        let [a, b, c] = triangle.0;
        let [x, y] = triangle.anchor();
        let (for_second, for_third) = (b.inverse_w / a.inverse_w, c.inverse_w / a.inverse_w);
        let across = second[0] * (for_second - 1.0) + third[0] * (for_third - 1.0);
        let down = second[1] * (for_second - 1.0) + third[1] * (for_third - 1.0);
        Self {
            perspective: Perspective([x, y, across, down]),
            slopes: [
                [second[0] * for_second, second[1] * for_second],
                [third[0] * for_third, third[1] * for_third],
            ],
        }
    }

    #[inline(always)]
    pub(crate) fn varying(&self, [a, b, c]: [[L; 4]; 3]) -> Varying<L> {
        let ([second, third], mut across, mut down) = (self.slopes, a, a);
        for i in 0..4 {
            across[i] = (b[i] - a[i]) * second[0] + (c[i] - a[i]) * third[0];
            down[i] = (b[i] - a[i]) * second[1] + (c[i] - a[i]) * third[1];
        }
        Varying([a, across, down])
    }
}

impl<L: Gather> Perspective<L> {
    /// The (p, q) of a pixel's centre, and one over the denominator there.
    #[inline(always)]
    pub(crate) fn offset(&self, [x, y]: [L; 2]) -> ([L; 2], L) {
        let [x0, y0, across, down] = self.0;
        let (x, y) = (x - x0, y - y0);
        if !L::any(!(across.abs() + down.abs()).less_or_equal(x.splat(0.0))) {
            // Parallel projections and flat overlays need no division.
            return ([x, y], x.splat(1.0));
        }
        // Rounding at a horizon must not take the denominator to zero or below.
        let scale = x.splat(1.0) / (across * x + down * y + 1.0).at_least(x.splat(1e-9));
        ([x * scale, y * scale], scale)
    }
}

impl<L: Lanes> Varying<L> {
    #[inline(always)]
    pub(crate) fn at(&self, [p, q]: [L; 2]) -> [L; 4] {
        let [mut values, across, down] = self.0;
        for i in 0..4 {
            values[i] = values[i] + (across[i] * p + down[i] * q);
        }
        values
    }

    /// How the first or the second pair of values changes there, a pixel across and down.
    #[inline(always)]
    pub(crate) fn steps(
        &self,
        pair: usize,
        perspective: &Perspective<L>,
        [p, q]: [L; 2],
        scale: L,
    ) -> [[L; 2]; 2] {
        let (mut across, mut down) = (self.0[1].as_chunks().0[pair], self.0[2].as_chunks().0[pair]);
        for i in 0..2 {
            let change = across[i] * p + down[i] * q;
            across[i] = (across[i] - change * perspective.0[2]) * scale;
            down[i] = (down[i] - change * perspective.0[3]) * scale;
        }
        [across, down]
    }
}
