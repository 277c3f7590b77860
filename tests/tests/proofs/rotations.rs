//! Rotations, as matrices and as quaternions.

use crate::inputs::*;

type Matrix = Affine3<World, World, Real>;

const EULER_ORDERS: [(EulerOrder, [usize; 3]); 6] = [
    (EulerOrder::Xyz, [0, 1, 2]),
    (EulerOrder::Xzy, [0, 2, 1]),
    (EulerOrder::Yxz, [1, 0, 2]),
    (EulerOrder::Yzx, [1, 2, 0]),
    (EulerOrder::Zxy, [2, 0, 1]),
    (EulerOrder::Zyx, [2, 1, 0]),
];

fn about_fixed_axes(axes: [usize; 3], angles: [Angle<Real>; 3]) -> Matrix {
    let about = [Matrix::rotation_x, Matrix::rotation_y, Matrix::rotation_z];
    let [first, second, third] = [0, 1, 2].map(|i| about[axes[i]](angles[i]));
    first.then(second).then(third)
}

#[test]
#[ignore = "needs z3"]
fn a_rotation_is_rigid_and_keeps_its_axis() -> Proof {
    prove(|| {
        let axis = direction("axis");
        let turn = Matrix::rotation(axis, angle("angle"));
        check_right_handed_orthonormal(turn.axes());
        check(turn * *axis == *axis, "the axis stays");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_rotation_turns_counter_clockwise_by_its_angle() -> Proof {
    prove(|| {
        let (axis, by) = (direction("axis"), angle("angle"));
        let (across, (sin, cos)) = (axis.cross(vector("v")), by.sin_cos());
        let turned = Matrix::rotation(axis, by) * across;
        check(across.dot(turned) == across.length_squared() * cos, "by the angle");
        check(across.cross(turned) == axis * (across.length_squared() * sin), "seen from the tip");
    })
}

#[test]
#[ignore = "needs z3"]
fn angles_about_one_axis_add_up() -> Proof {
    prove(|| {
        let (axis, [a, b]) = (direction("axis"), ["a", "b"].map(angle));
        let about = |by| Matrix::rotation(axis, by);
        check(about(a) * about(b) == about(a + b), "one after the other");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_plane_rotation_is_one_about_z() -> Proof {
    prove(|| {
        let (p, by) = (point::<2>("p"), angle("angle"));
        let in_space = |p: Point2<World, Real>| Point3::new(p.x, p.y, zero());
        check(
            in_space(Affine2::rotation(by) * p) == Matrix::rotation_z(by) * in_space(p),
            "they agree",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn any_quaternion_but_zero_is_a_rigid_rotation() -> Proof {
    prove(|| {
        let xyzw = Real::several("q");
        let turn = refused_iff(xyzw == [zero(); 4], Rotation::from_quaternion(xyzw));
        check_right_handed_orthonormal(Matrix::from(turn).axes());
    })
}

#[test]
#[ignore = "needs z3"]
fn the_quaternion_of_an_axis_and_an_angle_gives_their_matrix() -> Proof {
    prove(|| {
        let (axis, by) = (direction("axis"), angle("angle"));
        check(
            Matrix::from(Rotation::new(axis, by).unwrap()) == Matrix::rotation(axis, by),
            "they agree",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn a_product_of_quaternions_turns_by_one_and_then_the_other() -> Proof {
    prove(|| {
        let ([first, second], v) = (["first", "second"].map(rotation::<World>), vector::<3>("v"));
        check(first.then(second) * v == second * (first * v), "in that order");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_inverse_of_a_quaternion_turns_back() -> Proof {
    prove(|| {
        let turn = rotation::<World>("q");
        check(
            [turn * turn.inverse(), turn.inverse() * turn] == [Rotation::identity(); 2],
            "no turn",
        );
    })
}

#[test]
#[ignore = "needs z3"]
fn a_rotation_matrix_gives_its_quaternion_back() -> Proof {
    prove(|| {
        let matrix = Matrix::from(rotation("q"));
        check(Matrix::from(Rotation::from_axes(matrix.axes()).unwrap()) == matrix, "the same turn");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_quaternion_gives_its_axis_and_angle_back() -> Proof {
    prove(|| {
        let turn = rotation::<World>("q");
        let (axis, by) = turn.axis_angle();
        check(Matrix::rotation(axis, by) == turn.into(), "the same turn");
        check((by / number(2.0)).sin_cos().1 >= zero(), "the shorter way");
    })
}

#[test]
#[ignore = "needs z3"]
fn the_rotation_between_two_directions_takes_one_to_the_other() -> Proof {
    prove(|| {
        // Any two directions that are not opposite lie so in some frame. `t` is tan(angle / 2).
        let (frame, t) = (rotation::<World>("frame"), not_negative("t"));
        let from = frame * Unit3::x();
        let to = frame * Vector3::new(one() - t * t, t + t, zero());
        let to = to.normalize().unwrap();
        let turn = Rotation::between(from, to);
        check(turn * from == to, "it gets there");
        check(turn * from.cross(to) == from.cross(to), "along their great circle");
    })
}

#[test]
#[ignore = "needs z3"]
fn euler_angles_turn_about_fixed_axes_in_order() -> Proof {
    prove(|| {
        let angles = ["first", "second", "third"].map(angle);
        for (order, axes) in EULER_ORDERS {
            let turn = Rotation::from_euler(order, angles).unwrap();
            check(Matrix::from(turn) == about_fixed_axes(axes, angles), "three turns");
        }
    })
}

#[test]
#[ignore = "needs z3"]
fn slerp_turns_from_one_rotation_to_the_other_at_constant_speed() -> Proof {
    prove(|| {
        // Any second rotation is the first and then some step.
        let ([from, step], t) = (["from", "step"].map(rotation::<World>), Real::any("t"));
        let (axis, whole) = step.axis_angle();
        let at = |t| from.slerp(from.then(step), t).unwrap() * from.inverse();
        check(at(zero()) == Rotation::identity(), "it starts at the first");
        check(Matrix::from(at(one())) == step.into(), "it ends at the second");
        check(at(t) == Rotation::new(axis, whole * t).unwrap(), "the angle grows evenly");
    })
}

#[test]
#[ignore = "needs z3"]
fn a_rotation_gives_its_euler_angles_back() -> Proof {
    EULER_ORDERS.into_iter().try_for_each(|(order, axes @ [i, j, k])| {
        let law = |turn: Rotation<World, Real>| {
            check(about_fixed_axes(axes, turn.to_euler(order)) == turn.into(), "the same turn");
        };
        prove(|| {
            let turn = rotation("q");
            let columns = Matrix::from(turn).axes();
            assume(!vanishes(Vector2::<World, _>::new(columns[j][k], columns[k][k])));
            law(turn);
        })?;
        // Gimbal lock: some turn about the first axis, and a quarter turn either way about the second.
        [1.0, -1.0].into_iter().try_for_each(|way| {
            prove(|| {
                let about = |axis: usize, [sin, cos]: [Real; 2]| {
                    let mut xyzw = [zero(), zero(), zero(), cos];
                    xyzw[axis] = sin;
                    Rotation::from_quaternion(xyzw).unwrap()
                };
                law(about(i, nonzero::<2>("first").to_array()).then(about(j, [number(way), one()])));
            })
        })
    })
}
