//! Shapes under transforms, and in the other scalar type.

use proptest::prelude::*;
use uvn_kernel::prelude::*;

use crate::strategies::*;

#[test]
fn a_shape_that_collapses_or_overflows_is_refused() -> Result<(), Error> {
    let ray = Ray::new(point3(1e300, 0.0, 0.0), Unit3::z())?;
    let flatten = Affine3::scale_axes([1.0, 1.0, 0.0]);
    assert_eq!(flatten * ray, Err(Error::ZeroLength("ray's direction")));
    assert_eq!(flatten * Plane::new(ray.origin(), Unit3::x())?, Err(Error::Singular));
    assert!(ray.cast::<f32>().is_err());
    assert!(Segment::new(point2(1.0, 0.0), point2(1.0 + 1e-12, 0.0))?.cast::<f32>().is_err());
    Ok(())
}

#[test]
fn quarter_turns_stay_exact_in_the_other_type() {
    let quarter = Angle::from_degrees(270.0_f32);
    assert_eq!(quarter.cast::<f64>().sin_cos(), (-1.0, 0.0));
    assert_eq!(degrees(270.0).cast(), quarter);
    assert_eq!(radians(0.3).cast::<f32>().radians(), 0.3);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn shapes_move_as_their_points_do(m in affine(), turn in rotation(), [a, b, c, p] in [point(), point(), point(), point()]) {
        assert_near!((m * Ray::new(a, b - a)?)?.at(1.0), m * b);
        assert_near!((turn * Ray::new(a, b - a)?)?.at(1.0), turn * b);
        assert_near!((m * turn) * p, m * (turn * p));
        assert_near!(turn.then(m) * p, m * (turn * p));
        assert_near!((turn * m) * p, turn * (m * p));

        let bounds = Aabb::around([a, b, c])?;
        assert_eq!(m * bounds, Aabb::around(bounds.corners().map(|corner| m * corner)));
        assert!((m * bounds)?.contains(m * b));

        let through = Plane::through([a, b, c])?;
        assert_eq!((m * through)?.side(m * c)?, Sign::Zero);
        for plane in [through, Plane::new(a, b - c)?, Plane::spanned_by(a, b - a, c - a)?] {
            assert_eq!((m * plane)?.side(m * p), plane.side(p));
            assert_eq!(plane.cast::<f32>()?.side(p.cast()), plane.side(p));
        }
    }

    #[test]
    fn a_cast_there_and_back_stays_near(camera in camera(), turn in rotation(), [a, b] in [point(), point()]) {
        let back: Camera = camera.cast::<f32>()?.cast()?;
        assert_near!(back.pose.to_view(a), camera.pose.to_view(a), 1e-4);
        assert_near!(back.pose.u().dot(back.pose.n()), 0.0, 1e-14);
        assert_near!(back.lens.window().max(), camera.lens.window().max(), 1e-5);
        assert_eq!(back.lens.far().is_some(), camera.lens.far().is_some());

        let turned = turn.cast::<f32>().cast::<f64>() * a;
        assert_near!(turned, turn * a, 1e-4);
        assert_near!(turned.to_vector().length(), a.to_vector().length(), 1e-13);
        assert!(Line::through(a, b)?.cast::<f32>()?.contains(b.cast()));
        assert!(Aabb::around([a, b])?.cast::<f32>()?.contains(b.cast()));
    }
}
