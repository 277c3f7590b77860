//! Angles that carry their unit.

use core::fmt;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::scalar::{Float, Scalar, Trig};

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

impl<T: Float> Angle<T> {
    /// The same angle, rounded to another scalar type. Multiples of 90° still rotate exactly.
    pub fn cast<U: Trig>(self) -> Angle<U> {
        let half_turns = self.radians / T::pi();
        let quarters = half_turns.into() * 2.0;
        if libm::round(quarters) == quarters {
            return Angle::from_radians(U::from_f64(half_turns.into()) * U::pi());
        }
        Angle::from_radians(U::from_f64(self.radians.into()))
    }
}

/// In degrees, as `90°`.
impl<T: Trig + fmt::Display> fmt::Display for Angle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.degrees(), f)?;
        f.write_str("°")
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
