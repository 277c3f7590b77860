//! Laws of the kernel's own functions, proved for all real inputs.

mod harness;

use num_traits::{One, Zero};
use uvn_kernel::prelude::*;
use uvn_tests::symbolic::{Real, assume, check, prove};

fn point(name: &str) -> Point3<World, Real> {
    Real::several(name).into()
}

fn vector(name: &str) -> Vector3<World, Real> {
    Real::several(name).into()
}

fn check_right_handed_orthonormal([x, y, z]: [Vector3<World, Real>; 3]) {
    check(
        [x, y, z].iter().all(|axis| axis.length_squared() == Real::one()),
        "the axes have length one",
    );
    check([x.dot(y), y.dot(z), z.dot(x)] == [Real::zero(); 3], "the axes are perpendicular");
    check(x.cross(y) == z, "the axes are right-handed");
}

#[test]
#[ignore = "needs z3"]
fn a_rotation_is_rigid_and_keeps_its_axis() {
    prove(|| {
        let direction = vector("axis");
        let Ok(axis) = direction.normalize() else {
            return check(direction == Vector3::zero(), "only a zero axis is refused");
        };
        let rotation = Affine3::rotation(axis, Angle::from_radians(Real::any("angle")));
        check_right_handed_orthonormal(rotation.axes());
        check(rotation * direction == direction, "the axis stays");
        check(rotation.determinant() == Real::one(), "the determinant is one");
    })
    .unwrap();
}

#[test]
#[ignore = "needs z3"]
fn the_uvn_frame_is_orthonormal_and_faces_its_target() {
    prove(|| {
        // Any eye is some target plus some step, and the polynomials stay smaller this way.
        let (target, backwards, up) = (point("target"), vector("backwards"), vector("up"));
        let eye = target + backwards;
        let Ok(pose) = Pose::look_at(eye, target, up) else {
            return check(
                up.cross(backwards).length_squared().is_zero(),
                "only a degenerate view is refused",
            );
        };
        check_right_handed_orthonormal([*pose.u(), *pose.v(), *pose.n()]);
        check(pose.view() * eye == Point3::origin(), "the eye is the origin");
        let ahead = Point3::new(Real::zero(), Real::zero(), -eye.distance_to(target));
        check(pose.view() * target == ahead, "the target lies ahead, along −z");
        let seen_up = pose.view() * up;
        check(
            seen_up.x.is_zero() && seen_up.y > Real::zero(),
            "up points straight up in the picture",
        );
    })
    .unwrap();
}

#[test]
#[ignore = "needs z3"]
fn one_clip_plane_keeps_exactly_the_inner_part_of_a_triangle() {
    prove(|| {
        let [zero, one] = [Real::zero(), Real::one()];
        let right = ClipPlane::<ZeroToOne, _>::new([-one, zero, zero, one]).unwrap();
        let corners = ["a", "b", "c"].map(|name| Homogeneous3::from(Real::several::<4>(name)));
        let weights = [[one, zero, zero], [zero, one, zero], [zero, zero, one]];
        let kept = right.clip_polygon(corners.into_iter().zip(weights)).unwrap();

        for vertex in kept.iter() {
            let [x, .., w] = vertex.position.to_array();
            check(x <= w, "what is kept is inside");
            let [a, b, c] = vertex.attributes;
            check(
                a >= zero && b >= zero && c >= zero && a + b + c == one,
                "the weights are convex",
            );
            let [p, q, r] = corners.map(|corner| corner.to_array());
            let blend = [0, 1, 2, 3].map(|i| a * p[i] + b * q[i] + c * r[i]);
            check(vertex.position.to_array() == blend, "attributes move with positions");
        }
        // The inner part is the hull of the inner corners and of the edges' crossings.
        let value = corners.map(|corner| right.boundary_value(corner));
        for (i, j) in [(0, 1), (1, 2), (2, 0)] {
            let on_edge = || kept.iter().filter(|vertex| vertex.attributes[3 - i - j].is_zero());
            check(
                value[i] < zero || on_edge().any(|v| v.attributes[i] == one),
                "an inner corner stays",
            );
            let crosses =
                (value[i] < zero && value[j] > zero) || (value[i] > zero && value[j] < zero);
            let on_plane = on_edge().any(|vertex| right.boundary_value(vertex.position).is_zero());
            check(!crosses || on_plane, "a crossing edge is cut on the plane");
        }
        assume(!kept.is_empty());
    })
    .unwrap();
}
