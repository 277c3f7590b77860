//! Primitives: worked values, and degenerate input against exact arithmetic.

pub mod validators;

use approx::assert_relative_eq;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use uvn_kernel::algebra::Point;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::*;
use validators::surfaces::exact::{Unit, Whole, cross, dot, minus, ratio, sign, twice_area};
use validators::surfaces::soup::{distance, meetings};
use validators::surfaces::trouble::{Placement, Trouble};

/// The points in their common unit.
fn whole<const N: usize, const D: usize>(points: [[f64; D]; N]) -> [Whole<D>; N] {
    let unit = Unit::of(points.as_flattened());
    points.map(|point| unit.count(point))
}

/// The accuracy that `Quotient` states.
fn close(found: f64, exact: &BigRational) -> bool {
    let exact = exact.to_f64().unwrap();
    (found - exact).abs() <= exact.abs() * 1e-12
}

/// Whether two lengths agree to twelve digits of the largest coordinate.
fn close_among<const D: usize>(points: &[[f64; D]], a: f64, b: f64) -> bool {
    points.as_flattened().iter().any(|size| (a - b).abs() <= size.abs() * 1e-12)
}

/// Checks an overlap against the candidates for its ends that are within the shape.
fn check_overlap(found: Overlap, within: Vec<BigRational>) {
    match (found, within.iter().min().zip(within.iter().max())) {
        (Overlap::Apart, None) => {}
        (Overlap::At(t), Some((first, last))) if first == last && close(t, first) => {}
        (Overlap::Between { enter, exit }, Some((first, last)))
            if first < last && close(enter, first) && close(exit, last) => {}
        (found, exact) => panic!("found {found:?}, expected {exact:?}"),
    }
}

/// `from + t·step`, times the denominator of `t`.
fn scaled_at<const D: usize>(from: &Whole<D>, step: &Whole<D>, t: &BigRational) -> Whole<D> {
    std::array::from_fn(|i| &from[i] * t.denom() + &step[i] * t.numer())
}

fn polygon(corners: &[[i32; 2]]) -> Polygon {
    Polygon::new(corners.iter().map(|corner| corner.map(f64::from))).unwrap()
}

#[test]
fn the_line_through_two_points() -> Result<(), Error> {
    let line = Line::through(point2(3.0, 4.0), point2(5.0, -2.0))?;
    assert_eq!(line.coefficients(), [6.0, 2.0, -26.0]);
    assert_eq!(line.at(0.5), point2(4.0, 1.0));
    assert_eq!(line.side(point2(9.0, 9.0))?, Sign::Positive);
    assert_eq!(line.closest_point(point2(7.0, 2.0))?, point2(4.0, 1.0));
    assert_relative_eq!(line.signed_distance(point2(1.0, 0.0)), -10_f64.sqrt());
    let same = Line::from_normal(point2(4.0, 1.0), vector2(6.0, 2.0))?;
    assert_eq!(same.coefficients(), line.coefficients());
    assert_eq!(line.intersect(same)?, LineMeeting::Coincident);
    assert_eq!(
        line.intersect(Line::new(Point2::origin(), line.direction())?)?,
        LineMeeting::Parallel
    );
    let level = Line::new(point2(0.0, 1.0), Unit2::x())?;
    assert_eq!(line.intersect(level)?, LineMeeting::Crossing(point2(4.0, 1.0)));
    Ok(())
}

#[test]
fn the_plane_in_its_three_forms() -> Result<(), Error> {
    let plane = Plane::new(point3(1.0, 2.0, 3.0), vector3(2.0, -1.0, -2.0))?;
    assert_eq!(plane.coefficients(), [2.0, -1.0, -2.0, 6.0]);
    assert_relative_eq!(plane.closest_point(point3(3.0, 1.0, 1.0))?, plane.point());
    assert_relative_eq!(plane.distance_to(point3(3.0, 1.0, 1.0))?, 3.0);
    let three = Plane::through([plane.at(0.0, 0.0), plane.at(1.0, 0.0), plane.at(0.0, 1.0)])?;
    assert_relative_eq!(*three.normal(), *plane.normal(), epsilon = 1e-15);
    let axes = [vector3(1.0, 0.0, 1.0), vector3(-1.0, -2.0, 0.0)];
    let spanned = Plane::spanned_by(plane.point(), axes[0], axes[1])?;
    assert_eq!((spanned.coefficients(), spanned.axes()), ([1.0, -0.5, -1.0, 3.0], axes));
    Ok(())
}

#[test]
fn the_circle_through_three_points() -> Result<(), Error> {
    let circle = Circle::through([point2(0.0, 0.0), point2(2.0, 0.0), point2(0.0, 2.0)])?;
    assert_eq!((circle.center(), circle.radius()), (point2(1.0, 1.0), 2_f64.sqrt()));
    assert_relative_eq!(circle.closest_point(point2(5.0, 5.0))?, point2(2.0, 2.0));
    assert_eq!(circle.signed_distance(circle.center()), -circle.radius());
    for points in Trouble::cases(700).map(|mut trouble| trouble.points(4)) {
        let [a, b, c] = whole(points);
        match Circle::<World>::through(points.map(Into::into)) {
            Err(error) => assert_eq!((error, sign(&twice_area(&a, &b, &c))), (Error::Collinear, 0)),
            Ok(circle) => {
                let sizes = [points[0], [circle.radius(); 2]];
                let on = |&p: &[f64; 2]| close_among(&sizes, circle.signed_distance(p.into()), 0.0);
                assert!(points.iter().all(on), "{points:?}");
            }
        }
    }
    Ok(())
}

#[test]
fn segments_and_lines_meet_as_exact_arithmetic_says() {
    let mut kinds = std::collections::HashSet::new();
    for points in Trouble::cases(7_000).map(|mut trouble| trouble.points::<4, 2>(3)) {
        let ([a, b, c, d], given) = (whole(points), points.map(Point2::<World>::from));
        let (Ok(first), Ok(second)) =
            (Segment::new(given[0], given[1]), Segment::new(given[2], given[3]))
        else {
            continue;
        };
        let on =
            |a, b, p| twice_area(a, b, p).is_zero() && sign(&dot(&minus(a, p), &minus(b, p))) <= 0;
        let touches = [on(&c, &d, &a), on(&c, &d, &b), on(&a, &b, &c), on(&a, &b, &d)];
        assert_eq!(first.contains(given[2]), touches[2]);
        let mut shared: Vec<_> = (0..4).filter(|&i| touches[i]).map(|i| given[i]).collect();
        shared.sort_by(|p, q| p.to_array().partial_cmp(&q.to_array()).unwrap());
        shared.dedup();
        let [from, to, left, right] = [(&c, &d, &a), (&c, &d, &b), (&a, &b, &c), (&a, &b, &d)]
            .map(|(a, b, p)| twice_area(a, b, p));
        let crosses = sign(&from) * sign(&to) < 0 && sign(&left) * sign(&right) < 0;
        let is_crossing = |point: Point2| {
            let exact = first.line().at(ratio(from.clone(), &from - &to).to_f64().unwrap());
            close_among(&[points[0], points[1], exact.into()], exact.distance_to(point), 0.0)
        };
        let meeting = first.intersect(second);
        let right = match meeting {
            SegmentMeeting::Apart => shared.is_empty() && !crosses,
            SegmentMeeting::Touching(point) => shared == [point],
            SegmentMeeting::Crossing(point) => crosses && is_crossing(point),
            SegmentMeeting::Overlapping(part) if a < b => shared == [part.start(), part.end()],
            SegmentMeeting::Overlapping(part) => shared == [part.end(), part.start()],
        };
        let lines_right = match first.line().intersect(second.line()).unwrap() {
            LineMeeting::Coincident => from.is_zero() && to.is_zero(),
            LineMeeting::Parallel => from == to && !from.is_zero(),
            LineMeeting::Crossing(point) => is_crossing(point),
        };
        assert!(right && lines_right, "{points:?} gave {meeting:?}");
        kinds.insert(std::mem::discriminant(&meeting));
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn rays_meet_triangles_and_their_planes() {
    let mut kinds = std::collections::HashSet::new();
    for mut trouble in Trouble::cases(4_200) {
        let (corners, ray) = (trouble.points(3), trouble.ray::<3>(3));
        let [a, b, c, origin, step] = whole([
            corners[0],
            corners[1],
            corners[2],
            ray.origin().into(),
            ray.direction().into(),
        ]);
        let normal = cross(&minus(&b, &a), &minus(&c, &a));
        let given = corners.map(Point3::from);
        assert_eq!(Triangle::new(given).is_ok(), !dot(&normal, &normal).is_zero());
        let (Ok(triangle), Ok(plane)) = (Triangle::new(given), Plane::through(given)) else {
            assert_eq!(Plane::through(given), Err(Error::Collinear));
            continue;
        };
        assert!(given.iter().all(|&corner| plane.side(corner) == Ok(Sign::Zero)));
        let (height, rate) = (dot(&normal, &minus(&origin, &a)), -dot(&normal, &step));
        assert_eq!(plane.side(ray.origin()).unwrap() as i32, sign(&height));
        assert!(match ray.intersect_plane(plane).unwrap() {
            PlaneMeeting::Within => height.is_zero() && rate.is_zero(),
            PlaneMeeting::Apart => !height.is_zero() && sign(&height) != sign(&rate),
            PlaneMeeting::At(t) => t >= 0.0 && close(t, &ratio(height, rate)),
        });
        let size = ratio(dot(&normal, &normal), BigInt::one());
        for (found, exact) in triangle.normal().to_array().into_iter().zip(&normal) {
            let square = ratio(exact * exact.abs(), size.numer().clone()).to_f64().unwrap();
            assert_relative_eq!(found * found.abs(), square, epsilon = 1e-12);
        }

        let meeting = ray.intersect_triangle(triangle).unwrap();
        kinds.insert(std::mem::discriminant(&meeting));
        let right = match (meeting, meetings(&[corners], ray).pop()) {
            (TriangleMeeting::Piercing { t, weights, location, front }, Some(exact)) => {
                let shares = exact.weights.unwrap();
                (close(t, &exact.t) && front == exact.front)
                    && weights.into_iter().zip(&shares).all(|(found, exact)| close(found, exact))
                    && (location == Location::Boundary) == shares.iter().any(Zero::is_zero)
            }
            (TriangleMeeting::Coplanar { enter, exit }, Some(exact)) => {
                let past = distance(&[corners], ray.at(exit + 1e-3));
                let leaves = trouble.placement != Placement::Plain
                    || (distance(&[corners], ray.at(exit)) < 1e-12 && past > 1e-6);
                exact.weights.is_none() && close(enter, &exact.t) && enter <= exit && leaves
            }
            (found, exact) => found == TriangleMeeting::Apart && exact.is_none(),
        };
        assert!(right, "{ray:?} and {corners:?} gave {meeting:?}");
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn rays_meet_boxes() {
    for mut trouble in Trouble::cases(2_800) {
        let bounds = Aabb3::around(trouble.points::<2, 3>(4).map(Point3::from)).unwrap();
        let ray = trouble.ray::<3>(4);
        let [low, high, origin, step] = whole([
            bounds.min().into(),
            bounds.max().into(),
            ray.origin().into(),
            ray.direction().into(),
        ]);
        let faces =
            (0..3).flat_map(|i| [(i, &low[i]), (i, &high[i])]).filter(|&(i, _)| !step[i].is_zero());
        let stops = faces.map(|(i, face)| ratio(face - &origin[i], step[i].clone()));
        let within = stops.chain([BigRational::zero()]).filter(|t| {
            let point = scaled_at(&origin, &step, t);
            let between =
                |i: usize| (&low[i] * t.denom()..=&high[i] * t.denom()).contains(&point[i]);
            !t.is_negative() && (0..3).all(between)
        });
        check_overlap(ray.intersect_box(bounds).unwrap(), within.collect());
    }
}

#[test]
fn rays_meet_spheres() {
    let mut tangents = 0;
    for mut trouble in Trouble::cases(4_200) {
        let (center, ray) = (trouble.point::<3>(3), trouble.ray::<3>(3));
        let radius = Point3::<World>::from(trouble.place([1.0, 0.0, 0.0]))
            .distance_to(trouble.place([0.0; 3]).into());
        let sphere = Sphere::new(center.into(), radius).unwrap();
        let [center, origin, step, [r, ..]] =
            whole([center, ray.origin().into(), ray.direction().into(), [radius; 3]]);
        let offset = minus(&center, &origin);
        let (a, b, c) = (dot(&step, &step), dot(&step, &offset), dot(&offset, &offset) - &r * &r);
        let inside = [Location::Inside, Location::Boundary, Location::Outside];
        assert_eq!(sphere.locate(ray.origin()), Ok(inside[(sign(&c) + 1) as usize]));
        let discriminant = &b * &b - &a * &c;
        let found = ray.intersect_sphere(sphere).unwrap();
        if discriminant.is_negative() || (c.is_positive() && b.is_negative()) {
            assert_eq!(found, Overlap::Apart);
        } else if discriminant.is_zero() || (c.is_zero() && b.is_negative()) {
            check_overlap(found, vec![ratio(b.max(BigInt::zero()), a)]);
            tangents += 1;
        } else {
            let root = (discriminant << 256_u32).sqrt();
            let [near, far] =
                [-&root, root].map(|root| ratio((&b << 128) + root, &a << 128).to_f64().unwrap());
            let Overlap::Between { enter, exit } = found else { panic!("{ray:?} gave {found:?}") };
            let near = if near > 0.0 { near } else { 0.0 };
            assert!(
                close_among(&[[far, 1.0]], enter, near) && close_among(&[[far, 1.0]], exit, far)
            );
        }
    }
    assert!(tangents > 50);
}

#[test]
fn closest_points_are_as_close_as_any() {
    for mut trouble in Trouble::cases(1_400) {
        let points @ [a, b, c, p] = trouble.points(4);
        let point = Point3::from(p);
        let check = |shape: &dyn Proximity<f64, 3, World>, corners| {
            let [found, exact] = [shape.distance_to(point).unwrap(), distance(&[corners], point)];
            let off = distance(&[corners], shape.closest_point(point).unwrap());
            assert!(close_among(&points, found, exact) && close_among(&points, off, 0.0));
            exact == 0.0
        };
        if let Ok(triangle) = Triangle::new([a, b, c].map(Point::from)) {
            assert_eq!(check(&triangle, [a, b, c]), triangle.contains(point));
        }
        let Ok(segment) = Segment::new(a.into(), b.into()) else { continue };
        assert_eq!(check(&segment, [a, b, b]), segment.contains(point));
        let Ok(other) = Segment::new(c.into(), point) else { continue };
        // A pair is closest if each is the closest point to the other.
        let [ours, theirs] = segment.closest_points(other).unwrap();
        let gap = ours.distance_to(theirs);
        assert!(close_among(&points, gap, distance(&[[a, b, b]], theirs)));
        assert!(close_among(&points, gap, distance(&[[c, p, p]], ours)));
    }
}

#[test]
fn distances_to_rays_lines_and_boxes() -> Result<(), Error> {
    let ray = Ray::new(point3(1.0, 0.0, 0.0), vector3(2.0, 0.0, 0.0))?;
    let (behind, beside) = (point3(-2.0, 4.0, 0.0), point3(7.0, 4.0, 0.0));
    assert_eq!([ray.distance_to(behind)?, ray.distance_to(beside)?], [5.0, 4.0]);
    assert_eq!(ray.line().distance_to(behind)?, 4.0);
    assert!(ray.contains(ray.at(3.0)) && !ray.contains(ray.at(-3.0)) && !ray.contains(beside));
    let skew = Line::new(point3(5.0, 3.0, 2.0), vector3(0.0, 1.0, 0.0))?;
    assert_eq!(ray.line().closest_points(skew)?, [point3(5.0, 0.0, 0.0), point3(5.0, 0.0, 2.0)]);

    let bounds = Aabb::around([point2(0.0, 0.0), point2(2.0, 1.0)])?;
    assert_eq!(bounds.distance_to(point2(5.0, -4.0))?, 5.0);
    let places = [1.0, 2.0, 3.0].map(|x| bounds.locate(point2(x, 0.5)).unwrap());
    assert_eq!(places, [Location::Inside, Location::Boundary, Location::Outside]);
    let slope =
        Triangle::new([point3(0.0, 0.0, 0.0), point3(2.0, 0.0, 0.0), point3(0.0, 3.0, 4.0)])?;
    assert_eq!(slope.area()?, 5.0);
    Ok(())
}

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
            [exact; 3]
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
                assert_eq!(one.corners().len(), other.corners().len(), "{points:?}");
                let matched = |p: &Point2| {
                    other.corners().iter().any(|q| close_among(&points, p.distance_to(*q), 0.0))
                };
                assert!(one.corners().iter().all(matched), "{points:?}");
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
    for (window, area) in [([1, 1, 7, 3], 4.0), ([3, 5, 5, 7], 2.0), ([-1, -1, 9, 9], 40.0)] {
        let PolygonMeeting::Overlapping(part) = clip(window) else { panic!("{window:?}") };
        assert_eq!((part.area(), part.orientation()), (Ok(area), Sign::Positive));
    }
}

#[test]
fn bad_input_is_named() -> Result<(), Error> {
    let (origin, nan, far) = (Point2::origin(), point2(f64::NAN, 0.0), point2(f64::MAX, 0.0));
    assert_eq!(Segment::new(origin, nan), Err(Error::NotFiniteAt(1)));
    assert_eq!(Line::through(origin, origin), Err(Error::ZeroLength("step between the points")));
    assert_eq!(
        Segment::new(far, point2(f64::MIN, 0.0)),
        Err(Error::Overflow("step between the points"))
    );
    assert_eq!(Circle::new(origin, 0.0), Err(Error::NotPositive("radius")));
    assert_eq!(Polygon::new([origin, far, nan]), Err(Error::NotFiniteAt(2)));
    assert_eq!(Polygon::from_rings([vec![origin], vec![]]), Err(Error::NoPoints));
    assert_eq!(Polygon::new([origin, far])?.centroid(), Err(Error::NotPositive("polygon's area")));
    let circle = Circle::new(far, 1.0)?;
    assert_eq!(circle.distance_to(nan), Err(Error::NotFinite("point")));
    let slow = Ray::new(origin, vector2(1e-300, 0.0))?;
    assert_eq!(slow.intersect_sphere(circle), Err(Error::Overflow("parameter")));
    assert_eq!(slow.intersect_box(Aabb::around([far])?), Err(Error::Overflow("parameter")));
    assert!(!slow.contains(nan));
    Ok(())
}
