use proptest::prelude::*;
use uvn_kernel::algebra::DepthRange;
use uvn_kernel::prelude::*;

use crate::strategies::*;

#[test]
fn worked_values() {
    let check = |lens: Result<Lens, Error>, rows| {
        assert_near!(
            lens.unwrap().projection(MinusOneToOne),
            Projective::from_rows(rows).unwrap(),
            1e-6
        );
    };
    check(
        Lens::perspective(degrees(60.0), 1.5, 0.3, 50.0),
        [
            [1.154701, 0., 0., 0.],
            [0., 1.732051, 0., 0.],
            [0., 0., -1.012072, -0.603622],
            [0., 0., -1., 0.],
        ],
    );
    check(
        Lens::frustum([-1.0, 3.0], [-2.0, 1.0], 2.0, 10.0),
        [[1., 0., 0.5, 0.], [0., 1.333333, -0.333333, 0.], [0., 0., -1.5, -5.], [0., 0., -1., 0.]],
    );
    check(
        Lens::orthographic([-3.2, 3.2], [-2.4, 2.4], 1.0, 50.0),
        [
            [0.3125, 0., 0., 0.],
            [0., 0.416667, 0., 0.],
            [0., 0., -0.040816, -1.040816],
            [0., 0., 0., 1.],
        ],
    );
    check(
        Lens::orthographic_2d([0.0, 4.0], [0.0, 2.0]),
        [[0.5, 0., 0., -1.], [0., 1., 0., -1.], [0., 0., -1., 0.], [0., 0., 0., 1.]],
    );
}

#[test]
fn degenerate_input_names_its_cause() {
    let perspective = |fov, aspect, near, far| Lens::perspective(degrees(fov), aspect, near, far);
    assert_eq!(perspective(0.0, 1.0, 1.0, 2.0), Err(Error::FieldOfView));
    assert_eq!(perspective(180.0, 1.0, 1.0, 2.0), Err(Error::FieldOfView));
    assert_eq!(perspective(f64::NAN, 1.0, 1.0, 2.0), Err(Error::NotFinite("field of view")));
    assert_eq!(perspective(60.0, 0.0, 1.0, 2.0), Err(Error::NotPositive("aspect ratio")));
    assert_eq!(perspective(60.0, 1.0, 0.0, 2.0), Err(Error::NotPositive("near distance")));
    assert_eq!(perspective(60.0, 1.0, 2.0, 2.0), Err(Error::FarNotBeyondNear));
    assert_eq!(perspective(60.0, 1.0, 1.0, f64::NAN), Err(Error::NotFinite("far distance")));
    assert_eq!(perspective(1e-310, 1.0, 1.0, 2.0), Err(Error::Overflow("projection matrix")));
    let (unit, empty) = ([0.0, 1.0], [1.0, 1.0]);
    assert_eq!(
        Lens::frustum(empty, unit, 1.0, 2.0),
        Err(Error::EmptyRange("interval from left to right"))
    );
    assert_eq!(
        Lens::orthographic_2d(unit, empty),
        Err(Error::EmptyRange("interval from bottom to top"))
    );
    assert_eq!(
        Lens::orthographic(unit, unit, 0.0, f64::INFINITY),
        Err(Error::NotFinite("far distance"))
    );
    assert_eq!(
        Lens::orthographic_2d(unit, unit).unwrap().intrinsics(1.0, 1.0),
        Err(Error::NotPerspective)
    );

    let endless = perspective(60.0, 1.0, 1.0, f64::INFINITY).unwrap();
    assert_eq!(endless.depth_at(0.0, ZeroToOne), Err(Error::BehindEye));
    assert_eq!(endless.distance_at(-0.5, ZeroToOne), Err(Error::DepthOutOfRange));
    assert_eq!(endless.distance_at(0.0, OneToZero), Err(Error::AtInfinity));
    assert_eq!(endless.zoom(0.0), Err(Error::NotPositive("zoom factor")));
}

fn check_depth_range<R: DepthRange>(lens: Lens, range: R, share: f64) {
    let (near, far) = (lens.near(), lens.far().unwrap_or(1e13));
    for (distance, depth) in [(near, R::NEAR), (far, R::FAR)] {
        let spread = if lens.is_perspective() { distance } else { 1.0 };
        for (corner, ndc) in [(lens.window().min(), -1.0), (lens.window().max(), 1.0)] {
            let projected = lens.projection(range)
                * Point3::new(corner.x * spread, corner.y * spread, -distance);
            assert_near!(projected.to_ndc().unwrap(), Point3::new(ndc, ndc, depth));
        }
    }
    let distance = near.lerp(lens.far().unwrap_or(100.0), share);
    let [here, beyond] =
        [distance, distance + 0.01].map(|distance| lens.depth_at(distance, range).unwrap());
    assert_eq!(beyond > here, R::FAR > R::NEAR);
    assert_near!(lens.distance_at(here, range).unwrap(), distance);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn corners_map_to_corners_and_depth_is_monotonic_and_invertible(lens in lens(), share in 0.001..0.999) {
        check_depth_range(lens, MinusOneToOne, share);
        check_depth_range(lens, ZeroToOne, share);
        check_depth_range(lens, OneToZero, share);
    }

    #[test]
    fn zoom_and_aspect_change_only_what_they_name(lens in lens(), factor in 0.1..10.0) {
        let (zoomed, widened) = (lens.zoom(factor)?, lens.with_aspect(factor)?);
        assert_near!(zoomed.window().size() * factor, lens.window().size());
        assert_near!(widened.aspect(), factor);
        assert_near!(widened.fov().radians(), lens.fov().radians());
        for changed in [zoomed, widened] {
            assert_near!(changed.window().center(), lens.window().center());
            assert_eq!((changed.near(), changed.far()), (lens.near(), lens.far()));
        }
    }

    #[test]
    fn the_field_of_view_reads_back(fov in 0.1..179.9, aspect in 0.1..10.0) {
        assert_near!(Lens::perspective(degrees(fov), aspect, 1.0, 2.0)?.fov().degrees(), fov);
    }
}
