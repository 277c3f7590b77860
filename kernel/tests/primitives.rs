//! Primitives: worked values, and degenerate input against exact arithmetic.

mod primitives {
    mod constructions;
    mod distances;
    mod lines;
    mod polygons;
    mod rays;
}

use approx::assert_relative_eq;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use uvn_kernel::algebra::Point;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::*;
use uvn_testkit::surfaces::exact::{Unit, Whole, cross, dot, minus, ratio, sign, twice_area};
use uvn_testkit::surfaces::soup::{distance, meetings};
use uvn_testkit::surfaces::trouble::{Placement, Trouble};

/// The points in their common unit.
fn whole<const N: usize, const D: usize>(points: [[f64; D]; N]) -> [Whole<D>; N] {
    let unit = Unit::of(points.as_flattened());
    points.map(|point| unit.count(point))
}

/// Whether `found` is the nearest float.
fn close(found: f64, exact: &BigRational) -> bool {
    found == exact.to_f64().unwrap()
}

/// Whether two lengths agree to twelve digits of the largest coordinate.
fn close_among<const D: usize>(points: &[[f64; D]], a: f64, b: f64) -> bool {
    points.as_flattened().iter().any(|size| (a - b).abs() <= size.abs() * 1e-12)
}

/// Checks an overlap against the candidates for its ends that are within the shape.
fn check_overlap(found: Overlap, within: Vec<BigRational>) {
    match (found, within.iter().min().zip(within.iter().max())) {
        (Overlap::Apart, None) => {}
        (Overlap::At(t), Some((first, last))) if first == last && close(t, first) => {}
        (Overlap::Between { enter, exit }, Some((first, last)))
            if first < last && close(enter, first) && close(exit, last) => {}
        (found, exact) => panic!("found {found:?}, expected {exact:?}"),
    }
}

/// `from + t·step`, times the denominator of `t`.
fn scaled_at<const D: usize>(from: &Whole<D>, step: &Whole<D>, t: &BigRational) -> Whole<D> {
    std::array::from_fn(|i| &from[i] * t.denom() + &step[i] * t.numer())
}

fn polygon(corners: &[[i32; 2]]) -> Polygon {
    Polygon::new(corners.iter().map(|corner| corner.map(f64::from))).unwrap()
}
