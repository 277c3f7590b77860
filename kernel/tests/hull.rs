//! Convex hulls against the simple algorithms.

use std::collections::BTreeSet;

use rand::RngExt;
use uvn_kernel::hull::{Hull3, convex_hull_2d, convex_hull_3d};
use uvn_kernel::prelude::*;
use uvn_testkit::points::generators::{lattice_subsets, seeded, troublesome, typed};
use uvn_testkit::points::hull::{check_hull_2d, check_hull_3d, checked_hull_2d, checked_hull_3d};

/// Mostly small sets, where degeneracies decide, and some large enough for the interior filter.
fn point_sets<const D: usize>(sets: u64) -> impl Iterator<Item = Vec<[f64; D]>> {
    (0..sets).map(|seed| {
        let rng = &mut seeded(seed);
        let count = rng.random_range(1..if seed % 40 == 0 { 400 } else { 30 });
        troublesome(rng, count)
    })
}

/// The vertices of a solid, which must have as many faces as a sphere with those does.
fn corners_of_solid(points: &[[f64; 3]]) -> BTreeSet<u32> {
    let Ok(Hull3::Solid(faces)) = convex_hull_3d(&typed(points)) else { panic!("not a solid") };
    let corners: BTreeSet<_> = faces.as_flattened().iter().copied().collect();
    assert_eq!(faces.len(), 2 * corners.len() - 4);
    corners
}

/// Integer points in strictly convex position.
fn parabola(count: u32) -> impl Iterator<Item = [f64; 2]> + Clone {
    (0..count).map(f64::from).map(|t| [t, t * t])
}

#[test]
fn plane_hulls_match_gift_wrapping() {
    for points in point_sets(2000).chain(lattice_subsets([4, 3])) {
        checked_hull_2d(&points);
    }
}

#[test]
fn space_hulls_are_valid_and_of_every_dimension() {
    let hulls =
        point_sets(1500).chain(lattice_subsets([3, 2, 2])).map(|points| checked_hull_3d(&points));
    let kinds: std::collections::HashSet<_> =
        hulls.map(|hull| std::mem::discriminant(&hull)).collect();
    assert_eq!(kinds.len(), 4);
}

#[test]
fn an_apex_with_many_faces_loses_no_point() {
    // The apex is low, so it comes after the rim, and after the flat stretches of it.
    for seed in 0..12 {
        let rng = &mut seeded(seed);
        let mut points: Vec<_> = parabola(150).map(|[x, y]| [x, y, 0.0]).collect();
        for _ in 0..150 {
            let x = f64::from(rng.random_range(0..150));
            let y = x * x + f64::from(rng.random_range(0..4) * rng.random_range(0..50));
            points.push([x, y, f64::from(rng.random_range(0..4)) * 1e-9]);
        }
        checked_hull_3d(&points);
    }
}

#[test]
fn single_precision_points_have_the_same_hull() {
    let points =
        [[0.1, 0.1, 0.0], [0.7, 0.7, 0.0], [0.3, 0.3_f32.next_up(), 0.0], [0.0, 0.0, 1e-40]];
    let narrow = points.map(Point3::<World, f32>::from);
    assert_eq!(
        convex_hull_3d(&narrow),
        Ok(checked_hull_3d(&points.map(|point| point.map(f64::from))))
    );
    let narrow = narrow.map(|point| Point2::<World, f32>::new(point.x, point.y));
    assert_eq!(convex_hull_2d(&narrow), Ok(vec![3, 1, 2]));
}

#[test]
fn bad_input_is_refused_with_the_first_index() {
    assert_eq!(convex_hull_2d::<World, f64>(&[]), Err(Error::NoPoints));
    assert_eq!(convex_hull_3d::<World, f64>(&[]), Err(Error::NoPoints));
    let rng = &mut seeded(0);
    let cloud: Vec<_> =
        (0..5000).map(|_| point3(rng.random(), rng.random(), rng.random())).collect();
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        for (index, axis) in (2000..2030).map(|index| (index, index / 10 % 3)) {
            let mut points = cloud.clone();
            (points[index][axis], points[4000][axis]) = (bad, bad);
            assert_eq!(convex_hull_3d(&points), Err(Error::NotFiniteAt(index)));
            let flat: Vec<_> =
                points.iter().map(|point| point2(point.x + point.z, point.y)).collect();
            assert_eq!(convex_hull_2d(&flat), Err(Error::NotFiniteAt(index)));
        }
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn too_many_points_are_refused_unread() {
    let limit = uvn_kernel::hull::MAX_POINTS;
    let untouched = vec![0.0_f32; 2 * (limit + 1)];
    let points: &[Point2<World, f32>] = bytemuck::cast_slice(&untouched);
    assert_eq!(convex_hull_2d(points), Err(Error::TooMany { what: "points", limit }));
}

#[test]
fn large_plane_sets_defeat_neither_the_filter_nor_the_sort() {
    const COUNT: u32 = 300_000;
    let convex: Vec<_> = parabola(COUNT).collect();
    assert!(convex_hull_2d(&typed(&convex)).unwrap().into_iter().eq(0..COUNT));

    let column = (0..COUNT).map(|i| point2(1.0, f64::from(i * 7 % COUNT)));
    assert_eq!(convex_hull_2d(&column.collect::<Vec<_>>()).unwrap().len(), 2);
    assert_eq!(convex_hull_2d(&vec![point2(1.0, 2.0); COUNT as usize]), Ok(vec![0]));

    let spread = |i: u32| libm::scalbn(f64::from(COUNT + i), (i % 1900) as i32 - 950);
    let row: Vec<_> = (0..COUNT).map(|i| point2(spread(i), 0.0)).collect();
    assert_eq!(convex_hull_2d(&row).unwrap().len(), 2);
}

#[test]
fn large_cones_and_prisms_take_no_quadratic_time() {
    const COUNT: u32 = 25_000;
    let ring = |z: f64| parabola(COUNT).map(move |[x, y]| [x, y, z]);
    let prism: Vec<_> = ring(0.0).chain(ring(1.0)).collect();
    assert_eq!(corners_of_solid(&prism).len(), prism.len());
    let cone: Vec<_> = ring(0.0).chain([[12_500.0, 2.5e8, 1e-3]]).collect();
    assert_eq!(corners_of_solid(&cone).len(), cone.len());
}

#[test]
fn large_sets_that_floats_cannot_rank_take_no_quadratic_time() {
    let scale = libm::scalbn(1.0, -600);
    let curve =
        (0..20_000).map(f64::from).map(|t| [t, t * t, t * t * t].map(|value| value * scale));
    assert_eq!(corners_of_solid(&curve.collect::<Vec<_>>()).len(), 20_000);
}

#[test]
fn a_large_lattice_has_eight_corners() {
    let lattice: Vec<_> =
        (0..1 << 18).map(|i| [i & 63, i >> 6 & 63, i >> 12].map(f64::from)).collect();
    let corners = (0..8).map(|i| 63 * ((i & 1) + (i >> 1 & 1) * 64 + (i >> 2) * 4096));
    assert_eq!(corners_of_solid(&lattice), corners.collect());
}

#[test]
fn the_validators_reject_planted_faults() {
    let square = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0], [1.0, 0.0], [0.0, 0.0]];
    assert_eq!(check_hull_2d(&square, &[0, 1, 2, 3]), Ok(()));
    for wrong in [&[0, 1, 2][..], &[0, 4, 1, 2, 3], &[0, 3, 2, 1], &[5, 1, 2, 3]] {
        assert!(check_hull_2d(&square, wrong).is_err(), "{wrong:?}");
    }

    let flat = square.map(|[x, y]| [x, y, x]);
    assert_eq!(check_hull_3d(&flat, &Hull3::Polygon(vec![2, 1, 0, 3])), Ok(()));
    for wrong in [Hull3::Point(0), Hull3::Segment([0, 2]), Hull3::Polygon(vec![0, 2, 1, 3])] {
        assert!(check_hull_3d(&flat, &wrong).is_err(), "{wrong:?}");
    }

    let mut points = vec![[0.0; 3], [3.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 3.0], [1.0; 3]];
    let fault = |points: &[[f64; 3]], faces: &[&[[u32; 3]]]| {
        check_hull_3d(points, &Hull3::Solid(faces.concat())).err().unwrap_or_default()
    };
    let (walls, lid) = (&[[0, 2, 1], [0, 1, 3], [0, 3, 2]], &[[1, 2, 3]]);
    assert_eq!(fault(&points, &[walls, lid]), "");
    assert!(fault(&points, &[walls, &[[1, 2, 4], [2, 3, 4], [3, 1, 4]]]).contains("no corner"));
    assert!(fault(&points, &[walls, &[[1, 2, 4], [2, 3, 4]]]).contains("open"));
    assert!(fault(&points, &[walls, lid, lid]).contains("twice"));
    assert!(fault(&points, &[walls, &[[4, 4, 1]]]).contains("no area"));
    points[4][0] = 1.0_f64.next_up();
    assert!(fault(&points, &[walls, lid]).contains("in front"));
}
