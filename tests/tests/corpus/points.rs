//! Predicates, hulls and Delaunay triangulations on the corpus.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive};
use serde_json::Value;
use uvn_kernel::algebra::Point;
use uvn_kernel::delaunay::{ConstraintError, Delaunay};
use uvn_kernel::hull::Hull3;
use uvn_kernel::predicates::{incircle, insphere, orient2d, orient3d};
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::{Segment, SegmentMeeting};

use crate::files::{field, files, read_json, read_table};
use uvn_testkit::points::delaunay::{Claim, checked_delaunay};
use uvn_testkit::points::generators::typed;
use uvn_testkit::points::hull::{checked_hull_2d, checked_hull_3d};
use uvn_testkit::points::integers::{determinant, to_integers};
use uvn_testkit::points::sides;

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_predicate_table() {
    for path in files("points", "txt") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            let numbers: Vec<f64> =
                line.split_whitespace().map(|word| word.parse().unwrap()).collect();
            let [_, coordinates @ .., expected] = &numbers[..] else { panic!("{name}: {line}") };
            let found = match name {
                "orient2d" => call(coordinates, |[a, b, c]| orient2d(a, b, c)),
                "orient3d" => call(coordinates, |[a, b, c, d]| orient3d(a, b, c, d)),
                "incircle" => call(coordinates, |[a, b, c, d]| incircle(a, b, c, d)),
                "insphere" => call(coordinates, |[a, b, c, d, e]| insphere(a, b, c, d, e)),
                _ => panic!("unknown predicate {name}"),
            };
            assert_eq!(found, Ok(Sign::of(*expected)), "{name}: {line}");
        }
    }
}

fn call<const D: usize, const N: usize, R>(
    coordinates: &[f64],
    predicate: impl Fn([Point<D, World, f64>; N]) -> R,
) -> R {
    predicate(typed(coordinates.as_chunks().0).try_into().unwrap())
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_point_set() {
    for path in files("points", "json") {
        let name = path.file_name().unwrap().to_str().unwrap();
        let table = read_table(&path.with_file_name("expected.tsv"));
        let row = table.iter().find(|row| row["file"] == name).expect(name);
        let points: Vec<[f64; 2]> = field(&read_json(&path));
        let (corners, claim) = (checked_hull_2d(&points), checked_delaunay(&points, &[]));
        for (column, found) in [
            ("points", points.len()),
            ("distinct_points", BTreeSet::from_iter(&claim.representatives).len()),
            ("hull_corners", corners.len()),
            ("boundary_points", claim.boundary.len()),
            ("triangles", claim.triangles.len()),
        ] {
            assert_eq!(row[column].parse(), Ok(found), "{column} of {name}");
        }
        let area = measure(&points, &claim.triangles).to_f64();
        assert_eq!(row["hull_area"].parse().ok(), area, "{name}");
    }
}

/// Checks one JSON case, or returns `None` if its `op` belongs elsewhere.
pub(crate) fn check_case(op: &str, case: &Value) -> Option<()> {
    let check = match op {
        "hull2" => hull2,
        "hull3" => hull3,
        "delaunay" => delaunay,
        "segment_crossings" => segment_crossings,
        _ => return None,
    };
    check(case, &case["expect"]);
    Some(())
}

fn hull2(case: &Value, expect: &Value) {
    let points: Vec<[f64; 2]> = field(&case["points"]);
    let corners = checked_hull_2d(&points);
    assert_eq!(cycles([&corners]), cycles([field::<Vec<u32>>(&expect["hull"])]));
    let fan: Vec<_> = sides(&corners).map(|[a, b]| [a, b, corners[0]]).collect();
    assert_eq!(measure(&points, &fan).to_string(), expect["area_exact"]);
}

fn hull3(case: &Value, expect: &Value) {
    let points: Vec<[f64; 3]> = field(&case["points"]);
    match checked_hull_3d(&points) {
        Hull3::Point(_) => assert_eq!(expect["dimension"], 0),
        Hull3::Segment(_) => assert_eq!(expect["dimension"], 1),
        Hull3::Polygon(_) => assert_eq!(expect["dimension"], 2),
        Hull3::Solid(faces) => {
            assert_eq!(cycles(&faces), cycles(field::<Vec<[u32; 3]>>(&expect["faces"])));
            let vertices: BTreeSet<u32> = faces.as_flattened().iter().copied().collect();
            assert_eq!(vertices, field(&expect["vertices"]));
            let cones: Vec<_> = faces.iter().map(|&[a, b, c]| [a, b, c, 0]).collect();
            assert_eq!(measure(&points, &cones).to_string(), expect["volume_exact"]);
        }
    }
}

fn delaunay(case: &Value, expect: &Value) {
    let points: Vec<[f64; 2]> = field(&case["points"]);
    let Claim { triangles, .. } = checked_delaunay(&points, &[]);
    assert_eq!(cycles(&triangles), cycles(field::<Vec<[u32; 3]>>(&expect["triangles"])));
    assert_eq!(BTreeSet::from_iter(triangles.as_flattened()).len(), expect["points_used"]);
    hull2(case, expect);
    assert_eq!(measure(&points, &triangles).to_string(), expect["area_exact"]);
}

/// As constraints, two segments are refused exactly if they cross.
fn segment_crossings(case: &Value, expect: &Value) {
    let segments: Vec<[[f64; 2]; 2]> = field(&case["segments"]);
    let crossings = expect["crossings"].as_array().unwrap();
    let points = segments.as_flattened();
    let count = segments.len() as u32;
    for crossing in crossings {
        let [first, second] = field::<[usize; 2]>(&crossing["segments"])
            .map(|i| Segment::new(segments[i][0].into(), segments[i][1].into()).unwrap());
        let SegmentMeeting::<uvn_kernel::algebra::World>::Crossing(point) = first.intersect(second)
        else {
            panic!("{crossing}")
        };
        approx::assert_relative_eq!(
            point,
            field::<[f64; 2]>(&crossing["point"]).into(),
            max_relative = 1e-15
        );
    }
    for pair in (0..count).flat_map(|second| (0..second).map(move |first| [first, second])) {
        let constraints = pair.map(|segment| [2 * segment, 2 * segment + 1]);
        if crossings.iter().any(|crossing| field::<[u32; 2]>(&crossing["segments"]) == pair) {
            let refusal = Delaunay::constrained(&typed(points), &constraints);
            assert_eq!(refusal, Err(ConstraintError::Crossing { first: 0, second: 1 }));
        } else {
            checked_delaunay(points, &constraints);
        }
    }
}

/// The rings, apart from their order and from where each starts.
fn cycles(rings: impl IntoIterator<Item = impl AsRef<[u32]>>) -> BTreeSet<BTreeSet<[u32; 2]>> {
    rings.into_iter().map(|ring| sides(ring.as_ref()).collect()).collect()
}

/// The total area of triangles, or volume of tetrahedra.
fn measure<const D: usize, const N: usize>(
    points: &[[f64; D]],
    simplices: &[[u32; N]],
) -> BigRational {
    let (points, unit) = to_integers(points);
    let size = |corners: &[u32; N]| determinant(&corners.map(|corner| &points[corner as usize]));
    let total: BigInt = simplices.iter().map(size).sum();
    let unit_size = Pow::pow(BigRational::from(BigInt::from(2)), unit * D as i32);
    BigRational::new(total, (1..=D).product()) * unit_size
}
