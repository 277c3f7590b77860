//! Predicates for points such as pixels and height samples, on which floats do not round at all.

use num_traits::float::FloatCore;

use super::determinant::{Determinant, Entry, Incircle, Orient2d};
use super::filter::{Difference, rows};
use super::sign::Sign;
use super::stages::{incircle, orient2d};

/// The coarsest binary lattice that a set of points lies on.
pub(crate) struct Lattice {
    /// 2²⁶ squared units. If the rows' squared lengths sum to less, the terms sum to less than
    /// 2⁵² units to the fourth, so every intermediate value of `incircle` is a float. The two
    /// products of `orient2d` are floats if their own sizes sum to less.
    exact_below: f64,
}

impl Lattice {
    pub(crate) fn of(coordinates: impl Iterator<Item = f64>) -> Self {
        /// The fourth power of a unit beyond this might underflow or overflow.
        const MOST_EXPONENT: i32 = 200;
        let lowest_bit = |value: f64| {
            let (mantissa, exponent, _) = value.integer_decode();
            i32::from(exponent) + mantissa.trailing_zeros() as i32
        };
        let unit =
            coordinates.filter(|&value| value != 0.0).map(lowest_bit).fold(MOST_EXPONENT, i32::min);
        Self {
            exact_below: if unit < -MOST_EXPONENT { 0.0 } else { libm::scalbn(1.0, 2 * unit + 26) },
        }
    }

    /// [`orient2d`] for points of the set. It needs no second stage for the ties of a grid.
    #[inline(always)]
    pub(crate) fn orient2d(&self, points: [[f64; 2]; 3]) -> Sign {
        let estimate = Orient2d::evaluate(&rows(&points));
        if estimate.magnitude < self.exact_below {
            Sign::of(estimate.value)
        } else {
            orient2d(points)
        }
    }

    /// The same for [`incircle`].
    #[inline(always)]
    pub(crate) fn incircle(&self, points: [[f64; 2]; 4]) -> Sign {
        let rows = rows(&points);
        let lift = |row: usize| Difference::squared_length(&rows[row]).value;
        if lift(0) + lift(1) + lift(2) < self.exact_below {
            Sign::of(Incircle::evaluate(&rows).value)
        } else {
            incircle(points)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Consecutive Fibonacci numbers make triangles of the least area, ever longer and thinner.
    #[test]
    fn slivers_keep_their_signs_where_floats_begin_to_round() {
        let (mut a, mut b) = (1.0, 2.0);
        for _ in 0..70 {
            let points = [[a, b], [b, a + b], [0.0, 0.0], [a + b, a + 2.0 * b]];
            let lattice = Lattice::of(points.into_iter().flatten());
            let corners = [points[0], points[1], points[2]];
            assert_ne!(orient2d(corners), Sign::Zero);
            assert_eq!(lattice.orient2d(corners), orient2d(corners));
            assert_eq!(lattice.incircle(points), incircle(points));
            (a, b) = (b, a + b);
        }
    }
}
