//! The exact sign of a determinant, by the cheapest method that can tell it.

use core::array::from_fn;
use core::ops::Index;

use super::determinant::{Determinant, Entry, Incircle, Orient2d, Orient3d, table};
use super::dyadic::Dyadic;
use super::sign::Sign;
use super::{filter, integer, planar};

/// The sign of the determinant with rows `a − c` and `b − c`, for finite input.
#[inline(always)]
pub(crate) fn orient2d(points: [[impl Into<f64> + Copy; 2]; 3]) -> Sign {
    orient2d_if_finite(points).unwrap_or(Sign::Zero)
}

/// The same, or the position of the first point that is not finite.
#[inline(always)]
pub(crate) fn orient2d_if_finite(
    points: [impl Index<usize, Output: Into<f64> + Copy>; 3],
) -> Result<Sign, usize> {
    if let Some(sign) = planar::filter(&table(|row, axis| points[row][axis].into())) {
        return Ok(sign);
    }
    let points = table(|row, axis| points[row][axis].into());
    planar::sign_by_halves(&points).map_or_else(|| close_call::<Orient2d, 2, 3, 2>(&points), Ok)
}

/// The sign of the determinant with rows `a − d`, `b − d` and `c − d`, for finite input.
#[inline(always)]
pub(crate) fn orient3d(points: [[impl Into<f64> + Copy; 3]; 4]) -> Sign {
    sign_if_finite(Orient3d, points).unwrap_or(Sign::Zero)
}

/// Positive if `d` is inside the counter-clockwise circle through the others, for finite input.
#[inline(always)]
pub(crate) fn incircle(points: [[f64; 2]; 4]) -> Sign {
    sign_if_finite(Incircle, points).unwrap_or(Sign::Zero)
}

/// The exact sign, or the position of the first point that is not finite.
#[inline(always)]
pub(crate) fn sign_if_finite<F, const D: usize, const N: usize, const L: usize>(
    _determinant: F,
    points: [impl Index<usize, Output: Into<f64> + Copy>; N],
) -> Result<Sign, usize>
where
    F: Determinant<D, N, L>,
{
    // Each stage gets its own copy, so that only the rare one needs it in memory.
    match filter::sign::<F, D, N, L>(&table(|row, axis| points[row][axis].into())) {
        Some(sign) => Ok(sign),
        None => close_call::<F, D, N, L>(&table(|row, axis| points[row][axis].into())),
    }
}

#[cold]
#[inline(never)]
fn close_call<F: Determinant<D, N, L>, const D: usize, const N: usize, const L: usize>(
    points: &[[f64; D]; N],
) -> Result<Sign, usize> {
    let larger = |most: f64, value: f64| if value.abs() > most { value.abs() } else { most };
    // Two at a time halves the wait. A lone last value counts as both.
    let pairs = points.as_flattened().chunks(2).map(|pair| [pair[0], pair[pair.len() - 1]]);
    let [even, odd] =
        pairs.fold([integer::LEAST_SCALE; 2], |[a, b], [c, d]| [larger(a, c), larger(b, d)]);
    let largest = larger(even, odd);
    let scale = f64::from_bits(largest.to_bits() & f64::INFINITY.to_bits());
    integer::sign::<F, D, N, L>(points, scale)
        .map_or_else(|| mixed_scales::<F, D, N, L>(points, scale), Ok)
}

#[cold]
#[inline(never)]
fn mixed_scales<F: Determinant<D, N, L>, const D: usize, const N: usize, const L: usize>(
    points: &[[f64; D]; N],
    scale: f64,
) -> Result<Sign, usize> {
    // Coordinates from here to 2 are multiples of 2⁻¹⁷², so five factors and the square of the
    // rounding error still make a normal number.
    const LEAST_FOR_EXPANSIONS: f64 = 1.0 / (1u128 << 120) as f64;
    let values = points.as_flattened();
    if let Some(index) = values.iter().position(|value| !value.is_finite()) {
        return Err(index / D);
    }
    let suits_expansions =
        |&value: &f64| value == 0.0 || value.abs() / scale >= LEAST_FOR_EXPANSIONS;
    Ok(if values.iter().all(suits_expansions) {
        Sign::of(F::by_expansions(points.map(|point| point.map(|value| value / scale))))
    } else {
        let entry = |row: usize, axis: usize| Dyadic::new(points[row][axis]);
        F::evaluate(&from_fn(|row| from_fn(|axis| entry(row, axis) - entry(N - 1, axis)))).sign()
    })
}

impl Entry for Dyadic {
    type Quadratic = Self;
    type Value = Self;

    fn minor(a: [&Self; 2], b: [&Self; 2]) -> Self {
        a[0].clone() * b[1].clone() - a[1].clone() * b[0].clone()
    }

    fn squared_length<const D: usize>(row: &[Self; D]) -> Self {
        Self::dot(row.clone(), row.clone())
    }

    fn dot<const N: usize>(a: [Self; N], b: [Self; N]) -> Self {
        a.into_iter().zip(b).fold(Self::new(0.0), |sum, (a, b)| sum + a * b)
    }

    fn dot_entries(a: [Self; 3], b: [&Self; 3]) -> Self {
        Self::dot(a, b.map(Self::clone))
    }

    fn widen(value: Self) -> Self {
        value
    }
}
