//! Which side of a line or plane a point is on.

use super::polynomial::{Polynomial, Ring, exact_sign};
use super::sign::Sign;

/// The sign of the determinant with rows `a − c` and `b − c`, for finite input.
pub(crate) fn orient2d(points: [[f64; 2]; 3]) -> Sign {
    let [a, b, c] = points.map(|[x, y]| [x, y, 0.0]);
    orient3d([a, b, [c[0], c[1], 1.0], c])
}

/// The sign of the determinant with rows `a − d`, `b − d` and `c − d`, for finite input.
pub(crate) fn orient3d(points: [[f64; 3]; 4]) -> Sign {
    exact_sign(&Volume(points))
}

struct Volume([[f64; 3]; 4]);

impl Polynomial<f64> for Volume {
    fn evaluate<R: Ring>(&self, lift: impl Fn(f64) -> R) -> R {
        let entry = |row: usize, i: usize| lift(self.0[row][i]) - lift(self.0[3][i]);
        let term = |i, j, k| entry(0, i) * (entry(1, j) * entry(2, k) - entry(1, k) * entry(2, j));
        term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1)
    }
}
