use proptest::prelude::*;
use uvn_kernel::prelude::*;

use crate::strategies::*;

/// An affine transform from its top three rows.
pub(crate) fn rows<A: Space, B: Space>([x, y, z]: [[f64; 4]; 3]) -> Affine3<A, B> {
    Affine3::from_rows([x, y, z, [0.0, 0.0, 0.0, 1.0]]).unwrap()
}

#[test]
fn worked_values() {
    let about =
        Affine2::from_rows([[0.5, -0.866025, 3.232051], [0.866025, 0.5, -1.598076], [0., 0., 1.]]);
    assert_near!(Affine2::rotation(degrees(60.0)).about(point2(3.0, 2.0)), about.unwrap(), 1e-6);

    let (a, b, c) = (0.804738, -0.310617, 0.505879);
    let diagonal = Affine3::rotation(vector3(1.0, 1.0, 1.0).normalize().unwrap(), degrees(45.0));
    assert_near!(diagonal, rows([[a, b, c, 0.0], [c, a, b, 0.0], [b, c, a, 0.0]]), 1e-6);

    let step = |x, y, z| Affine3::translation(vector3(x, y, z));
    let head = step(0.0, -12.0, -60.0)
        * Affine3::rotation_x(degrees(-90.0))
        * step(0.0, 0.0, 2.5)
        * Affine3::rotation_y(degrees(-30.0))
        * step(12.0, 0.0, 0.0)
        * Affine3::rotation_y(degrees(-115.0))
        * step(12.0, 0.0, 0.0)
        * Affine3::rotation_x(degrees(180.0));
    let expected = [
        [-0.819152, 0.0, 0.573576, 0.562479],
        [0.573576, 0.0, 0.819152, 3.382916],
        [0.0, 1.0, 0.0, -60.0],
    ];
    // OpenGL multiplied in f32.
    assert_near!(head, rows(expected), 3e-6);
}

#[test]
fn elementary_transforms_move_a_point_as_documented() {
    let (p, q) = (point2(1.0, 10.0), point3(1.0, 10.0, 100.0));
    assert_eq!(Affine2::shear_x(2.0) * p, point2(21.0, 10.0));
    assert_eq!(Affine2::shear_y(2.0) * p, point2(1.0, 12.0));
    assert_eq!(
        Affine2::reflection_in_line(Unit2::x()).about(point2(0.0, 4.0)) * p,
        point2(1.0, -2.0)
    );
    assert_eq!(Affine3::shear_x(2.0, 3.0) * q, point3(321.0, 10.0, 100.0));
    assert_eq!(Affine3::shear_y(2.0, 3.0) * q, point3(1.0, 312.0, 100.0));
    assert_eq!(Affine3::shear_z(2.0, 3.0) * q, point3(1.0, 10.0, 132.0));
    assert_eq!(Affine3::scale_axes([2.0, 3.0, -1.0]) * q, point3(2.0, 30.0, -100.0));
    assert_eq!(Affine3::reflection(Normal3::y()) * q, point3(1.0, -10.0, 100.0));
    assert_eq!(Affine3::rotation_x(degrees(90.0)) * q, point3(1.0, -100.0, 10.0));
    assert_eq!(Affine3::rotation_y(degrees(90.0)) * q, point3(100.0, 10.0, -1.0));
    assert_eq!(Affine3::rotation_z(degrees(90.0)) * q, point3(-10.0, 1.0, 100.0));
}

#[test]
fn singularity_is_decided_exactly() {
    // The third column is exactly twice the first, though the rounded determinant need not be zero.
    let singular: Affine3 =
        rows([[0.1, 0.7, 0.2, 0.0], [0.3, 0.11, 0.6, 0.0], [0.9, 0.13, 1.8, 0.0]]);
    assert_eq!(singular.inverse(), Err(Error::Singular));
    assert_eq!(singular.normal_transform(), Err(Error::Singular));
    assert_eq!(singular.decompose(), Err(Error::Singular));
    assert_eq!(singular.flips_winding(), Err(Error::Singular));
    assert_eq!(Projective::from(singular).inverse(), Err(Error::Singular));

    for size in [1e-200, 1e200] {
        let scale: Affine3 = Affine3::scale(-size);
        assert_near!(scale * scale.inverse().unwrap(), Affine3::identity());
        assert_near!(
            Projective::from(scale).inverse().unwrap() * scale,
            Affine3::identity().into()
        );
        assert_eq!(scale.flips_winding(), Ok(true));
        assert_eq!(scale.normal_transform().unwrap().apply(Normal3::x()), Ok(-Normal3::x()));
    }
    assert_eq!(Affine3::<World>::scale(1e-310).inverse(), Err(Error::Overflow("inverse")));
    assert_eq!(
        Affine3::translation(vector3(f64::NAN, 0.0, 0.0)).inverse(),
        Err(Error::NotFinite("matrix"))
    );
}

#[test]
fn a_stack_restores_what_was_pushed() {
    let mut stack = MatrixStack::new(Affine2::<World>::scale(2.0));
    assert_eq!(stack.pop(), Err(Error::EmptyStack));
    for depth in 1..4 {
        stack.push();
        stack.apply(Affine2::translation(vector2(1.0, 0.0)));
        assert_eq!(stack.current().origin().x, f64::from(2 * depth));
    }
    stack.pop().unwrap();
    assert_eq!(stack.current().origin().x, 4.0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn affine_combinations_are_kept(m in affine(), [p, q, r] in [point(), point(), point()], [u, v] in numbers()) {
        let combine = |[p, q, r]: [Point3; 3]| Point3::affine_combination(&[(1.0 - u - v, p), (u, q), (v, r)]);
        assert_near!(m * combine([p, q, r])?, combine([m * p, m * q, m * r])?);
    }

    #[test]
    fn lines_and_ratios_are_kept(m in affine(), p in point(), q in point(), [t] in numbers()) {
        assert_near!((m * p.lerp(q, t)).barycentric_on_segment([m * p, m * q])?[1], t);
        assert_near!(m * p.lerp(q, t), (m * p).lerp(m * q, t));
    }

    #[test]
    fn parallels_stay_parallel(m in affine(), p in point(), q in point(), v in vector()) {
        assert_near!(m * (p + v) - m * p, m * (q + v) - m * q);
        assert_near!(m * (p + v) - m * p, m * v);
    }

    #[test]
    fn planes_are_kept_with_their_normals_and_sides(m in affine(), p in point(), a in vector(), b in vector()) {
        let normal = Normal3::spanned_by(a, b)?;
        let image = Plane::new(m * p, m.normal_transform()?.apply(normal)?)?;
        assert_near!(image.signed_distance(m * (p + a * 2.0 - b)), 0.0);
        assert!(image.signed_distance(m * (p + *normal)) > 0.0);
        let by_winding = Normal3::spanned_by(m * a, m * b)?;
        assert_near!(*by_winding, *image.normal() * if m.flips_winding()? { -1.0 } else { 1.0 });
    }

    #[test]
    fn the_columns_are_the_image_of_the_frame(m in affine()) {
        let [x, y, z] = [Unit3::x(), Unit3::y(), Unit3::z()].map(|axis| Homogeneous3::from(m * *axis).to_array());
        assert_eq!(m.to_columns(), [x, y, z, Homogeneous3::from(m * Point3::origin()).to_array()]);
    }

    #[test]
    fn volumes_scale_by_the_determinant(m in affine(), [a, b, c] in [vector(), vector(), vector()]) {
        assert_near!((m * a).cross(m * b).dot(m * c), m.determinant() * a.cross(b).dot(c), 1e-6);
        assert_near!(Projective::from(m).determinant(), m.determinant());
    }

    #[test]
    fn areas_scale_by_the_determinant(m in affine2(), [a, b, c, d] in numbers()) {
        let (u, v) = (vector2(a, b), vector2(c, d));
        assert_near!((m * u).cross(m * v), m.determinant() * u.cross(v));
        assert_eq!(m.flips_winding()?, m.determinant() < 0.0);
    }

    #[test]
    fn translation_leaves_vectors_alone(offset in vector(), v in vector(), p in point()) {
        let m = Affine3::translation(offset);
        assert_eq!((m * v, m * p), (v, p + offset));
        assert_eq!((m * Homogeneous3::from(v), m * Homogeneous3::from(p)), (v.into(), (p + offset).into()));
    }

    #[test]
    fn composition_works_both_ways(a in affine(), b in affine(), p in point()) {
        assert_near!(a.then(b) * p, b * (a * p));
        assert_eq!(a.then(b), b * a);
        assert_near!(Projective::from(a).then(b), (b * a).into());
        assert_near!(a.then(Projective::from(b)), (b * a).into());
    }

    #[test]
    fn a_pivot_stays(m in affine(), pivot in point(), v in vector()) {
        let linear = Affine3::from_axes(Point3::origin(), m.axes());
        assert_near!(linear.about(pivot) * (pivot + v), pivot + linear * v);
    }

    #[test]
    fn inverses_undo(m in affine(), flat in affine2(), columns in [numbers(), numbers(), numbers(), numbers()]) {
        assert_near!(m * m.inverse()?, Affine3::identity());
        assert_near!(flat.inverse()? * flat, Affine2::identity());
        let general = Projective::<World>::from_columns(columns)?;
        prop_assume!(general.determinant().abs() > 50.0);
        assert_near!(general.then(general.inverse()?), Affine3::identity().into());
    }

    #[test]
    fn a_reflection_mirrors_and_undoes_itself(normal in direction(), pivot in point(), p in point()) {
        let (mirror, plane) = (Affine3::reflection(normal.into()).about(pivot), Plane::new(pivot, normal)?);
        assert_near!(mirror * mirror, Affine3::identity());
        assert_near!(plane.signed_distance(mirror * p), -plane.signed_distance(p));
        assert!(mirror.flips_winding()?);
    }

    #[test]
    fn decomposition_gives_elementary_steps(m in affine(), flat in affine2()) {
        let steps = m.decompose()?;
        assert_near!(steps.compose(), m);
        assert_near!(Affine3::from(Rotation::from_axes(steps.rotation.axes())?), steps.rotation);
        let [[1.0, xy, xz, 0.0], [0.0, 1.0, yz, 0.0], [0.0, 0.0, 1.0, 0.0], _] = steps.shear.to_rows() else { panic!("{steps:?}") };
        assert_near!(Affine3::shear_y(0.0, yz) * Affine3::shear_x(xy, xz), steps.shear);
        assert_eq!(steps.scale.map(|factor| factor < 0.0), [false, false, m.flips_winding()?]);

        let steps = flat.decompose()?;
        assert_near!(steps.compose(), flat);
        assert_eq!(steps.rotation.axes()[1], steps.rotation.axes()[0].perp());
    }

    #[test]
    fn frames_convert_both_ways(m in affine(), [x, y, z] in numbers(), step in vector()) {
        let frame = CoordinateFrame::new(m.origin(), m.axes())?;
        let (local, [i, j, k]) = (Point3::<Model>::new(x, y, z), frame.axes());
        assert_near!(frame.to_parent() * local, frame.origin() + i * x + j * y + k * z);
        assert_near!(frame.to_local() * (frame.to_parent() * local), local);
        assert_near!(frame.moved(Affine3::translation(step.in_space()))?.origin(), m.origin() + m * step);
    }
}
