//! Triangulations of polygons.

use itertools::Itertools;

use crate::{lattice, lists};
use uvn_testkit::surfaces::polygons::{Rings, checked, is_simple, opened, polygon};

/// Every ring of so many of the points, with repeats. Starting elsewhere gives the same ring.
fn rings(points: &[[f64; 2]], length: usize) -> impl Iterator<Item = Vec<[f64; 2]>> {
    lists(points, length).filter(|ring| ring.iter().all(|corner| corner >= &ring[0]))
}

/// Validates the triangles or the refusal, and counts a simple polygon's. Returns whether it is one.
fn check(rings: &Rings) -> bool {
    let (outcome, simple) = (checked(rings), is_simple(rings));
    assert_eq!(polygon(rings).is_simple(), simple, "{rings:?}");
    let (corners, holes) = (opened(rings).concat().len(), rings.len() - 1);
    assert!(
        !simple || outcome.is_ok_and(|found| found.len() == corners + 2 * holes - 2),
        "{rings:?}"
    );
    simple
}

#[test]
fn every_ring_of_three_or_four_corners_is_triangulated_or_rightly_refused() {
    let points = lattice([&[0, 1, 2, 3]; 2]);
    let rings = (3..=4).flat_map(|length| rings(&points, length));
    assert!(rings.filter(|ring| check(std::slice::from_ref(ring))).count() > 0);
}

#[test]
fn every_ring_of_distinct_lattice_points_is_triangulated_or_rightly_refused() {
    let points = lattice([&[0, 1, 2]; 2]);
    let mut longest_simple = 0;
    for corners in points.into_iter().powerset().filter(|corners| corners.len() >= 3) {
        for rest in corners[1..].iter().copied().permutations(corners.len() - 1) {
            let rings = [[&corners[..1], &rest].concat()];
            if checked(&rings).is_ok() && check(&rings) {
                longest_simple = corners.len();
            }
        }
    }
    assert_eq!(longest_simple, 9);
}

#[test]
fn every_triangular_hole_is_cut_out_or_rightly_refused() {
    let points = lattice([&[0, 1, 2, 3, 4]; 2]);
    let notched = vec![[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [2.0, 3.0], [0.0, 4.0]];
    assert!(rings(&points, 3).filter(|hole| check(&[notched.clone(), hole.clone()])).count() > 0);
}
