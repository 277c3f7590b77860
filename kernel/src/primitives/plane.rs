//! Oriented planes.

use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Normal, Normal3, Point3, Scalar, Space, Vector3, World};
use crate::error::Result;

/// A plane with a front, which is the side that its normal points to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane<S: Space = World, T: Scalar = f64> {
    point: Point3<S, T>,
    /// As given: normalizing would round it, and so tilt the plane.
    perpendicular: Vector3<S, T>,
}

impl<T: Scalar, S: Space> Plane<S, T> {
    /// The plane through `point` that faces along `normal`, of any length.
    /// Fails if the normal is zero or either is not finite.
    pub fn new(point: Point3<S, T>, normal: impl Into<Vector3<S, T>>) -> Result<Self> {
        let perpendicular = normal.into();
        ensure_finite(&point.to_array(), "plane's point")?;
        perpendicular.as_direction("plane's normal")?;
        Ok(Self { point, perpendicular })
    }

    /// The point that the plane was given by.
    pub fn point(self) -> Point3<S, T> {
        self.point
    }

    /// The direction that the plane faces.
    pub fn normal(self) -> Normal3<S, T> {
        let scaled = self.perpendicular * T::safe_scale(&self.perpendicular.to_array());
        Normal(scaled / scaled.length())
    }

    /// `[a, b, c, d]`, such that `a·x + b·y + c·z + d` is zero on the plane and positive in front.
    pub fn coefficients(self) -> [T; 4] {
        let [a, b, c] = self.perpendicular.to_array();
        [a, b, c, -self.perpendicular.dot(self.point.to_vector())]
    }

    /// The distance to `point`, rounded; negative behind the plane.
    pub fn signed_distance(self, point: Point3<S, T>) -> T {
        self.normal().dot(point - self.point)
    }
}
