//! Asking the `z3` program.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

/// Only a backstop. Each question is limited in z3's own steps, which no load on the machine changes.
const TIMEOUT_MILLISECONDS: u32 = 300_000;

thread_local! {
    static SOLVER: RefCell<Option<Solver>> = RefCell::default();
}

#[derive(Clone)]
pub(super) enum Answer {
    /// With the values that satisfy the assertions.
    Satisfiable(String),
    Unsatisfiable,
    /// With what z3 said instead.
    Unknown(String),
}

/// Gives this thread a fresh z3, so that no proof depends on another. Panics if it is missing.
pub(super) fn restart() {
    SOLVER.set(Some(Solver { z3: Z3::start(), answers: HashMap::new() }));
}

/// Whether some reals satisfy `script`, if z3 can tell within so many steps.
pub(super) fn ask(script: &str, steps: u32) -> Answer {
    // The default strategy switches methods by the clock. This one does not.
    let question = format!(
        "(push)\n{script}(set-option :rlimit {steps})\n(check-sat-using qfnra-nlsat)\n\
         (set-option :rlimit 0)\n(get-model)\n(pop)\n(echo \"end\")\n"
    );
    SOLVER.with_borrow_mut(|solver| {
        let Solver { z3, answers } = solver.as_mut().expect("a proof is under way");
        answers.entry(question).or_insert_with_key(|question| z3.answer(question)).clone()
    })
}

struct Solver {
    z3: Z3,
    answers: HashMap<String, Answer>,
}

struct Z3(Child);

impl Z3 {
    fn start() -> Self {
        let process = Command::new("z3")
            .args(["-in", &format!("-t:{TIMEOUT_MILLISECONDS}"), "pp.decimal=true"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        Self(process.expect("the proofs need the z3 program"))
    }

    fn answer(&mut self, question: &str) -> Answer {
        self.0.stdin.as_mut().unwrap().write_all(question.as_bytes()).expect("z3 reads its input");
        let lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let output: Vec<_> = lines.take_while(|line| line != "end").collect();
        match output.first().map(String::as_str) {
            Some("sat") => Answer::Satisfiable(readable(&output[1..].concat())),
            Some("unsat") => Answer::Unsatisfiable,
            _ => {
                // One that was interrupted might carry assertions over to the next question.
                *self = Self::start();
                Answer::Unknown(output.join(" "))
            }
        }
    }
}

impl Drop for Z3 {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.0.wait().expect("z3 was started");
    }
}

/// `x = 1.0, y = (- 2.0)`, from z3's definitions.
fn readable(model: &str) -> String {
    let model = model.split_whitespace().collect::<Vec<_>>().join(" ");
    let definitions = model.strip_suffix(')').unwrap_or(&model).split("(define-fun ").skip(1);
    let mut values: Vec<_> = definitions
        .map(|d| d.trim_end().strip_suffix(')').unwrap_or(d).replace("() Real", "="))
        .collect();
    values.sort();
    values.join(", ")
}
