//! Delaunay triangulations, with and without constraints, against their definitions.

use rand::RngExt;
use rand_pcg::Pcg64;
use uvn_kernel::delaunay::{ConstraintError, Delaunay};
use uvn_kernel::prelude::*;
use uvn_testkit::points::delaunay::{
    Claim, check_delaunay, check_empty_circles, checked_crossing, checked_delaunay,
    cross_between_points,
};
use uvn_testkit::points::generators::{lattice_subsets, seeded, troublesome, typed};
use uvn_testkit::points::integers::to_integers;

fn random_pair(rng: &mut Pcg64, points: usize) -> [u32; 2] {
    [(); 2].map(|()| rng.random_range(0..points as u32))
}

/// Up to `tries` random constraints that do not cross.
fn random_constraints(rng: &mut Pcg64, points: &[[f64; 2]], tries: usize) -> Vec<[u32; 2]> {
    let (exact, _) = to_integers(points);
    let mut constraints = Vec::new();
    for pair in (0..tries).map(|_| random_pair(rng, points.len())) {
        if !constraints.iter().any(|&other| cross_between_points(&exact, pair, other)) {
            constraints.push(pair);
        }
    }
    constraints
}

/// For input too large to validate: Euler's count, and the number of constrained sides.
fn count_constrained_sides(points: &[[f64; 2]], constraints: &[[u32; 2]]) -> usize {
    let delaunay = Delaunay::constrained(&typed(points), constraints).unwrap();
    let triangles = delaunay.triangles().len();
    assert_eq!(triangles, 2 * points.len() - 2 - delaunay.boundary().len());
    (0..triangles).flat_map(|t| delaunay.constrained_sides(t)).filter(|&fixed| fixed).count()
}

#[test]
fn every_circle_is_empty() {
    let random = (0..1200).map(|seed| troublesome(&mut seeded(seed), seed as usize % 20));
    for points in random.chain(lattice_subsets([4, 3])) {
        let claim = Claim::new(&Delaunay::new(&typed(&points)).unwrap(), points.len());
        assert_eq!(check_delaunay(&points, &[], &claim), Ok(()), "{points:?}");
        assert_eq!(check_empty_circles(&points, &claim.triangles), Ok(()), "{points:?}");
    }
}

#[test]
fn larger_sets_are_locally_delaunay() {
    for seed in 0..60 {
        checked_delaunay(&troublesome(&mut seeded(seed), 300), &[]);
    }
}

#[test]
fn constraints_become_edges() {
    for seed in 0..1000 {
        let rng = &mut seeded(seed);
        let points = troublesome(rng, 1 + seed as usize % 40);
        checked_delaunay(&points, &random_constraints(rng, &points, 12));
    }
}

/// A long constraint in a narrow strip leaves holes with dangling edges and many reflex corners.
#[test]
fn holes_of_awkward_shape_are_refilled() {
    for seed in 0..1000 {
        let rng = &mut seeded(seed);
        let mut points = vec![[-1.0, 0.0], [65.0, 0.0]];
        let steps = if seed % 2 == 0 { 1.0 } else { 1024.0 };
        let mut draw = |low: f64, high: f64| (rng.random_range(low..high) * steps).round() / steps;
        points.extend(
            (0..seed % 50).map(|_| [draw(0.0, 64.0), draw(-3.0, 3.0) * draw(0.0, 9.0) + 0.25]),
        );
        let mut constraints = random_constraints(rng, &points, 8);
        constraints.retain(|ends| points[ends[0] as usize][1] * points[ends[1] as usize][1] >= 0.0);
        constraints.push([0, 1]);
        checked_delaunay(&points, &constraints);
    }
}

#[test]
fn a_crossing_is_refused_if_and_only_if_there_is_one() {
    let mut refusals = 0;
    for seed in 0..1000 {
        let rng = &mut seeded(seed);
        let points = troublesome(rng, 16);
        let constraints = [(); 4].map(|()| random_pair(rng, points.len()));
        refusals += usize::from(checked_crossing(&points, &constraints).is_some());
    }
    assert!((200..800).contains(&refusals), "{refusals}");
}

#[test]
fn bad_input_is_refused_with_its_index() {
    let mut points = [point2(0.0, 0.0), point2(1.0, 0.0), point2(0.0, 1.0)];
    let out_of_range = ConstraintError::IndexOutOfRange { constraint: 1, point: 3, points: 3 };
    assert_eq!(Delaunay::constrained(&points, &[[0, 1], [2, 3]]), Err(out_of_range));
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        points[2].y = bad;
        assert_eq!(Delaunay::new(&points), Err(Error::NotFiniteAt(2)));
        assert_eq!(Delaunay::constrained(&points, &[]), Err(Error::NotFiniteAt(2).into()));
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn too_much_input_is_refused_unread() {
    let limit = uvn_kernel::delaunay::MAX_POINTS;
    let untouched = vec![[0_u32; 2]; limit + 1];
    let points: &[Point2<World, f32>] = bytemuck::cast_slice(&untouched);
    assert_eq!(Delaunay::new(points), Err(Error::TooMany { what: "points", limit }));
    let too_many = Error::TooMany { what: "constraints", limit };
    assert_eq!(Delaunay::constrained(&points[..1], &untouched), Err(too_many.into()));
}

#[test]
fn neither_precision_nor_the_order_of_the_points_matters() {
    let lattice: Vec<_> =
        (0..100_u8).map(|i| Point2::<World, f32>::new((i / 10).into(), (i % 10).into())).collect();
    let reversed: Vec<_> = lattice.iter().rev().map(|point| point.cast::<f64>()).collect();
    let (forward, backward) = (Delaunay::new(&lattice).unwrap(), Delaunay::new(&reversed).unwrap());
    let renumbered: Vec<_> =
        backward.triangles().iter().map(|corners| corners.map(|i| 99 - i)).collect();
    assert_eq!(forward.triangles(), renumbered);
}

const MANY: u32 = 100_000;

fn many(point: impl Fn(f64) -> [f64; 2]) -> Vec<[f64; 2]> {
    (0..MANY).map(f64::from).map(point).collect()
}

#[test]
fn large_curves_and_clusters_take_no_quadratic_time() {
    let shapes = [
        many(|t| [t, t * t]),
        many(|t| [t * libm::cos(t * 1e-3), t * libm::sin(t * 1e-3)]),
        many(|t| if t % 2.0 == 0.0 { [t, 0.0] } else { [0.0, t] }),
        many(|t| [t, if t == 7.0 { 1.0 } else { 0.0 }]),
        many(|t| if t == 0.0 { [-1e300, 1e300] } else { [t % 317.0, t * 7.0 % 331.0] }),
        many(|t| {
            [t % 317.0, t * 7.0 % 331.0].map(|v| libm::scalbn(v + 400.0, t as i32 % 100 * 19 - 950))
        }),
    ];
    for points in shapes {
        assert_eq!(count_constrained_sides(&points, &[]), 0);
    }
    assert_eq!(Delaunay::new(&typed(&many(|_| [1.0, 2.0]))).unwrap().boundary(), [0]);
}

#[test]
fn large_awkward_constraints_take_no_quadratic_time() {
    let half = MANY / 2;
    let two_rows = many(|t| [(t / 2.0).floor(), t % 2.0]);

    // One constraint crosses every triangle.
    assert_eq!(count_constrained_sides(&two_rows, &[[0, MANY - 1]]), 2);

    // Each of many constraints crosses half of the Delaunay edges.
    let slanted: Vec<_> = (0..half / 2).map(|i| [2 * i, 2 * i + half + 1]).collect();
    assert_eq!(count_constrained_sides(&two_rows, &slanted), 2 * slanted.len());

    // All start from one hub.
    let star: Vec<_> = (1..half).map(|i| [0, 2 * i + 1]).collect();
    assert_eq!(count_constrained_sides(&two_rows, &star), 2 * star.len());

    // All overlap, along the lower row.
    let overlapping: Vec<_> = (0..half / 2).map(|i| [2 * i, 2 * i + half]).collect();
    assert_eq!(count_constrained_sides(&two_rows, &overlapping), half as usize - 1);
}

#[test]
fn the_validators_reject_planted_faults() {
    let points = [[-3.0, 0.0], [0.0, -1.0], [3.0, 0.0], [0.0, 1.0], [0.0, 1.0]];
    let (free, forced) = (checked_delaunay(&points, &[]), checked_delaunay(&points, &[[0, 2]]));
    let fault = |claim: &Claim, constraints: &[[u32; 2]], tamper: fn(&mut Claim)| {
        let mut claim = claim.clone();
        tamper(&mut claim);
        check_delaunay(&points, constraints, &claim).unwrap_err()
    };
    assert!(fault(&forced, &[], |c| c.constrained_sides.fill([false; 3])).contains("not Delaunay"));
    assert!(fault(&forced, &[], |_| {}).contains("wrong mark"));
    assert!(fault(&free, &[[0, 2]], |_| {}).contains("missing"));
    assert!(fault(&free, &[], |c| c.triangles[0].reverse()).contains("clockwise"));
    assert!(fault(&free, &[], |c| c.triangles.truncate(1)).contains("distinct points"));
    assert!(fault(&free, &[], |c| c.triangles.push(c.triangles[0])).contains("twice"));
    assert!(fault(&free, &[], |c| c.neighbors[0].rotate_left(1)).contains("neighbour"));
    assert!(fault(&free, &[], |c| c.boundary.reverse()).contains("boundary"));
    assert!(fault(&free, &[], |c| c.representatives[4] = 4).contains("representative"));
    assert!(check_empty_circles(&points, &forced.triangles).is_err());
}
