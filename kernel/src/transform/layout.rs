//! Transforms as plain matrices, in and out.

use core::fmt;

use approx::{AbsDiffEq, RelativeEq};
use nalgebra::{Matrix3, Matrix4, SMatrix};

use super::affine::{Affine, Affine2, Affine3};
use super::projective::Projective;
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Scalar, Space, Vector, World, write_list};
use crate::error::{Error, Result, ensure};

impl<const D: usize, A: Space, B: Space, T: Scalar> Affine<D, A, B, T> {
    /// The homogeneous matrix, with `N = D + 1`.
    fn to_matrix<const N: usize>(self) -> SMatrix<T, N, N> {
        let mut matrix = SMatrix::<T, N, N>::identity();
        matrix.fixed_view_mut::<D, D>(0, 0).copy_from(&self.linear);
        matrix.fixed_view_mut::<D, 1>(0, D).copy_from(&self.offset);
        matrix
    }

    fn from_matrix<const N: usize>(matrix: SMatrix<T, N, N>) -> Result<Self> {
        ensure_finite(matrix.as_slice(), "matrix")?;
        ensure(
            matrix.row(D).iter().eq(SMatrix::<T, N, N>::identity().row(D).iter()),
            Error::NotAffine,
        )?;
        Ok(Self::from_parts(
            matrix.fixed_view::<D, D>(0, 0).into(),
            matrix.fixed_view::<D, 1>(0, D).into(),
        ))
    }
}

impl<A: Space, B: Space, T: Scalar> Projective<A, B, T> {
    fn to_matrix(self) -> Matrix4<T> {
        self.matrix
    }

    fn from_matrix(matrix: Matrix4<T>) -> Result<Self> {
        ensure_finite(matrix.as_slice(), "matrix")?;
        Ok(Self::wrap(matrix))
    }
}

macro_rules! impl_layout {
    ($type:ident, $size:literal, $nalgebra:ident, $mint:ident) => {
        impl<A: Space, B: Space, T: Scalar> $type<A, B, T> {
            /// Reads a homogeneous matrix row by row, as it is printed.
            /// Fails if an entry is not finite, or the type cannot hold the last row.
            pub fn from_rows(rows: [[T; $size]; $size]) -> Result<Self> {
                Self::from_matrix($nalgebra::from(rows).transpose())
            }

            /// Reads a homogeneous matrix column by column, as OpenGL, glTF and wgpu store it.
            /// Fails as [`from_rows`](Self::from_rows) does.
            pub fn from_columns(columns: [[T; $size]; $size]) -> Result<Self> {
                Self::from_matrix($nalgebra::from(columns))
            }

            /// The homogeneous matrix, row by row.
            pub fn to_rows(self) -> [[T; $size]; $size] {
                $nalgebra::from(self).transpose().into()
            }

            /// The homogeneous matrix, column by column.
            pub fn to_columns(self) -> [[T; $size]; $size] {
                $nalgebra::from(self).into()
            }
        }

        /// The homogeneous matrix, as a list of its rows.
        impl<A: Space, B: Space, T: Scalar + fmt::Display> fmt::Display for $type<A, B, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_list(f, &self.to_rows().map(Vector::<$size, World, T>::from))
            }
        }

        impl<A: Space, B: Space, T: Scalar> From<$type<A, B, T>> for $nalgebra<T> {
            fn from(transform: $type<A, B, T>) -> Self {
                transform.to_matrix()
            }
        }

        impl<A: Space, B: Space, T: Scalar> TryFrom<$nalgebra<T>> for $type<A, B, T> {
            type Error = Error;
            fn try_from(matrix: $nalgebra<T>) -> Result<Self> {
                Self::from_matrix(matrix)
            }
        }

        #[cfg(feature = "mint")]
        impl<A: Space, B: Space, T: Scalar> From<$type<A, B, T>> for mint::$mint<T> {
            fn from(transform: $type<A, B, T>) -> Self {
                transform.to_columns().into()
            }
        }

        #[cfg(feature = "mint")]
        impl<A: Space, B: Space, T: Scalar> TryFrom<mint::$mint<T>> for $type<A, B, T> {
            type Error = Error;
            fn try_from(matrix: mint::$mint<T>) -> Result<Self> {
                Self::from_columns(matrix.into())
            }
        }

        #[cfg(feature = "serde")]
        impl<A: Space, B: Space, T: Scalar + serde::Serialize> serde::Serialize for $type<A, B, T> {
            fn serialize<W: serde::Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
                self.to_rows().serialize(writer)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, A: Space, B: Space, T> serde::Deserialize<'de> for $type<A, B, T>
        where
            T: Scalar + serde::Deserialize<'de>,
        {
            fn deserialize<R: serde::Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
                let rows = serde::Deserialize::deserialize(reader)?;
                Self::from_rows(rows).map_err(serde::de::Error::custom)
            }
        }

        impl<A: Space, B: Space, T: Scalar + AbsDiffEq<Epsilon = T>> AbsDiffEq for $type<A, B, T> {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                $nalgebra::from(*self).abs_diff_eq(&(*other).into(), epsilon)
            }
        }

        impl<A: Space, B: Space, T: Scalar + RelativeEq<Epsilon = T>> RelativeEq
            for $type<A, B, T>
        {
            fn default_max_relative() -> T {
                T::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: T, max_relative: T) -> bool {
                $nalgebra::from(*self).relative_eq(&(*other).into(), epsilon, max_relative)
            }
        }
    };
}

impl_layout!(Affine2, 3, Matrix3, ColumnMatrix3);
impl_layout!(Affine3, 4, Matrix4, ColumnMatrix4);
impl_layout!(Projective, 4, Matrix4, ColumnMatrix4);
