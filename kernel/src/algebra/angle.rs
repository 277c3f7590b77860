//! Angles that carry their unit.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::scalar::{Scalar, Trig};

/// An angle. Positive is counter-clockwise, seen from the tip of the axis. It is never wrapped, so
/// 360° does not equal 0°.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Angle<T = f64> {
    radians: T,
}

/// An `f64` angle in degrees. Multiples of 90 rotate exactly.
pub fn degrees(degrees: f64) -> Angle {
    Angle::from_degrees(degrees)
}

/// An `f64` angle in radians.
pub const fn radians(radians: f64) -> Angle {
    Angle::from_radians(radians)
}

impl<T: Trig> Angle<T> {
    /// The angle of so many radians.
    pub const fn from_radians(radians: T) -> Self {
        Self { radians }
    }

    /// The angle of so many degrees. Multiples of 90 rotate exactly.
    pub fn from_degrees(degrees: T) -> Self {
        Self::from_radians(degrees / T::from_f64(180.0) * T::pi())
    }

    /// The size in radians.
    pub fn radians(self) -> T {
        self.radians
    }

    /// The size in degrees.
    pub fn degrees(self) -> T {
        self.radians / T::pi() * T::from_f64(180.0)
    }

    /// The sine and the cosine.
    pub fn sin_cos(self) -> (T, T) {
        self.radians.sin_cos()
    }
}

impl<T: Scalar> Add for Angle<T> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { radians: self.radians + other.radians }
    }
}

impl<T: Scalar> Sub for Angle<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { radians: self.radians - other.radians }
    }
}

impl<T: Scalar> Neg for Angle<T> {
    type Output = Self;
    fn neg(self) -> Self {
        Self { radians: -self.radians }
    }
}

impl<T: Scalar> Mul<T> for Angle<T> {
    type Output = Self;
    fn mul(self, factor: T) -> Self {
        Self { radians: self.radians * factor }
    }
}

impl<T: Scalar> Div<T> for Angle<T> {
    type Output = Self;
    fn div(self, divisor: T) -> Self {
        Self { radians: self.radians / divisor }
    }
}
