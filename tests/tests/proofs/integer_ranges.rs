//! The rasterizer's 32-bit integers, on a model: real numbers with the ranges that they have there.
//!
//! A rounding is any error within its bound, and a floor any number within one below.

use uvn_raster::Style;

use crate::inputs::*;
use crate::setup::shape::SUBPIXELS;

const GUARD_REACH: f64 = 8192.0;
const TILE: f64 = 64.0;
const FAR: f64 = (1 << 30) as f64;
const I32_MAX: f64 = i32::MAX as f64;
const WRAP: f64 = (1u64 << 32) as f64;
const ROUNDOFF: f64 = f32::EPSILON as f64 / 2.0;
const PIXEL: f64 = SUBPIXELS as f64;
const MAX_SIDE: f64 = uvn_raster::Frame::MAX_SIDE as f64;

/// How far from the frame's middle a vertex lies, in sub-pixels.
const VERTEX: f64 = GUARD_REACH * PIXEL + 1.0;
/// The most that a coefficient of an edge can be: a difference of two vertices.
const STEP: f64 = 2.0 * VERTEX;
/// How many pixels from a tile an edge can start, for the widest line and any sample.
const OFFSET: f64 = GUARD_REACH + (MAX_SIDE + Style::MAX_SIZE as f64) / 2.0 + 2.0;

fn within(name: &str, bound: f64) -> Real {
    let value = Real::any(name);
    assume(fits(value, bound));
    value
}

fn fits(value: Real, bound: f64) -> bool {
    between(number(-bound), value, number(bound))
}

/// `value` as an `f32`, given a bound on its size.
fn rounded(value: Real, bound: f64) -> Real {
    check(fits(value, bound), "the size that bounds a rounding holds");
    value + within("rounding", bound * ROUNDOFF)
}

/// Any number that a product of two within these bounds can be. The proofs then stay linear.
fn product(first: f64, second: f64) -> Real {
    within("product", first * second)
}

/// `a·x + b·y` for factors that an `f32` holds exactly: the true value, and that in floats.
fn sum_of_products(first: f64, second: f64) -> [Real; 2] {
    assert!(first < 1.0 / ROUNDOFF && second < 1.0 / ROUNDOFF);
    let (terms, bound) = ([(); 2].map(|()| product(first, second)), first * second);
    let [left, right] = terms.map(|term| rounded(term, bound));
    [terms[0] + terms[1], rounded(left + right, 2.001 * bound)]
}

/// An edge function at a tile's first pixel, over 256: its true value, and its float estimate.
fn tile_origin() -> [Real; 2] {
    let [whole, estimate] = sum_of_products(STEP, OFFSET);
    [whole + within("fractions", I32_MAX / PIXEL + 1.0), estimate]
}

/// What is added on the way to any pixel of the tile.
fn across_tile() -> Real {
    product(STEP, TILE - 1.0) + product(STEP, TILE - 1.0)
}

#[test]
fn the_model_has_the_constants_of_the_code() {
    let sources = [
        (
            include_str!("../../../raster/src/setup/screen.rs"),
            format!("GUARD_REACH: u32 = {GUARD_REACH};"),
        ),
        (include_str!("../../../raster/src/tiled/tile.rs"), format!("TILE: usize = {TILE};")),
        (
            include_str!("../../../raster/src/tiled/prepared.rs"),
            format!("FAR: i32 = 1 << {};", (FAR as u32).ilog2()),
        ),
    ];
    for (source, constant) in sources {
        assert!(source.contains(&constant), "{constant}");
    }
}

#[test]
#[ignore = "needs z3"]
fn a_vertex_in_the_guard_band_snaps_within_range() -> Proof {
    prove(|| {
        // The guard band is 2·GUARD_REACH over a power of two that is at least the side.
        let (side, ndc, guard) = (positive("side"), Real::any("ndc"), positive("guard"));
        assume(guard * side <= number(2.0 * GUARD_REACH) && between(-guard, ndc, guard));
        let exact = ndc * side * number(PIXEL / 2.0);
        check(fits(exact, GUARD_REACH * PIXEL), "the exact place is within reach");
        // Two products and a reciprocal round. A subnormal reciprocal loses two more bits.
        let in_floats = exact + within("rounding", GUARD_REACH * PIXEL * 6.001 * ROUNDOFF);
        check(fits(in_floats, (1 << 22) as f64), "`round_to_int` can take it");
        let snapped = in_floats + within("snap", 0.5);
        check(snapped.abs() < number(VERTEX + 1.0), "as a whole number it is at most `VERTEX`");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_area_of_a_triangle_has_its_exact_sign() -> Proof {
    prove(|| {
        let [area, estimate] = sum_of_products(STEP, STEP);
        let wraps = Real::any("wraps");
        assume(wraps.is_zero() || wraps.abs() >= one());
        let low = area - wraps * number(WRAP);
        assume(fits(low, WRAP / 2.0));
        let low = rounded(low, WRAP / 2.0);
        let found = rounded(estimate - low, 2.01 * STEP * STEP) / number(WRAP);
        check((found - wraps).abs() < number(0.5), "the count of wraps rounds to the true one");
        // With none, the area is the low word, and rounding keeps a sign.
        let sign = Sign::of(wraps * number(WRAP) + low);
        check(happens(wraps.is_zero(), "it is small") || sign == Sign::of(area), "the sign");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_fractions_of_an_edge_function_fit() -> Proof {
    prove(|| {
        let ([a, b], bias) = (["a", "b"].map(|name| within(name, STEP)), within("bias", 1.0));
        let [x, y] = ["x", "y"].map(|name| within(name, PIXEL - 1.0));
        check(fits(a * x + b * y + bias, I32_MAX), "they do not wrap before the shift");
    })
}

#[test]
#[ignore = "needs z3"]
fn dividing_an_edge_function_by_256_keeps_its_sign() -> Proof {
    prove(|| {
        let [a, b, bias, whole_x, whole_y, x, y, fractions] = Real::several("term");
        let lost = a * x + b * y + bias - fractions * number(PIXEL);
        assume(between(zero(), lost, number(PIXEL - 1.0)));
        let divided = a * whole_x + b * whole_y + fractions;
        assume(divided >= zero() || divided <= -one());
        let exact = a * (whole_x * number(PIXEL) + x) + b * (whole_y * number(PIXEL) + y) + bias;
        check((divided >= zero()) == (exact >= zero()), "as the reference finds it");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_near_edge_function_does_not_wrap_within_a_tile() -> Proof {
    prove(|| {
        let [origin, estimate] = tile_origin();
        assume(estimate.abs() < number(FAR));
        check(fits(origin + across_tile(), I32_MAX), "the wrapped value is the true one");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_far_edge_function_keeps_its_sign_when_saturated() -> Proof {
    prove(|| {
        let ([origin, estimate], step) = (tile_origin(), across_tile());
        assume(estimate.abs() >= number(FAR));
        let saturated =
            number(if happens(estimate < zero(), "it is outside") { -FAR - 1.0 } else { FAR });
        check(fits(saturated + step, I32_MAX), "it does not wrap");
        check(Sign::of(saturated + step) == Sign::of(origin + step), "at every pixel of the tile");
    })
}
