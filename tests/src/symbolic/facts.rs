//! The unknowns of one run of a law, and what is known of them.

use std::collections::{BTreeMap, BTreeSet};

use num_rational::BigRational;

use super::polynomial::{Factors, Polynomial, Squares, Variable};

/// A set of signs, one bit each.
pub(super) type Signs = u8;
pub(super) const NEGATIVE: Signs = 1;
pub(super) const ZERO: Signs = 2;
pub(super) const POSITIVE: Signs = 4;
pub(super) const ANY: Signs = NEGATIVE | ZERO | POSITIVE;

#[derive(Default)]
pub(super) struct Facts {
    names: Vec<String>,
    pub(super) squares: Squares,
    /// The unknown that stands for the root of each polynomial.
    roots: BTreeMap<Polynomial, Polynomial>,
    /// The signs that each polynomial, with a leading coefficient of one, can still have.
    pub(super) signs: BTreeMap<Polynomial, Signs>,
}

impl Facts {
    /// A new unknown, whose square is `square` if that is given.
    pub(super) fn unknown(&mut self, name: &str, square: Option<Polynomial>) -> Polynomial {
        let variable = self.names.len();
        self.names.push(format!("{name}_{variable}"));
        self.squares.extend(square.map(|square| (variable, square)));
        self.signs.insert(Polynomial::variable(variable), ANY);
        Polynomial::variable(variable)
    }

    /// The positive root of a positive polynomial: the same unknown each time.
    pub(super) fn root_of(&mut self, radicand: &Polynomial) -> Polynomial {
        if !self.roots.contains_key(radicand) {
            let root = self.unknown("root", Some(radicand.clone()));
            self.signs.insert(root.clone(), POSITIVE);
            self.roots.insert(radicand.clone(), root);
        }
        self.roots[radicand].clone()
    }

    /// What `root` is the root of, if it is one.
    pub(super) fn radicand_of(&self, root: &Polynomial) -> Option<Polynomial> {
        self.roots.iter().find(|(_, known)| *known == root).map(|(radicand, _)| radicand.clone())
    }

    pub(super) fn signs_of(&self, monic: &Polynomial) -> Signs {
        self.signs.get(monic).copied().unwrap_or(ANY)
    }

    /// The polynomial as a constant times factors: those met before, and what they leave.
    /// z3 is slow to see that the sign of an expanded product follows from those of its factors.
    pub(super) fn factorize(&self, polynomial: &Polynomial) -> (BigRational, Factors) {
        let (mut rest, mut factors) = (polynomial.clone(), Factors::new());
        for known in self.signs.keys() {
            while let Some(quotient) = rest.over(known) {
                *factors.entry(known.clone()).or_default() += 1;
                rest = quotient;
            }
        }
        let (constant, last) = rest.monic();
        factors.extend(last.map(|last| (last, 1)));
        (constant, factors)
    }

    /// In SMT-LIB, the facts that these unknowns are tied to, directly or through others.
    pub(super) fn script_about(&self, unknowns: impl IntoIterator<Item = Variable>) -> String {
        let signs = self.signs.iter().filter(|(_, signs)| **signs != ANY).map(|(monic, &signs)| {
            let relation = ["< 0.0", "<", "=", "<=", ">", "distinct", ">="][usize::from(signs)];
            (None, monic, format!("(assert ({relation} "), " 0.0))\n")
        });
        let squares = self.squares.iter().map(|(&root, square)| {
            (Some(root), square, format!("(assert (= (* {0} {0}) ", self.names[root]), "))\n")
        });
        let mut left: Vec<_> = signs.chain(squares).collect();
        let (mut tied, mut assertions) = (BTreeSet::from_iter(unknowns), String::new());
        // A root or a cosine rules nothing out until a fact mentions it.
        while let Some(next) = left.iter().position(|(root, polynomial, ..)| match root {
            Some(root) => tied.contains(root),
            None => polynomial.variables().any(|v| tied.contains(&v)),
        }) {
            let (_, polynomial, before, after) = left.remove(next);
            tied.extend(polynomial.variables());
            assertions += &(before + &polynomial.to_smt(&self.names) + after);
        }
        let declare =
            |&variable: &Variable| format!("(declare-const {} Real)\n", self.names[variable]);
        tied.iter().map(declare).collect::<String>() + &assertions
    }

    /// In SMT-LIB, all the facts.
    pub(super) fn script(&self) -> String {
        self.script_about(0..self.names.len())
    }
}
