//! Polynomials with rational coefficients, in a normal form.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

/// The index of an unknown.
pub(super) type Variable = usize;

/// A product of variables, one entry for each factor. The greatest comes first, so that
/// multiplying two monomials by a third keeps their order, as long division needs.
pub(super) type Monomial = Vec<Variable>;

/// For each variable that is a square root or a cosine, the polynomial that its square equals.
pub(super) type Squares = BTreeMap<Variable, Polynomial>;

/// Polynomials with a leading coefficient of one, and the power of each in a product.
pub(super) type Factors = BTreeMap<Polynomial, usize>;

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

    pub(super) fn terms(&self) -> &BTreeMap<Monomial, BigRational> {
        &self.0
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = Variable> {
        self.0.keys().flatten().copied()
    }

    /// The leading coefficient, and the polynomial over it unless that is a constant.
    pub(super) fn monic(&self) -> (BigRational, Option<Self>) {
        match self.0.last_key_value() {
            None => (BigRational::zero(), None),
            Some((monomial, lead)) => {
                let scaled =
                    self.0.iter().map(|(monomial, value)| (monomial.clone(), value / lead));
                (lead.clone(), (!monomial.is_empty()).then(|| Self(scaled.collect())))
            }
        }
    }

    pub(super) fn plus(mut self, other: &Self) -> Self {
        other.0.iter().for_each(|(monomial, value)| self.add_term(monomial.clone(), value.clone()));
        self
    }

    /// The product, with each square that `squares` knows written out.
    pub(super) fn times(&self, other: &Self, squares: &Squares) -> Self {
        let mut product = Self::default();
        self.0.iter().for_each(|term| product.add_product(term, other, squares));
        product
    }

    /// The quotient, if neither is zero and long division leaves no remainder.
    pub(super) fn over(&self, divisor: &Self) -> Option<Self> {
        let (lead, lead_value) = divisor.0.last_key_value()?;
        // Most tries fail at one end or the other, before anything is copied.
        without(self.0.last_key_value()?.0, lead)?;
        without(self.0.first_key_value()?.0, divisor.0.first_key_value()?.0)?;
        let (mut quotient, mut rest) = (Self::default(), self.clone());
        while let Some((monomial, value)) = rest.0.last_key_value() {
            let (monomial, value) = (without(monomial, lead)?, value / lead_value);
            rest.add_product((&monomial, &-&value), divisor, &Squares::new());
            quotient.add_term(monomial, value);
        }
        Some(quotient)
    }

    fn add_product(&mut self, term: (&Monomial, &BigRational), other: &Self, squares: &Squares) {
        for (monomial, value) in &other.0 {
            let (mut monomial, value) = ([term.0.as_slice(), monomial].concat(), term.1 * value);
            monomial.sort_unstable_by(|a, b| b.cmp(a));
            let is_known = |pair: &[Variable]| pair[0] == pair[1] && squares.contains_key(&pair[0]);
            match monomial.windows(2).position(is_known) {
                None => self.add_term(monomial, value),
                Some(at) => {
                    let square = &squares[&monomial[at]];
                    monomial.drain(at..at + 2);
                    self.add_product((&monomial, &value), square, squares);
                }
            }
        }
    }

    fn add_term(&mut self, monomial: Monomial, value: BigRational) {
        match self.0.entry(monomial) {
            Entry::Vacant(_) if value.is_zero() => {}
            Entry::Vacant(entry) => drop(entry.insert(value)),
            Entry::Occupied(mut entry) => {
                *entry.get_mut() += value;
                if entry.get().is_zero() {
                    entry.remove();
                }
            }
        }
    }

    /// The polynomial in SMT-LIB.
    pub(super) fn to_smt(&self, names: &[String]) -> String {
        let term = |(monomial, value): (&Monomial, &BigRational)| {
            let factors: String =
                monomial.iter().map(|&variable| format!(" {}", names[variable])).collect();
            let size = format!("(/ {}.0 {}.0)", value.numer().magnitude(), value.denom());
            let sign = if value.is_negative() { "(- 1.0)" } else { "1.0" };
            format!(" (* {sign} {size}{factors})")
        };
        format!("(+ 0.0 0.0{})", self.0.iter().map(term).collect::<String>())
    }
}

/// One monomial over another, if that divides it.
fn without(monomial: &Monomial, divisor: &Monomial) -> Option<Monomial> {
    let mut wanted = divisor.iter().peekable();
    let rest = monomial.iter().filter(|variable| wanted.next_if_eq(variable).is_none());
    let rest = rest.copied().collect();
    wanted.peek().is_none().then_some(rest)
}
