//! Sines and cosines, of which only sin² + cos² = 1 and the formulas for sums are known.

use std::cell::RefCell;
use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use uvn_kernel::algebra::{Scalar, Trig};

use super::path::PATH;
use super::polynomial::Monomial;
use super::prover::assume;
use super::real::Real;

thread_local! {
    static ANGLES: RefCell<Angles> = RefCell::default();
}

#[derive(Default)]
struct Angles {
    pi: Option<Real>,
    arctangents: Vec<Real>,
    steps: BTreeMap<Monomial, Step>,
}

/// The fraction of a product of unknowns whose sine and cosine are known, and those two.
type Step = (BigRational, (Real, Real));

/// Drops the angles of the last run.
pub(super) fn forget() {
    ANGLES.take();
}

/// Quaternions halve their angles, so an unknown angle is two equal steps.
fn step_of(monomial: &Monomial) -> Step {
    let unknown_half = || {
        let sin = Real::any("sin");
        let square = (Real::one() - sin * sin).get().numerator.clone();
        let cos = PATH.with_borrow_mut(|path| path.facts.unknown("cos", Some(square)));
        (BigRational::new(1.into(), 2.into()), (sin, cos.into()))
    };
    ANGLES.with_borrow_mut(|all| {
        all.steps.entry(monomial.clone()).or_insert_with(unknown_half).clone()
    })
}

impl Trig for Real {
    /// An unknown between 3 and 4.
    fn pi() -> Self {
        let pi = ANGLES.with_borrow_mut(|all| *all.pi.get_or_insert_with(|| Self::any("pi")));
        assume(Self::from_f64(3.0) < pi && pi < Self::from_f64(4.0));
        pi
    }

    fn sin_cos(self) -> (Self, Self) {
        let (angle, mut sin, mut cos) = (self.get(), Self::zero(), Self::one());
        assert!(angle.denominator.is_empty(), "an angle is a polynomial");
        for (monomial, coefficient) in angle.numerator.terms() {
            let (fraction, (step_sin, step_cos)) = step_of(monomial);
            let steps = coefficient / fraction;
            assert!(steps.is_integer(), "an angle is a whole number of steps");
            let step_sin = if steps.is_negative() { -step_sin } else { step_sin };
            for _ in 0..steps.abs().to_u32().unwrap() {
                (sin, cos) = (sin * step_cos + cos * step_sin, cos * step_cos - sin * step_sin);
            }
        }
        (sin, cos)
    }

    /// An unknown, of which only the sine and the cosine are known.
    fn atan2(self, x: Self) -> Self {
        let radius = (self * self + x * x).sqrt();
        if radius.is_zero() {
            return Self::zero();
        }
        let (sin, cos) = (self / radius, x / radius);
        let known = ANGLES.with_borrow(|all| all.arctangents.clone());
        let is_same = |a: Self, b: Self| (a - b).get().numerator.terms().is_empty();
        let fits = |(known_sin, known_cos)| is_same(known_sin, sin) && is_same(known_cos, cos);
        known.into_iter().find(|angle| fits(angle.sin_cos())).unwrap_or_else(|| {
            let angle = Self::any("angle");
            let monomial = angle.get().numerator.variables().collect();
            ANGLES.with_borrow_mut(|all| {
                all.steps.insert(monomial, (BigRational::one(), (sin, cos)));
                all.arctangents.push(angle);
            });
            angle
        })
    }
}
