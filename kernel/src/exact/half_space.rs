//! The float filter of `orient3d`, prepared for one triangle and many points.

use core::array::from_fn;

use super::determinant::{Determinant, Entry, Orient3d};
use super::filter::Difference;

/// The plane of a counter-clockwise triangle, in floats.
#[derive(Clone, Copy)]
pub(crate) struct HalfSpace {
    anchor: [f64; 3],
    normal: [f64; 3],
    error: f64,
}

impl HalfSpace {
    /// `extent` is the size of a box around the triangle and every point to be measured.
    #[inline]
    pub(crate) fn new([anchor, b, c]: [[f64; 3]; 3], extent: [f64; 3]) -> Self {
        let [u, v] = [b, c].map(|corner| from_fn::<_, 3, _>(|i| Difference(corner[i] - anchor[i])));
        let minor = |i: usize, j: usize| Difference::minor([&u[i], &u[j]], [&v[i], &v[j]]);
        let normal = [minor(1, 2), minor(2, 0), minor(0, 1)];
        // A height is an `orient3d` determinant, and no last row has a greater bound than this.
        let worst = Difference::dot_entries(normal, extent.map(Difference).each_ref());
        let error = worst.error_after(Orient3d::ROUNDINGS);
        Self { anchor, normal: normal.map(|minor| minor.value), error }
    }

    /// How far `point` is in front, times twice the triangle's area. `None` if even the sign is
    /// in doubt.
    #[inline]
    pub(crate) fn height(&self, point: [f64; 3]) -> Option<f64> {
        let height: f64 = (0..3).map(|i| self.normal[i] * (point[i] - self.anchor[i])).sum();
        (height.abs() > self.error).then_some(height)
    }
}
