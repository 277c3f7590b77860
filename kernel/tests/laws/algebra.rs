use proptest::prelude::*;
use uvn_kernel::algebra::{Vector, tween};
use uvn_kernel::prelude::*;

use crate::strategies::*;

#[test]
fn worked_values() {
    assert_eq!(vector3(2.0, 3.0, 1.0).dot(vector3(0.0, 4.0, -1.0)), 11.0);
    assert_eq!(vector3(5.0, 1.0, 4.0).cross(vector3(-1.0, 0.0, 2.0)), vector3(2.0, -14.0, 1.0));
    assert_eq!(*vector2(3.0, -4.0).normalize().unwrap(), vector2(0.6, -0.8));
    assert_eq!(vector2(2.0, -6.0).perp(), vector2(6.0, 2.0));
    assert_near!(vector2(3.0, 4.0).angle_to(vector2(5.0, 2.0)).unwrap().degrees(), 31.328693, 5e-7);
}

#[test]
fn quarter_turns_are_exact_in_both_float_types() {
    for quarters in -12..=12 {
        let (sin, cos) =
            [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][(quarters & 3) as usize];
        assert_eq!(degrees(f64::from(quarters) * 90.0).sin_cos(), (sin, cos));
        assert_eq!(Angle::from_degrees(quarters as f32 * 90.0).sin_cos(), (sin as f32, cos as f32));
    }
    assert_near!(
        (degrees(30.0) + radians(1.0) * 2.0 - degrees(-60.0) / 2.0).radians(),
        2.0 + std::f64::consts::FRAC_PI_3
    );
}

#[test]
fn lengths_and_directions_survive_extreme_sizes() {
    for size in [5e-324, 1e-200, 1e200, f64::MAX / 8.0] {
        assert_near!(vector2(3.0 * size, 4.0 * size).length() / size, 5.0);
        assert_near!(*vector2(3.0 * size, 4.0 * size).normalize().unwrap(), vector2(0.6, 0.8));
    }
    assert_eq!(Vector3::<World, f32>::new(0.0, 1e-40, 0.0).normalize(), Ok(Unit3::y()));
    assert_near!(vector2(1.0, 0.0).angle_to(vector2(1.0, 1e-12)).unwrap().radians() * 1e12, 1.0);
}

#[test]
fn degenerate_input_names_its_cause() {
    let (zero, x, nan) = (Vector3::zero(), vector3(1.0, 0.0, 0.0), vector3(f64::NAN, 0.0, 0.0));
    assert_eq!(zero.normalize(), Err(Error::ZeroLength("vector")));
    assert_eq!(nan.normalize(), Err(Error::NotFinite("vector")));
    assert_eq!(Normal3::new(zero), Err(Error::ZeroLength("normal")));
    assert_eq!(Normal3::spanned_by(x, x * -3.0), Err(Error::Collinear));
    assert_eq!(x.project_onto(zero), Err(Error::ZeroLength("vector to project onto")));
    assert_eq!(nan.reject_from(x), Err(Error::NotFinite("vector")));
    assert_eq!(x.angle_to(zero), Err(Error::ZeroLength("other vector")));
    assert_eq!(Homogeneous3::from(x).to_point(), Err(Error::AtInfinity));
    assert_eq!(
        Homogeneous2::<World>::new(1e300, 0.0, 1e-300).to_point(),
        Err(Error::Overflow("point"))
    );
    assert_eq!(
        Homogeneous2::<World>::new(1.0, 0.0, f64::INFINITY).to_point(),
        Err(Error::NotFinite("point"))
    );
    assert_eq!(
        Homogeneous3::<Clip<ZeroToOne>>::new(0.0, 0.0, -1.0, -2.0).to_ndc(),
        Err(Error::BehindEye)
    );

    let (a, b) = (point2(0.0, 0.0), point2(1.0, 1.0));
    assert_eq!(Point2::affine_combination(&[(0.5, a), (0.5 + 1e-14, b)]), Err(Error::WeightSum));
    assert_eq!(Point2::<World>::affine_combination(&[]), Err(Error::WeightSum));
    assert_eq!(Point2::convex_combination(&[(2.0, a), (-1.0, b)]), Err(Error::NegativeWeight(1)));
    assert_eq!(Point2::<World>::centroid(&[]), Err(Error::NoPoints));
    assert_eq!(Point2::centroid(&[a, point2(f64::NAN, 0.0)]), Err(Error::NotFiniteAt(1)));
    assert_eq!(
        tween(&[a], &[a, b], 0.5),
        Err(Error::LengthMismatch { what: "points", expected: 1, found: 2 })
    );
    assert_eq!(a.barycentric_on_segment([b, b]), Err(Error::ZeroLength("segment")));
    assert_eq!(a.barycentric_on_triangle([a, b, point2(3.0, 3.0)]), Err(Error::Collinear));
}

#[test]
fn weights_that_only_round_badly_are_accepted() {
    let terms = [(0.1, point2(5.0, 0.0)); 10];
    assert_eq!(Point2::convex_combination(&terms), Ok(point2(5.0, 0.0)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn points_and_vectors_form_an_affine_space(p in point(), q in point(), v in vector(), w in vector()) {
        assert_near!(p + (q - p), q);
        assert_near!((p + v) + w, p + (v + w));
        assert_near!(p - v, p + -v);
        assert_near!(p.distance_to(q), (q - p).length_squared().sqrt());
        let mut moved = p;
        moved += v;
        moved -= w;
        assert_eq!(moved, p + v - w);
        assert_near!(Vector::linear_combination(&[(2.0, v), (-0.5, w)]), 2.0 * v - w / 2.0);
    }

    #[test]
    fn dot_and_cross_agree_with_the_angle(a in vector(), b in vector()) {
        let (sin, cos) = a.angle_to(b)?.sin_cos();
        assert_near!(a.dot(b), a.length() * b.length() * cos);
        assert_near!(a.cross(b).length(), a.length() * b.length() * sin);
        assert_eq!(a.cross(b), -b.cross(a));
        assert_near!(a.cross(b).dot(a), 0.0);
        assert_near!(*Normal3::spanned_by(a, b)?, *a.cross(b).normalize()?);
    }

    #[test]
    fn perp_is_a_quarter_turn([x, y] in numbers()) {
        let v = vector2(x, y);
        assert_eq!(v.perp(), Affine2::rotation(degrees(90.0)) * v);
        assert_eq!(v.cross(v.perp()), v.length_squared());
    }

    #[test]
    fn projection_and_rejection_split_a_vector(v in vector(), onto in vector()) {
        let (along, across) = (v.project_onto(onto)?, v.reject_from(onto)?);
        assert_near!(along.cross(onto), Vector3::zero());
        assert_near!(across.dot(onto), 0.0);
        assert_near!(v.reflect(Normal3::new(onto)?), across - along);
    }

    #[test]
    fn homogeneous_points_ignore_their_scale(p in point(), w in 0.1..10.0f64, flip: bool) {
        let w = if flip { -w } else { w };
        assert_near!(Homogeneous3 { scaled: p.to_vector() * w, w }.to_point()?, p);
    }

    #[test]
    fn lerp_is_exact_at_its_ends(p in point(), q in point(), t in -2.0..3.0) {
        assert_eq!((p.lerp(q, 0.0), p.lerp(q, 1.0), p.lerp(p, t)), (p, q, p));
        assert_near!(p.lerp(q, t), Point3::affine_combination(&[(1.0 - t, p), (t, q)])?);
        assert_eq!(tween(&[p, q], &[q, q], t)?, [p.lerp(q, t), q]);
        assert_near!(p.lerp(q, t).barycentric_on_segment([p, q])?[..], [1.0 - t, t][..]);
    }

    #[test]
    fn barycentric_coordinates_undo_a_combination(corners in [point(), point(), point()], [u, v, lift] in numbers()) {
        let ([a, b, c], weights) = (corners, [1.0 - u - v, u, v]);
        let inside = Point3::affine_combination(&[(weights[0], a), (u, b), (v, c)])?;
        let above = inside + Normal3::spanned_by(b - a, c - a)? * lift;
        assert_near!(above.barycentric_on_triangle(corners)?[..], weights[..]);
        assert_near!(Point3::centroid(&corners)?.barycentric_on_triangle(corners)?[..], [1.0 / 3.0; 3][..]);
        let flat = |p: Point3| point2(p.x * 1e-200, p.y * 1e-200);
        assert_near!(flat(inside).barycentric_on_triangle(corners.map(flat))?[..], weights[..], 1e-7);
    }
}
