//! What points and vectors share as lists of coordinates: access, conversion and comparison.

use core::fmt;
use core::ops::{Deref, DerefMut, Index, IndexMut};

use approx::{AbsDiffEq, RelativeEq};
use nalgebra::SVector;
use nalgebra::coordinates::{XY, XYZ};

use super::point::Point;
use super::scalar::{Float, Scalar, all_finite};
use super::space::Space;
use super::vector::Vector;

macro_rules! impl_coordinates {
    ($type:ident, $nalgebra:ty, $mint2:ident, $mint3:ident) => {
        impl<T: Scalar, const D: usize, S: Space> $type<T, D, S> {
            /// The coordinates.
            pub fn to_array(self) -> [T; D] {
                self.0.into()
            }

            /// Whether no coordinate is NaN or infinite.
            pub fn is_finite(self) -> bool {
                all_finite(&self.to_array())
            }

            /// The same numbers, declared to be of another space. Nothing is transformed.
            pub fn in_space<Other: Space>(self) -> $type<T, D, Other> {
                $type::wrap(self.0)
            }
        }

        impl<T: Float, const D: usize, S: Space> $type<T, D, S> {
            /// The coordinates, rounded to another scalar type. One that is too large becomes
            /// infinite.
            pub fn cast<U: Scalar>(self) -> $type<U, D, S> {
                self.to_array().map(|value| U::from_f64(value.into())).into()
            }
        }

        impl<T: Scalar, const D: usize, S: Space> fmt::Debug for $type<T, D, S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut tuple = f.debug_tuple(stringify!($type));
                self.0.iter().fold(&mut tuple, |tuple, value| tuple.field(value)).finish()
            }
        }

        impl<T: Scalar, const D: usize, S: Space> Index<usize> for $type<T, D, S> {
            type Output = T;
            fn index(&self, axis: usize) -> &T {
                &self.0.data.0[0][axis]
            }
        }

        impl<T: Scalar, const D: usize, S: Space> IndexMut<usize> for $type<T, D, S> {
            fn index_mut(&mut self, axis: usize) -> &mut T {
                &mut self.0.data.0[0][axis]
            }
        }

        impl<T: Scalar, const D: usize, S: Space> From<[T; D]> for $type<T, D, S> {
            fn from(coordinates: [T; D]) -> Self {
                Self::wrap(coordinates.into())
            }
        }

        impl<T: Scalar, const D: usize, S: Space> From<$type<T, D, S>> for [T; D] {
            fn from(value: $type<T, D, S>) -> Self {
                value.to_array()
            }
        }

        impl<T: Scalar, const D: usize, S: Space> From<$nalgebra> for $type<T, D, S> {
            fn from(value: $nalgebra) -> Self {
                <[T; D]>::from(value).into()
            }
        }

        impl<T: Scalar, const D: usize, S: Space> From<$type<T, D, S>> for $nalgebra {
            fn from(value: $type<T, D, S>) -> Self {
                value.to_array().into()
            }
        }

        impl<T, const D: usize, S: Space> AbsDiffEq for $type<T, D, S>
        where
            T: Scalar + AbsDiffEq<Epsilon = T>,
        {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                self.0.abs_diff_eq(&other.0, epsilon)
            }
        }

        impl<T, const D: usize, S: Space> RelativeEq for $type<T, D, S>
        where
            T: Scalar + RelativeEq<Epsilon = T>,
        {
            fn default_max_relative() -> T {
                T::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: T, max_relative: T) -> bool {
                self.0.relative_eq(&other.0, epsilon, max_relative)
            }
        }

        #[cfg(feature = "serde")]
        impl<T: Scalar + serde::Serialize, const D: usize, S: Space> serde::Serialize for $type<T, D, S> {
            fn serialize<W: serde::Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
                self.0.serialize(writer)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, T, const D: usize, S: Space> serde::Deserialize<'de> for $type<T, D, S>
        where
            T: Scalar + serde::Deserialize<'de>,
        {
            fn deserialize<R: serde::Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
                SVector::deserialize(reader).map(Self::wrap)
            }
        }

        impl_coordinates!(@dimension $type, 2, XY, $mint2);
        impl_coordinates!(@dimension $type, 3, XYZ, $mint3);
    };
    (@dimension $type:ident, $dimension:literal, $fields:ident, $mint:ident) => {
        impl<T: Scalar, S: Space> Deref for $type<T, $dimension, S> {
            type Target = $fields<T>;
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<T: Scalar, S: Space> DerefMut for $type<T, $dimension, S> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        #[cfg(feature = "mint")]
        impl<T: Scalar, S: Space> From<mint::$mint<T>> for $type<T, $dimension, S> {
            fn from(value: mint::$mint<T>) -> Self {
                Into::<[T; $dimension]>::into(value).into()
            }
        }

        #[cfg(feature = "mint")]
        impl<T: Scalar, S: Space> From<$type<T, $dimension, S>> for mint::$mint<T> {
            fn from(value: $type<T, $dimension, S>) -> Self {
                value.to_array().into()
            }
        }
    };
}

impl_coordinates!(Point, nalgebra::Point<T, D>, Point2, Point3);
impl_coordinates!(Vector, SVector<T, D>, Vector2, Vector3);
