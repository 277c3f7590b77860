//! The affine transform, and how it applies and composes.

use core::marker::PhantomData;
use core::ops::{Add, Mul};

use nalgebra::{SMatrix, SVector};

use crate::algebra::scalar::all_finite;
use crate::algebra::{Float, Homogeneous, Point, Scalar, Space, Vector, World};

/// A linear map followed by a translation, from the space `A` to the space `B`.
///
/// It applies with `*` to points, vectors, homogeneous points, other transforms and
/// [shapes](crate::primitives). It may be singular or hold a NaN, which [`inverse`](Self::inverse)
/// reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine<const D: usize, A, B, T: Scalar = f64> {
    pub(super) linear: SMatrix<T, D, D>,
    pub(super) offset: SVector<T, D>,
    spaces: PhantomData<(A, B)>,
}

/// An affine transform of the plane.
pub type Affine2<A = World, B = A, T = f64> = Affine<2, A, B, T>;

/// An affine transform of space.
pub type Affine3<A = World, B = A, T = f64> = Affine<3, A, B, T>;

impl<const D: usize, A: Space, B: Space, T: Scalar> Affine<D, A, B, T> {
    pub(crate) fn from_parts(linear: SMatrix<T, D, D>, offset: SVector<T, D>) -> Self {
        Self { linear, offset, spaces: PhantomData }
    }

    /// The transform that takes the origin to `origin` and the unit vectors to `axes`. It is
    /// singular if they are dependent; a [`CoordinateFrame`](super::CoordinateFrame) refuses that.
    pub fn from_axes(origin: Point<D, B, T>, axes: [Vector<D, B, T>; D]) -> Self {
        Self::from_parts(axes.map(Vector::to_array).into(), origin.0)
    }

    /// The image of the origin: the last column of the matrix.
    pub fn origin(self) -> Point<D, B, T> {
        Point::wrap(self.offset)
    }

    /// The images of the unit vectors: the other columns of the matrix.
    pub fn axes(self) -> [Vector<D, B, T>; D] {
        self.linear.data.0.map(Vector::from)
    }

    /// This transform and then `next`, which may be affine or projective.
    pub fn then<Next: Mul<Self>>(self, next: Next) -> Next::Output {
        next * self
    }

    /// Whether no entry is NaN or infinite.
    pub fn is_finite(self) -> bool {
        all_finite(self.linear.as_slice()) && all_finite(self.offset.as_slice())
    }

    /// The same matrix, declared to start from another space.
    pub fn with_source<Source: Space>(self) -> Affine<D, Source, B, T> {
        Affine::from_parts(self.linear, self.offset)
    }

    /// The same matrix, declared to end in another space.
    pub fn with_target<Target: Space>(self) -> Affine<D, A, Target, T> {
        Affine::from_parts(self.linear, self.offset)
    }

    /// Transforms a point given as bare coordinates, or many as [`Lanes`](crate::simd::Lanes).
    #[doc(hidden)]
    #[inline(always)]
    pub fn apply_to_lanes<L>(&self, point: [L; D]) -> [L; D]
    where
        L: Copy + Add<Output = L> + Add<T, Output = L> + Mul<T, Output = L>,
    {
        let mut image = product(&self.linear, point);
        for (coordinate, &offset) in image.iter_mut().zip(&self.offset.data.0[0]) {
            *coordinate = *coordinate + offset;
        }
        image
    }
}

/// A matrix times a column. The sums run left to right, so every caller gets the same bits.
#[inline(always)]
pub(super) fn product<T, L, const ROWS: usize, const COLUMNS: usize>(
    matrix: &SMatrix<T, ROWS, COLUMNS>,
    column: [L; COLUMNS],
) -> [L; ROWS]
where
    T: Scalar,
    L: Copy + Add<Output = L> + Mul<T, Output = L>,
{
    let columns = &matrix.data.0;
    let mut image = [column[0]; ROWS];
    for (row, sum) in image.iter_mut().enumerate() {
        *sum = column[0] * columns[0][row];
        for k in 1..COLUMNS {
            *sum = *sum + column[k] * columns[k][row];
        }
    }
    image
}

impl<const D: usize, A: Space, B: Space, T: Float> Affine<D, A, B, T> {
    /// The entries, rounded to another scalar type.
    pub fn cast<U: Scalar>(self) -> Affine<D, A, B, U> {
        Affine::from_axes(self.origin().cast(), self.axes().map(Vector::cast))
    }
}

impl<const D: usize, A: Space, B: Space, T: Scalar> Mul<Point<D, A, T>> for Affine<D, A, B, T> {
    type Output = Point<D, B, T>;
    #[inline]
    fn mul(self, point: Point<D, A, T>) -> Self::Output {
        self.apply_to_lanes(point.to_array()).into()
    }
}

impl<const D: usize, A: Space, B: Space, T: Scalar> Mul<Vector<D, A, T>> for Affine<D, A, B, T> {
    type Output = Vector<D, B, T>;
    #[inline]
    fn mul(self, vector: Vector<D, A, T>) -> Self::Output {
        product(&self.linear, vector.to_array()).into()
    }
}

impl<const D: usize, A: Space, B: Space, T: Scalar> Mul<Homogeneous<D, A, T>>
    for Affine<D, A, B, T>
{
    type Output = Homogeneous<D, B, T>;
    fn mul(self, Homogeneous { scaled, w }: Homogeneous<D, A, T>) -> Self::Output {
        Homogeneous { scaled: self * scaled + self.origin().to_vector() * w, w }
    }
}

impl<const D: usize, A: Space, B: Space, C: Space, T: Scalar> Mul<Affine<D, A, B, T>>
    for Affine<D, B, C, T>
{
    type Output = Affine<D, A, C, T>;
    fn mul(self, first: Affine<D, A, B, T>) -> Self::Output {
        Affine::from_axes(self * first.origin(), first.axes().map(|axis| self * axis))
    }
}
