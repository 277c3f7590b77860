use proptest::prelude::*;
use uvn_kernel::prelude::*;

use crate::strategies::*;

/// The box around the points in device coordinates.
fn in_picture(camera: Camera, points: &[Point3]) -> Aabb3<Ndc<ZeroToOne>> {
    let project =
        |&point| (camera.lens.projection(ZeroToOne) * camera.pose.to_view(point)).to_ndc().unwrap();
    Aabb::around(points.iter().map(project)).unwrap()
}

fn reach(seen: Aabb3<Ndc<ZeroToOne>>) -> f64 {
    [seen.min().x, seen.min().y, seen.max().x, seen.max().y]
        .map(f64::abs)
        .into_iter()
        .max_by(f64::total_cmp)
        .unwrap()
}

#[test]
fn odd_subjects_and_views_are_framed() {
    let (dot, cube) = (
        [point3(1e6, 2.0, 3.0)],
        Aabb::around([Point3::origin(), point3(2.0, 2.0, 2.0)]).unwrap().corners(),
    );
    for projection in [Projection::Perspective, Projection::Orthographic] {
        let framing = Framing { projection, ..Framing::default() };
        assert!(framing.fit(dot, 1.0).unwrap().frustum().unwrap().contains(dot[0]));
        let from_above =
            Framing { eye: Some(point3(1.0, 9.0, 1.0)), ..framing }.fit(cube, 1.0).unwrap();
        assert_eq!(*from_above.pose.v(), vector3(0.0, 0.0, -1.0));
        // Nothing is in front of this eye, which makes an empty picture and not an error.
        let away = Framing {
            eye: Some(point3(1.0, 1.0, 9.0)),
            target: Some(point3(1.0, 1.0, 99.0)),
            ..framing
        };
        assert!(!away.fit(cube, 1.0).unwrap().frustum().unwrap().contains(cube[0]));
    }
    let inside =
        Framing { eye: Some(point3(1.0, 1.0, 1.5)), ..Framing::default() }.fit(cube, 1.0).unwrap();
    assert_near!(inside.lens.fov().degrees(), 60.0);
    assert!(inside.lens.near() < 1e-4);
    assert_eq!(Framing::default().fit([], 1.0), Err(Error::NoPoints));
}

#[test]
fn what_is_given_is_kept() {
    let (eye, target) = (point3(0.0, 0.0, 9.0), point3(1.0, 0.0, 0.0));
    let given = Framing {
        eye: Some(eye),
        target: Some(target),
        fov: Some(degrees(20.0)),
        ..Framing::default()
    };
    for (near, far) in [(Some(2.0), Some(3.0)), (Some(50.0), None), (None, Some(0.5))] {
        let Camera { pose, lens } =
            Framing { near, far, ..given }.fit([Point3::origin()], 2.0).unwrap();
        assert_eq!(pose, Pose::look_at(eye, target, Unit3::y()).unwrap());
        assert_near!(lens.fov().degrees(), 20.0);
        assert_eq!((near.and(Some(lens.near())), far.and(lens.far())), (near, far));
    }
}

#[test]
fn an_orthographic_far_plane_may_lie_behind_the_eye() {
    let (eye, projection) = (Some(point3(0.0, 0.0, 9.0)), Projection::Orthographic);
    let framing = Framing { eye, projection, far: Some(-2.0), ..Framing::default() };
    let lens = framing.fit([Point3::origin()], 1.0).unwrap().lens;
    assert!(lens.near() < -2.0 && lens.far() == Some(-2.0));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_turntable_keeps_everything_in_view(points in proptest::collection::vec(point(), 2..9), up in vector()) {
        let cameras = Framing { up: Some(up), ..Framing::default() }.fit_turntable(points.iter().copied(), 1.5, 7)?;
        let step = Affine3::rotation(up.normalize()?, degrees(360.0 / 7.0)).about(cameras[0].pose.target());
        for (camera, next) in cameras.iter().zip(cameras.iter().cycle().skip(1)) {
            let seen = in_picture(*camera, &points);
            assert!(reach(seen) < 0.91 && 0.0 < seen.min().z && seen.max().z < 1.0);
            assert_near!(step * camera.pose.eye(), next.pose.eye());
        }
    }

    #[test]
    fn everything_shows_and_fills_the_picture(
        points in proptest::collection::vec(point(), 8..20),
        (aspect, scale) in (0.3..3.0, prop_oneof![Just(1e-30), Just(1.0), Just(1e30)]),
        (eye, target, up) in (proptest::option::of(direction()), proptest::option::of(point()), proptest::option::of(vector())),
        projection in prop_oneof![Just(Projection::Perspective), Just(Projection::Orthographic)],
    ) {
        let resize = Affine3::scale(scale);
        let points: Vec<_> = points.into_iter().map(|point| resize * point).collect();
        let (eye, target) = (eye.map(|eye| resize * (Point3::origin() + eye * 150.0)), target.map(|target| resize * target));
        let camera = Framing { eye, target, up, projection, ..Framing::default() }.fit(points.iter().copied(), aspect)?;

        let seen = in_picture(camera, &points);
        assert!(0.0 < seen.min().z && seen.max().z < 1.0);
        assert_near!(reach(seen), 0.9);
        assert_near!(camera.lens.aspect(), aspect);
        if let Some(target) = target {
            assert_near!(reach(in_picture(camera, &[target])), 0.0);
        }
    }
}

#[test]
fn a_direction_and_a_margin_frame_any_size_alike() {
    let directions = [vector3(1.0, 2.0, -3.0), vector3(0.0, 5.0, 0.0), vector3(0.0, -1e-9, 0.0)];
    for (from, size) in directions.into_iter().zip([1e-6, 1.0, 1e6]) {
        let cube = Aabb::around([Point3::origin(), point3(size, size, size)]).unwrap().corners();
        for projection in [Projection::Perspective, Projection::Orthographic] {
            let framing =
                Framing { from: Some(from), margin: Some(0.2), projection, ..Framing::default() };
            let camera = framing.fit(cube, 1.5).unwrap();
            assert!((*camera.pose.n() - from / from.length()).length() < 1e-9);
            assert!((reach(in_picture(camera, &cube)) - 0.6).abs() < 1e-9);

            for margin in [-0.1, 0.5, f64::NAN] {
                assert!(Framing { margin: Some(margin), ..framing }.fit(cube, 1.5).is_err());
            }
            assert!(Framing { from: Some(Vector3::zero()), ..framing }.fit(cube, 1.5).is_err());
        }
    }
}
