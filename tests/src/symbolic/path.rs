//! One run of a law, which forks at each comparison that could go either way.

use std::cell::RefCell;

use num_traits::{Signed, Zero};

use super::facts::{Facts, NEGATIVE, POSITIVE, Signs, ZERO};
use super::polynomial::{Factors, Polynomial};
use super::z3::{Answer, ask};

/// How long z3 may try to rule a branch out. One that it cannot is simply explored.
const STEPS_TO_PRUNE: u32 = 20_000;

thread_local! {
    pub(super) static PATH: RefCell<Path> = RefCell::default();
}

#[derive(Default)]
pub(super) struct Path {
    pub(super) facts: Facts,
    /// The outcome of each open comparison: given for the first ones, and chosen from there on.
    outcomes: Vec<bool>,
    compared: usize,
    /// The outcomes that lead to the branches not taken.
    pub(super) others: Vec<Vec<bool>>,
    /// The cases that some input must meet, and whether this run does.
    pub(super) cases: Vec<(&'static str, bool)>,
}

impl Path {
    pub(super) fn following(outcomes: Vec<bool>) -> Self {
        Self { outcomes, ..Self::default() }
    }

    /// Whether a quotient, which is known to have one of the `possible` signs, has a `wanted` one.
    pub(super) fn decide(
        &mut self,
        (numerator, denominator): (&Polynomial, &Factors),
        possible: Signs,
        wanted: Signs,
    ) -> bool {
        let (constant, factors) = self.facts.factorize(numerator);
        if constant.is_zero() || factors.keys().any(|f| self.facts.signs_of(f) == ZERO) {
            return wanted & ZERO != 0;
        }
        // The last factor needs only one fork, so that place goes to one whose sign is open.
        let mut factors: Vec<_> = factors.iter().chain(denominator).collect();
        factors.sort_by_key(|&(f, power)| (power % 2, self.facts.signs_of(f).count_ones()));
        let last = factors.pop_if(|(_, power)| *power % 2 == 1);

        let mut negative = constant.is_negative();
        for (factor, power) in factors {
            if self.fork(factor, ZERO) {
                return wanted & ZERO != 0;
            }
            negative ^= power % 2 == 1 && self.fork(factor, NEGATIVE);
        }
        let mirrored = |signs: Signs| if negative { signs.reverse_bits() >> 5 } else { signs };
        let Some((last, _)) = last else { return mirrored(wanted) & POSITIVE != 0 };
        self.facts.signs.insert(last.clone(), self.facts.signs_of(last) & mirrored(possible));
        self.fork(last, mirrored(wanted))
    }

    /// Whether a polynomial has one of these signs on this path.
    fn fork(&mut self, monic: &Polynomial, wanted: Signs) -> bool {
        let possible = self.facts.signs_of(monic);
        let (yes, no) = (possible & wanted, possible & !wanted);
        if yes == 0 || no == 0 {
            return no == 0;
        }
        if self.compared == self.outcomes.len() {
            let mut can_be = |signs| {
                self.facts.signs.insert(monic.clone(), signs);
                let script = self.facts.script_about(monic.variables());
                !matches!(ask(&script, STEPS_TO_PRUNE), Answer::Unsatisfiable)
            };
            let can_hold = can_be(yes);
            if can_hold && can_be(no) {
                self.others.push([self.outcomes.as_slice(), &[false]].concat());
            }
            self.outcomes.push(can_hold);
        }
        let outcome = self.outcomes[self.compared];
        self.compared += 1;
        self.facts.signs.insert(monic.clone(), if outcome { yes } else { no });
        outcome
    }
}
