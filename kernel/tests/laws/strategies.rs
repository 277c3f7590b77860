//! Seeded generators, and a comparison with a stated tolerance.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use uvn_kernel::prelude::*;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Equal to within 1e-9, absolutely or relatively, or to within the given amount.
macro_rules! assert_near {
    ($left:expr, $right:expr) => {
        approx::assert_relative_eq!($left, $right, epsilon = 1e-9, max_relative = 1e-9)
    };
    ($left:expr, $right:expr, $within:expr) => {
        approx::assert_abs_diff_eq!($left, $right, epsilon = $within)
    };
}
pub(crate) use assert_near;

pub(crate) fn numbers<const N: usize>() -> impl Strategy<Value = [f64; N]> {
    proptest::array::uniform(-10.0..10.0)
}

pub(crate) fn point() -> impl Strategy<Value = Point3> {
    numbers().prop_map(Point3::from)
}

pub(crate) fn vector() -> impl Strategy<Value = Vector3> {
    numbers().prop_map(Vector3::from)
}

pub(crate) fn direction() -> impl Strategy<Value = Unit3> {
    vector().prop_filter_map("zero", |vector| vector.normalize().ok())
}

pub(crate) fn angle() -> impl Strategy<Value = Angle> {
    prop_oneof![-720.0..720.0, (-8..8).prop_map(|k| f64::from(k) * 90.0)].prop_map(degrees)
}

pub(crate) fn rotation() -> impl Strategy<Value = Rotation> {
    (direction(), angle()).prop_map(|(axis, angle)| Rotation::new(axis, angle).unwrap())
}

/// Well conditioned, and mirroring half of the time.
pub(crate) fn affine() -> impl Strategy<Value = Affine3> {
    (point(), [vector(), vector(), vector()])
        .prop_map(|(origin, axes)| Affine3::from_axes(origin, axes))
        .prop_filter("nearly singular", |affine| affine.determinant().abs() > 20.0)
}

pub(crate) fn affine2() -> impl Strategy<Value = Affine2> {
    numbers()
        .prop_map(|[a, b, c, d, e, f]| {
            Affine2::from_rows([[a, b, c], [d, e, f], [0., 0., 1.]]).unwrap()
        })
        .prop_filter("nearly singular", |affine| affine.determinant().abs() > 2.0)
}

pub(crate) fn pose() -> impl Strategy<Value = Pose> {
    (point(), point(), vector())
        .prop_filter_map("degenerate", |(eye, target, up)| Pose::look_at(eye, target, up).ok())
}

/// Off centre, of either projection, and sometimes with an infinite far plane.
pub(crate) fn lens() -> impl Strategy<Value = Lens> {
    (numbers(), proptest::array::uniform(0.5..10.0), 0..3).prop_map(
        |([x, y], [width, height, near, depth], kind)| {
            let (x, y) = ([x, x + width], [y, y + height]);
            match kind {
                0 => Lens::orthographic(x, y, near - 3.0, near + depth),
                1 => Lens::frustum(x, y, near, near + depth),
                _ => Lens::frustum(x, y, near, f64::INFINITY),
            }
            .unwrap()
        },
    )
}

pub(crate) fn camera() -> impl Strategy<Value = Camera> {
    (pose(), lens()).prop_map(|(pose, lens)| Camera::new(pose, lens))
}
