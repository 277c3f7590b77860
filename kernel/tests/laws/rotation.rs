use proptest::prelude::*;
use uvn_kernel::prelude::*;

use crate::strategies::*;

fn matrix(rotation: Rotation) -> Affine3 {
    rotation.into()
}

#[test]
fn degenerate_input_names_its_cause() {
    let from_axes = |affine: Affine3| Rotation::from_axes(affine.axes());
    assert_eq!(from_axes(Affine3::scale(1.01)), Err(Error::NotARotation));
    assert_eq!(from_axes(Affine3::scale(-1.0)), Err(Error::NotARotation));
    assert_eq!(from_axes(Affine3::shear_x(0.01, 0.0)), Err(Error::NotARotation));
    assert_eq!(Rotation::<World>::from_quaternion([0.0; 4]), Err(Error::ZeroLength("quaternion")));
    assert_eq!(
        Rotation::<World>::new(Unit3::x(), degrees(f64::NAN)),
        Err(Error::NotFinite("angle"))
    );
}

#[test]
fn a_long_chain_of_products_stays_a_rotation() {
    let step = Rotation::<World, f32>::from_quaternion([0.1, 0.2, 0.3, 0.9]).unwrap();
    let chain = (0..100_000).fold(Rotation::identity(), |chain, _| chain.then(step));
    assert_near!((chain * Unit3::x()).length(), 1.0, 1e-6);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn quaternion_and_matrix_agree_and_are_rigid(axis in direction(), angle in angle(), v in vector(), p in point()) {
        let (rotation, m) = (Rotation::new(axis, angle)?, Affine3::rotation(axis, angle));
        assert_near!(matrix(rotation), m);
        assert_near!(rotation * p, m * p);
        assert_near!((m * v).length(), v.length());
        assert_near!(m.determinant(), 1.0);
        assert_near!(*(rotation * Normal3::from(axis)), *axis);
        let across = v.reject_from(axis)?;
        assert_near!(across.cross(m * across).dot(axis), across.length_squared() * angle.sin_cos().0);
    }

    #[test]
    fn products_and_inverses_follow_the_matrices(a in rotation(), b in rotation()) {
        assert_near!(matrix(a.then(b)), matrix(a).then(matrix(b)));
        assert_near!(matrix(a.inverse()), matrix(a).inverse()?);
    }

    #[test]
    fn each_form_converts_back(rotation in rotation()) {
        let (axis, angle) = rotation.axis_angle();
        assert!((0.0..=180.0).contains(&angle.degrees()));
        assert_near!(Affine3::rotation(axis, angle), matrix(rotation));
        assert_near!(matrix(Rotation::from_axes(matrix(rotation).axes())?), matrix(rotation));
        assert_near!(matrix(Rotation::from_quaternion(rotation.to_quaternion().map(|v| v * -3.0))?), matrix(rotation));
    }

    #[test]
    fn euler_angles_turn_about_fixed_axes_and_convert_back(angles in [angle(), angle(), angle()]) {
        use EulerOrder::*;
        for order in [Xyz, Xzy, Yxz, Yzx, Zxy, Zyx] {
            let turn = |(axis, angle)| match axis {
                'x' => Affine3::rotation_x(angle),
                'y' => Affine3::rotation_y(angle),
                _ => Affine3::rotation_z(angle),
            };
            let expected = format!("{order:?}").to_lowercase().chars().zip(angles).map(turn).fold(Affine3::identity(), Affine3::then);
            let rotation = Rotation::from_euler(order, angles)?;
            assert_near!(matrix(rotation), expected);
            assert_near!(matrix(Rotation::from_euler(order, rotation.to_euler(order))?), expected);
            assert!(rotation.to_euler(order)[1].degrees().abs() <= 90.0);
        }
    }

    #[test]
    fn slerp_takes_the_short_way_at_constant_speed(a in rotation(), b in rotation(), t in 0.0..1.0) {
        let gap = |a: Rotation, b: Rotation| (b * a.inverse()).axis_angle().1.radians();
        let between = a.slerp(b, t)?;
        assert_near!(gap(a, between), gap(a, b) * t);
        assert_near!(gap(between, b), gap(a, b) * (1.0 - t));
    }

    #[test]
    fn between_reaches_even_the_opposite_direction(from in direction(), other in direction()) {
        let nearly_opposite = (other * 1e-13 - *from).normalize()?;
        for (from, to) in [(from, other), (from, from), (from, -from), (from, nearly_opposite), (Unit3::x(), -Unit3::x())] {
            let rotation = Rotation::between(from, to);
            assert_near!(*(rotation * from), *to);
            assert_near!(rotation.axis_angle().1.radians(), from.angle_to(to)?.radians());
        }
    }
}
