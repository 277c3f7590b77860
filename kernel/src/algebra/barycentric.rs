//! A point as a blend of the corners of a segment or a triangle.

use super::point::Point;
use super::scalar::{Scalar, ensure_finite, ensure_fits};
use super::space::Space;
use super::vector::Vector3;
use crate::error::{Error, Result, ensure};
use crate::exact::Sign;

impl<const D: usize, S: Space, T: Scalar> Point<D, S, T> {
    /// The weights of the two ends that give this point, or its foot on their line.
    /// Fails if the ends coincide or anything is not finite.
    pub fn barycentric_on_segment(self, [a, b]: [Self; 2]) -> Result<[T; 2]> {
        ensure_finite(self.0.as_slice(), "point")?;
        let direction = (b - a).as_direction("segment")?;
        let t = (self - a).dot(direction) / (b - a).dot(direction);
        ensure_fits(&[t], "weight")?;
        Ok([T::one() - t, t])
    }

    /// The weights of the three corners that give this point, or its foot on their plane.
    /// Fails if the corners are exactly collinear or anything is not finite.
    pub fn barycentric_on_triangle(self, corners: [Self; 3]) -> Result<[T; 3]> {
        ensure_finite(self.0.as_slice(), "point")?;
        Self::ensure_all_finite(&corners)?;
        let [a, b, c] = corners.map(Self::padded);
        let flat_along = |i, j| T::orient2d([a, b, c].map(|p| [p[i], p[j]])) == Sign::Zero;
        ensure(!(flat_along(0, 1) && flat_along(1, 2) && flat_along(2, 0)), Error::Collinear)?;

        let offsets = [b - a, c - a, self.padded() - a];
        let scale = T::safe_scale([offsets[0].to_array(), offsets[1].to_array()].as_flattened());
        let [ab, ac, ap] = offsets.map(|offset| offset * scale);
        let area = ab.accurate_cross(ac);
        let normal = area.as_direction("triangle").or(Err(Error::IllConditioned))?;
        let share = |part: Vector3<S, T>| part.dot(normal) / area.dot(normal);
        let (u, v) = (share(ap.accurate_cross(ac)), share(ab.accurate_cross(ap)));
        let weights = [T::one() - u - v, u, v];
        ensure_fits(&weights, "weight")?;
        Ok(weights)
    }

    /// The coordinates, filled up to three with zeros.
    fn padded(self) -> Vector3<S, T> {
        const { assert!(D <= 3) };
        core::array::from_fn(|i| if i < D { self[i] } else { T::zero() }).into()
    }
}
