//! Correctly rounded linear interpolation, which sections along an axis need by the million.

use super::estimate::{ROUNDING, UNDERFLOW};
use super::twofold::{exact_product, exact_sum};

/// The share of the way from one number to another at which a third lies, as the sum of two floats.
#[derive(Clone, Copy)]
pub(crate) struct Share(f64, f64);

impl Share {
    /// For a `value` strictly between `from` and `to`. It is right to 16u², where u = 2⁻⁵³.
    /// `None` if the arithmetic might underflow.
    #[inline(always)]
    pub(crate) fn new(from: f64, value: f64, to: f64) -> Option<Self> {
        let (part, whole) = (exact_sum(value, -from), exact_sum(to, -from));
        let high = part.0 / whole.0;
        let (product, loss) = exact_product(high, whole.0);
        let remainder = ((part.0 - product) - loss) + (part.1 - high * whole.1);
        (part.0.abs() > UNDERFLOW && high > UNDERFLOW).then_some(Self(high, remainder / whole.0))
    }

    /// The nearest floats to that share of the way from one point to another, if they are certain.
    #[inline(always)]
    pub(crate) fn of(self, from: [f64; 2], to: [f64; 2]) -> Option<[f64; 2]> {
        let ([x, other_x], [y, other_y]) = (self.range(from[0], to[0]), self.range(from[1], to[1]));
        // The difference of infinities is no zero.
        ((other_x - x) + (other_y - y) == 0.0).then_some([x + 0.0, y + 0.0])
    }

    /// The least and the greatest that the nearest float may be.
    #[inline(always)]
    fn range(self, from: f64, to: f64) -> [f64; 2] {
        let step = exact_sum(to, -from);
        let (product, loss) = exact_product(self.0, step.0);
        let (high, carry) = exact_sum(from, product);
        let low = carry + (loss + (self.0 * step.1 + self.1 * step.0));
        // The share's own error, and the roundings of the low parts, come to less than half of this.
        let error = 128.0 * ROUNDING * ROUNDING * (from.abs() + product.abs()) + UNDERFLOW;
        let error = if from == to { 0.0 } else { error };
        [high + (low - error), high + (low + error)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{Quotients, Ring, nearest_f64};
    use crate::point_set::scramble;

    struct Exact([f64; 5]);

    impl Quotients<f64, 1> for Exact {
        fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> ([R; 1], R) {
            let [start, value, end, from, to] = self.0.map(lift);
            ([from * (end.clone() - value.clone()) + to * (value - start.clone())], end - start)
        }
    }

    #[test]
    fn a_certain_answer_is_the_nearest() {
        let mut certain = 0;
        for case in 0..50_000_u64 {
            // Few bits make ties, and mixed exponents make differences that round.
            let mut values = core::array::from_fn(|at| {
                let bits = scramble(5 * case + at as u64);
                libm::scalbn((bits as i64 >> (case % 60)) as f64, (bits % (1 + case % 90)) as i32)
            });
            values[..3].sort_by(f64::total_cmp);
            let [start, value, end, from, to] = values;
            let share = Share::new(start, value, end).filter(|_| value < end);
            if let Some([nearest, 0.0]) = share.and_then(|share| share.of([from, 0.0], [to, 0.0])) {
                assert_eq!([nearest], nearest_f64(&Exact(values)), "{values:?}");
                certain += 1;
            }
        }
        assert!(certain > 40_000);
    }
}
