//! Conversions to and from glam's vectors, quaternions and matrices.

use super::{Affine2, Affine3, Projective, Rotation};
use crate::algebra::{Normal, Point, Space, Unit, Vector};
use crate::error::{Error, Result};

macro_rules! convert_vector {
    ($float:ty, $dimension:literal, $theirs:ident) => {
        convert_vector!(@in $float, $dimension, $theirs, Point, Vector);
        convert_vector!(@out $float, $dimension, $theirs, Point, Vector, Unit, Normal);
    };
    (@in $float:ty, $dimension:literal, $theirs:ident, $($ours:ident),+) => {$(
        impl<S: Space> From<glam::$theirs> for $ours<$dimension, S, $float> {
            fn from(vector: glam::$theirs) -> Self {
                vector.to_array().into()
            }
        }
    )+};
    (@out $float:ty, $dimension:literal, $theirs:ident, $($ours:ident),+) => {$(
        impl<S: Space> From<$ours<$dimension, S, $float>> for glam::$theirs {
            fn from(vector: $ours<$dimension, S, $float>) -> Self {
                Self::from_array(vector.to_array())
            }
        }
    )+};
}

macro_rules! convert_quaternion {
    ($float:ty, $theirs:ident) => {
        /// Fails if the quaternion is zero or not finite.
        impl<S: Space> TryFrom<glam::$theirs> for Rotation<S, $float> {
            type Error = Error;
            fn try_from(quaternion: glam::$theirs) -> Result<Self> {
                Self::from_quaternion(quaternion.to_array())
            }
        }

        impl<S: Space> From<Rotation<S, $float>> for glam::$theirs {
            fn from(rotation: Rotation<S, $float>) -> Self {
                Self::from_array(rotation.to_quaternion())
            }
        }
    };
}

macro_rules! convert_matrix {
    ($float:ty, $ours:ident, $theirs:ident) => {
        /// Fails if an entry is not finite, or the type cannot hold the last row.
        impl<A: Space, B: Space> TryFrom<glam::$theirs> for $ours<A, B, $float> {
            type Error = Error;
            fn try_from(matrix: glam::$theirs) -> Result<Self> {
                Self::from_columns(matrix.to_cols_array_2d())
            }
        }

        impl<A: Space, B: Space> From<$ours<A, B, $float>> for glam::$theirs {
            fn from(transform: $ours<A, B, $float>) -> Self {
                Self::from_cols_array_2d(&transform.to_columns())
            }
        }
    };
}

macro_rules! convert_affine {
    ($float:ty, $ours:ident, $theirs:ident, $linear:ident) => {
        impl<A: Space, B: Space> From<glam::$theirs> for $ours<A, B, $float> {
            fn from(affine: glam::$theirs) -> Self {
                let axes = affine.$linear.to_cols_array_2d().map(Vector::from);
                Self::from_axes(affine.translation.into(), axes)
            }
        }

        impl<A: Space, B: Space> From<$ours<A, B, $float>> for glam::$theirs {
            fn from(affine: $ours<A, B, $float>) -> Self {
                let (axes, origin) = (affine.axes(), affine.origin());
                let column =
                    |i: usize| axes.get(i).map_or(origin.to_array(), |axis| axis.to_array());
                Self::from_cols_array_2d(&core::array::from_fn(column))
            }
        }
    };
}

convert_vector!(f32, 2, Vec2);
convert_vector!(f32, 3, Vec3);
convert_vector!(f32, 3, Vec3A);
convert_vector!(f64, 2, DVec2);
convert_vector!(f64, 3, DVec3);

convert_quaternion!(f32, Quat);
convert_quaternion!(f64, DQuat);

convert_matrix!(f32, Affine2, Mat3);
convert_matrix!(f32, Affine3, Mat4);
convert_matrix!(f32, Projective, Mat4);
convert_matrix!(f64, Affine2, DMat3);
convert_matrix!(f64, Affine3, DMat4);
convert_matrix!(f64, Projective, DMat4);

convert_affine!(f32, Affine2, Affine2, matrix2);
convert_affine!(f32, Affine3, Affine3A, matrix3);
convert_affine!(f64, Affine2, DAffine2, matrix2);
convert_affine!(f64, Affine3, DAffine3, matrix3);
