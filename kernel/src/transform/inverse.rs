//! Determinants, inverses, and the inverse transpose that moves normals.

use core::ops::{Add, Mul};

use nalgebra::{SMatrix, SVector};

use super::affine::{Affine, product};
use crate::algebra::scalar::max;
use crate::algebra::{Float, Normal, Scalar, Sign, Space, Vector, Vector3};
use crate::error::{Error, Result, ensure};

impl<const D: usize, A: Space, B: Space, T: Scalar> Affine<D, A, B, T> {
    /// The factor by which areas (2D) or volumes (3D) scale, rounded; negative if it mirrors.
    pub fn determinant(self) -> T {
        let [x, y, z] = self.axes_in_3d();
        x.dot(y.accurate_cross(z))
    }

    /// Whether it mirrors, and so turns counter-clockwise faces clockwise. Decided exactly.
    /// Fails if the matrix is singular or not finite.
    pub fn flips_winding(self) -> Result<bool> {
        Ok(self.orientation()? == Sign::Negative)
    }

    /// The transform that undoes this one.
    ///
    /// Fails if the matrix is not finite, is singular (decided exactly), is so nearly singular that
    /// the rounded determinant has the wrong sign, or has an inverse too large for `T`.
    pub fn inverse(self) -> Result<Affine<D, B, A, T>> {
        let orientation = self.orientation()?;
        let axes = self.axes_in_3d();
        let scales = axes.map(|axis| T::safe_scale(axis.0.as_slice()));
        let [x, y, z] = [0, 1, 2].map(|i| axes[i] * scales[i]);
        let cofactors = [y.accurate_cross(z), z.accurate_cross(x), x.accurate_cross(y)];
        let determinant = x.dot(cofactors[0]);
        ensure(Sign::of(determinant) == orientation, Error::IllConditioned)?;

        let linear = SMatrix::from_fn(|row, i| cofactors[row][i] / determinant * scales[row]);
        let inverse = Affine::from_parts(linear, product(&linear, (-self.offset).into()).into());
        ensure(inverse.is_finite(), Error::Overflow("inverse"))?;
        Ok(inverse)
    }

    /// The inverse transpose, which keeps normals perpendicular to their surfaces and on the same
    /// side of them. Fails as [`inverse`](Self::inverse) does.
    pub fn normal_transform(self) -> Result<NormalTransform<D, A, B, T>> {
        ensure(self.is_finite(), Error::NotFinite("matrix"))?;
        let linear = self.linear * T::safe_scale(self.linear.as_slice());
        let inverse = Self::from_parts(linear, SVector::zeros()).inverse()?.linear.transpose();
        let scaled = inverse * T::safe_scale(inverse.as_slice());
        Ok(NormalTransform(Affine::from_parts(scaled, SVector::zeros())))
    }

    /// The exact sign of the determinant, which is not zero.
    pub(super) fn orientation(self) -> Result<Sign> {
        ensure(self.is_finite(), Error::NotFinite("matrix"))?;
        let [x, y, z] = self.axes_in_3d().map(Vector::to_array);
        let sign = T::orient3d([x, y, z, [T::zero(); 3]]);
        ensure(sign != Sign::Zero, Error::Singular)?;
        Ok(sign)
    }

    /// The columns of the linear part, filled up to 3×3 from the identity.
    pub(super) fn axes_in_3d(self) -> [Vector3<B, T>; 3] {
        const { assert!(D <= 3) };
        let entry = |row, column| match (max(row, column) < D, row == column) {
            (true, _) => self.linear[(row, column)],
            (false, true) => T::one(),
            (false, false) => T::zero(),
        };
        nalgebra::Matrix3::from_fn(entry).data.0.map(Vector::from)
    }
}

/// How an affine transform moves normals, from [`Affine::normal_transform`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NormalTransform<const D: usize, A, B, T: Scalar = f64>(Affine<D, A, B, T>);

impl<const D: usize, A: Space, B: Space, T: Scalar> NormalTransform<D, A, B, T> {
    /// The normal of the transformed surface.
    /// Fails only if the transform is so nearly singular that the result rounds to zero.
    pub fn apply(&self, normal: Normal<D, A, T>) -> Result<Normal<D, B, T>> {
        Normal::new(self.0 * normal.to_vector()).or(Err(Error::IllConditioned))
    }

    /// Transforms a normal given as bare coordinates, or many as [`Lanes`](crate::simd::Lanes).
    /// The result has the right direction, but not length one.
    #[doc(hidden)]
    #[inline(always)]
    pub fn apply_to_lanes<L>(&self, normal: [L; D]) -> [L; D]
    where
        L: Copy + Add<Output = L> + Mul<T, Output = L>,
    {
        product(&self.0.linear, normal)
    }
}

impl<const D: usize, A: Space, B: Space, T: Float> NormalTransform<D, A, B, T> {
    /// The entries, rounded to another scalar type.
    pub fn cast<U: Scalar>(self) -> NormalTransform<D, A, B, U> {
        NormalTransform(self.0.cast())
    }
}
