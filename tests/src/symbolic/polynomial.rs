//! Polynomials with rational coefficients, in a normal form.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Zero};

/// The index of an unknown.
pub(super) type Variable = usize;

/// A product of variables, sorted, with one entry for each factor.
type Monomial = Vec<Variable>;

/// For each variable that is a square root or a cosine, the polynomial that its square equals.
pub(super) type Squares = BTreeMap<Variable, Polynomial>;

/// No coefficient is zero, so equal polynomials are equal values of this type.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Polynomial(BTreeMap<Monomial, BigRational>);

impl Polynomial {
    pub(super) fn constant(value: BigRational) -> Self {
        let mut constant = Self::default();
        constant.add_term(Vec::new(), value);
        constant
    }

    pub(super) fn one() -> Self {
        Self::constant(BigRational::one())
    }

    pub(super) fn variable(variable: Variable) -> Self {
        Self([(vec![variable], BigRational::one())].into())
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = Variable> {
        self.0.keys().flatten().copied()
    }

    /// A factor and a polynomial whose product is this one, alike for all of its multiples.
    /// The polynomial is `None` if this one is constant.
    pub(super) fn factor(&self) -> (BigRational, Option<Self>) {
        match self.0.last_key_value() {
            None => (BigRational::zero(), None),
            Some((monomial, lead)) => {
                (lead.clone(), (!monomial.is_empty()).then(|| self.scaled(&lead.recip())))
            }
        }
    }

    pub(super) fn scaled(&self, factor: &BigRational) -> Self {
        self.times(&Self::constant(factor.clone()), &Squares::new())
    }

    pub(super) fn plus(mut self, other: &Self) -> Self {
        other.0.iter().for_each(|(monomial, value)| self.add_term(monomial.clone(), value.clone()));
        self
    }

    /// The product, with each square that `squares` knows written out.
    pub(super) fn times(&self, other: &Self, squares: &Squares) -> Self {
        let mut product = Self::default();
        for ((left, a), (right, b)) in
            self.0.iter().flat_map(|l| other.0.iter().map(move |r| (l, r)))
        {
            let mut monomial = [left.as_slice(), right].concat();
            monomial.sort_unstable();
            let square = monomial
                .windows(2)
                .position(|pair| pair[0] == pair[1] && squares.contains_key(&pair[0]));
            match square {
                None => product.add_term(monomial, a * b),
                Some(at) => {
                    let value = &squares[&monomial[at]];
                    monomial.drain(at..at + 2);
                    product = product.plus(&Self([(monomial, a * b)].into()).times(value, squares));
                }
            }
        }
        product
    }

    fn add_term(&mut self, monomial: Monomial, value: BigRational) {
        let sum = self.0.remove(&monomial).unwrap_or_default() + value;
        if !sum.is_zero() {
            self.0.insert(monomial, sum);
        }
    }

    /// The polynomial in SMT-LIB.
    pub(super) fn to_smt(&self, names: &[String]) -> String {
        let term = |(monomial, value): (&Monomial, &BigRational)| {
            let factors: String =
                monomial.iter().map(|&variable| format!(" {}", names[variable])).collect();
            let size = format!("(/ {}.0 {}.0)", value.numer().magnitude(), value.denom());
            let sign = if *value < BigRational::zero() { "(- 1.0)" } else { "1.0" };
            format!(" (* {sign} {size}{factors})")
        };
        format!("(+ 0.0 0.0{})", self.0.iter().map(term).collect::<String>())
    }
}
