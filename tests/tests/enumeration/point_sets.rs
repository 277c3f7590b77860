//! Hulls and Delaunay triangulations.

use itertools::Itertools;

use crate::{lattice, lists};
use uvn_testkit::points::delaunay::{checked_crossing, checked_delaunay};
use uvn_testkit::points::generators::lattice_subsets;
use uvn_testkit::points::hull::{checked_hull_2d, checked_hull_3d};

#[test]
fn every_subset_of_a_plane_lattice_has_its_hull() {
    for points in lattice_subsets([4, 4]) {
        checked_hull_2d(&points);
    }
}

#[test]
fn every_few_points_of_a_space_lattice_have_their_hull() {
    let all = lattice([&[0, 1, 2]; 3]);
    for points in (1..=5).flat_map(|count| all.iter().copied().combinations(count)) {
        checked_hull_3d(&points);
    }
}

#[test]
fn every_subset_of_a_plane_lattice_has_its_delaunay_triangulation() {
    for points in lattice_subsets([4, 4]) {
        checked_delaunay(&points, &[]);
    }
}

#[test]
fn every_order_and_repeat_of_a_few_points_has_its_hull_and_triangulation() {
    let (plane, cube) = (lattice([&[0, 1, 2]; 2]), lattice([&[0, 1]; 3]));
    for length in 1..=4 {
        for points in lists(&plane, length) {
            checked_hull_2d(&points);
            checked_delaunay(&points, &[]);
        }
        lists(&cube, length).for_each(|points| drop(checked_hull_3d(&points)));
    }
}

#[test]
fn every_constraint_on_a_lattice_becomes_edges_unless_it_crosses_another() {
    let segments = |count: usize| (0..count as u32).array_combinations::<2>();
    for points in lattice_subsets([3, 3]) {
        segments(points.len()).for_each(|segment| drop(checked_delaunay(&points, &[segment])));
    }
    let points = lattice([&[0, 1, 2, 3], &[0, 1, 2]]);
    let segments: Vec<_> = segments(points.len()).collect();
    let refusals = lists(&segments, 2).filter_map(|pair| checked_crossing(&points, &pair)).count();
    assert!(refusals > 0);
}
