//! Finding, among the many faces around one apex, one that a point is in front of.

use alloc::vec::Vec;

use crate::algebra::Sign;
use crate::exact::orient3d;

/// The faces around a corner of a convex solid. Seen from the apex they are a convex polygon,
/// which a binary search can place a point in.
pub(super) struct Cone {
    apex: [f64; 3],
    /// Where each plane starts on the rim, and the position of its first face.
    creases: Vec<([f64; 3], usize)>,
}

impl Cone {
    /// Face `i` is `rim[i]`, the next rim point, and `apex`.
    pub(super) fn new(apex: [f64; 3], rim: &[[f64; 3]]) -> Self {
        let at = |position: usize| rim[position % rim.len()];
        let is_crease =
            |&i: &usize| orient3d([at(i + rim.len() - 1), at(i), at(i + 1), apex]) != Sign::Zero;
        Self { apex, creases: (0..rim.len()).filter(is_crease).map(|i| (rim[i], i)).collect() }
    }

    /// The positions of three faces. If `point` is in front of any face, it is of one of these.
    pub(super) fn suspects(&self, point: [f64; 3]) -> [usize; 3] {
        let (first, last) = (self.creases[0], self.creases.len() - 1);
        let is_passed = |crease: &([f64; 3], usize)| {
            orient3d([first.0, crease.0, self.apex, point]) != Sign::Negative
        };
        let wedge = 1 + self.creases[2..last].partition_point(is_passed);
        [wedge, 0, last].map(|crease| self.creases[crease].1)
    }
}
