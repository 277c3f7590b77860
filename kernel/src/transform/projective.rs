//! The general 4×4 transform.

use core::marker::PhantomData;
use core::ops::{Add, Mul};

use nalgebra::{Matrix3, Matrix4, Vector3};

use super::affine::{Affine3, product};
use crate::algebra::scalar::{all_finite, ensure_finite, ensure_fits};
use crate::algebra::{Float, Homogeneous3, Point3, Polynomial, Ring, Scalar, Sign, Space, World};
use crate::error::{Error, Result, ensure};

/// A 4×4 matrix from the space `A` to the space `B`, such as a camera's projection.
///
/// It applies with `*` and gives homogeneous points, so the division by w is never skipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projective<A = World, B = A, T: Scalar = f64> {
    pub(super) matrix: Matrix4<T>,
    spaces: PhantomData<(A, B)>,
}

impl<A: Space, B: Space, T: Scalar> Projective<A, B, T> {
    pub(crate) fn wrap(matrix: Matrix4<T>) -> Self {
        Self { matrix, spaces: PhantomData }
    }

    /// This transform and then `next`, which may be affine or projective.
    pub fn then<Next: Mul<Self>>(self, next: Next) -> Next::Output {
        next * self
    }

    /// Whether no entry is NaN or infinite.
    pub fn is_finite(self) -> bool {
        all_finite(self.matrix.as_slice())
    }

    /// The determinant, rounded. A singular matrix need not give exactly zero;
    /// [`inverse`](Self::inverse) decides that exactly.
    pub fn determinant(self) -> T {
        Determinant(self.matrix.data.0).evaluate(|entry| entry)
    }

    /// The transform that undoes this one. Fails as [`Affine::inverse`](super::Affine::inverse) does.
    pub fn inverse(self) -> Result<Projective<B, A, T>> {
        ensure_finite(self.matrix.as_slice(), "matrix")?;
        let orientation = T::exact_sign(&Determinant(self.matrix.data.0));
        ensure(orientation != Sign::Zero, Error::Singular)?;

        let scales = self.matrix.data.0.map(|column| T::safe_scale(&column));
        let scaled = Matrix4::from_fn(|row, column| self.matrix[(row, column)] * scales[column]);
        let determinant = Self::wrap(scaled).determinant();
        ensure(Sign::of(determinant) == orientation, Error::IllConditioned)?;
        let inverse =
            Matrix4::from_fn(|row, i| cofactor(&scaled, i, row) / determinant * scales[row]);
        ensure_fits(inverse.as_slice(), "inverse")?;
        Ok(Projective::wrap(inverse))
    }

    /// Transforms a point given as bare coordinates, or many as [`Lanes`](crate::simd::Lanes),
    /// to `[x, y, z, w]`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn apply_to_lanes<L>(&self, point: [L; 3]) -> [L; 4]
    where
        L: Copy + Add<Output = L> + Add<T, Output = L> + Mul<T, Output = L>,
    {
        let [x_axis, y_axis, z_axis, offset] = self.matrix.data.0;
        let [x, y, z, w] = product::<T, L, 4, 3>(&[x_axis, y_axis, z_axis].into(), point);
        [x + offset[0], y + offset[1], z + offset[2], w + offset[3]]
    }
}

/// The determinant of a 4×4 matrix, by the 2×2 minors of its two halves.
struct Determinant<T>([[T; 4]; 4]);

impl<T: Scalar> Polynomial<T> for Determinant<T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        let [a, b, c, d] = self.0;
        let minor = |p: [T; 4], q: [T; 4], i: usize, j: usize| {
            lift(p[i]) * lift(q[j]) - lift(p[j]) * lift(q[i])
        };
        let pair = |i, j, k, l| {
            minor(a, b, i, j) * minor(c, d, k, l) + minor(a, b, k, l) * minor(c, d, i, j)
        };
        pair(0, 1, 2, 3) + pair(0, 2, 3, 1) + pair(0, 3, 1, 2)
    }
}

fn cofactor<T: Scalar>(matrix: &Matrix4<T>, row: usize, column: usize) -> T {
    let skipping = |skipped, index| index + usize::from(index >= skipped);
    let minor = Matrix3::from_fn(|r, c| matrix[(skipping(row, r), skipping(column, c))]);
    let minor = Affine3::<World, World, T>::from_parts(minor, Vector3::zeros()).determinant();
    if (row + column).is_multiple_of(2) { minor } else { -minor }
}

impl<A: Space, B: Space, T: Float> Projective<A, B, T> {
    /// The entries, rounded to another scalar type.
    pub fn cast<U: Scalar>(self) -> Projective<A, B, U> {
        Projective::wrap(self.matrix.map(|entry| U::from_f64(entry.into())))
    }
}

impl<A: Space, B: Space, T: Scalar> From<Affine3<A, B, T>> for Projective<A, B, T> {
    fn from(affine: Affine3<A, B, T>) -> Self {
        Self::wrap(affine.to_columns().into())
    }
}

impl<A: Space, B: Space, T: Scalar> Mul<Point3<A, T>> for Projective<A, B, T> {
    type Output = Homogeneous3<B, T>;
    #[inline]
    fn mul(self, point: Point3<A, T>) -> Self::Output {
        self.apply_to_lanes(point.to_array()).into()
    }
}

impl<A: Space, B: Space, T: Scalar> Mul<Homogeneous3<A, T>> for Projective<A, B, T> {
    type Output = Homogeneous3<B, T>;
    fn mul(self, point: Homogeneous3<A, T>) -> Self::Output {
        product(&self.matrix, point.to_array()).into()
    }
}

impl<A: Space, B: Space, C: Space, T: Scalar> Mul<Projective<A, B, T>> for Projective<B, C, T> {
    type Output = Projective<A, C, T>;
    fn mul(self, first: Projective<A, B, T>) -> Self::Output {
        Projective::wrap(first.matrix.data.0.map(|column| product(&self.matrix, column)).into())
    }
}

impl<A: Space, B: Space, C: Space, T: Scalar> Mul<Affine3<A, B, T>> for Projective<B, C, T> {
    type Output = Projective<A, C, T>;
    fn mul(self, first: Affine3<A, B, T>) -> Self::Output {
        self * Projective::from(first)
    }
}

impl<A: Space, B: Space, C: Space, T: Scalar> Mul<Projective<A, B, T>> for Affine3<B, C, T> {
    type Output = Projective<A, C, T>;
    fn mul(self, first: Projective<A, B, T>) -> Self::Output {
        Projective::from(self) * first
    }
}
