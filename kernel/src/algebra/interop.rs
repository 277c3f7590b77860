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

/// Writes `(a, b, c)`, with the formatter's options for each item.
pub(crate) fn write_list(f: &mut fmt::Formatter<'_>, items: &[impl fmt::Display]) -> fmt::Result {
    f.write_str("(")?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            f.write_str(", ")?;
        }
        item.fmt(f)?;
    }
    f.write_str(")")
}

macro_rules! impl_coordinates {
    ($type:ident, $nalgebra:ty, $mint2:ident, $mint3:ident) => {
        impl<const D: usize, S: Space, T: Scalar> $type<D, S, T> {
            /// The coordinates.
            pub fn to_array(self) -> [T; D] {
                self.0.into()
            }

            /// Whether no coordinate is NaN or infinite.
            pub fn is_finite(self) -> bool {
                all_finite(&self.to_array())
            }

            /// The same numbers, declared to be of another space. Nothing is transformed.
            pub fn in_space<Other: Space>(self) -> $type<D, Other, T> {
                $type::wrap(self.0)
            }
        }

        impl<const D: usize, S: Space, T: Float> $type<D, S, T> {
            /// The coordinates, rounded to another scalar type. One that is too large becomes
            /// infinite.
            pub fn cast<U: Scalar>(self) -> $type<D, S, U> {
                self.to_array().map(|value| U::from_f64(value.into())).into()
            }
        }

        impl<const D: usize, S: Space, T: Scalar> fmt::Debug for $type<D, S, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut tuple = f.debug_tuple(stringify!($type));
                self.0.iter().fold(&mut tuple, |tuple, value| tuple.field(value)).finish()
            }
        }

        /// `(x, y, z)`. A width or a precision applies to each coordinate.
        impl<const D: usize, S: Space, T: Scalar + fmt::Display> fmt::Display for $type<D, S, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_list(f, &self.to_array())
            }
        }

        impl<S: Space, T: Scalar> $type<2, S, T> {
            /// The same x and y, with a third coordinate.
            pub fn extend(self, z: T) -> $type<3, S, T> {
                [self.x, self.y, z].into()
            }
        }

        impl<S: Space, T: Scalar> $type<3, S, T> {
            /// The first two coordinates.
            pub fn xy(self) -> $type<2, S, T> {
                [self.x, self.y].into()
            }
        }

        impl<const D: usize, S: Space, T: Scalar> Index<usize> for $type<D, S, T> {
            type Output = T;
            fn index(&self, axis: usize) -> &T {
                &self.0.data.0[0][axis]
            }
        }

        impl<const D: usize, S: Space, T: Scalar> IndexMut<usize> for $type<D, S, T> {
            fn index_mut(&mut self, axis: usize) -> &mut T {
                &mut self.0.data.0[0][axis]
            }
        }

        impl<const D: usize, S: Space, T: Scalar> From<[T; D]> for $type<D, S, T> {
            fn from(coordinates: [T; D]) -> Self {
                Self::wrap(coordinates.into())
            }
        }

        impl<const D: usize, S: Space, T: Scalar> From<&[T; D]> for $type<D, S, T> {
            fn from(coordinates: &[T; D]) -> Self {
                (*coordinates).into()
            }
        }

        impl<const D: usize, S: Space, T: Scalar> From<&Self> for $type<D, S, T> {
            fn from(value: &Self) -> Self {
                *value
            }
        }

        impl<const D: usize, S: Space, T: Scalar> From<$type<D, S, T>> for [T; D] {
            fn from(value: $type<D, S, T>) -> Self {
                value.to_array()
            }
        }

        impl<const D: usize, S: Space, T: Scalar> From<$nalgebra> for $type<D, S, T> {
            fn from(value: $nalgebra) -> Self {
                <[T; D]>::from(value).into()
            }
        }

        impl<const D: usize, S: Space, T: Scalar> From<$type<D, S, T>> for $nalgebra {
            fn from(value: $type<D, S, T>) -> Self {
                value.to_array().into()
            }
        }

        impl<const D: usize, S: Space, T> AbsDiffEq for $type<D, S, T>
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

        impl<const D: usize, S: Space, T> RelativeEq for $type<D, S, T>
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
        impl<const D: usize, S: Space, T: Scalar + serde::Serialize> serde::Serialize for $type<D, S, T> {
            fn serialize<W: serde::Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
                self.0.serialize(writer)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, const D: usize, S: Space, T> serde::Deserialize<'de> for $type<D, S, T>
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
        impl<S: Space, T: Scalar> Deref for $type<$dimension, S, T> {
            type Target = $fields<T>;
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<S: Space, T: Scalar> DerefMut for $type<$dimension, S, T> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        #[cfg(feature = "mint")]
        impl<S: Space, T: Scalar> From<mint::$mint<T>> for $type<$dimension, S, T> {
            fn from(value: mint::$mint<T>) -> Self {
                Into::<[T; $dimension]>::into(value).into()
            }
        }

        #[cfg(feature = "mint")]
        impl<S: Space, T: Scalar> From<$type<$dimension, S, T>> for mint::$mint<T> {
            fn from(value: $type<$dimension, S, T>) -> Self {
                value.to_array().into()
            }
        }
    };
}

impl_coordinates!(Point, nalgebra::Point<T, D>, Point2, Point3);
impl_coordinates!(Vector, SVector<T, D>, Vector2, Vector3);
