//! Asking the `z3` program.

use std::io::Write;
use std::process::{Command, Stdio};

pub(super) enum Answer {
    /// With the values that satisfy the assertions.
    Satisfiable(String),
    Unsatisfiable,
    /// With what z3 said instead.
    Unknown(String),
}

/// Whether some reals satisfy `script`. Panics if z3 is missing.
pub(super) fn ask(script: &str, seconds: u32) -> Answer {
    let mut z3 = Command::new("z3")
        .args(["-in", &format!("-T:{seconds}"), "pp.decimal=true"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the proofs need the z3 program");
    let question = format!("(set-logic QF_NRA)\n{script}(check-sat)\n(get-model)\n");
    z3.stdin.take().unwrap().write_all(question.as_bytes()).unwrap();
    let output = String::from_utf8(z3.wait_with_output().unwrap().stdout).unwrap();
    match output.split_once('\n') {
        Some(("sat", model)) => Answer::Satisfiable(readable(model)),
        Some(("unsat", _)) => Answer::Unsatisfiable,
        _ => Answer::Unknown(output),
    }
}

/// `x = 1.0, y = (- 2.0)`, from z3's definitions.
fn readable(model: &str) -> String {
    let model = model.split_whitespace().collect::<Vec<_>>().join(" ");
    let definitions = model.trim_end_matches(')').split("(define-fun ").skip(1);
    let mut values: Vec<_> = definitions
        .map(|d| d.trim_end().strip_suffix(')').unwrap_or(d).replace("() Real", "="))
        .collect();
    values.sort();
    values.join(", ")
}
