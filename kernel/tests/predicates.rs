//! The predicates against determinants in big integers.

use uvn_kernel::algebra::{Float, Point};
use uvn_kernel::predicates::{incircle, insphere, orient2d, orient3d};
use uvn_kernel::prelude::*;
use uvn_testkit::points::generators::{seeded, troublesome};
use uvn_testkit::points::integers::{sign, to_integers};

fn agrees_with_integers<T: Float, const D: usize, const N: usize>(
    predicate: impl Fn([Point<D, World, T>; N]) -> Result<Sign, Error>,
) {
    let mut signs_seen = [0; 3];
    for seed in 0..12_000 {
        let drawn = troublesome::<D>(&mut seeded(seed), N);
        let points: [Point<D, World, T>; N] =
            std::array::from_fn(|i| drawn[i].map(T::from_f64).into());
        if let Some(index) = points.iter().position(|point| !point.is_finite()) {
            assert_eq!(predicate(points), Err(Error::NotFiniteAt(index)));
            continue;
        }
        let (exact, _) = to_integers(&points.map(|point| point.to_array().map(Into::into)));
        let expected = sign(&exact.iter().collect::<Vec<_>>());
        assert_eq!(predicate(points), Ok(expected), "seed {seed}: {points:?}");
        signs_seen[(expected as isize + 1) as usize] += 1;
    }
    assert!(signs_seen.iter().all(|&count| count > 1000), "{signs_seen:?}");
}

#[test]
fn orient2d_is_exact() {
    agrees_with_integers::<f64, _, _>(|[a, b, c]| orient2d(a, b, c));
    agrees_with_integers::<f32, _, _>(|[a, b, c]| orient2d(a, b, c));
}

#[test]
fn orient3d_is_exact() {
    agrees_with_integers::<f64, _, _>(|[a, b, c, d]| orient3d(a, b, c, d));
    agrees_with_integers::<f32, _, _>(|[a, b, c, d]| orient3d(a, b, c, d));
}

#[test]
fn incircle_is_exact() {
    agrees_with_integers::<f64, _, _>(|[a, b, c, d]| incircle(a, b, c, d));
    agrees_with_integers::<f32, _, _>(|[a, b, c, d]| incircle(a, b, c, d));
}

#[test]
fn insphere_is_exact() {
    agrees_with_integers::<f64, _, _>(|[a, b, c, d, e]| insphere(a, b, c, d, e));
    agrees_with_integers::<f32, _, _>(|[a, b, c, d, e]| insphere(a, b, c, d, e));
}

/// Simplices that fill their box make the widest integers, and extreme boxes get past the filter.
#[test]
fn signs_follow_the_documented_conventions_at_every_scale() {
    for exponent in -1074..=1023 {
        let r = libm::scalbn(2.0_f64.next_down(), exponent);
        let [a, b, c] = [point2(-r, -r), point2(r, -r), point2(r, r)];
        assert_eq!(orient2d(a, b, c), Ok(Sign::Positive));
        assert_eq!(incircle(a, b, c, point2(0.0, 0.0)), Ok(Sign::Positive));
        assert_eq!(incircle(a, b, c, point2(-r, r)), Ok(Sign::Zero));

        let [a, b, c, d] =
            [point3(r, r, r), point3(r, -r, -r), point3(-r, r, -r), point3(-r, -r, r)];
        assert_eq!(orient3d(a, b, c, d), Ok(Sign::Positive));
        assert_eq!(insphere(a, b, c, d, point3(0.0, 0.0, 0.0)), Ok(Sign::Positive));
        assert_eq!(insphere(a, b, c, d, point3(-r, -r, -r)), Ok(Sign::Zero));
    }
}

#[test]
fn an_underflow_that_a_large_factor_magnifies_decides_nothing() {
    // The true terms are 1e-330 × 1e300 and −1e-40, and floats lose the first.
    let [a, b, c] = [point3(1e-165, 0.0, 1.0), point3(0.0, 1e-165, 0.0), point3(1e125, 0.0, 1e300)];
    assert_eq!(orient3d(a, b, c, point3(0.0, 0.0, 0.0)), Ok(Sign::Positive));
}

#[test]
fn every_coordinate_is_checked() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        for (index, axis) in (0..5).flat_map(|index| (0..3).map(move |axis| (index, axis))) {
            let mut points = [1.0, 2.0, 3.0, 4.0, 5.0].map(|t| point3(t, t * t, t * t * t));
            points[index][axis] = bad;
            let refused = |result, count, dimension| {
                let is_read = index < count && axis < dimension;
                assert_eq!(result == Err(Error::NotFiniteAt(index)), is_read);
            };
            let [a, b, c, d, e] = points;
            refused(orient3d(a, b, c, d), 4, 3);
            refused(insphere(a, b, c, d, e), 5, 3);
            let [a, b, c, d, _] = points.map(|point| point2(point.x, point.y));
            refused(orient2d(a, b, c), 3, 2);
            refused(incircle(a, b, c, d), 4, 2);
        }
    }
}
