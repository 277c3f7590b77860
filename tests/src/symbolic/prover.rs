//! Running a law along every path.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::path::Path;
use super::z3::Answer;

const SECONDS_TO_DECIDE: u32 = 60;

thread_local! {
    pub(super) static PATH: RefCell<Path> = RefCell::default();
}

/// Why a law is not proved.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// It is false.
    Refuted {
        /// The check that fails.
        claim: &'static str,
        /// Values for which it does.
        counterexample: String,
    },
    /// z3 gave no answer in time.
    Undecided {
        /// The check in doubt.
        claim: &'static str,
        /// What z3 said.
        answer: String,
    },
    /// No input is known to meet the assumptions and run to the end, so the law says nothing.
    Vacuous,
}

/// What ends a run early.
enum Stop {
    Excluded,
    Failed(&'static str),
}

/// Restricts the law to inputs for which `condition` holds.
pub fn assume(condition: bool) {
    if !condition {
        resume_unwind(Box::new(Stop::Excluded));
    }
}

/// Claims that `condition` holds for every input that gets here.
pub fn check(condition: bool, claim: &'static str) {
    if !condition {
        resume_unwind(Box::new(Stop::Failed(claim)));
    }
}

/// Proves that `law` passes its checks for all real inputs that meet its assumptions.
pub fn prove(law: impl Fn()) -> Result<(), Failure> {
    let (mut pending, mut witnessed) = (vec![Vec::new()], false);
    while let Some(outcomes) = pending.pop() {
        PATH.set(Path::following(outcomes));
        let run = catch_unwind(AssertUnwindSafe(&law));
        let mut path = PATH.take();
        pending.append(&mut path.others);
        match run.map_err(|panic| *panic.downcast().unwrap_or_else(|other| resume_unwind(other))) {
            Ok(()) => {
                witnessed =
                    witnessed || matches!(path.solve(SECONDS_TO_DECIDE), Answer::Satisfiable(_))
            }
            Err(Stop::Excluded) => {}
            Err(Stop::Failed(claim)) => match path.solve(SECONDS_TO_DECIDE) {
                Answer::Unsatisfiable => {}
                Answer::Satisfiable(counterexample) => {
                    return Err(Failure::Refuted { claim, counterexample });
                }
                Answer::Unknown(answer) => return Err(Failure::Undecided { claim, answer }),
            },
        }
    }
    if witnessed { Ok(()) } else { Err(Failure::Vacuous) }
}
