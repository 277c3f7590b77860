//! Every input on a small lattice, against exact oracles.

mod clipping;
mod point_sets;
mod polygons;
mod solids;

use itertools::Itertools;

/// Every point with one of these coordinates on each axis.
fn lattice<const D: usize>(axes: [&[i8]; D]) -> Vec<[f64; D]> {
    let points = axes.into_iter().multi_cartesian_product();
    points.map(|point| std::array::from_fn(|axis| f64::from(*point[axis]))).collect()
}

/// Every list of so many of the items, with repeats.
fn lists<A: Copy>(items: &[A], length: usize) -> impl Iterator<Item = Vec<A>> {
    (0..length).map(|_| items.iter().copied()).multi_cartesian_product()
}
