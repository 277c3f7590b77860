//! The polynomials that decide how primitives meet.

use crate::algebra::{Point2, Polynomial, Ring, Scalar, Space};

/// Twice the signed area of a ring that is not empty.
pub(crate) struct Shoelace<'a, T: Scalar, S: Space>(pub(crate) &'a [Point2<S, T>]);

impl<T: Scalar, S: Space> Polynomial<T> for Shoelace<'_, T, S> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        let offset = |p: Point2<S, T>, axis: usize| lift(p[axis]) - lift(self.0[0][axis]);
        self.0.windows(2).skip(1).fold(lift(T::zero()), |sum, edge| {
            let (a, b) = (edge[0], edge[1]);
            sum + (offset(a, 0) * offset(b, 1) - offset(a, 1) * offset(b, 0))
        })
    }
}
