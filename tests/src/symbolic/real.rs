//! The symbolic scalar.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::iter::repeat_n;
use std::ops::{Add, Div, Mul};
use std::rc::Rc;

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use uvn_kernel::algebra::Scalar;

use super::facts::{ANY, NEGATIVE, POSITIVE, Signs, ZERO};
use super::path::PATH;
use super::polynomial::{Factors, Polynomial};
use super::prover::check;

thread_local! {
    static ARENA: RefCell<Vec<Rc<Quotient>>> = RefCell::default();
}

/// Any real number: a handle to an expression, valid within one run of one law.
#[derive(Clone, Copy, Debug)]
pub struct Real(usize);

#[derive(Clone, Default)]
pub(super) struct Quotient {
    pub(super) numerator: Polynomial,
    /// None of these is zero on the current path.
    pub(super) denominator: Factors,
    /// It was built from squares and roots alone, which z3 is slow to see once they are expanded.
    never_negative: bool,
}

/// Drops the expressions of the last run.
pub(super) fn forget() {
    ARENA.take();
}

fn times(a: &Polynomial, b: &Polynomial) -> Polynomial {
    PATH.with_borrow(|path| a.times(b, &path.facts.squares))
}

/// Each factor, as often as `count` says given its power.
fn repeated(
    factors: &Factors,
    count: impl Fn(&Polynomial, usize) -> usize,
) -> impl Iterator<Item = &Polynomial> {
    factors.iter().flat_map(move |(factor, &power)| repeat_n(factor, count(factor, power)))
}

impl Real {
    /// Greater than every real, for a far plane. Any use but a comparison fails the proof.
    pub const INFINITY: Self = Self(usize::MAX);

    /// A new unknown, called `name` in a counterexample.
    pub fn any(name: &str) -> Self {
        PATH.with_borrow_mut(|path| path.facts.unknown(name, None)).into()
    }

    /// So many new unknowns.
    pub fn several<const N: usize>(name: &str) -> [Self; N] {
        [(); N].map(|()| Self::any(name))
    }

    /// The distance from zero.
    pub fn abs(self) -> Self {
        if self.has_sign(NEGATIVE) { -self } else { self }
    }

    /// Cancels what it can.
    fn new(mut quotient: Quotient) -> Self {
        let Quotient { numerator, denominator, .. } = &mut quotient;
        denominator.retain(|factor, power| {
            while *power > 0
                && let Some(rest) = numerator.over(factor)
            {
                (*numerator, *power) = (rest, *power - 1);
            }
            *power > 0 && !numerator.terms().is_empty()
        });
        ARENA.with_borrow_mut(|arena| {
            arena.push(Rc::new(quotient));
            Self(arena.len() - 1)
        })
    }

    pub(super) fn get(self) -> Rc<Quotient> {
        check(self.is_finite(), "nothing is computed from infinity");
        ARENA.with_borrow(|arena| arena[self.0].clone())
    }

    fn has_sign(self, wanted: Signs) -> bool {
        let Quotient { numerator, denominator, never_negative } = &*self.get();
        let possible = if *never_negative { ZERO | POSITIVE } else { ANY };
        PATH.with_borrow_mut(|path| path.decide((numerator, denominator), possible, wanted))
    }

    fn compare(self, other: Self, wanted: Signs) -> bool {
        match (self.is_finite(), other.is_finite()) {
            (false, true) => wanted & POSITIVE != 0,
            (true, false) => wanted & NEGATIVE != 0,
            _ if other.get().numerator.terms().is_empty() => self.has_sign(wanted),
            _ => (self - other).has_sign(wanted),
        }
    }

    /// A constant and factors, whose product is the numerator.
    fn factorize(self) -> (BigRational, Factors) {
        PATH.with_borrow(|path| path.facts.factorize(&self.get().numerator))
    }

    /// One over a factor that is not zero. Roots stay out of denominators, where they cannot cancel.
    fn reciprocal_of(factor: &Polynomial) -> Self {
        match PATH.with_borrow(|path| path.facts.radicand_of(factor)) {
            Some(radicand) => Self::from(factor.clone()) / radicand.into(),
            None => Self::new(Quotient {
                numerator: Polynomial::one(),
                denominator: [(factor.clone(), 1)].into(),
                never_negative: false,
            }),
        }
    }

    /// The root of the size of a product, none of whose factors is zero.
    fn root_of(factors: &Factors) -> Self {
        let size = |factor: &Polynomial| Self::from(factor.clone()).abs();
        let squared = repeated(factors, |_, power| power / 2).map(size);
        let single = repeated(factors, |_, power| power % 2).map(|f| size(f).new_root());
        squared.chain(single).fold(Self::one(), Mul::mul)
    }

    /// The unknown that stands for the root of a positive polynomial.
    fn new_root(self) -> Self {
        PATH.with_borrow_mut(|path| path.facts.root_of(&self.get().numerator)).into()
    }

    fn known_not_negative(self, never_negative: bool) -> Self {
        Self::new(Quotient { never_negative, ..(*self.get()).clone() })
    }
}

impl From<Polynomial> for Real {
    fn from(numerator: Polynomial) -> Self {
        let never_negative = matches!(numerator.monic(), (value, None) if !value.is_negative());
        Self::new(Quotient { numerator, never_negative, ..Quotient::default() })
    }
}

impl From<BigRational> for Real {
    fn from(value: BigRational) -> Self {
        Polynomial::constant(value).into()
    }
}

impl Scalar for Real {
    fn from_f64(value: f64) -> Self {
        match value {
            f64::INFINITY => Self::INFINITY,
            _ => BigRational::from_float(value).expect("a real is finite").into(),
        }
    }

    fn sqrt(self) -> Self {
        check(!self.has_sign(NEGATIVE), "no root is of a negative number");
        if self.has_sign(ZERO) {
            return Self::zero();
        }
        let (constant, factors) = self.factorize();
        let size = constant.abs();
        let whole = BigRational::new(size.numer().sqrt(), size.denom().sqrt());
        let scale =
            if &whole * &whole == size { whole.into() } else { Self::from(size).new_root() };
        let root = scale * Self::root_of(&factors) / Self::root_of(&self.get().denominator);
        root.known_not_negative(true)
    }

    fn is_finite(self) -> bool {
        self.0 != Self::INFINITY.0
    }
}

impl Add for Real {
    type Output = Self;
    #[expect(clippy::suspicious_arithmetic_impl, reason = "it finds a common denominator")]
    fn add(self, other: Self) -> Self {
        let (a, b) = (self.get(), other.get());
        let mut denominator = a.denominator.clone();
        for (factor, &power) in &b.denominator {
            let common = denominator.entry(factor.clone()).or_default();
            *common = power.max(*common);
        }
        let [left, right] = [&a, &b].map(|term| {
            repeated(&denominator, |factor, power| {
                power - term.denominator.get(factor).unwrap_or(&0)
            })
            .fold(term.numerator.clone(), |product, factor| times(&product, factor))
        });
        Self::new(Quotient {
            numerator: left.plus(&right),
            denominator,
            never_negative: a.never_negative && b.never_negative,
        })
    }
}

impl Mul for Real {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.get(), other.get());
        let mut denominator = a.denominator.clone();
        for (factor, power) in &b.denominator {
            *denominator.entry(factor.clone()).or_default() += power;
        }
        let is_square = a.numerator == b.numerator && a.denominator == b.denominator;
        let never_negative = is_square || (a.never_negative && b.never_negative);
        let numerator = times(&a.numerator, &b.numerator);
        Self::new(Quotient { numerator, denominator, never_negative })
    }
}

impl Div for Real {
    type Output = Self;
    fn div(self, divisor: Self) -> Self {
        check(!divisor.has_sign(ZERO), "no division is by zero");
        let ((constant, factors), parts) = (divisor.factorize(), divisor.get());
        let below = repeated(&factors, |_, power| power).map(Self::reciprocal_of);
        let above = repeated(&parts.denominator, |_, power| power).cloned().map(Self::from);
        let reciprocal = below.chain(above).fold(Self::from(constant.recip()), Mul::mul);
        self.mul(reciprocal.known_not_negative(parts.never_negative))
    }
}

crate::complete_field!(Real);

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.compare(*other, ZERO)
    }
}

/// Each operator forks two ways, where `partial_cmp` would fork three.
impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(if self < other {
            Ordering::Less
        } else if self > other {
            Ordering::Greater
        } else {
            Ordering::Equal
        })
    }

    fn lt(&self, other: &Self) -> bool {
        self.compare(*other, NEGATIVE)
    }

    fn le(&self, other: &Self) -> bool {
        self.compare(*other, NEGATIVE | ZERO)
    }

    fn gt(&self, other: &Self) -> bool {
        self.compare(*other, POSITIVE)
    }

    fn ge(&self, other: &Self) -> bool {
        self.compare(*other, POSITIVE | ZERO)
    }
}
