//! Exact signs from fixed-width integers, where the coordinates share a binary scale.

use core::array::from_fn;

use super::determinant::{Determinant, Entry, table};
use super::sign::Sign;

/// The sign of the determinant if every coordinate is a multiple of `2⁻⁶⁰ × scale`, where `scale`
/// is a power of two, and more than half of every coordinate.
///
/// In those units a difference is at most 2⁶². The four determinants have 2, 6, 12 and 72 terms,
/// so they stay below 2¹²⁶, 2¹⁸⁹, 2²⁵² and 2³¹⁷, and fit as many words as their degree.
#[inline(always)]
pub(super) fn sign<F: Determinant<D, N, L>, const D: usize, const N: usize, const L: usize>(
    points: &[[f64; D]; N],
    scale: f64,
) -> Option<Sign> {
    // Adding one of these rounds to a multiple of the unit, or of 2³² units, and leaves the count
    // in the low bits of the sum. Unlike a cast to `i64`, that runs on vectors.
    let (fine, coarse) = (scale * (1.5 / 256.0), scale * (1.5 * 16_777_216.0));
    let mut counts = [[0; D]; N];
    let mut lost_bits = 0;
    for (count, &value) in counts.as_flattened_mut().iter_mut().zip(points.as_flattened()) {
        let high = value + coarse;
        let rest = value - (high - coarse);
        let low = rest + fine;
        lost_bits |= ((low - fine) - rest).to_bits();
        *count = (high.to_bits() << 32).wrapping_add(low.to_bits());
    }
    // Through memory, or the compiler pairs the values above to suit the steps below, and stalls.
    let counts = core::hint::black_box(&counts);
    // The high bits are the same in every count, and cancel here.
    let entry = |row: usize, axis: usize| counts[row][axis].wrapping_sub(counts[N - 1][axis]);
    let rows = table(|row, axis| Count::<L>(entry(row, axis).cast_signed()));
    (lost_bits == 0).then(|| F::evaluate(&rows).sign())
}

/// The least scale whose unit is still a float.
pub(super) const LEAST_SCALE: f64 = f64::MIN_POSITIVE * 256.0;

/// A difference in units, for a determinant of `L` words.
#[derive(Clone, Copy)]
struct Count<const L: usize>(i64);

impl<const L: usize> Entry for Count<L> {
    type Quadratic = i128;
    type Value = Wide<L>;

    #[inline(always)]
    fn minor(a: [&Self; 2], b: [&Self; 2]) -> i128 {
        i128::from(a[0].0) * i128::from(b[1].0) - i128::from(a[1].0) * i128::from(b[0].0)
    }

    #[inline(always)]
    fn squared_length<const D: usize>(row: &[Self; D]) -> i128 {
        row.iter().map(|entry| i128::from(entry.0) * i128::from(entry.0)).sum()
    }

    #[inline(always)]
    fn dot<const N: usize>(a: [i128; N], b: [Wide<L>; N]) -> Wide<L> {
        let mut sum = Wide([0; L]);
        for i in 0..N {
            sum.add_product(a[i], b[i]);
        }
        sum
    }

    #[inline(always)]
    fn dot_entries(a: [i128; 3], b: [&Self; 3]) -> Wide<L> {
        // With both halves of `a` signed, each product is one instruction, and the sums fit.
        let (mut low, mut high) = (0, 0);
        for (a, &Self(b)) in a.into_iter().zip(b) {
            low += i128::from(a as i64) * i128::from(b);
            high += i128::from(((a + (1 << 63)) >> 64) as i64) * i128::from(b);
        }
        let upper = Self::widen(high + (low >> 64));
        Wide(from_fn(|word| if word == 0 { low as u64 } else { upper.0[word - 1] }))
    }

    #[inline(always)]
    fn widen(value: i128) -> Wide<L> {
        Wide(from_fn(|word| (value >> (64 * word).min(127)) as u64))
    }
}

/// An integer in two's complement, lowest word first.
#[derive(Clone, Copy)]
struct Wide<const L: usize>([u64; L]);

impl<const L: usize> Wide<L> {
    #[inline(always)]
    fn add_product(&mut self, a: i128, b: Self) {
        for (shift, factor) in [a as u64, (a >> 64) as u64].into_iter().enumerate() {
            let mut carry = 0;
            for i in shift..L {
                (self.0[i], carry) = factor.carrying_mul_add(b.0[i - shift], self.0[i], carry);
            }
        }
        // A negative `a` was read as 2¹²⁸ more than it is.
        let (if_negative, mut borrow) = ((a >> 127) as u64, false);
        for i in 2..L {
            (self.0[i], borrow) = self.0[i].borrowing_sub(b.0[i - 2] & if_negative, borrow);
        }
    }

    #[inline(always)]
    fn sign(self) -> Sign {
        let any_lower_bit = self.0[..L - 1].iter().fold(0, |bits, word| bits | word) != 0;
        Sign::of(self.0[L - 1].cast_signed() | i64::from(any_lower_bit))
    }
}
