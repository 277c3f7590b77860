//! One run of a law: its unknowns, and what its comparisons have decided about them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use num_traits::Signed;

use super::polynomial::{Polynomial, Squares, Variable};
use super::z3::{Answer, ask};

/// A set of signs, one bit each.
pub(super) type Signs = u8;
pub(super) const NEGATIVE: Signs = 1;
pub(super) const ZERO: Signs = 2;
pub(super) const POSITIVE: Signs = 4;
const ANY: Signs = NEGATIVE | ZERO | POSITIVE;

/// How long z3 may try to rule a branch out. One that it cannot is simply explored.
const PRUNING_SECONDS: u32 = 1;

#[derive(Default)]
pub(super) struct Path {
    names: Vec<String>,
    pub(super) squares: Squares,
    roots: BTreeMap<Polynomial, Polynomial>,
    /// The signs that each polynomial, with a leading coefficient of one, can still have.
    facts: BTreeMap<Polynomial, Signs>,
    /// The outcome of each open comparison: given for the first ones, and chosen from there on.
    outcomes: Vec<bool>,
    compared: usize,
    /// The outcomes that lead to the branches not taken.
    pub(super) others: Vec<Vec<bool>>,
}

impl Path {
    pub(super) fn following(outcomes: Vec<bool>) -> Self {
        Self { outcomes, roots: [(Polynomial::one(), Polynomial::one())].into(), ..Self::default() }
    }

    pub(super) fn new_variable(&mut self, name: &str) -> Variable {
        self.names.push(format!("{name}_{}", self.names.len()));
        self.names.len() - 1
    }

    /// A new unknown with this square.
    pub(super) fn with_square(&mut self, name: &str, square: Polynomial) -> Polynomial {
        let variable = self.new_variable(name);
        self.squares.insert(variable, square);
        Polynomial::variable(variable)
    }

    /// The positive root of a positive polynomial: the same unknown each time.
    pub(super) fn root_of(&mut self, radicand: Polynomial) -> Polynomial {
        if !self.roots.contains_key(&radicand) {
            let root = self.with_square("root", radicand.clone());
            self.know(&root, POSITIVE);
            self.roots.insert(radicand.clone(), root);
        }
        self.roots[&radicand].clone()
    }

    /// Notes that `polynomial` has one of these signs.
    pub(super) fn know(&mut self, polynomial: &Polynomial, signs: Signs) {
        if let (factor, Some(monic)) = polynomial.factor() {
            *self.facts.entry(monic).or_insert(ANY) &= mirrored_if(factor.is_negative(), signs);
        }
    }

    /// Whether `polynomial` has one of these signs on this path, which forks if either is possible.
    pub(super) fn decide(&mut self, polynomial: &Polynomial, signs: Signs) -> bool {
        let (factor, monic) = polynomial.factor();
        let Some(monic) = monic else {
            return signs
                & [ZERO, POSITIVE, NEGATIVE]
                    [usize::from(factor.is_positive()) + 2 * usize::from(factor.is_negative())]
                != 0;
        };
        let possible = self.facts.get(&monic).copied().unwrap_or(ANY);
        let yes = possible & mirrored_if(factor.is_negative(), signs);
        let no = possible & !yes;
        if yes == 0 || no == 0 {
            return no == 0;
        }
        if self.compared == self.outcomes.len() {
            let [can_hold, can_fail] = [yes, no].map(|signs| {
                self.facts.insert(monic.clone(), signs);
                !matches!(self.solve(PRUNING_SECONDS), Answer::Unsatisfiable)
            });
            if can_hold && can_fail {
                self.others.push([self.outcomes.as_slice(), &[false]].concat());
            }
            self.outcomes.push(can_hold);
        }
        let outcome = self.outcomes[self.compared];
        self.compared += 1;
        self.facts.insert(monic, if outcome { yes } else { no });
        outcome
    }

    /// Whether some input takes this path.
    pub(super) fn solve(&self, seconds: u32) -> Answer {
        let mut script = String::new();
        let mentioned =
            self.facts.keys().chain(self.squares.values()).flat_map(Polynomial::variables);
        for variable in mentioned.chain(self.squares.keys().copied()).collect::<BTreeSet<_>>() {
            writeln!(script, "(declare-const {} Real)", self.names[variable]).unwrap();
        }
        for (&variable, square) in &self.squares {
            writeln!(
                script,
                "(assert (= (* {0} {0}) {1}))",
                self.names[variable],
                square.to_smt(&self.names)
            )
            .unwrap();
        }
        for (polynomial, &signs) in self.facts.iter().filter(|(_, signs)| **signs != ANY) {
            let relation = ["< 0.0", "<", "=", "<=", ">", "distinct", ">="][usize::from(signs)];
            writeln!(script, "(assert ({relation} {} 0.0))", polynomial.to_smt(&self.names))
                .unwrap();
        }
        ask(&script, seconds)
    }
}

fn mirrored_if(mirror: bool, signs: Signs) -> Signs {
    if mirror { signs.reverse_bits() >> 5 } else { signs }
}
