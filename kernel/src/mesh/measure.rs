//! Area and volume.

use super::indexed::Mesh;
use crate::algebra::{Float, Point3, Space};

impl<S: Space, T: Float> Mesh<S, T> {
    /// The sum of the triangles' areas, taken in `f64`. It is not finite if it overflows that.
    pub fn area(&self) -> f64 {
        let twice = |[a, b, c]: [Point3<S>; 3]| (b - a).cross(c - a).length();
        self.corners().fold(0.0, |sum, corners| sum + twice(corners.map(Point3::cast))) / 2.0
    }

    /// The volume that a closed, oriented mesh encloses, taken in `f64`: negative if it faces inward,
    /// and not finite if it overflows. For any other mesh the number means nothing.
    pub fn volume(&self) -> f64 {
        enclosed_volume(self.corners())
    }
}

/// Sums cones from the first corner, since cones from a distant origin would cancel every digit.
pub(super) fn enclosed_volume<S: Space, T: Float>(
    triangles: impl Iterator<Item = [Point3<S, T>; 3]>,
) -> f64 {
    let mut apex = None;
    let sixfold = triangles.fold(0.0, |sum, corners| {
        let [a, b, c]: [Point3<S>; 3] = corners.map(Point3::cast);
        sum + (a - *apex.get_or_insert(a)).dot((b - a).cross(c - a))
    });
    sixfold / 6.0
}
