//! Polygons, rays and clipping.

use approx::assert_relative_eq;
use serde_json::Value;
use uvn_kernel::bvh::Bvh;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::{
    ConvexPolygon, Location, Overlap, Polygon, PolygonMeeting, Segment, Triangle, TriangleMeeting,
};
use uvn_kernel::triangulate::{
    FillRule, TriangulationError, triangulate_fill, triangulate_polygon,
};

use crate::files::{field, files, read_json, read_table};
use uvn_testkit::surfaces::polygons::{check_filling, check_refusal, check_triangulation};

type Ring = Vec<[f64; 2]>;

/// Every polygon that a table of expected results lists, with that row's cells.
fn listed_polygons() -> Vec<(Vec<Ring>, std::collections::HashMap<String, String>)> {
    let mut listed = Vec::new();
    for table in files("polygons", "tsv") {
        for row in read_table(&table) {
            listed.push((field(&read_json(&table.with_file_name(&row["file"]))), row));
        }
    }
    let found =
        files("polygons", "json").into_iter().filter(|path| !path.ends_with("expected.json"));
    assert_eq!(listed.len(), found.count(), "a polygon has no expected result");
    listed
}

fn polygon(rings: &[Ring]) -> Polygon {
    Polygon::from_rings(rings.to_vec()).unwrap()
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn polygons_are_covered_or_refused_for_a_true_reason() {
    for (rings, row) in listed_polygons() {
        let outcome = triangulate_polygon(&polygon(&rings));
        println!("{} {:?}", row["file"], outcome.as_ref().map(Vec::len));
        match outcome {
            Ok(triangles) => {
                let area = check_triangulation(&rings, &triangles).unwrap();
                let expected: f64 = row["outer_minus_holes_area"].parse().unwrap();
                assert_relative_eq!(area, expected, max_relative = 1e-15);
            }
            Err(error) => {
                assert_eq!(row["valid_polygon"], "no");
                check_refusal(&rings, error).unwrap();
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_polygon_is_filled() {
    for (rings, row) in listed_polygons() {
        println!("{}", row["file"]);
        for rule in [FillRule::EvenOdd, FillRule::NonZero] {
            let filling = triangulate_fill(&polygon(&rings), rule).unwrap();
            let points: Vec<_> = filling.points.iter().map(|point| point.to_array()).collect();
            let odd_only = rule == FillRule::EvenOdd;
            let area = check_filling(&rings, odd_only, &points, &filling.triangles).unwrap();
            if odd_only && row["valid_polygon"] == "yes" {
                let expected: f64 = row["outer_minus_holes_area"].parse().unwrap();
                assert_relative_eq!(area, expected, max_relative = 1e-9);
            }
        }
    }
}

/// Checks one JSON case, or returns `None` if its `op` belongs elsewhere.
pub(crate) fn check_case(op: &str, case: &Value) -> Option<()> {
    let check = match op {
        "triangulate" => triangulate,
        "ray_box" => ray_box,
        "ray_mesh" => ray_mesh,
        "polygon_intersection" => polygon_intersection,
        "segment_clip" => segment_clip,
        _ => return None,
    };
    check(case, &case["expect"]);
    Some(())
}

fn triangulate(case: &Value, expect: &Value) {
    let rings: Vec<Ring> = field(&case["rings"]);
    match triangulate_polygon(&polygon(&rings)) {
        Ok(triangles) => {
            assert_eq!(check_triangulation(&rings, &triangles), Ok(field(&expect["area"])));
            assert_eq!(triangles.len(), field::<usize>(&expect["nonzero_triangles"]));
        }
        Err(error) => {
            let about_a_hole = field::<String>(&expect["invalid"]).starts_with("hole");
            assert_eq!(matches!(error, TriangulationError::MisplacedHole(_)), about_a_hole);
            check_refusal(&rings, error).unwrap();
        }
    }
}

fn ray(case: &Value) -> Ray3 {
    Ray::new(field::<[f64; 3]>(&case["origin"]).into(), field::<[f64; 3]>(&case["direction"]))
        .unwrap()
}

/// The ends of an overlap, if there is one.
fn interval(overlap: Overlap) -> Option<[f64; 2]> {
    match overlap {
        Overlap::Apart => None,
        Overlap::At(t) => Some([t, t]),
        Overlap::Between { enter, exit } => Some([enter, exit]),
    }
}

fn ray_box(case: &Value, expect: &Value) {
    let bounds = Aabb::around(field::<[[f64; 3]; 2]>(&case["box"]).map(Into::into)).unwrap();
    let expected =
        (expect["hit"] == true).then(|| ["t_enter", "t_exit"].map(|key| field(&expect[key])));
    assert_eq!(interval(ray(case).intersect_box(bounds).unwrap()), expected);
}

fn ray_mesh(case: &Value, expect: &Value) {
    let positions = field::<Vec<[f64; 3]>>(&case["vertices"]).into_iter().map(Into::into).collect();
    let (mesh, ray) = (Mesh::new(positions, field(&case["triangles"])).unwrap(), ray(case));
    let meets = |corners| ray.intersect_triangle(Triangle::new(corners).unwrap()).unwrap();
    let touched =
        mesh.corners().map(meets).enumerate().filter(|(_, how)| *how != TriangleMeeting::Apart);
    let touched: Vec<_> = touched.map(|(triangle, _)| triangle).collect();
    assert_eq!(touched, field::<Vec<usize>>(&expect["triangles_touched"]));

    let bvh = Bvh::new(&mesh);
    assert_eq!(bvh.any_hit(ray, f64::INFINITY), expect["hit"]);
    assert_eq!(bvh.closest_hit(ray).is_some(), expect["hit"]);
    if let Some(hit) = bvh.closest_hit(ray) {
        assert!(touched.contains(&hit.triangle));
        assert_relative_eq!(hit.t, field(&expect["t"]), max_relative = 1e-15);
    }
    if let Some(inside) = expect["origin_inside"].as_bool() {
        assert_eq!(bvh.locate(ray.origin()).unwrap() == Location::Inside, inside);
    }
}

fn convex(ring: Ring) -> ConvexPolygon {
    ConvexPolygon::new(&polygon(&[ring])).unwrap()
}

fn polygon_intersection(case: &Value, expect: &Value) {
    let subject = polygon(&[field(&case["subject"])]);
    let meeting = convex(field(&case["clip"])).clip_ring(subject.outline()).unwrap();
    let PolygonMeeting::Overlapping(part) = meeting else { panic!("found {meeting:?}") };
    assert_eq!(part.corners().count(), field::<usize>(&expect["vertices"]));
    assert_relative_eq!(part.area().unwrap(), field(&expect["area"]), max_relative = 1e-14);
}

fn segment_clip(case: &Value, expect: &Value) {
    let [start, end] = field::<[[f64; 2]; 2]>(&case["segment"]).map(Into::into);
    let clip = |ring| interval(convex(ring).clip_segment(Segment::new(start, end).unwrap()));
    let found: Vec<_> = field::<Vec<Ring>>(&case["polygons"]).into_iter().map(clip).collect();
    assert_eq!(found, field::<Vec<Option<[f64; 2]>>>(&expect["t_intervals"]));
}
