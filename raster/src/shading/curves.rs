//! Transcendental functions as polynomials, which give the same bits on every processor.
//! Each is within 2e-5 of the truth, relatively for `exp2`.

use std::f32::consts::{FRAC_PI_2, LN_2, LOG2_E, PI, TAU};

use uvn_kernel::simd::{IntLanes, Lanes};

/// By Horner's rule, from the highest power down.
#[inline(always)]
fn polynomial<L: Lanes, const N: usize>(x: L, coefficients: [f32; N]) -> L {
    let mut sum = x.splat(coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum * x + coefficient;
    }
    sum
}

/// It stops at 2⁻¹⁰⁰ and at 2¹⁰⁰.
#[inline(always)]
pub(super) fn exp2<L: Lanes>(x: L) -> L {
    let x = x.within(-100.0, 100.0);
    let whole = x.round_to_int();
    let series = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let rest = polynomial((x - whole.to_f32()) * LN_2, series);
    (rest.to_bits() + whole.shift_left(23)).bits_as_f32()
}

#[inline(always)]
pub(super) fn exp<L: Lanes>(x: L) -> L {
    exp2(x * LOG2_E)
}

/// It stops at about −100.
#[inline(always)]
pub(super) fn log2<L: Lanes>(x: L) -> L {
    let bits = x.within(1e-30, 1e30).to_bits();
    let exponent = (bits - x.splat(std::f32::consts::FRAC_1_SQRT_2).to_bits()).shift_right(23);
    let mantissa = (bits - exponent.shift_left(23)).bits_as_f32();
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    exponent.to_f32() + z * polynomial(z * z, [0.2, 1.0 / 3.0, 1.0]) * (2.0 * LOG2_E)
}

#[inline(always)]
pub(super) fn cos<L: Lanes>(x: L) -> L {
    let turns = (x * (1.0 / TAU)).within(-1e6, 1e6);
    let angle = x.splat(FRAC_PI_2) - (turns - turns.round_to_int().to_f32()).abs() * TAU;
    let sine = [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    angle * polynomial(angle * angle, sine)
}

/// By formula 4.4.47 of Abramowitz and Stegun.
#[inline(always)]
pub(super) fn atan2<L: Lanes>(y: L, x: L) -> L {
    let (across, up, zero) = (x.abs(), y.abs(), x.splat(0.0));
    let slope = across.at_most(up) / across.at_least(up).at_least(x.splat(1e-30));
    let terms = [0.020_835_1, -0.085_133, 0.180_141, -0.330_299_5, 0.999_866];
    let angle = slope * polynomial(slope * slope, terms);
    let angle = L::select(across.less(up), x.splat(FRAC_PI_2) - angle, angle);
    let angle = L::select(x.less(zero), x.splat(PI) - angle, angle);
    L::select(y.less(zero), -angle, angle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_curve_follows_the_library() {
        for x in (-4000..4000).map(|step| step as f32 * 0.005) {
            let errors = [
                exp2(x) / libm::exp2f(x) - 1.0,
                log2(libm::expf(x)) - libm::log2f(libm::expf(x)),
                cos(x) - libm::cosf(x),
                atan2(x, 1.5) - libm::atan2f(x, 1.5),
                atan2(-0.5, x) - libm::atan2f(-0.5, x),
            ];
            assert!(errors.iter().all(|error| error.abs() < 2e-5), "{x}: {errors:?}");
        }
    }
}
