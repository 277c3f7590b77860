//! Lines, segments, planes and circles.

use crate::*;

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
