//! Running a law along every path.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::path::{PATH, Path};
use super::z3::{self, Answer, ask};
use super::{real, trig};

/// How long z3 may take over a path that decides the proof.
const STEPS_TO_DECIDE: u32 = 1_000_000;

/// The case of a run that meets every assumption and is not refused.
const THE_END: &str = "the law runs to its end";

/// `Ok` if a law holds.
pub type Proof = Result<(), Failure>;

/// Why a law is not proved.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// It is false.
    Refuted {
        /// The check that fails, or the message of a panic.
        claim: String,
        /// Values for which it does.
        counterexample: String,
    },
    /// z3 gave no answer within its limit.
    Undecided {
        /// The check in doubt.
        claim: String,
        /// What z3 said.
        answer: String,
    },
    /// No input is known to meet this case, so the law says nothing of it.
    Vacuous(&'static str),
}

/// Ends a run that the law is not about.
struct Excluded;

/// Restricts the law to inputs for which `condition` holds.
pub fn assume(condition: bool) {
    if !condition {
        resume_unwind(Box::new(Excluded));
    }
}

/// Claims that `condition` holds for every input that gets here.
pub fn check(condition: bool, claim: &'static str) {
    if !condition {
        resume_unwind(Box::new(claim));
    }
}

/// Claims that `result` is an error for just the `degenerate` inputs, and goes on with the others.
/// A refused run never reaches the end of its law, so it does not show that the law says anything.
pub fn refused_iff<T, E>(degenerate: bool, result: Result<T, E>) -> T {
    check(result.is_ok() || degenerate, "only degenerate input is refused");
    check(result.is_err() || !degenerate, "degenerate input is refused");
    result.unwrap_or_else(|_| resume_unwind(Box::new(Excluded)))
}

/// Returns `condition`, and claims that it holds for some input that runs to the end.
pub fn happens(condition: bool, case: &'static str) -> bool {
    PATH.with_borrow_mut(|path| path.cases.push((case, condition)));
    condition
}

/// Proves that `law` passes its checks, and does not panic, for all real inputs that meet its
/// assumptions. So an `unwrap` in it claims that no error comes back.
pub fn prove(law: impl Fn()) -> Proof {
    z3::restart();
    let (mut pending, mut is_met) = (vec![Vec::new()], BTreeMap::from([(THE_END, false)]));
    while let Some(outcomes) = pending.pop() {
        PATH.set(Path::following(outcomes));
        real::forget();
        trig::forget();
        let run = catch_unwind(AssertUnwindSafe(&law));
        let Path { facts, others, cases, .. } = PATH.take();
        pending.extend(others);
        let solve = || ask(&facts.script(), STEPS_TO_DECIDE);
        match run {
            Ok(()) => {
                for (case, holds) in cases.into_iter().chain([(THE_END, true)]) {
                    let met = is_met.entry(case).or_default();
                    *met = *met || (holds && matches!(solve(), Answer::Satisfiable(_)));
                }
            }
            Err(stop) if stop.is::<Excluded>() => {}
            Err(stop) => match (solve(), message(stop.as_ref())) {
                (Answer::Unsatisfiable, _) => {}
                (Answer::Satisfiable(counterexample), claim) => {
                    return Err(Failure::Refuted { claim, counterexample });
                }
                (Answer::Unknown(answer), claim) => {
                    return Err(Failure::Undecided { claim, answer });
                }
            },
        }
    }
    is_met.into_iter().find(|(_, met)| !met).map_or(Ok(()), |(case, _)| Err(Failure::Vacuous(case)))
}

fn message(panic: &dyn Any) -> String {
    let literal = panic.downcast_ref::<&str>().map(|text| text.to_string());
    literal.or_else(|| panic.downcast_ref().cloned()).unwrap_or_default()
}
