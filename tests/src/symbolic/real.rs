//! The symbolic scalar.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use std::rc::Rc;

use num_rational::BigRational;
use num_traits::{One, Zero};
use uvn_kernel::algebra::{Scalar, Trig};

use super::path::{NEGATIVE, POSITIVE, Signs, ZERO};
use super::polynomial::Polynomial;
use super::prover::{PATH, check};

thread_local! {
    static ARENA: RefCell<Vec<Rc<Quotient>>> = RefCell::default();
}

/// Any real number: a handle to an expression, valid within one run of one law.
#[derive(Clone, Copy, Debug)]
pub struct Real(usize);

/// The power of each factor, none of which is zero on the current path.
type Denominator = BTreeMap<Polynomial, usize>;

#[derive(Clone, Default)]
struct Quotient {
    numerator: Polynomial,
    denominator: Denominator,
    /// It was built from squares and roots alone, which z3 is slow to see once they are expanded.
    never_negative: bool,
}

fn times(a: &Polynomial, b: &Polynomial) -> Polynomial {
    PATH.with_borrow(|path| a.times(b, &path.squares))
}

/// `start` times each factor, as often as `power` says given its own power.
fn expand(
    start: &Polynomial,
    factors: &Denominator,
    power: impl Fn(&Polynomial, usize) -> usize,
) -> Polynomial {
    let repeated =
        factors.iter().flat_map(|(factor, &own)| std::iter::repeat_n(factor, power(factor, own)));
    repeated.fold(start.clone(), |product, factor| times(&product, factor))
}

impl Real {
    /// A new unknown, called `name` in a counterexample.
    pub fn any(name: &str) -> Self {
        Self::from(Polynomial::variable(PATH.with_borrow_mut(|path| path.new_variable(name))))
    }

    /// So many new unknowns.
    pub fn several<const N: usize>(name: &str) -> [Self; N] {
        [(); N].map(|()| Self::any(name))
    }

    fn new(quotient: Quotient) -> Self {
        ARENA.with_borrow_mut(|arena| {
            arena.push(Rc::new(quotient));
            Self(arena.len() - 1)
        })
    }

    fn get(self) -> Rc<Quotient> {
        ARENA.with_borrow(|arena| arena[self.0].clone())
    }

    /// The numerator times the denominator, but for square factors: a polynomial of the same sign.
    fn sign_polynomial(self) -> Polynomial {
        expand(&self.get().numerator, &self.get().denominator, |_, power| power % 2)
    }

    fn has_sign(self, signs: Signs) -> bool {
        let polynomial = self.sign_polynomial();
        PATH.with_borrow_mut(|path| {
            if self.get().never_negative {
                path.know(&polynomial, ZERO | POSITIVE);
            }
            path.decide(&polynomial, signs)
        })
    }

    fn compare(self, other: Self, signs: Signs) -> bool {
        let other_is_zero = other.get().numerator == Polynomial::default();
        if other_is_zero { self } else { self - other }.has_sign(signs)
    }

    fn reciprocal(self) -> Self {
        check(!self.has_sign(ZERO), "no division is by zero");
        let Quotient { numerator, denominator, never_negative } = &*self.get();
        let (factor, monic) = numerator.factor();
        Self::new(Quotient {
            numerator: expand(&Polynomial::constant(factor.recip()), denominator, |_, power| power),
            denominator: monic.map(|monic| (monic, 1)).into_iter().collect(),
            never_negative: *never_negative,
        })
    }
}

impl From<Polynomial> for Real {
    fn from(numerator: Polynomial) -> Self {
        let never_negative =
            matches!(numerator.factor(), (value, None) if value >= BigRational::zero());
        Self::new(Quotient { numerator, never_negative, ..Quotient::default() })
    }
}

impl Scalar for Real {
    fn from_f64(value: f64) -> Self {
        Polynomial::constant(BigRational::from_float(value).expect("a real is finite")).into()
    }

    fn sqrt(self) -> Self {
        check(!self.has_sign(NEGATIVE), "no root is of a negative number");
        if self.has_sign(ZERO) {
            return Self::zero();
        }
        // √(n/d) is √(n·d)/|d|, less the factors of d that are squares already.
        let radicand = self.sign_polynomial();
        let numerator = PATH.with_borrow_mut(|path| path.root_of(radicand));
        let denominator = self
            .get()
            .denominator
            .iter()
            .map(|(f, power)| (f.clone(), power.div_ceil(2)))
            .collect();
        let root = Self::new(Quotient { numerator, denominator, never_negative: false });
        let root = if root.has_sign(NEGATIVE) { -root } else { root };
        Self::new(Quotient { never_negative: true, ..(*root.get()).clone() })
    }

    fn is_finite(self) -> bool {
        true
    }
}

/// Each call gives new unknowns, of which nothing is known but sin² + cos² = 1 and 3 < π < 4.
impl Trig for Real {
    fn pi() -> Self {
        let pi = Self::any("pi");
        super::assume(Self::from_f64(3.0) < pi && pi < Self::from_f64(4.0));
        pi
    }

    fn sin_cos(self) -> (Self, Self) {
        let sin = Self::any("sin");
        let square = (Self::one() - sin * sin).get().numerator.clone();
        (sin, PATH.with_borrow_mut(|path| path.with_square("cos", square)).into())
    }

    fn atan2(self, _: Self) -> Self {
        Self::any("angle")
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
            expand(&term.numerator, &denominator, |factor, power| {
                power - term.denominator.get(factor).unwrap_or(&0)
            })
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
        Self::new(Quotient {
            numerator: times(&a.numerator, &b.numerator),
            denominator,
            never_negative,
        })
    }
}

impl Neg for Real {
    type Output = Self;
    fn neg(self) -> Self {
        self * Self::from_f64(-1.0)
    }
}

impl Sub for Real {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl Div for Real {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        self.mul(other.reciprocal())
    }
}

macro_rules! impl_assignments {
    ($($trait:ident $method:ident $operator:tt),*) => {
        $(impl $trait for Real {
            fn $method(&mut self, other: Self) {
                *self = *self $operator other;
            }
        })*
    };
}

impl_assignments!(AddAssign add_assign +, SubAssign sub_assign -, MulAssign mul_assign *, DivAssign div_assign /);

impl Zero for Real {
    fn zero() -> Self {
        Polynomial::default().into()
    }

    fn is_zero(&self) -> bool {
        self.has_sign(ZERO)
    }
}

impl One for Real {
    fn one() -> Self {
        Polynomial::one().into()
    }
}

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
