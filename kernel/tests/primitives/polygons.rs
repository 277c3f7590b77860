//! Measures of polygons, and clipping by convex ones.

use crate::*;

#[test]
fn measures_of_a_polygon_with_a_hole() -> Result<(), Error> {
    let [outline, hole] = [[0.0, 6.0], [1.0, 3.0]].map(|[a, b]| [[a, a], [b, a], [b, b], [a, b]]);
    for shift in [0.0, 5_403_000.0] {
        let moved = [outline, hole].map(|ring| ring.map(|[x, y]| point2(y + shift, x)));
        let polygon = Polygon::from_rings(moved)?;
        assert_eq!((polygon.area()?, polygon.centroid()?), (32.0, point2(shift + 3.125, 3.125)));
        assert_eq!(polygon.orientation(), Sign::Negative);
        let places =
            [2.0, 3.0, 4.0, 6.0, 7.0].map(|x| polygon.locate(point2(shift + x, 2.0)).unwrap());
        let (edge, out) = (Location::Boundary, Location::Outside);
        assert_eq!(places, [out, edge, Location::Inside, edge, out]);
        assert_eq!(polygon.closest_point(point2(shift + 2.5, 2.0))?, point2(shift + 3.0, 2.0));
        assert_eq!(ConvexPolygon::new(&polygon), Err(NotConvex::Hole));
    }
    Ok(())
}

#[test]
fn a_triangle_is_the_same_as_any_kind_of_polygon() {
    for mut trouble in Trouble::cases(2_100) {
        let points @ [a, b, c, p] = trouble.points(4);
        let (polygon, point) = (Polygon::<World>::new([a, b, c]).unwrap(), p.into());
        let [a, b, c, p] = whole(points);
        let area = twice_area(&a, &b, &c);
        assert_eq!(
            (polygon.orientation() as i32, polygon.is_convex()),
            (sign(&area), !area.is_zero())
        );
        let Ok(convex) = ConvexPolygon::new(&polygon) else { continue };
        let sides =
            [(&a, &b), (&b, &c), (&c, &a)].map(|(a, b)| sign(&twice_area(a, b, &p)) * sign(&area));
        let places = [Location::Outside, Location::Boundary, Location::Inside];
        let exact = Ok(places[(sides.into_iter().min().unwrap() + 1) as usize]);
        let triangle = Triangle::new(polygon.outline().try_into().unwrap()).unwrap();
        assert_eq!(
            [polygon.locate(point), convex.locate(point), triangle.locate(point)],
            [exact.clone(), exact.clone(), exact]
        );
        let area = Unit::of(points.as_flattened()).measure(ratio(area.abs(), 2.into()), 2);
        for found in [polygon.area(), triangle.area()] {
            assert_relative_eq!(
                found.unwrap_or(f64::INFINITY),
                area,
                epsilon = 0.0,
                max_relative = 1e-12
            );
        }
        let mean = Point2::centroid(polygon.outline()).unwrap();
        assert!(close_among(&points, polygon.centroid().unwrap().distance_to(mean), 0.0));
    }
}

#[test]
fn slivers_have_their_exact_orientation() {
    for step in 1..2_000 {
        let corners = [0.01, 0.37 * f64::from(step), 977.3].map(|x| [x, 0.7 * x + 0.1]);
        let [a, b, c] = whole(corners);
        let found = Polygon::<World>::new(corners).unwrap().orientation();
        assert_eq!(found as i32, sign(&twice_area(&a, &b, &c)));
    }
}

#[test]
fn convexity() {
    let convex =
        |corners| ConvexPolygon::new(&polygon(corners)).map(|convex| convex.corners().len());
    assert_eq!(convex(&[[0, 0], [0, 2], [0, 2], [2, 2], [2, 1], [2, 0], [0, 0]]), Ok(4));
    assert_eq!(convex(&[[0, 0], [2, 1], [4, 0], [2, 4]]), Err(NotConvex::Dent(1)));
    assert_eq!(convex(&[[0, 0], [5, 0], [3, 0], [4, 0], [0, 4]]), Err(NotConvex::Dent(1)));
    assert_eq!(convex(&[[0, 0], [1, 1], [2, 2]]), Err(NotConvex::Flat));
    assert_eq!(convex(&[[0, 3], [6, 3], [1, 0], [3, 5], [5, 0]]), Err(NotConvex::Star));
}

#[test]
fn segments_are_clipped_by_convex_polygons() {
    for mut trouble in Trouble::cases(2_800) {
        let [a, b, c, from, to] = trouble.points(5);
        let window = ConvexPolygon::new(&Polygon::<World>::new([a, b, c]).unwrap());
        let (Ok(window), Ok(segment)) = (window, Segment::new(from.into(), to.into())) else {
            continue;
        };
        let [a, b, c] = [0, 1, 2].map(|i| window.corners()[i].into());
        let [a, b, c, from, to] = whole([a, b, c, from, to]);
        let heights =
            [(&a, &b), (&b, &c), (&c, &a)].map(|(a, b)| [&from, &to].map(|p| twice_area(a, b, p)));
        let stops = heights.iter().filter(|[p, q]| p != q).map(|[p, q]| ratio(p.clone(), p - q));
        let within = stops.chain([BigRational::zero(), BigRational::one()]).filter(|t| {
            let inside = |[p, q]: &[BigInt; 2]| sign(&(p * t.denom() + (q - p) * t.numer())) >= 0;
            !t.is_negative() && t.numer() <= t.denom() && heights.iter().all(inside)
        });
        check_overlap(window.clip_segment(segment), within.collect());
    }
}

#[test]
fn triangles_clip_each_other_as_separating_edges_say() {
    let mut kinds = std::collections::HashSet::new();
    for mut trouble in Trouble::cases(2_100) {
        let points = trouble.points::<6, 2>(4);
        let convex = |at: usize| {
            ConvexPolygon::<World>::new(&Polygon::new(points[at..at + 3].to_vec()).unwrap())
        };
        let (Ok(first), Ok(second)) = (convex(0), convex(3)) else { continue };
        let corners = whole::<6, 2>(std::array::from_fn(|i| {
            [&first, &second][i / 3].corners()[i % 3].into()
        }));
        let depth = (0..6).map(|i| {
            let (own, other) = (i / 3 * 3, 3 - i / 3 * 3);
            let side = |p| sign(&twice_area(&corners[i], &corners[own + (i + 1) % 3], p));
            corners[other..other + 3].iter().map(side).max().unwrap()
        });
        let meeting = first.clip_ring(second.corners()).unwrap();
        kinds.insert(std::mem::discriminant(&meeting));
        match (meeting, second.clip_ring(first.corners()).unwrap(), depth.min().unwrap()) {
            (PolygonMeeting::Apart, PolygonMeeting::Apart, -1) => {}
            (PolygonMeeting::Touching, PolygonMeeting::Touching, 0) => {}
            (PolygonMeeting::Overlapping(one), PolygonMeeting::Overlapping(other), 1) => {
                assert_eq!(one, other, "{points:?}");
            }
            wrong => panic!("{points:?} gave {wrong:?}"),
        }
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_concave_ring_is_clipped() {
    let arch = polygon(&[[0, 0], [2, 0], [2, 6], [6, 6], [6, 0], [8, 0], [8, 8], [0, 8]]);
    let clip = |[x, y, right, top]: [i32; 4]| {
        let window = polygon(&[[x, y], [right, y], [right, top], [x, top]]);
        ConvexPolygon::new(&window).unwrap().clip_ring(arch.outline()).unwrap()
    };
    assert_eq!(clip([3, 1, 5, 5]), PolygonMeeting::Apart);
    assert_eq!(clip([2, 1, 6, 6]), PolygonMeeting::Touching);
    for (window, area, pieces) in
        [([1, 1, 7, 3], 4.0, 2), ([3, 5, 5, 7], 2.0, 1), ([-1, -1, 9, 9], 40.0, 1)]
    {
        let PolygonMeeting::Overlapping(part) = clip(window) else { panic!("{window:?}") };
        assert_eq!((part.area(), part.polygons().len()), (Ok(area), pieces));
    }
    let slanted = ConvexPolygon::new(&polygon(&[[-1, -1], [10, -1], [10, 5], [-1, 2]])).unwrap();
    let Ok(PolygonMeeting::Overlapping(legs)) = slanted.clip_ring(arch.outline()) else { panic!() };
    assert_eq!(legs.polygons().iter().map(Polygon::is_simple).collect::<Vec<_>>(), [true; 2]);
}

#[test]
fn an_edge_too_long_for_the_number_type_is_still_cut() {
    let sliver = [point2(f64::MIN, 0.0), point2(f64::MAX, 0.0), point2(0.0, 1.0)];
    let big = f64::MAX / 2.0;
    let window = Polygon::new([[-big, -2.0], [big, -2.0], [big, 2.0], [-big, 2.0]]).unwrap();
    let meeting = ConvexPolygon::new(&window).unwrap().clip_ring(&sliver).unwrap();
    let PolygonMeeting::Overlapping(part) = meeting else { panic!("{meeting:?}") };
    assert_relative_eq!(part.area().unwrap(), 0.75 * f64::MAX);
}
