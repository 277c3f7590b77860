//! Any value of each type, and what every file of proofs imports.

pub(crate) use num_traits::{One, Zero};
pub(crate) use uvn_kernel::algebra::{Point, Scalar, Vector};
pub(crate) use uvn_kernel::prelude::*;
use uvn_kernel::transform::Affine;
pub(crate) use uvn_tests::symbolic::{Proof, Real, assume, check, happens, prove, refused_iff};

pub(crate) fn number(value: f64) -> Real {
    Real::from_f64(value)
}

pub(crate) fn zero() -> Real {
    Real::zero()
}

pub(crate) fn one() -> Real {
    Real::one()
}

pub(crate) fn positive(name: &str) -> Real {
    let value = Real::any(name);
    assume(value > zero());
    value
}

pub(crate) fn not_negative(name: &str) -> Real {
    let value = Real::any(name);
    assume(value >= zero());
    value
}

pub(crate) fn between(low: Real, value: Real, high: Real) -> bool {
    low <= value && value <= high
}

pub(crate) fn angle(name: &str) -> Angle<Real> {
    Angle::from_radians(Real::any(name))
}

pub(crate) fn point<const D: usize>(name: &str) -> Point<D, World, Real> {
    Real::several(name).into()
}

pub(crate) fn vector<const D: usize>(name: &str) -> Vector<D, World, Real> {
    Real::several(name).into()
}

/// One fork, where comparing coordinates would take one for each.
pub(crate) fn vanishes<const D: usize, S: Space>(vector: Vector<D, S, Real>) -> bool {
    vector.length_squared().is_zero()
}

pub(crate) fn nonzero<const D: usize>(name: &str) -> Vector<D, World, Real> {
    let vector = vector(name);
    assume(!vanishes(vector));
    vector
}

pub(crate) fn direction(name: &str) -> Unit3<World, Real> {
    nonzero::<3>(name).normalize().unwrap()
}

pub(crate) fn affine<const D: usize>(name: &str) -> Affine<D, World, World, Real> {
    Affine::from_axes(point(name), [(); D].map(|()| vector(name)))
}

pub(crate) fn rotation<S: Space>(name: &str) -> Rotation<S, Real> {
    Rotation::from_quaternion(nonzero::<4>(name).to_array()).unwrap()
}

/// Any pose is the view from some eye, with its own v as the up vector.
pub(crate) fn pose() -> Pose<Real> {
    let (eye, turn, distance) =
        (point::<3>("eye"), rotation::<World>("turn"), positive("distance"));
    Pose::look_at(eye, eye - turn * Unit3::z() * distance, turn * Unit3::y()).unwrap()
}

/// `[low, high]`.
pub(crate) fn interval(name: &str) -> [Real; 2] {
    let low = Real::any(name);
    [low, low + positive(name)]
}

pub(crate) fn perspective_lens() -> Lens<Real> {
    let near = positive("near");
    Lens::frustum(interval("x"), interval("y"), near, near + positive("depth")).unwrap()
}

pub(crate) fn endless_lens() -> Lens<Real> {
    Lens::frustum(interval("x"), interval("y"), positive("near"), Real::INFINITY).unwrap()
}

pub(crate) fn orthographic_lens() -> Lens<Real> {
    let [near, far] = interval("depth");
    Lens::orthographic(interval("x"), interval("y"), near, far).unwrap()
}

pub(crate) fn prove_for_each_lens(law: impl Fn(Lens<Real>)) -> Proof {
    let kinds = [perspective_lens, endless_lens, orthographic_lens];
    kinds.into_iter().try_for_each(|lens| prove(|| law(lens())))
}

pub(crate) fn viewport() -> Viewport<TopLeft, Real> {
    let [x, y] = Real::several("corner");
    Viewport::top_left(x, y, positive("width"), positive("height")).unwrap()
}

/// Calls a generic function with each depth range as its last argument.
macro_rules! in_each_range {
    ($law:ident($($argument:expr),*)) => {{
        $law($($argument,)* MinusOneToOne);
        $law($($argument,)* ZeroToOne);
        $law($($argument,)* OneToZero);
    }};
}
pub(crate) use in_each_range;

pub(crate) fn check_right_handed_orthonormal<S: Space>([x, y, z]: [Vector3<S, Real>; 3]) {
    check([x, y, z].map(Vector::length_squared) == [one(); 3], "the axes have length one");
    check([x.dot(y), y.dot(z), z.dot(x)] == [zero(); 3], "the axes are perpendicular");
    check(x.cross(y) == z, "the axes are right-handed");
}
