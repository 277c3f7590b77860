use proptest::prelude::*;
use uvn_kernel::prelude::*;

use crate::strategies::*;
use crate::transform::rows;

fn viewport() -> Viewport {
    Viewport::top_left(30.0, 20.0, 640.0, 480.0).unwrap()
}

fn pixel() -> impl Strategy<Value = Point2<Screen>> {
    (30.0..670.0, 20.0..500.0).prop_map(|(x, y)| Point2::new(x, y))
}

fn check_frame(pose: Pose) {
    let (u, v, n) = (pose.u(), pose.v(), pose.n());
    assert_near!([u.length(), v.length(), u.dot(v)][..], [1.0, 1.0, 0.0][..], 1e-14);
    assert_near!(u.cross(v), *n, 1e-14);
}

#[test]
#[expect(clippy::approx_constant, reason = "the figures are as OpenGL printed them")]
fn worked_value() {
    let pose = Pose::look_at(point3(4.0, 4.0, 4.0), point3(0.0, 1.0, 0.0), Unit3::y()).unwrap();
    let expected = [
        [0.707107, 0.0, -0.707107, 0.0],
        [-0.331295, 0.883452, -0.331295, -0.883452],
        [0.624695, 0.468521, 0.624695, -6.871645],
    ];
    assert_near!(pose.view(), rows(expected), 1e-6);
}

#[test]
fn degenerate_input_names_its_cause() {
    let (eye, target, up) = (point3(0.0, 0.0, 5.0), Point3::origin(), vector3(0.0, 1.0, 0.0));
    assert_eq!(Pose::look_at(eye, eye, up), Err(Error::EyeAtTarget));
    assert_eq!(Pose::look_at(eye, target, -Unit3::z()), Err(Error::UpAlongView));
    assert_eq!(Pose::look_at(eye, target, up * 0.0), Err(Error::ZeroLength("up vector")));
    assert_eq!(Pose::look_at(eye + up * f64::NAN, target, up), Err(Error::NotFinite("eye")));
    assert_eq!(Viewport::new(0.0, 1.0), Err(Error::NotPositive("viewport's width")));
    assert_eq!(
        viewport().map_from(Aabb::around([point2(1.0, 1.0)]).unwrap()),
        Err(Error::EmptyRange("window"))
    );

    let pose = Pose::look_at(eye, target, up).unwrap();
    assert_eq!(pose.dolly(0.0), Err(Error::NotPositive("dolly factor")));
    assert_eq!(pose.roll(degrees(f64::NAN)), Err(Error::NotFinite("angle")));
    let camera = Camera::new(pose, Lens::perspective(degrees(60.0), 1.0, 1.0, 9.0).unwrap());
    assert_eq!(camera.project(eye, viewport()), Err(Error::BehindEye));
    assert_eq!(camera.unproject(viewport().center(), -1.0, viewport()), Err(Error::BehindEye));
    assert_eq!(camera.vanishing_point(up, viewport()), Err(Error::AtInfinity));
    assert_eq!(
        Pose::from_extrinsics([[2., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.]]),
        Err(Error::NotARotation)
    );
}

#[test]
fn viewports_count_from_their_own_corner() {
    let (top_right, window) =
        (Point3::new(1.0, 1.0, 0.0), Aabb::around([point2(-1.0, 0.0), point2(3.0, 2.0)]).unwrap());
    let upwards = Viewport::bottom_left(30.0, 20.0, 640.0, 480.0).unwrap();
    assert_eq!(viewport().transform(MinusOneToOne) * top_right, Point3::new(670.0, 20.0, 0.5));
    assert_eq!(upwards.transform(OneToZero) * top_right.in_space(), Point3::new(670.0, 500.0, 0.0));
    assert_eq!(viewport().map_from(window).unwrap() * point2(0.0, 0.5), Point2::new(190.0, 380.0));
    assert_eq!(upwards.map_from(window).unwrap() * point2(0.0, 0.5), Point2::new(190.0, 140.0));
}

#[test]
fn turns_and_drags_go_the_documented_way() {
    let pose = Pose::look_at(point3(0.0, 0.0, 5.0), Point3::origin(), Unit3::y()).unwrap();
    let quarter = degrees(90.0);
    assert_near!(pose.pitch(quarter).unwrap().target(), point3(0.0, 5.0, 5.0));
    assert_near!(pose.yaw(quarter).unwrap().target(), point3(-5.0, 0.0, 5.0));
    assert_near!(*pose.roll(quarter).unwrap().v(), vector3(-1.0, 0.0, 0.0));
    assert_near!(
        pose.orbit(Unit3::y(), quarter, degrees(30.0)).unwrap().eye(),
        point3(18.75f64.sqrt(), 2.5, 0.0)
    );

    // Half the ball's radius to the right is 30° on it, and up the screen is towards +y.
    let center = viewport().center();
    let turn =
        |x, y| viewport().trackball(center, center + Vector2::new(x, y)).unwrap() * *Unit3::z();
    assert_near!(turn(120.0, 0.0), Vector3::new(0.5, 0.0, 0.75f64.sqrt()));
    assert_near!(turn(0.0, -120.0), Vector3::new(0.0, 0.5, 0.75f64.sqrt()));
    assert_near!(turn(169.7, 0.0), turn(169.71, 0.0), 1e-4);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_uvn_frame_faces_its_target(eye in point(), target in point(), up in vector()) {
        let pose = Pose::look_at(eye, target, up)?;
        check_frame(pose);
        assert_near!(pose.view() * target, Point3::new(0.0, 0.0, -eye.distance_to(target)));
        assert_near!(pose.to_view(target + up), pose.view() * (target + up));
        assert_near!((pose.view() * up).x, 0.0);
        assert!((pose.view() * up).y > 0.0);
        assert_near!(pose.placement(), pose.view().inverse()?);
    }

    #[test]
    fn an_up_vector_a_hair_off_the_view_still_gives_a_frame(backwards in vector()) {
        let up = vector3(backwards.x.next_up(), backwards.y, backwards.z);
        check_frame(Pose::look_at(Point3::origin() + backwards, Point3::origin(), up)?);
    }

    #[test]
    fn each_move_keeps_what_it_should(pose in pose(), a in angle(), b in angle(), axis in direction(), [x, y, z] in numbers()) {
        for (turned, kept) in [(pose.pitch(a)?, 0), (pose.yaw(a)?, 1), (pose.roll(a)?, 2)] {
            check_frame(turned);
            assert_eq!(turned.eye(), pose.eye());
            assert_near!(turned.placement().axes()[kept], pose.placement().axes()[kept]);
        }
        let slid = pose.slide(Vector3::new(x, y, z))?;
        assert_near!(slid.target(), pose.target() + pose.u() * x + pose.v() * y + pose.n() * z);
        assert_near!(pose.dolly(0.25)?.eye(), pose.target().lerp(pose.eye(), 0.25));
        assert_near!(pose.dolly(0.25)?.target(), pose.target());
        assert_near!(pose.orbit(axis, a, b)?.target(), pose.target());
        assert_near!(pose.orbit(axis, a, degrees(0.0))?.eye(), Affine3::rotation(axis, a).about(pose.target()) * pose.eye());
    }

    #[test]
    fn projecting_follows_the_matrices_and_can_be_undone(camera in camera(), pixel in pixel(), distance in 0.1..20.0) {
        let point = camera.unproject(pixel, distance, viewport())?;
        let seen = camera.project(point, viewport())?;
        assert_near!(seen.pixel, pixel);
        assert_near!(seen.distance, distance);
        let by_matrices = viewport().transform(ZeroToOne) * (camera.view_projection(ZeroToOne) * point).to_ndc()?;
        assert_near!(by_matrices, Point3::new(pixel.x, pixel.y, camera.lens.depth_at(distance, ZeroToOne)?));
        assert_near!(camera.pick_ray(pixel, viewport())?.at(distance - camera.lens.near()), point);
    }

    #[test]
    fn lines_run_towards_their_vanishing_point(camera in camera(), pixel in pixel(), start in point()) {
        let direction = camera.pick_ray(pixel, viewport())?.direction();
        let vanishing = camera.vanishing_point(-direction, viewport());
        if camera.lens.is_perspective() {
            assert_near!(vanishing?, camera.project(start + direction * 1e15, viewport())?.pixel, 1e-6);
        } else {
            assert_eq!(vanishing, Err(Error::NotPerspective));
        }
    }

    #[test]
    fn the_scene_sticks_to_the_pointer(camera in camera(), from in pixel(), to in pixel(), v in vector()) {
        let held = camera.unproject(from, camera.pose.target_distance(), viewport())?;
        assert_near!(camera.pan(from, to, viewport())?.project(held, viewport())?.pixel, to);
        let turned = camera.trackball(from, to, viewport())?.pose;
        assert_near!(turned.view() * v, viewport().trackball(from, to)? * (camera.pose.view() * v));
        assert_near!(turned.target(), camera.pose.target());
    }

    #[test]
    fn the_frustum_holds_what_the_clipper_keeps(camera in camera(), pixel in pixel(), distance in 0.1..20.0, step in vector()) {
        let (frustum, volume) = (camera.frustum()?, ClipVolume::new());
        let outcode = |point: Point3| volume.outcode(camera.view_projection(OneToZero) * point);
        let center = camera.unproject(pixel, distance, viewport())?;
        let bounds = Aabb::around([center, center + step * 0.2])?;
        assert_eq!(frustum.planes().count(), 5 + usize::from(camera.lens.far().is_some()));
        for corner in bounds.corners() {
            assert_eq!(frustum.contains(corner), outcode(corner) == Outcode::INSIDE);
            assert_eq!(frustum.culls_sphere(corner, 0.0), !frustum.contains(corner));
            assert!(!(frustum.contains(corner) && frustum.culls_sphere(center, 1.001 * center.distance_to(corner))));
        }
        assert_eq!(frustum.culls_box(bounds), Outcode::verdict(bounds.corners().map(outcode)) == Verdict::Reject);
    }

    #[test]
    fn opencv_cameras_follow_the_pinhole_formula(turn in rotation(), t in vector(), [x, y, cx, cy] in numbers(), z in 1.0..9.0) {
        let intrinsics = Intrinsics { fx: 500.0, fy: 520.0, cx: 320.0 + cx, cy: 240.0 + cy, width: 640.0, height: 480.0 };
        let to_camera = Affine3::from(turn).then(Affine3::translation(t));
        let [first, second, third, _] = to_camera.to_rows();
        let camera = Camera::new(Pose::from_extrinsics([first, second, third])?, Lens::from_intrinsics(intrinsics, 0.1, 99.0)?);

        let seen = camera.project(to_camera.inverse()? * point3(x, y, z), Viewport::new(640.0, 480.0)?)?;
        assert_near!(seen.pixel, Point2::new(500.0 * x / z + intrinsics.cx + 0.5, 520.0 * y / z + intrinsics.cy + 0.5));
        assert_near!(seen.distance, z);
        assert_near!(rows(camera.pose.extrinsics()), to_camera);
        let Intrinsics { fx, fy, cx, cy, .. } = camera.lens.intrinsics(640.0, 480.0)?;
        assert_near!([fx, fy, cx, cy][..], [500.0, 520.0, intrinsics.cx, intrinsics.cy][..]);
    }
}

#[test]
fn printed_extrinsics_keep_opencvs_picture_at_survey_coordinates() -> Result<(), Error> {
    let eye = point3(512_345.678, 5_403_987.654, 321.09);
    let pose = Pose::look_at(eye, eye + vector3(30.0, 70.0, -45.0), Unit3::z())?;
    let rows = pose.extrinsics().map(|[x, y, z, _]| {
        let [x, y, z] = [x, y, z].map(|entry| (entry * 1e6).round() / 1e6);
        [x, y, z, -vector3(x, y, z).dot(eye.to_vector())]
    });
    let intrinsics =
        Intrinsics { fx: 900.0, fy: 900.0, cx: 320.0, cy: 240.0, width: 640.0, height: 480.0 };
    let camera =
        Camera::new(Pose::from_extrinsics(rows)?, Lens::from_intrinsics(intrinsics, 1.0, 1e3)?);
    for offset in [[30.0, 70.0, -45.0], [20.0, 30.0, -25.0], [2.0, 9.0, -3.0]] {
        let point = eye + Vector3::from(offset);
        let [x, y, z] = rows.map(|[x, y, z, t]| vector3(x, y, z).dot(point.to_vector()) + t);
        let pixel = camera.project(point, Viewport::new(640.0, 480.0)?)?.pixel;
        assert_near!(pixel, Point2::new(900.0 * x / z + 320.5, 900.0 * y / z + 240.5), 2e-3);
    }
    Ok(())
}

#[test]
fn an_up_vector_along_the_true_view_is_refused_though_the_rounded_view_differs() {
    let up = vector3(1.0, 3.0, 0.0);
    let [eye, target] = [1.0, f64::EPSILON / 2.0].map(|along| Point3::origin() + up * along);
    assert_eq!(Pose::look_at(eye, target, up), Err(Error::UpAlongView));
}

#[test]
fn a_frustum_decides_exactly_by_its_planes() -> Result<(), Error> {
    let pose = Pose::look_at(point3(0.3, 0.7, 5.1), point3(0.0, 0.1, 0.0), Unit3::y())?;
    let frustum = Camera::new(pose, Lens::perspective(degrees(50.0), 1.5, 0.1, 9.0)?).frustum()?;
    let left = frustum.sides[0];
    for step in 0..200 {
        let point = left.closest_point(point3(-3.0, 0.001 * f64::from(step), 0.0))?;
        let is_behind = left.side(point)? == Sign::Negative;
        assert_eq!(frustum.contains(point), !is_behind);
        assert_eq!(frustum.culls_box(Aabb::around([point])?), is_behind);
        assert_eq!(frustum.culls_sphere(point, 0.0), is_behind);
    }
    Ok(())
}
