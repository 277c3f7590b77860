//! Floats as big integers, and determinants by their definition.

use num_bigint::BigInt;
use num_traits::{Float, One, Zero};
use uvn_kernel::algebra::Sign;

/// A point whose coordinates are whole numbers of some unit.
pub type Exact<const D: usize> = [BigInt; D];

/// The points in the largest unit that measures them all, and that unit's binary exponent.
pub fn to_integers<const D: usize>(points: &[[f64; D]]) -> (Vec<Exact<D>>, i32) {
    let odd_and_exponent = |value: f64| {
        let (mantissa, exponent, sign) = value.integer_decode();
        let zeros = mantissa.trailing_zeros();
        let odd = mantissa.checked_shr(zeros)? as i64 * i64::from(sign);
        Some((odd, i32::from(exponent) + zeros as i32))
    };
    let parts = points.as_flattened().iter().filter_map(|&value| odd_and_exponent(value));
    let unit = parts.map(|(_, exponent)| exponent).min().unwrap_or(0);
    let count = |value| {
        odd_and_exponent(value).map_or(BigInt::ZERO, |(odd, at)| BigInt::from(odd) << (at - unit))
    };
    (points.iter().map(|point| point.map(count)).collect(), unit)
}

/// `a − b`.
pub fn difference<const D: usize>(a: &Exact<D>, b: &Exact<D>) -> Exact<D> {
    std::array::from_fn(|axis| &a[axis] - &b[axis])
}

/// The dot product.
pub fn dot<const D: usize>(a: &Exact<D>, b: &Exact<D>) -> BigInt {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The normal of a counter-clockwise triangle, as long as twice its area.
pub fn normal([a, b, c]: [&Exact<3>; 3]) -> Exact<3> {
    let (u, v) = (difference(b, a), difference(c, a));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| &u[i] * &v[j] - &u[j] * &v[i])
}

/// The determinant whose rows are each point less the last. With `D + 2` points, each row ends
/// with its squared length.
pub fn determinant<const D: usize>(points: &[&Exact<D>]) -> BigInt {
    let (last, others) = points.split_last().expect("a determinant needs points");
    let row = |point: &&Exact<D>| {
        let row = difference(point, last);
        let lift = (others.len() > D).then(|| dot(&row, &row));
        row.into_iter().chain(lift).collect()
    };
    expand(&others.iter().map(row).collect::<Vec<_>>(), 0)
}

/// The sign of [`determinant`].
pub fn sign<const D: usize>(points: &[&Exact<D>]) -> Sign {
    Sign::of(determinant(points))
}

/// Laplace's expansion along the first row, leaving out the columns whose bit is set.
fn expand(rows: &[Vec<BigInt>], used_columns: u32) -> BigInt {
    let Some((first, rest)) = rows.split_first() else { return BigInt::one() };
    let columns = (0..first.len()).rev().filter(|column| used_columns >> column & 1 == 0);
    columns.fold(BigInt::zero(), |later_terms, column| {
        &first[column] * expand(rest, used_columns | 1 << column) - later_terms
    })
}
