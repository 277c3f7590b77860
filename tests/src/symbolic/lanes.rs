//! A real number as one lane, so that the rasterizer's setup runs on it.
//!
//! Its integers are reals too, and never wrap. A proof that reaches for their bits fails.

use std::ops::{Add, BitAnd, BitOr, Mul, Sub};

use num_traits::Zero;
use uvn_kernel::algebra::Scalar;
use uvn_kernel::simd::{IntLanes, Lanes};

use super::prover::check;
use super::real::Real;

fn no_bits() -> Real {
    panic!("a real number has no bits")
}

/// Implements methods that are one expression each.
macro_rules! methods {
    ($(fn $name:ident $arguments:tt -> $output:ty = $body:expr;)*) => {
        $(fn $name $arguments -> $output { $body })*
    };
}

impl Lanes for Real {
    type Mask = bool;
    type Int = Self;

    methods! {
        fn splat(self, value: f32) -> Self = Self::from_f64(value.into());
        fn sqrt(self) -> Self = Scalar::sqrt(self);
        fn abs(self) -> Self = self.abs();
        fn less(self, other: Self) -> bool = self < other;
        fn less_or_equal(self, other: Self) -> bool = self <= other;
        fn select(mask: bool, yes: Self, no: Self) -> Self = if mask { yes } else { no };
        fn to_bits(self) -> Self = no_bits();
        fn floor(self) -> Self = no_bits();
        fn truncate(self) -> Self = no_bits();
    }

    /// It serves to count how often an integer has wrapped.
    fn round_to_int(self) -> Self {
        check(self.is_zero(), "only zero is rounded");
        self
    }
}

impl IntLanes for Real {
    type Float = Self;

    methods! {
        fn splat(self, value: i32) -> Self = Self::from_f64(value.into());
        fn shift_left(self, _: u32) -> Self = no_bits();
        fn least(self, other: Self) -> Self = self.at_most(other);
        fn greatest(self, other: Self) -> Self = self.at_least(other);
        fn to_f32(self) -> Self = self;
        fn bits_as_f32(self) -> Self = no_bits();
    }

    /// A shift by 31 leaves only the sign.
    fn shift_right(self, bits: u32) -> Self {
        if bits == 31 {
            Self::from_f64(if self < Self::zero() { -1.0 } else { 0.0 })
        } else {
            no_bits()
        }
    }
}

macro_rules! impl_operators {
    ($($trait:ident<$other:ty> $method:ident = $body:expr;)*) => {
        $(impl $trait<$other> for Real {
            type Output = Self;
            fn $method(self, other: $other) -> Self {
                $body(self, other)
            }
        })*
    };
}

impl_operators! {
    Add<f32> add = |real: Real, float| real.add(Lanes::splat(real, float));
    Sub<f32> sub = |real: Real, float| real.sub(Lanes::splat(real, float));
    Mul<f32> mul = |real: Real, float| real.mul(Lanes::splat(real, float));
    BitAnd<Real> bitand = |_, _| no_bits();
    BitOr<Real> bitor = |_, _| no_bits();
}
