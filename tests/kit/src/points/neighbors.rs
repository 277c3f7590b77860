//! Nearest points, against sorting all of them by their exact distances.

use uvn_kernel::algebra::{Float, Point};
use uvn_kernel::kd_tree::{KdTree, Neighbor};
use uvn_kernel::prelude::*;

use crate::surfaces::exact::{Unit, dot, minus};

/// Checks the nearest point, the `count` nearest, and those within a radius.
pub fn check_neighbors<const D: usize, T: Float>(
    tree: &KdTree<D, World, T>,
    points: &[Point<D, World, T>],
    eye: Point<D, World, T>,
    count: usize,
    radius: T,
) {
    let wide: Vec<_> = points.iter().chain([&eye]).map(|point| point.cast().to_array()).collect();
    let unit = Unit::of(wide.as_flattened().iter().chain([&radius.into()]));
    let squared = |index: usize| {
        let offset = minus(&unit.count(wide[index]), &unit.count(wide[points.len()]));
        (dot(&offset, &offset), index)
    };
    let mut ranked: Vec<_> = (0..points.len()).map(squared).collect();
    ranked.sort();
    let check = |found: &[Neighbor<T>], count: usize| {
        let expected = ranked.iter().take(count).map(|&(_, index)| index);
        assert!(expected.eq(found.iter().map(|found| found.index)), "{eye:?} gave {found:?}");
        assert!(found.is_sorted_by(|a, b| a.distance <= b.distance));
        for &Neighbor { index, distance } in found {
            let expected: f64 = eye.distance_to(points[index]).into();
            assert!(
                (distance.into() - expected).abs() <= 8.0 * T::epsilon().into() * expected + 1e-322
            );
        }
    };
    check(tree.nearest(eye).ok().as_slice(), 1);
    check(&tree.k_nearest(eye, count).unwrap(), count);
    if let Ok(sphere) = Sphere::new(eye, radius) {
        let limit = unit.count([radius.into()])[0].pow(2);
        check(&tree.within(sphere), ranked.partition_point(|(squared, _)| *squared <= limit));
    }
}
