//! Overlays, offsets and clipped lines in the plane, against exact validators.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use uvn_kernel::delaunay::Delaunay;
use uvn_kernel::overlay::{FillRule, Join, MAX_CROSSINGS, Operation, fill, overlay};
use uvn_kernel::prelude::*;
use uvn_testkit::solids::booleans::OPERATIONS;
use uvn_testkit::solids::overlays::{RULES, check_polygons, checked, rings_of, typed};
use uvn_testkit::surfaces::trouble::{Placement, Trouble};

type Ring = Vec<[f64; 2]>;

fn square(x: f64, y: f64, side: f64) -> Ring {
    vec![[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
}

fn region(rings: &[Ring]) -> MultiPolygon {
    fill(typed(rings), FillRule::EvenOdd).unwrap()
}

fn shape(region: &MultiPolygon) -> Vec<Vec<usize>> {
    region.polygons().iter().map(|polygon| polygon.rings().map(<[_]>::len).collect()).collect()
}

fn lattice_rings(trouble: &mut Trouble, side: u32) -> Vec<Ring> {
    (0..trouble.below(3))
        .map(|_| (0..trouble.below(9)).map(|_| trouble.point(side)).collect())
        .collect()
}

#[test]
fn lattice_rings_combine_rightly_wherever_the_lattice_lies() {
    for mut trouble in Trouble::cases(1400) {
        let side = 3 + trouble.below(6);
        let [a, b] = [(); 2].map(|()| lattice_rings(&mut trouble, side));
        let (operation, rule) =
            (OPERATIONS[trouble.below(4) as usize], RULES[trouble.below(4) as usize]);
        checked::<f64>([&a, &b], operation, rule);
        if !matches!(trouble.placement, Placement::Scaled(_)) {
            let narrow = |ring: Ring| {
                ring.iter().map(|at| at.map(|value| f64::from(value as f32))).collect()
            };
            let [a, b] = [a, b].map(|rings| rings.into_iter().map(narrow).collect::<Vec<Ring>>());
            checked::<f32>([&a, &b], operation, rule);
        }
    }
}

/// Edges that all pass within a rounding of one point, or of one line.
fn bundle(trouble: &mut Trouble, corners: u32, is_narrow: bool) -> Ring {
    let corner = |id: u32| {
        let angle = if is_narrow { 0.7 } else { f64::from(id / 2) * 0.37 };
        let radius =
            f64::from(1 + trouble.below(99)) * if id.is_multiple_of(2) { 0.1 } else { -0.1 };
        [0.3 + radius * libm::cos(angle), 0.1 + radius * libm::sin(angle)]
    };
    (0..corners).map(corner).collect()
}

#[test]
fn crossings_within_a_rounding_of_each_other_stay_valid() {
    for mut trouble in Trouble::cases(40) {
        let is_narrow = trouble.below(2) == 0;
        let [a, b] = [(); 2].map(|()| vec![bundle(&mut trouble, 24, is_narrow)]);
        checked::<f64>([&a, &b], Operation::Xor, FillRule::EvenOdd);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_algebra_of_sets_holds(
        rings in [(); 2].map(|()| prop::collection::vec([-9.0..9.0, -9.0..9.0_f64], 0..12)),
        rule in 0..4_usize,
    ) {
        let [a, b] = rings.map(|ring| typed::<f64>(&[ring]));
        let result = |a: &[_], operation, b: &[Vec<Point2>]| overlay::<World, f64>(a, operation, b, RULES[rule]).unwrap();
        let area = |a, operation, b| result(a, operation, b).area().unwrap();
        let [union, intersection, difference, xor] = OPERATIONS.map(|operation| area(&a, operation, &b));
        let [first, second] = [&a, &b].map(|rings| area(rings, Operation::Union, &[]));
        prop_assert!((union + intersection - first - second).abs() < 1e-11);
        prop_assert!((difference + intersection - first).abs() < 1e-11);
        prop_assert!((xor + intersection - union).abs() < 1e-11);
        prop_assert!(result(&a, Operation::Difference, &a).polygons().is_empty());
        prop_assert_eq!(result(&a, Operation::Union, &b), result(&b, Operation::Union, &a));
    }
}

#[test]
fn polygons_nest_and_touch_only_at_corners() {
    let nested = region(&[0.0, 1.0, 2.0, 3.0].map(|x| square(x, x, 9.0 - 2.0 * x)));
    assert_eq!((shape(&nested), nested.area()), (vec![vec![4, 4], vec![4, 4]], Ok(48.0)));
    assert_eq!(shape(&region(&[square(0.0, 0.0, 1.0), square(1.0, 1.0, 1.0)])), [[4], [4]]);
    assert_eq!(shape(&region(&[square(0.0, 0.0, 1.0), square(1.0, 0.0, 1.0)])), [[4]]);
    let touching_hole = vec![[2.0, 0.0], [3.0, 2.0], [1.0, 2.0]];
    assert_eq!(shape(&region(&[square(0.0, 0.0, 4.0), touching_hole])), [[5, 3]]);
}

#[test]
fn given_corners_keep_their_bits_and_crossings_are_nearest() {
    let (a, b) = (vec![[3e-17, 0.0], [1.0, 0.0], [1.0, 3.0]], square(-1.0, 1.0, 5.0));
    let cut = checked::<f64>([&[a], &[b]], Operation::Difference, FillRule::NonZero);
    assert_eq!(
        rings_of(&cut.polygons()[0]),
        [[[3e-17, 0.0], [1.0, 0.0], [1.0, 1.0], [(1.0_f64 / 3.0).next_up(), 1.0]]]
    );
}

#[test]
fn bad_input_is_refused() {
    let ring = [point2(0.0, 0.0), point2(f64::NAN, 1.0)];
    assert_eq!(fill([ring], FillRule::NonZero), Err(Error::NotFiniteAt(1)));
    let unit = region(&[square(0.0, 0.0, 1.0)]);
    assert_eq!(unit.offset(f64::NAN, Join::Bevel), Err(Error::NotFinite("distance")));
    assert!(unit.offset(1.0, Join::Round { tolerance: 0.0 }).is_err());
    assert!(matches!(
        unit.offset(1.0, Join::Round { tolerance: 1e-30 }),
        Err(Error::TooMany { .. })
    ));
}

#[test]
fn too_many_crossings_are_refused() {
    let bars = |axis: usize| {
        let bar = move |at: f64| [[at, -1.0], [at + 1.0, -1.0], [at + 1.0, 1e6], [at, 1e6]];
        (0..50_000).map(move |at| bar(2.0 * f64::from(at)).map(|at| point2(at[axis], at[1 - axis])))
    };
    let refusal = overlay(bars(0), Operation::Xor, bars(1), FillRule::EvenOdd);
    assert_eq!(refusal, Err(Error::TooMany { what: "crossings", limit: MAX_CROSSINGS }));
}

#[test]
fn offsets_have_their_areas() {
    let frame = region(&[square(0.0, 0.0, 10.0), square(3.0, 3.0, 4.0)]);
    let area = |distance, join| frame.offset(distance, join).unwrap().area().unwrap();
    let (mitre, round) = (Join::Mitre { limit: 2.0 }, Join::Round { tolerance: 1e-6 });
    assert_eq!(
        [0.0, 1.0, 2.0, -1.0, -1.5].map(|by| area(by, mitre)),
        [84.0, 140.0, 196.0, 28.0, 0.0]
    );
    assert_eq!(
        [area(1.0, Join::Bevel), area(1.0, Join::Mitre { limit: 1.4 }), area(-1.0, Join::Bevel)],
        [138.0, 138.0, 30.0]
    );
    assert!((area(1.0, round) - 136.0 - core::f64::consts::PI).abs() < 1e-5);
    assert!((area(-1.0, round) - 32.0 + core::f64::consts::PI).abs() < 1e-5);
}

#[test]
fn a_round_offset_holds_the_points_within_its_distance() {
    for mut trouble in Trouble::cases(140)
        .filter(|case| matches!(case.placement, Placement::Plain | Placement::Rotated))
    {
        let given = region(&lattice_rings(&mut trouble, 9));
        let distance = 0.3 * (f64::from(trouble.below(8)) - 2.5);
        let grown = given.offset(distance, Join::Round { tolerance: 1e-3 }).unwrap();
        check_polygons(&grown);
        let rings = given.polygons().iter().flat_map(Polygon::rings);
        let edges = rings.flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let edges: Vec<_> = edges.map(|(&from, &to)| Segment::new(from, to).unwrap()).collect();
        for _ in 0..100 {
            let point = Point2::from(trouble.point(90).map(|value| value / 9.7));
            let gaps =
                edges.iter().map(|edge| edge.closest_point(point).unwrap().distance_to(point));
            let gap = gaps.min_by(f64::total_cmp).unwrap_or(f64::INFINITY);
            let height = if given.locate(point) == Ok(Location::Inside) { -gap } else { gap };
            let is_inside = grown.locate(point) == Ok(Location::Inside);
            assert!(is_inside == (height < distance) || (height - distance).abs() < 2e-3);
        }
    }
}

#[test]
fn polylines_are_cut_at_the_boundary() {
    let frame = region(&[square(0.0, 0.0, 6.0), square(2.0, 2.0, 2.0)]);
    let lines = [
        vec![[7.0, 3.0], [1.0, 3.0], [1.0, 3.0], [1.0, 0.0], [-2.0, 0.0]],
        vec![[5.0, 7.0], [7.0, 5.0]],
        vec![],
    ];
    let clipped = frame.clip_polylines(typed(&lines)).unwrap();
    let inside =
        [vec![[6.0, 3.0], [4.0, 3.0]], vec![[2.0, 3.0], [1.0, 3.0], [1.0, 0.0], [0.0, 0.0]]];
    let outside = [
        [[7.0, 3.0], [6.0, 3.0]],
        [[4.0, 3.0], [2.0, 3.0]],
        [[0.0, 0.0], [-2.0, 0.0]],
        [[5.0, 7.0], [7.0, 5.0]],
    ];
    assert_eq!((clipped.inside, clipped.outside), (typed(&inside), typed(&outside.map(Vec::from))));
}

#[test]
fn clipped_pieces_add_up_and_lie_on_their_sides() {
    for mut trouble in Trouble::cases(1400).filter(|case| case.placement == Placement::Plain) {
        let (given, lines) = (
            region(&[square(1.0, 1.0, 3.0), square(2.0, 0.0, 3.0)]),
            typed(&lattice_rings(&mut trouble, 6)),
        );
        let clipped = given.clip_polylines(&lines).unwrap();
        let steps = |lines: &[Vec<Point2>]| {
            lines
                .iter()
                .flat_map(|line| line.windows(2))
                .map(|ends| (ends[0], ends[1]))
                .collect::<Vec<_>>()
        };
        let length =
            |lines| steps(lines).iter().map(|&(from, to)| from.distance_to(to)).sum::<f64>();
        assert!(
            (length(&clipped.inside) + length(&clipped.outside) - length(&lines)).abs() < 1e-12
        );
        let is_outside = |&(from, to): &(Point2, Point2)| {
            given.locate(from.lerp(to, 0.4375)) == Ok(Location::Outside)
        };
        assert!(
            steps(&clipped.outside).iter().all(is_outside)
                && !steps(&clipped.inside).iter().any(is_outside)
        );
    }
}

#[test]
fn constraints_may_cross_however_closely() {
    for mut trouble in Trouble::cases(210) {
        let ends = match trouble.below(4) {
            kind @ 0..2 => bundle(&mut trouble, 24, kind == 0),
            _ => (0..24).map(|_| trouble.point(7)).collect(),
        };
        let given = typed::<f64>(&[ends]).remove(0);
        let (mut points, constraints) =
            (given.clone(), (0..12).map(|at| [2 * at, 2 * at + 1]).collect::<Vec<_>>());
        let delaunay = Delaunay::constrained_with_crossings(&mut points, &constraints).unwrap();
        assert!(points.starts_with(&given) && points.len() <= 24 + 66);
        assert_eq!(
            points.len() == 24 && Delaunay::constrained(&given, &constraints) == Ok(delaunay),
            Delaunay::constrained(&given, &constraints).is_ok()
        );
    }
}
