//! Rays against triangles, planes, boxes and spheres.

use crate::*;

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
            let root = (discriminant << 512_u32).sqrt();
            let [near, far] = [-&root, root].map(|root| ratio((&b << 256) + root, &a << 256));
            let Overlap::Between { enter, exit } = found else { panic!("{ray:?} gave {found:?}") };
            // These take a square root, so they are a few roundings off.
            for (found, exact) in [(enter, near.max(BigRational::zero())), (exit, far)] {
                let exact = exact.to_f64().unwrap();
                assert_relative_eq!(found, exact, epsilon = 0.0, max_relative = 1e-14);
            }
        }
    }
    assert!(tangents > 50);
}
