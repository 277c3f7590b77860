//! Booleans and overlays against volumes and areas that were computed in rationals.

use serde_json::Value;
use uvn_kernel::delaunay::Delaunay;
use uvn_kernel::overlay::{FillRule, Operation, overlay};
use uvn_kernel::prelude::*;
use uvn_kernel::solid::{Expression, Finish, Precision};
use uvn_raster::import::Asset;
use uvn_testkit::solids::booleans::check_clean;
use uvn_testkit::solids::overlays::{check_polygons, typed};

use crate::files::{corpus, field, read_json};

fn operation(case: &Value) -> Operation {
    match case["op"].as_str().unwrap() {
        "union" => Operation::Union,
        "intersection" => Operation::Intersection,
        "difference" => Operation::Difference,
        "xor" => Operation::Xor,
        other => panic!("unknown op {other}"),
    }
}

fn operands(case: &Value) -> Vec<Mesh> {
    let load = |file: String| {
        let mesh = Asset::load(corpus("solids").join(file)).unwrap().to_mesh().unwrap();
        mesh.without_attributes().in_space()
    };
    field::<Vec<String>>(&case["operands"]).into_iter().map(load).collect()
}

fn largest(coordinates: impl Iterator<Item = f64>) -> f64 {
    coordinates.map(f64::abs).max_by(f64::total_cmp).unwrap_or(0.0)
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_boolean_has_its_volume_and_area() {
    for case in field::<Vec<Value>>(&read_json(&corpus("solids/cases.json"))) {
        let name = case["name"].as_str().unwrap();
        let solid = Expression::new(operation(&case), &operands(&case)).evaluate().unwrap();
        println!("{name}: {} triangles, {:?}", solid.mesh.triangles().len(), solid.rounding);
        assert!(solid.rounding.is_verified, "{name}");
        check_clean(&solid.mesh);

        let [volume, area] = ["volume", "area"].map(|key| field::<f64>(&case[key]));
        let size = largest(solid.mesh.positions().iter().flat_map(|at| at.to_array()));
        let shift = size * f64::EPSILON + solid.rounding.moved;
        let found = solid.mesh.volume().unwrap();
        assert!(
            (found - volume).abs() <= area * shift + 1e-13 * volume,
            "{name} has volume {found}"
        );
        // Snapping may remove thin skins.
        if !["sliver-", "offset-", "hull-mask"].iter().any(|thin| name.starts_with(thin)) {
            let found = solid.mesh.area();
            assert!((found - area).abs() <= 1e-10 * area, "{name} has area {found}");
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_boolean_can_be_tidied_and_narrowed() {
    for case in field::<Vec<Value>>(&read_json(&corpus("solids/cases.json"))) {
        let (name, operands) = (case["name"].as_str().unwrap(), operands(&case));
        let [volume, area] = ["volume", "area"].map(|key| field::<f64>(&case[key]));
        let finishes = [
            (true, Precision::Double, f64::EPSILON),
            (false, Precision::Single, f32::EPSILON.into()),
        ];
        for (tidy, precision, epsilon) in finishes {
            let expression = Expression::new(operation(&case), &operands);
            let solid = expression.evaluate_with(Finish { tidy, precision }).unwrap();
            println!("{name}: {} triangles, {:?}", solid.mesh.triangles().len(), solid.rounding);
            assert!(solid.rounding.is_verified, "{name}");
            check_clean(&solid.mesh);
            let size = largest(operands[0].positions().iter().flat_map(|at| at.to_array()));
            let error = (solid.mesh.volume().unwrap() - volume).abs();
            assert!(
                error <= area * (size * epsilon + solid.rounding.moved) + 1e-13 * volume,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_overlay_has_its_area() {
    for case in field::<Vec<Value>>(&read_json(&corpus("solids/overlay.json"))) {
        let [subject, clip] =
            ["subject", "clip"].map(|key| typed::<f64>(&field::<Vec<_>>(&case[key])));
        let size = largest(subject.iter().chain(&clip).flatten().flat_map(|at| at.to_array()));
        for result in field::<Vec<Value>>(&case["results"]) {
            let rule = match result["fill"].as_str().unwrap() {
                "even-odd" => FillRule::EvenOdd,
                "nonzero" => FillRule::NonZero,
                "positive" => FillRule::Positive,
                _ => FillRule::Negative,
            };
            let region = overlay(&subject, operation(&result), &clip, rule).unwrap();
            check_polygons(&region);
            let rings = region.polygons().iter().flat_map(Polygon::rings);
            let edges = rings.flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            let perimeter: f64 = edges.map(|(from, &to)| from.distance_to(to)).sum();
            let error = (region.area().unwrap() - field::<f64>(&result["area"])).abs();
            assert!(
                error <= (perimeter + size) * size * f64::EPSILON,
                "{} is off by {error} in {result}",
                case["name"]
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn breaklines_may_cross_at_a_junction() {
    let case = read_json(&corpus("faults/breaklines_at_a_junction.json"));
    let (given, lines) =
        (typed::<f64>(&[field(&case["points"])]).remove(0), field::<Vec<[u32; 2]>>(&case["lines"]));
    let mut points = given.clone();
    let delaunay = Delaunay::constrained_with_crossings(&mut points, &lines).unwrap();
    assert!(points.len() > given.len() && points.starts_with(&given));

    // Each stretch of each line has a constrained edge along it.
    let fixed = delaunay.triangles().iter().enumerate().flat_map(|(number, corners)| {
        let sides = delaunay.constrained_sides(number);
        (0..3).filter(move |&side| sides[side]).map(|side| [corners[side], corners[(side + 1) % 3]])
    });
    let segment =
        |[from, to]: [u32; 2]| Segment::new(points[from as usize], points[to as usize]).unwrap();
    let fixed: Vec<_> = fixed.map(segment).collect();
    for line in lines.into_iter().map(segment) {
        for point in (0..=100).map(|step| line.at(f64::from(step) / 100.0)) {
            assert!(
                fixed
                    .iter()
                    .any(|edge| edge.closest_point(point).unwrap().distance_to(point) < 1e-8)
            );
        }
    }
}
