//! `incircle` for points such as pixels and height samples, on which floats do not round at all.

use num_traits::float::FloatCore;

use super::determinant::{Determinant, Entry, Incircle};
use super::filter::{Difference, rows};
use super::sign::Sign;
use super::stages::incircle;

/// The coarsest binary lattice that a set of points lies on.
pub(crate) struct Lattice {
    /// 2²⁶ squared units. If the rows' squared lengths sum to less, the terms sum to less than
    /// 2⁵² units to the fourth, so every intermediate value is a float.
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

    /// [`incircle`] for points of the set. It needs no second stage for the ties of a grid.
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
