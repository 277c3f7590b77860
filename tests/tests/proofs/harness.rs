//! Planted errors, which the prover must find.

use std::process::Command;

use uvn_tests::symbolic::Failure;

use crate::inputs::*;

fn refuted_claim(law: impl Fn()) -> String {
    match prove(law) {
        Err(Failure::Refuted { claim, counterexample }) if counterexample.contains(" = ") => claim,
        other => panic!("expected a counterexample, got {other:?}"),
    }
}

#[test]
#[ignore = "needs z3"]
fn a_false_identity_is_refuted() {
    let law = || {
        let [a, b] = ["a", "b"].map(vector::<3>);
        check(a.cross(b) == b.cross(a), "cross products commute");
    };
    assert_eq!(refuted_claim(law), "cross products commute");
}

#[test]
#[ignore = "needs z3"]
fn a_rotation_that_turns_the_wrong_way_is_refuted() {
    let law = || {
        let (axis, by) = (direction("axis"), angle("angle"));
        let turn = Affine3::from(Rotation::new(axis, -by).unwrap());
        check(turn == Affine3::rotation(axis, by), "they agree");
    };
    assert_eq!(refuted_claim(law), "they agree");
}

#[test]
#[ignore = "needs z3"]
fn a_projection_for_the_wrong_depth_range_is_refuted() {
    let law = || {
        let lens = perspective_lens();
        check(lens.depth_at(lens.near(), MinusOneToOne) == Ok(zero()), "near is at zero");
    };
    assert_eq!(refuted_claim(law), "near is at zero");
}

#[test]
#[ignore = "needs z3"]
fn a_fault_at_a_single_value_is_found_and_printed() {
    let proof = prove(|| {
        let gap = Real::any("x") - number(0.125);
        check(gap / gap == one(), "one");
    });
    let (claim, counterexample) = ("no division is by zero".into(), "x_0 = 0.125".into());
    assert_eq!(proof, Err(Failure::Refuted { claim, counterexample }));
}

#[test]
#[ignore = "needs z3"]
fn roots_have_their_domain_and_their_sign() {
    let law = || check(Real::any("x").sqrt() >= zero(), "not negative");
    assert_eq!(refuted_claim(law), "no root is of a negative number");
    let law = || {
        let x = Real::any("x");
        check((x * x).sqrt() == x, "the root undoes the square");
    };
    assert_eq!(refuted_claim(law), "the root undoes the square");
}

#[test]
#[ignore = "needs z3"]
fn the_sign_of_each_factor_counts() {
    let with = |claim: fn(Real, Real) -> bool| {
        move || {
            let [x, y] = Real::several("x");
            assume(x < zero());
            check(claim(x, y), "it holds");
        }
    };
    assert_eq!(prove(with(|x, y| (x * y < zero()) == (y > zero()) && y * y / x <= zero())), Ok(()));
    assert_eq!(refuted_claim(with(|x, y| y * y / x < zero())), "it holds");
    assert_eq!(refuted_claim(with(|x, y| (y / x > zero()) == (y > zero()))), "it holds");
    assert_eq!(refuted_claim(with(|x, y| (x * x + y) / (x * x) >= zero())), "it holds");
}

#[test]
#[ignore = "needs z3"]
fn an_error_for_good_input_and_none_for_bad_are_refuted() {
    let normalized = |is_degenerate: fn(Vector2<World, Real>) -> bool| {
        move || {
            let v = vector("v");
            refused_iff(is_degenerate(v), v.normalize());
        }
    };
    assert_eq!(refuted_claim(normalized(|_| false)), "only degenerate input is refused");
    assert_eq!(refuted_claim(normalized(|v| v.x.is_zero())), "degenerate input is refused");
    let law = || check(vector::<2>("v").normalize().unwrap().is_finite(), "finite");
    assert!(refuted_claim(law).contains("ZeroLength"));
}

#[test]
#[ignore = "needs z3"]
fn assumptions_that_nothing_meets_prove_nothing() {
    let law = || {
        let x = Real::any("x");
        assume(x > one() && x * x < x);
    };
    assert!(matches!(prove(law), Err(Failure::Vacuous(_))));
}

#[test]
#[ignore = "needs z3"]
fn a_law_whose_input_is_always_refused_proves_nothing() {
    let law = || {
        let [eye, target] = ["eye", "target"].map(point::<3>);
        refused_iff(true, Pose::look_at(eye, target, target - eye));
        check(false, "anything");
    };
    assert!(matches!(prove(law), Err(Failure::Vacuous(_))));
}

#[test]
#[ignore = "needs z3"]
fn a_case_that_never_happens_proves_nothing() {
    let law = || check(!happens(positive("x") < zero(), "it is negative"), "anything");
    assert_eq!(prove(law), Err(Failure::Vacuous("it is negative")));
}

/// What a true law prints as it fails, with only this folder to find programs in.
fn failure_with_path(path: &str) -> String {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--ignored", "--exact", "vectors::normalizing_keeps_the_direction_at_length_one"])
        .env("PATH", path)
        .output()
        .unwrap();
    assert!(!output.status.success());
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

#[test]
fn a_proof_fails_without_z3() {
    assert!(failure_with_path("").contains("need the z3 program"));
}

#[test]
#[cfg(unix)]
fn a_proof_fails_if_z3_gives_up() {
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/proofs/giving_up");
    assert!(failure_with_path(mock).contains("Undecided"));
}
