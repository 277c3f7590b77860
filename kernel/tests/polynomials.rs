//! Signs and quotients of random formulas, against rationals.

use num_rational::BigRational;
use num_traits::{Signed, Zero};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_kernel::algebra::{Float, Polynomial, Ring, Scalar, Sign};

#[derive(Clone, Debug)]
enum Formula<T> {
    Number(T),
    Sum(Box<[Self; 2]>),
    Difference(Box<[Self; 2]>),
    Product(Box<[Self; 2]>),
}

use Formula::{Difference, Number, Product, Sum};

impl<T: Float> Formula<T> {
    fn random(random: &mut Pcg64, depth: u32, kind: u32) -> Self {
        if depth == 0 {
            let unit = random.random_range(-1.0..1.0);
            return Number(T::from_f64(match kind {
                0 => random.random_range(-3..4).into(),
                1 => unit,
                2 => 1.0 + unit * 1e-6,
                3 => libm::scalbn(unit, random.random_range(-60..60)),
                _ if size_of::<T>() == 4 => libm::scalbn(unit, random.random_range(-149..127)),
                _ => libm::scalbn(unit, random.random_range(-1074..1023)),
            }));
        }
        let parts = Box::new([0; 2].map(|_| Self::random(random, depth - 1, kind)));
        [Sum, Difference, Product, Product][random.random_range(0..4)](parts)
    }

    /// The same value, by other roundings.
    fn rearranged(&self) -> Self {
        let Product(factors) = self else { return self.clone() };
        let times = |term: &Self| Product(Box::new([term.rearranged(), factors[0].rearranged()]));
        match &factors[1] {
            Sum(terms) => Sum(Box::new(terms.each_ref().map(times))),
            Difference(terms) => Difference(Box::new(terms.each_ref().map(times))),
            other => times(other),
        }
    }

    fn value<R: Ring>(&self, lift: &impl Fn(T) -> R) -> R {
        match self {
            Number(number) => lift(*number),
            Sum(parts) => parts[0].value(lift) + parts[1].value(lift),
            Difference(parts) => parts[0].value(lift) - parts[1].value(lift),
            Product(parts) => parts[0].value(lift) * parts[1].value(lift),
        }
    }
}

impl<T: Float> Polynomial<T> for Formula<T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        self.value(&lift)
    }
}

fn rational(value: impl Into<f64>) -> BigRational {
    BigRational::from_float(value.into()).unwrap()
}

/// A plain formula, a tie, and a near tie.
fn formulas<T: Float>(random: &mut Pcg64, kind: u32) -> [Formula<T>; 3] {
    let depth = random.random_range(1..if kind < 4 { 5 } else { 3 });
    let plain = Formula::random(random, depth, kind);
    let tie = Difference(Box::new([plain.clone(), plain.rearranged()]));
    let hair = Number(T::from_f64(libm::scalbn(1.0, random.random_range(-120..-40))));
    let near = Sum(Box::new([tie.clone(), Product(Box::new([plain.clone(), hair]))]));
    [plain, tie, near]
}

fn check<T: Float>(neighbors: fn(T) -> [T; 2], largest: T) {
    let random = &mut Pcg64::seed_from_u64(1);
    for round in 0..1000 {
        let denominator = &formulas::<T>(random, round % 5)[round as usize % 2 * 2];
        let below = denominator.evaluate(rational);
        for formula in formulas::<T>(random, round % 5) {
            let above = formula.evaluate(rational);
            assert_eq!(T::exact_sign(&formula), Sign::of(above.clone()), "{formula:?}");
            if below.is_zero() {
                continue;
            }
            let (rounded, exact) = (T::quotient(&formula, denominator), above / &below);
            if !rounded.is_finite() {
                assert!(exact.abs() > rational(largest) && Sign::of(rounded) == Sign::of(exact));
                continue;
            }
            let error = |value: T| (rational(value) - &exact).abs();
            for neighbor in neighbors(rounded).into_iter().filter(|value| value.is_finite()) {
                assert!(error(rounded) <= error(neighbor), "{formula:?} / {denominator:?}");
            }
        }
    }
}

#[test]
fn signs_are_exact_and_quotients_are_the_nearest_float() {
    check::<f64>(|value| [value.next_down(), value.next_up()], f64::MAX);
    check::<f32>(|value| [value.next_down(), value.next_up()], f32::MAX);
}

#[test]
fn midpoints_go_to_the_even_float_and_a_hair_decides_otherwise() {
    fn sum<T: Float>([a, b, c]: [T; 3]) -> T {
        let sum = Sum(Box::new([Sum(Box::new([Number(a), Number(b)])), Number(c)]));
        let three = Number(T::from_f64(3.0));
        T::quotient(&Product(Box::new([sum, three.clone()])), &three)
    }
    let (half, odd) = (f64::EPSILON / 2.0, 1_f64.next_up());
    assert_eq!([sum([1.0, half, 0.0]), sum([odd, half, 0.0])], [1.0, odd.next_up()]);
    assert_eq!([sum([1.0, half, 1e-300]), sum([odd, half, -1e-300])], [odd; 2]);
    let (half, odd) = (f32::EPSILON / 2.0, 1_f32.next_up());
    assert_eq!([sum([1.0, half, 0.0]), sum([odd, half, 0.0])], [1.0, odd.next_up()]);
    assert_eq!([sum([1.0, half, 1e-30]), sum([odd, half, -1e-30])], [odd; 2]);

    let half = (f64::MAX - f64::MAX.next_down()) / 2.0;
    assert_eq!(
        [sum([f64::MAX, half, -1.0]), sum([f64::MAX, half, 0.0])],
        [f64::MAX, f64::INFINITY]
    );
    let halved = |value| f64::quotient(&Number(value), &Number(2.0));
    assert_eq!([5e-324, 15e-324].map(halved), [0.0, 10e-324]);
}
