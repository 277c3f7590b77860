//! Planted errors, which the prover must find.

use num_traits::{One, Zero};
use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;
use uvn_tests::symbolic::{Failure, Real, assume, check, prove};

use crate::vector;

fn refuted_claim(law: impl Fn()) -> &'static str {
    match prove(law) {
        Err(Failure::Refuted { claim, counterexample }) if counterexample.contains(" = ") => claim,
        other => panic!("expected a counterexample, got {other:?}"),
    }
}

#[test]
#[ignore = "needs z3"]
fn a_false_identity_is_refuted() {
    let law = || {
        let (a, b) = (vector("a"), vector("b"));
        check(a.cross(b) == b.cross(a), "cross products commute");
    };
    assert_eq!(refuted_claim(law), "cross products commute");
}

#[test]
#[ignore = "needs z3"]
fn a_rotation_that_turns_the_wrong_way_is_refuted() {
    let law = || {
        let rotation = Affine3::rotation_z(Angle::from_radians(Real::any("angle")));
        let [x, y, _]: [Vector3<World, Real>; 3] = rotation.axes();
        check(x.y == y.x, "the matrix is symmetric");
    };
    assert_eq!(refuted_claim(law), "the matrix is symmetric");
}

#[test]
#[ignore = "needs z3"]
fn a_fault_at_a_single_value_is_found() {
    let law = || check((Real::any("x") - Real::from_f64(0.125)).sqrt() > Real::zero(), "positive");
    assert_eq!(refuted_claim(law), "no root is of a negative number");
    let law = || {
        let x = Real::any("x");
        check(x / x == Real::one(), "one");
    };
    assert_eq!(refuted_claim(law), "no division is by zero");
}

#[test]
#[ignore = "needs z3"]
fn assumptions_that_nothing_meets_prove_nothing() {
    let law = || {
        let x = Real::any("x");
        assume(x > Real::one() && x * x < x);
    };
    assert_eq!(prove(law), Err(Failure::Vacuous));
}
