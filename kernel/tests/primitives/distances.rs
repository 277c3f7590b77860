//! Closest points.

use crate::*;

#[test]
fn closest_points_are_as_close_as_any() {
    for mut trouble in Trouble::cases(1_400) {
        let points @ [a, b, c, p] = trouble.points(4);
        let point = Point3::from(p);
        let check = |shape: &dyn Proximity<3, World, f64>, corners| {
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
        let [ours, theirs] = segment.closest_points(other);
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
