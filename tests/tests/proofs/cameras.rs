//! The uvn frame, its moves, and the way between the world and pixels.

use crate::inputs::*;

fn axes(pose: Pose<Real>) -> [Vector3<World, Real>; 3] {
    [*pose.u(), *pose.v(), *pose.n()]
}

fn pixel(name: &str) -> Point2<Screen, Real> {
    point::<2>(name).in_space()
}

/// Any point of the world, named by where the camera sees it.
fn seen_point(pose: Pose<Real>) -> (Point3<World, Real>, Point3<View, Real>) {
    let seen = point::<3>("seen").in_space();
    (pose.placement() * seen, seen)
}

fn any_intrinsics() -> (Intrinsics<Real>, Result<Lens<Real>, Error>) {
    let ([fx, fy, cx, cy, width, height], near) = (Real::several("intrinsic"), positive("near"));
    let intrinsics = Intrinsics { fx, fy, cx, cy, width, height };
    (intrinsics, Lens::from_intrinsics(intrinsics, near, near + positive("depth")))
}

#[test]
#[ignore = "needs z3"]
fn the_uvn_frame_is_orthonormal_and_faces_its_target() -> Proof {
    prove(|| {
        let (target, backwards, up) =
            (point("target"), vector::<3>("backwards"), vector::<3>("up"));
        let eye = target + backwards;
        let pose = refused_iff(vanishes(up.cross(backwards)), Pose::look_at(eye, target, up));
        check_right_handed_orthonormal(axes(pose));
        check(pose.view() * eye == Point3::origin(), "the eye is the origin");
        let ahead = Point3::new(zero(), zero(), -eye.distance_to(target));
        check(pose.view() * target == ahead && pose.target() == target, "the target lies along −z");
        let seen_up = pose.view() * up;
        check(seen_up.x.is_zero() && seen_up.y > zero(), "up points straight up in the picture");
    })
}

#[test]
#[ignore = "needs z3"]
fn view_and_placement_undo_each_other() -> Proof {
    prove(|| {
        let (pose, p) = (pose(), point("p"));
        check(pose.view() * pose.placement() == Affine3::identity(), "the identity");
        check(pose.to_view(p) == pose.view() * p, "the precise way agrees");
    })
}

#[test]
#[ignore = "needs z3"]
fn sliding_moves_eye_and_target_along_the_camera_axes() -> Proof {
    prove(|| {
        let (pose, step) = (pose(), vector::<3>("step").in_space());
        let moved = pose.slide(step).unwrap();
        check(pose.to_view(moved.eye()) == Point3::origin() + step, "the eye takes the step");
        check(moved.target() - pose.target() == moved.eye() - pose.eye(), "the target follows");
        check(axes(moved) == axes(pose), "nothing turns");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_dolly_scales_the_distance_and_keeps_the_target() -> Proof {
    prove(|| {
        let (pose, factor) = (pose(), Real::any("factor"));
        let moved = refused_iff(factor <= zero(), pose.dolly(factor));
        check(moved.target() == pose.target() && axes(moved) == axes(pose), "the view stays");
        check(
            moved.eye() - pose.target() == (pose.eye() - pose.target()) * factor,
            "the eye moves",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn turning_keeps_the_eye_and_swinging_keeps_the_target() -> Proof {
    prove(|| {
        let (pose, by) = (pose(), rotation::<View>("by"));
        let (turned, swung) = (pose.turn(by).unwrap(), pose.swing(by).unwrap());
        let seen = axes(turned).map(|axis| pose.view() * axis);
        check(seen == Affine3::from(by).axes() && axes(swung) == axes(turned), "the axes turn");
        check(
            turned.eye() == pose.eye() && swung.target() == pose.target(),
            "each keeps its pivot",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn pitch_looks_up_yaw_looks_left_and_roll_leans_left() -> Proof {
    prove(|| {
        let (pose, by) = (pose(), angle("angle"));
        let ([u, v, n], (sin, cos)) = (axes(pose), by.sin_cos());
        let [pitched, yawed, rolled] =
            [Pose::pitch, Pose::yaw, Pose::roll].map(|turn| turn(pose, by).unwrap());
        check(*pitched.u() == u && -*pitched.n() == -n * cos + v * sin, "pitch");
        check(*yawed.v() == v && -*yawed.n() == -n * cos - u * sin, "yaw");
        check(*rolled.n() == n && *rolled.v() == v * cos - u * sin, "roll");
    })
}

#[test]
#[ignore = "needs z3"]
fn an_orbit_rises_over_the_target_and_then_circles_its_axis() -> Proof {
    prove(|| {
        let (pose, axis, [around, rise]) =
            (pose(), direction("axis"), ["around", "rise"].map(angle));
        let (moved, (sin, cos)) = (pose.orbit(axis, around, rise).unwrap(), rise.sin_cos());
        let risen = pose.n() * cos + pose.v() * sin;
        check(*moved.n() == Affine3::rotation(axis, around) * risen, "the way to the eye");
        check(moved.target() == pose.target(), "the target stays");
    })
}

#[test]
#[ignore = "needs z3"]
fn projecting_agrees_with_the_matrices() -> Proof {
    prove_for_each_lens(|lens| {
        let (camera, viewport) = (Camera::new(pose(), lens), viewport());
        let (p, seen) = seen_point(camera.pose);
        let is_behind = lens.is_perspective() && seen.z >= zero();
        let projected = refused_iff(is_behind, camera.project(p, viewport));
        let ndc = (camera.view_projection(ZeroToOne) * p).to_ndc().unwrap();
        let on_screen = viewport.transform(ZeroToOne) * ndc;
        check(projected.pixel == Point2::new(on_screen.x, on_screen.y), "the pixel");
        check(projected.distance == -seen.z, "the distance");
    })
}

#[test]
#[ignore = "needs z3"]
fn unprojecting_gives_the_point_that_projects_there() -> Proof {
    prove_for_each_lens(|lens| {
        let (camera, viewport) = (Camera::new(pose(), lens), viewport());
        let (pixel, distance) = (pixel("pixel"), Real::any("distance"));
        let is_behind = lens.is_perspective() && distance <= zero();
        let p = refused_iff(is_behind, camera.unproject(pixel, distance, viewport));
        let projected = camera.project(p, viewport).unwrap();
        check(projected.pixel == pixel && projected.distance == distance, "it projects back");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_pick_ray_starts_on_the_near_plane_and_stays_on_its_pixel() -> Proof {
    prove_for_each_lens(|lens| {
        let (camera, viewport) = (Camera::new(pose(), lens), viewport());
        let (pixel, t) = (pixel("pixel"), not_negative("t"));
        let projected =
            camera.project(camera.pick_ray(pixel, viewport).unwrap().at(t), viewport).unwrap();
        check(projected.pixel == pixel && projected.distance == lens.near() + t, "t beyond near");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_line_of_sight_along_a_direction_meets_its_vanishing_point() -> Proof {
    prove(|| {
        let (camera, viewport) = (Camera::new(pose(), perspective_lens()), viewport());
        let (seen, t) = (nonzero::<3>("direction").in_space(), Real::any("t"));
        let along = camera.pose.placement() * seen;
        let vanishing = refused_iff(seen.z.is_zero(), camera.vanishing_point(along, viewport));
        assume(seen.z * t < zero());
        let projected = camera.project(camera.pose.eye() + along * t, viewport).unwrap();
        check(projected.pixel == vanishing, "either way along it");
    })
}

#[test]
#[ignore = "needs z3"]
fn panning_keeps_the_scene_under_the_pointer() -> Proof {
    prove_for_each_lens(|lens| {
        let (camera, viewport, [from, to]) =
            (Camera::new(pose(), lens), viewport(), ["from", "to"].map(pixel));
        let held = camera.unproject(from, camera.pose.target_distance(), viewport).unwrap();
        let panned = camera.pan(from, to, viewport).unwrap();
        check(panned.project(held, viewport).unwrap().pixel == to, "it follows the drag");
    })
}

#[test]
#[ignore = "needs z3"]
fn each_frustum_plane_has_the_sides_of_its_clip_plane() -> Proof {
    prove_for_each_lens(|lens| {
        let camera = Camera::new(pose(), lens);
        let ((p, _), frustum) = (seen_point(camera.pose), camera.frustum().unwrap());
        let [x, y, z, w] = (camera.view_projection(ZeroToOne) * p).to_array();
        let which = Real::any("plane");
        let pairs = frustum.planes().zip([w + x, w - x, w + y, w - y, z, w - z]);
        for (place, (plane, value)) in pairs.enumerate() {
            // One plane a run, since the sides of all six combine in hundreds of ways.
            if happens(which == number(place as f64), "a plane is compared") {
                check(Sign::of(value) == plane.side(p).unwrap(), "the same side");
            }
        }
        check(frustum.far.is_some() == lens.far().is_some(), "only a finite far plane is there");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_box_is_culled_just_if_all_its_corners_are_behind_a_plane() -> Proof {
    prove(|| {
        let (on, normal, low) = (point("on"), nonzero::<3>("normal"), point::<3>("low"));
        let plane = Plane::new(on, normal).unwrap();
        let frustum = uvn_kernel::camera::Frustum { sides: [plane; 4], near: plane, far: None };
        let size = Vector3::from(["wide", "high", "deep"].map(positive));
        let bounds = Aabb3::around([low, low + size]).unwrap();
        let is_culled = happens(frustum.culls_box(bounds), "it is culled");
        let is_behind = |corner: Point3<World, Real>| (corner - on).dot(normal) < zero();
        check(is_culled == bounds.corners().into_iter().all(is_behind), "all eight");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_calibrated_camera_follows_the_pinhole_formula() -> Proof {
    prove(|| {
        let (Intrinsics { fx, fy, cx, cy, width, height }, lens) = any_intrinsics();
        let lens = refused_iff([fx, fy, width, height].iter().any(|&size| size <= zero()), lens);
        let (camera, [x, y], z) = (Camera::new(pose(), lens), Real::several("seen"), positive("z"));
        let p = camera.pose.placement() * Point3::new(x, -y, -z);
        let by_extrinsics =
            camera.pose.extrinsics().map(|[a, b, c, t]| a * p.x + b * p.y + c * p.z + t);
        check(by_extrinsics == [x, y, z], "x is right, y down and z forward");
        let pixel = camera.project(p, Viewport::new(width, height).unwrap()).unwrap().pixel;
        let centred = pixel.to_array().map(|coordinate| coordinate - number(0.5));
        check(centred == [fx * x / z + cx, fy * y / z + cy], "pixel centres are at whole numbers");
    })
}

#[test]
#[ignore = "needs z3"]
fn intrinsics_read_back() -> Proof {
    prove(|| {
        let (intrinsics, lens) = any_intrinsics();
        assume(lens.is_ok());
        let read = lens.unwrap().intrinsics(intrinsics.width, intrinsics.height);
        check(read.unwrap() == intrinsics, "the same six numbers");
    })
}

#[test]
#[ignore = "needs z3"]
fn extrinsics_read_back() -> Proof {
    prove(|| {
        let (turn, shift) = (Affine3::from(rotation::<World>("turn")), vector("shift"));
        let [x, y, z, _] = turn.then(Affine3::translation(shift)).to_rows();
        check(Pose::from_extrinsics([x, y, z]).unwrap().extrinsics() == [x, y, z], "the same rows");
    })
}
