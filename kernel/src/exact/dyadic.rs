//! Exact sums and products of floats, at any length.
//!
//! The exponent counts whole words, as in CGAL's `Mpzf`, so a sum needs no shifts. Values of
//! ordinary size stay on the stack.

use core::ops::{Add, Mul, Sub};

use num_traits::float::FloatCore;
use smallvec::SmallVec;

use super::sign::Sign;

const INLINE_WORDS: usize = 12;

type Words = SmallVec<u64, INLINE_WORDS>;

/// `± words × 2^(64 × exponent)`.
pub(super) struct Dyadic {
    /// Lowest first. Neither end is zero, so zero has none.
    words: Words,
    exponent: i32,
    is_negative: bool,
}

impl Dyadic {
    /// Infinity stands for 2¹⁰²⁴.
    #[inline]
    pub(super) fn new(value: f64) -> Self {
        let (mantissa, exponent, sign) = value.integer_decode();
        let shifted = u128::from(mantissa) << (exponent & 63);
        let mut words = zeros(2);
        words.copy_from_slice(&[shifted as u64, (shifted >> 64) as u64]);
        Self::trimmed(words, (exponent >> 6).into(), sign < 0)
    }

    #[inline]
    fn trimmed(mut words: Words, mut exponent: i32, is_negative: bool) -> Self {
        let length = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let first = words.iter().position(|&word| word != 0).unwrap_or(0);
        if first > 0 {
            words.copy_within(first..length, 0);
            exponent += first as i32;
        }
        words.truncate(length - first);
        Self { words, exponent, is_negative }
    }

    pub(super) fn sign(&self) -> Sign {
        match (self.words.is_empty(), self.is_negative) {
            (true, _) => Sign::Zero,
            (false, true) => Sign::Negative,
            (false, false) => Sign::Positive,
        }
    }

    /// The nearest float to the quotient, or the even one of two.
    pub(super) fn over(mut self, mut denominator: Self) -> f64 {
        let sign = if self.is_negative == denominator.is_negative { 1.0 } else { -1.0 };
        (self.is_negative, denominator.is_negative) = (false, false);
        let ((above, up), (below, down)) = (self.leading(), denominator.leading());
        if above == 0.0 || below == 0.0 {
            return sign * above / below;
        }

        // The guess is a few floats off at most. Step to where the midpoints enclose the quotient.
        let mut bits = libm::scalbn(above / below, up - down).to_bits();
        let twice = self.clone() + self;
        let rounds_above = |bits: u64| {
            let ends = Self::new(f64::from_bits(bits)) + Self::new(f64::from_bits(bits + 1));
            let side = (twice.clone() - ends * denominator.clone()).sign();
            side == Sign::Positive || (side == Sign::Zero && bits & 1 == 1)
        };
        while bits < f64::INFINITY.to_bits() && rounds_above(bits) {
            bits += 1;
        }
        while bits > 0 && !rounds_above(bits - 1) {
            bits -= 1;
        }
        sign * f64::from_bits(bits)
    }

    /// The size, roughly, as a float and a power of two.
    fn leading(&self) -> (f64, i32) {
        let top = [self.end() - 2, self.end() - 1].map(|place| u128::from(self.word(place)));
        ((top[1] << 64 | top[0]) as f64, 64 * (self.end() - 2))
    }

    /// The place above the highest word.
    #[inline]
    fn end(&self) -> i32 {
        self.exponent + self.words.len() as i32
    }

    #[inline]
    fn word(&self, place: i32) -> u64 {
        self.words.get((place - self.exponent) as usize).copied().unwrap_or(0)
    }
}

#[inline]
fn zeros(length: usize) -> Words {
    let mut words = Words::from([0; INLINE_WORDS]);
    words.resize(length, 0);
    words
}

impl Clone for Dyadic {
    #[inline]
    fn clone(&self) -> Self {
        Self { words: Words::from(&self.words[..]), ..*self }
    }
}

impl Add for Dyadic {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        if self.words.is_empty() {
            return other;
        }
        if other.words.is_empty() {
            return self;
        }
        // In two's complement, with a word to spare for the carry or the sign.
        let exponent = self.exponent.min(other.exponent);
        let mut words = zeros((self.end().max(other.end()) + 1 - exponent) as usize);
        let sum = words.as_mut_slice();
        sum[(self.exponent - exponent) as usize..][..self.words.len()].copy_from_slice(&self.words);
        let subtracts = self.is_negative != other.is_negative;
        let flip = if subtracts { u64::MAX } else { 0 };
        let (addend, mut carry) = (other.words.as_slice(), subtracts);
        for (place, word) in sum[(other.exponent - exponent) as usize..].iter_mut().enumerate() {
            (*word, carry) = word.carrying_add(addend.get(place).unwrap_or(&0) ^ flip, carry);
        }

        let changes_sign = subtracts && !carry;
        if changes_sign {
            let mut borrow = false;
            for word in sum {
                (*word, borrow) = 0_u64.borrowing_sub(*word, borrow);
            }
        }
        Self::trimmed(words, exponent, self.is_negative != changes_sign)
    }
}

impl Sub for Dyadic {
    type Output = Self;
    #[inline]
    fn sub(self, mut other: Self) -> Self {
        other.is_negative ^= true;
        self + other
    }
}

impl Mul for Dyadic {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (left, right) = (self.words.as_slice(), other.words.as_slice());
        let mut words = zeros(left.len() + right.len());
        let product = words.as_mut_slice();
        for (shift, factor) in left.iter().enumerate() {
            let mut carry = 0;
            for (word, &term) in product[shift..].iter_mut().zip(right) {
                (*word, carry) = factor.carrying_mul_add(term, *word, carry);
            }
            product[shift + right.len()] = carry;
        }
        Self::trimmed(words, self.exponent + other.exponent, self.is_negative != other.is_negative)
    }
}
