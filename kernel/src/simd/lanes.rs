//! The operations that give the same bits on one lane and on sixteen, on every processor.

use core::num::Wrapping;
use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};

/// One `f32`, or sixteen in a SIMD register.
///
/// Mark functions over `Lanes` `#[inline(always)]`: only code that is inlined into a
/// `fearless_simd::dispatch!` is compiled for the wider instructions.
pub trait Lanes:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// A truth value in each lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// An integer in each lane.
    type Int: IntLanes<Float = Self>;

    /// `value` in as many lanes as `self` has.
    fn splat(self, value: f32) -> Self;

    /// The square root. It is NaN below zero.
    fn sqrt(self) -> Self;

    /// The absolute value.
    fn abs(self) -> Self;

    /// `self < other`, which is false for NaN.
    fn less(self, other: Self) -> Self::Mask;

    /// `self <= other`, which is false for NaN.
    fn less_or_equal(self, other: Self) -> Self::Mask;

    /// `yes` in the lanes where `mask` holds, and `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// The bit pattern.
    fn to_bits(self) -> Self::Int;

    /// The greatest whole number that is not above it.
    fn floor(self) -> Self;

    /// The whole part of a value within ±2³⁰.
    fn truncate(self) -> Self::Int;

    /// The greater of the two; `floor` if `self` is NaN.
    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        Self::select(floor.less(self), self, floor)
    }

    /// The lesser of the two; `ceiling` if `self` is NaN.
    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        Self::select(self.less(ceiling), self, ceiling)
    }

    /// The nearest value from `low` to `high`; `low` if `self` is NaN.
    #[inline(always)]
    fn within(self, low: f32, high: f32) -> Self {
        self.at_least(self.splat(low)).at_most(self.splat(high))
    }

    /// The nearest integer, ties to even, of a value within ±2²².
    #[inline(always)]
    fn round_to_int(self) -> Self::Int {
        // At this size floats are one apart, so the addition rounds, into the low bits.
        const SHIFT: f32 = (3 << 22) as f32;
        (self + SHIFT).to_bits() - self.splat(SHIFT).to_bits()
    }
}

/// One wrapping `i32`, or sixteen in a SIMD register.
pub trait IntLanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
{
    /// A float in each lane.
    type Float: Lanes<Int = Self>;

    /// `value` in as many lanes as `self` has.
    fn splat(self, value: i32) -> Self;

    /// Shifted towards the high bits.
    fn shift_left(self, bits: u32) -> Self;

    /// Shifted towards the low bits, keeping the sign.
    fn shift_right(self, bits: u32) -> Self;

    /// The lesser of the two.
    fn least(self, other: Self) -> Self;

    /// The greater of the two.
    fn greatest(self, other: Self) -> Self;

    /// The nearest float.
    fn to_f32(self) -> Self::Float;

    /// The float with this bit pattern.
    fn bits_as_f32(self) -> Self::Float;

    /// `yes` in the lanes where `mask` holds, and `no` elsewhere.
    #[inline(always)]
    fn select(mask: <Self::Float as Lanes>::Mask, yes: Self, no: Self) -> Self {
        Lanes::select(mask, yes.bits_as_f32(), no.bits_as_f32()).to_bits()
    }

    /// `self` in the lanes where `mask` holds, and zero elsewhere.
    #[inline(always)]
    fn only_where(self, mask: <Self::Float as Lanes>::Mask) -> Self {
        Self::select(mask, self, self.splat(0))
    }
}

/// Implements trait methods that are one expression each, all inlined.
macro_rules! inlined {
    ($(fn $name:ident $arguments:tt -> $output:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name $arguments -> $output { $body })*
    };
}

impl Lanes for f32 {
    type Mask = bool;
    type Int = Wrapping<i32>;

    inlined! {
        fn splat(self, value: f32) -> Self = value;
        fn sqrt(self) -> Self = num_traits::Float::sqrt(self);
        fn abs(self) -> Self = self.abs();
        fn less(self, other: Self) -> bool = self < other;
        fn less_or_equal(self, other: Self) -> bool = self <= other;
        fn select(mask: bool, yes: Self, no: Self) -> Self = if mask { yes } else { no };
        fn to_bits(self) -> Self::Int = Wrapping(self.to_bits().cast_signed());
        fn floor(self) -> Self = num_traits::Float::floor(self);
        fn truncate(self) -> Self::Int = Wrapping(self as i32);
    }
}

impl IntLanes for Wrapping<i32> {
    type Float = f32;

    inlined! {
        fn splat(self, value: i32) -> Self = Self(value);
        fn shift_left(self, bits: u32) -> Self = Self(self.0 << bits);
        fn shift_right(self, bits: u32) -> Self = Self(self.0 >> bits);
        fn least(self, other: Self) -> Self = self.min(other);
        fn greatest(self, other: Self) -> Self = self.max(other);
        fn to_f32(self) -> f32 = self.0 as f32;
        fn bits_as_f32(self) -> f32 = f32::from_bits(self.0.cast_unsigned());
    }
}

impl<S: Simd> Lanes for f32x16<S> {
    type Mask = mask32x16<S>;
    type Int = i32x16<S>;

    inlined! {
        fn splat(self, value: f32) -> Self = value.simd_into(self.simd);
        fn sqrt(self) -> Self = SimdFloat::sqrt(self);
        fn abs(self) -> Self = SimdBase::abs(self);
        fn less(self, other: Self) -> mask32x16<S> = self.simd_lt(other);
        fn less_or_equal(self, other: Self) -> mask32x16<S> = self.simd_le(other);
        fn select(mask: mask32x16<S>, yes: Self, no: Self) -> Self = mask.select(yes, no);
        fn to_bits(self) -> i32x16<S> = self.bitcast();
        fn floor(self) -> Self = SimdFloat::floor(self);
        fn truncate(self) -> i32x16<S> = self.simd.cvt_i32_f32x16(self);
    }

    // x86 defines its maximum and minimum as exactly these selections. Other processors do not.
    #[cfg(target_arch = "x86_64")]
    inlined! {
        fn at_least(self, floor: Self) -> Self = self.simd.max_f32x16(self, floor);
        fn at_most(self, ceiling: Self) -> Self = self.simd.min_f32x16(self, ceiling);
    }
}

impl<S: Simd> IntLanes for i32x16<S> {
    type Float = f32x16<S>;

    inlined! {
        fn splat(self, value: i32) -> Self = value.simd_into(self.simd);
        fn shift_left(self, bits: u32) -> Self = self << bits;
        fn shift_right(self, bits: u32) -> Self = self >> bits;
        fn least(self, other: Self) -> Self = self.simd.min_i32x16(self, other);
        fn greatest(self, other: Self) -> Self = self.simd.max_i32x16(self, other);
        fn to_f32(self) -> f32x16<S> = self.to_float();
        fn bits_as_f32(self) -> f32x16<S> = self.bitcast();
    }
}
