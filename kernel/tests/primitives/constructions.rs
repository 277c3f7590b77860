//! Constructed points, and what takes them next.

use uvn_kernel::shapes::extrude;
use uvn_kernel::triangulate::{TriangulationError, triangulate_multipolygon, triangulate_polygon};
use uvn_testkit::surfaces::polygons::check_extrusion;

use crate::*;

fn square([x, y]: [i32; 2], side: i32) -> Polygon {
    polygon(&[[x, y], [x + side, y], [x + side, y + side], [x, y + side]])
}

#[test]
fn crossings_do_not_depend_on_the_order_of_the_arguments() {
    let mut crossings = 0;
    for mut trouble in Trouble::cases(1_400) {
        let points = trouble.points::<4, 2>(50);
        let segment =
            |a: usize, b: usize| Segment2::<World>::new(points[a].into(), points[b].into());
        let (Ok(first), Ok(second)) = (segment(0, 1), segment(2, 3)) else { continue };
        let SegmentMeeting::Crossing(found) = first.intersect(second) else { continue };
        crossings += 1;

        let [a, b, c, d] = whole(points);
        let t = ratio(twice_area(&c, &d, &a), twice_area(&c, &d, &a) - twice_area(&c, &d, &b));
        let exact = scaled_at(&a, &minus(&b, &a), &t).map(|part| ratio(part, t.denom().clone()));
        assert_eq!(found.to_array(), exact.map(|x| Unit::of(points.as_flattened()).measure(x, 1)));

        for [a, b, c, d] in [[1, 0, 2, 3], [2, 3, 0, 1], [3, 2, 1, 0]] {
            let (first, second) = (segment(a, b).unwrap(), segment(c, d).unwrap());
            assert_eq!(first.intersect(second), SegmentMeeting::Crossing(found));
            assert_eq!(first.line().intersect(second.line()), Ok(LineMeeting::Crossing(found)));
            assert_eq!(first.closest_points(second), [found; 2]);
        }
    }
    assert!(crossings > 200);
}

#[test]
fn a_constructed_point_is_accepted_by_the_shapes_that_made_it() {
    for mut trouble in Trouble::cases(1_400) {
        let [a, b, c, p] = trouble.points(4).map(Point3::<World>::from);
        let (Ok(triangle), Ok(segment)) = (Triangle::new([a, b, c]), Segment::new(a, b)) else {
            continue;
        };
        let (plane, nearest) = (Plane::through([a, b, c]), triangle.closest_point(p).unwrap());
        assert!(triangle.bounds().contains(nearest));
        assert!(segment.bounds().contains(segment.closest_point(p).unwrap()));
        assert!(!triangle.contains(p) || nearest == p);
        assert!(!segment.contains(p) || segment.closest_point(p) == Ok(p));
        let plane = plane.unwrap();
        assert!(plane.side(p) != Ok(Sign::Zero) || plane.closest_point(p) == Ok(p));

        let (corners, p) = ([a, b, c].map(Point3::xy), p.xy());
        let Ok(flat) = Triangle::new(corners) else { continue };
        let least = p.barycentric_on_triangle(corners).unwrap().map(Sign::of).into_iter().min();
        let location = match least.unwrap() {
            Sign::Negative => Location::Outside,
            Sign::Zero => Location::Boundary,
            Sign::Positive => Location::Inside,
        };
        assert_eq!(flat.locate(p), Ok(location));
        assert_eq!(Circle::through(corners), Circle::through([2, 1, 0].map(|i| corners[i])));
    }
}

#[test]
fn every_polygon_that_triangulates_extrudes_to_a_closed_solid() {
    let mut with_holes = 0;
    for mut trouble in Trouble::cases(2_800) {
        let frame = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]].map(|at| trouble.place(at));
        let rings = match trouble.below(3) {
            0 => vec![trouble.points::<6, 2>(3).to_vec()],
            1 => vec![frame.to_vec(), trouble.points::<4, 2>(5).to_vec()],
            _ => vec![
                frame.to_vec(),
                trouble.points::<3, 2>(5).into(),
                trouble.points::<3, 2>(5).into(),
            ],
        };
        let polygon: Polygon = Polygon::from_rings(&rings).unwrap();
        let Ok(triangles) = triangulate_polygon(&polygon) else {
            assert!(rings.len() == 1 || polygon.area().is_err());
            continue;
        };
        if triangles.is_empty() {
            assert!(extrude(&polygon, 1.0, degrees(30.0)).is_err());
            continue;
        }
        check_extrusion(&rings, triangles.len());
        with_holes += usize::from(rings.len() > 1);
        if trouble.placement == Placement::Plain {
            let solid = extrude(&polygon, 3.0, degrees(30.0)).unwrap();
            let cones = solid.corners().map(|corners| {
                let [a, b, c] = corners.map(Point3::to_vector);
                a.cross(b).dot(c)
            });
            assert_eq!(cones.sum::<f64>() / 6.0, 3.0 * polygon.area().unwrap(), "{rings:?}");
        }
    }
    assert!(with_holes > 300);
}

#[test]
fn a_hole_may_touch_an_edge_of_a_prism() {
    let outline = vec![[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]];
    check_extrusion(&[outline, vec![[2.0, 0.0], [3.0, 2.0], [1.0, 2.0]]], 6);
}

#[test]
fn islands_are_a_multipolygon() -> Result<(), Error> {
    let (small, large) = (square([0, 0], 1), square([2, 0], 3));
    for [first, second] in [[&small, &large], [&large, &small]] {
        let error = Polygon::from_rings([first.outline(), second.outline()])?.area().unwrap_err();
        assert!(matches!(error.downcast_ref(), Some(TriangulationError::MisplacedHole(_))));
    }
    let islands = MultiPolygon::new([small.clone(), large]);
    assert_eq!((islands.area()?, islands.centroid()?), (10.0, point2(3.2, 1.4)));
    assert_eq!(islands.bounds()?.to_string(), "(0, 0) to (5, 3)");
    assert_eq!(islands.closest_point(point2(1.75, 0.5))?, point2(2.0, 0.5));
    assert_eq!(islands.locate(point2(3.0, 1.0))?, Location::Inside);
    assert_eq!(triangulate_multipolygon(&islands)?.as_flattened().iter().max(), Some(&7));

    let lake = Polygon::from_rings([square([-2, -2], 5).outline(), square([-1, -1], 3).outline()])?;
    assert_eq!(MultiPolygon::new([lake, small.clone()]).area()?, 17.0);
    assert_eq!(MultiPolygon::new([square([1, 0], 2), small.clone()]).area()?, 5.0);
    let overlapping = MultiPolygon::new([square([-1, -1], 3), small]);
    assert_eq!(overlapping.area(), Err(TriangulationError::PolygonsOverlap.into()));
    assert_eq!(MultiPolygon::<World>::new([]).area()?, 0.0);
    Ok(())
}

#[test]
fn a_ring_may_end_with_its_first_corner() {
    let closed = polygon(&[[0, 0], [2, 0], [2, 2], [0, 2], [0, 0]]);
    assert!(closed.is_simple() && closed.is_convex() && closed.area() == Ok(4.0));
    assert!(!polygon(&[[0, 0], [2, 0], [2, 2], [0, 2], [0, 0], [0, 0]]).is_simple());
}
