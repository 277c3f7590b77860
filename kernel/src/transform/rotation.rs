//! Rotations in space as unit quaternions.

use core::ops::Mul;

use super::affine::Affine3;
use super::projective::Projective;
use crate::algebra::scalar::{abs, ensure_finite, half, two};
use crate::algebra::{
    Angle, Float, Normal3, Point3, Scalar, Space, Trig, Unit, Unit3, Vector, Vector3, World,
};
use crate::error::{Error, Result, ensure};

/// A rotation about the origin of the space `S`, held as a unit quaternion.
///
/// It applies with `*` to points, vectors, directions, normals, shapes and other transforms, and
/// converts into an [`Affine3`]. A quaternion and its negative are the same rotation, but do not
/// compare equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation<S: Space = World, T: Scalar = f64> {
    imaginary: Vector3<S, T>,
    real: T,
}

/// The fixed axes that three Euler angles turn about, first to last.
///
/// That equals turning about the moving axes in the opposite order: yaw, pitch and roll about the
/// moving z, y and x is `Xyz` with the angles roll, pitch, yaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name spells its axes")]
pub enum EulerOrder {
    Xyz,
    Xzy,
    Yxz,
    Yzx,
    Zxy,
    Zyx,
}

impl EulerOrder {
    fn axes(self) -> [usize; 3] {
        match self {
            Self::Xyz => [0, 1, 2],
            Self::Xzy => [0, 2, 1],
            Self::Yxz => [1, 0, 2],
            Self::Yzx => [1, 2, 0],
            Self::Zxy => [2, 0, 1],
            Self::Zyx => [2, 1, 0],
        }
    }
}

impl<S: Space, T: Scalar> Rotation<S, T> {
    /// The rotation that changes nothing.
    pub fn identity() -> Self {
        Self { imaginary: Vector::zero(), real: T::one() }
    }

    /// The rotation of the quaternion `[x, y, z, w]`, of any length. Fails if it is zero or not finite.
    pub fn from_quaternion(xyzw: [T; 4]) -> Result<Self> {
        let [x, y, z, real] = Vector::<4, S, T>::from(xyzw).unit_length("quaternion")?.to_array();
        Ok(Self { imaginary: Vector3::new(x, y, z), real })
    }

    /// The unit quaternion `[x, y, z, w]`.
    pub fn to_quaternion(self) -> [T; 4] {
        [self.imaginary.x, self.imaginary.y, self.imaginary.z, self.real]
    }

    /// The rotation that takes the x, y and z axes to `axes`.
    ///
    /// Fails unless they are right-handed and their dot products are within 0.001 of an orthonormal
    /// set's, which admits a matrix that was printed to four decimals.
    pub fn from_axes(axes: [Vector3<S, T>; 3]) -> Result<Self> {
        ensure_finite(axes.map(Vector::to_array).as_flattened(), "matrix")?;
        let ([x, y, z], one) = (axes, T::one());
        let errors = [x.dot(x) - one, y.dot(y) - one, z.dot(z) - one, x.dot(y), y.dot(z), z.dot(x)];
        let orthonormal = errors.iter().all(|&error| abs(error) <= T::from_f64(1e-3));
        ensure(orthonormal && x.cross(y).dot(z) > T::zero(), Error::NotARotation)?;

        // Each row is the quaternion times one of its own components; the largest is the most precise.
        let rows = [
            [one + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
            [x.y + y.x, one - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
            [z.x + x.z, y.z + z.y, one - x.x - y.y + z.z, x.y - y.x],
            [y.z - z.y, z.x - x.z, x.y - y.x, one + x.x + y.y + z.z],
        ];
        let largest =
            (0..3).fold(3, |best, i| if rows[i][i] > rows[best][best] { i } else { best });
        Self::from_quaternion(rows[largest])
    }

    /// The shortest rotation from one direction to another.
    /// Between opposite directions it is a half turn about some perpendicular axis.
    pub fn between(from: Unit3<S, T>, to: Unit3<S, T>) -> Self {
        let (sum, difference) = (*from + *to, *from - *to);
        let axis = Normal3::spanned_by(*from, *to)
            .or_else(|_| Normal3::spanned_by(*from, *Unit3::x()))
            .unwrap_or(Normal3::y());
        // The two diagonals of the rhombus are twice the sine and cosine of half the angle.
        Self { imaginary: axis * (difference.length() * half()), real: sum.length() * half() }
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self { imaginary: -self.imaginary, real: self.real }
    }

    /// This rotation and then `next`, which may be any transform, both about fixed axes.
    pub fn then<Next: Mul<Self>>(self, next: Next) -> Next::Output {
        next * self
    }
}

impl<S: Space, T: Float> Rotation<S, T> {
    /// The same rotation, rounded to another scalar type.
    pub fn cast<U: Scalar>(self) -> Rotation<S, U> {
        let rounded =
            Rotation { imaginary: self.imaginary.cast(), real: U::from_f64(self.real.into()) };
        // A wider type would show that the length is not quite one.
        Rotation::from_quaternion(rounded.to_quaternion()).unwrap_or(rounded)
    }
}

impl<S: Space, T: Trig> Rotation<S, T> {
    /// Turns about `axis`, counter-clockwise as seen from its tip. Fails if the angle is not finite.
    pub fn new(axis: Unit3<S, T>, angle: Angle<T>) -> Result<Self> {
        ensure_finite(&[angle.radians()], "angle")?;
        let (sin, real) = (angle * half()).sin_cos();
        Ok(Self { imaginary: axis * sin, real })
    }

    /// The axis, and an angle from 0° to 180°. The identity gives the x axis.
    pub fn axis_angle(self) -> (Unit3<S, T>, Angle<T>) {
        let imaginary = if self.real < T::zero() { -self.imaginary } else { self.imaginary };
        let angle = Angle::from_radians(imaginary.length().atan2(abs(self.real)) * two());
        (imaginary.normalize().unwrap_or(Unit3::x()), angle)
    }

    /// Turns by each angle in turn about the axes of `order`. Fails if an angle is not finite.
    pub fn from_euler(order: EulerOrder, angles: [Angle<T>; 3]) -> Result<Self> {
        let axes = order.axes().map(|axis| [Unit3::x(), Unit3::y(), Unit3::z()][axis]);
        (0..3).try_fold(Self::identity(), |sofar, i| Ok(sofar.then(Self::new(axes[i], angles[i])?)))
    }

    /// Angles that [`from_euler`](Self::from_euler) turns into this rotation, the second within ±90°.
    /// At ±90° the other two turn about one line, and share the turn in some way.
    pub fn to_euler(self, order: EulerOrder) -> [Angle<T>; 3] {
        let [i, j, k] = order.axes();
        let handed = if (i + 1) % 3 == j { T::one() } else { -T::one() };
        let m = Affine3::from(self).linear;
        let first = (handed * m[(k, j)]).atan2(m[(k, k)]);
        let second_cos = Vector::<2, S, T>::new(m[(k, j)], m[(k, k)]).length();
        let second = (-handed * m[(k, i)]).atan2(second_cos);
        // The third angle comes from what the first leaves over, so gimbal lock is no special case.
        let (sin, cos) = first.sin_cos();
        let third_sin = sin * m[(i, k)] - handed * cos * m[(i, j)];
        let third = third_sin.atan2(cos * m[(j, j)] - handed * sin * m[(j, k)]);
        [first, second, third].map(Angle::from_radians)
    }

    /// The rotation a fraction `t` of the way to `other`, at constant speed along the shorter arc.
    /// Fails if `t` is not finite.
    pub fn slerp(self, other: Self, t: T) -> Result<Self> {
        ensure_finite(&[t], "fraction")?;
        let (axis, angle) = (other * self.inverse()).axis_angle();
        Ok(self.then(Self::new(axis, angle * t)?))
    }
}

impl<S: Space, T: Scalar> Mul for Rotation<S, T> {
    type Output = Self;
    fn mul(self, first: Self) -> Self {
        let (a, b) = (self.imaginary, first.imaginary);
        let imaginary = b * self.real + a * first.real + a.cross(b);
        let real = self.real * first.real - a.dot(b);
        // One Newton step towards length one, so that long chains of products do not drift.
        let correction = (T::from_f64(3.0) - imaginary.length_squared() - real * real) * half();
        Self { imaginary: imaginary * correction, real: real * correction }
    }
}

impl<S: Space, T: Scalar> Mul<Vector3<S, T>> for Rotation<S, T> {
    type Output = Vector3<S, T>;
    fn mul(self, vector: Self::Output) -> Self::Output {
        let twice_cross = self.imaginary.cross(vector) * two();
        vector + twice_cross * self.real + self.imaginary.cross(twice_cross)
    }
}

impl<S: Space, T: Scalar> Mul<Point3<S, T>> for Rotation<S, T> {
    type Output = Point3<S, T>;
    fn mul(self, point: Self::Output) -> Self::Output {
        Point3::origin() + self * point.to_vector()
    }
}

impl<S: Space, T: Scalar> Mul<Unit3<S, T>> for Rotation<S, T> {
    type Output = Unit3<S, T>;
    fn mul(self, direction: Self::Output) -> Self::Output {
        Unit(self * direction.to_vector())
    }
}

impl<S: Space, T: Scalar> Mul<Normal3<S, T>> for Rotation<S, T> {
    type Output = Normal3<S, T>;
    fn mul(self, normal: Self::Output) -> Self::Output {
        (self * Unit3::from(normal)).into()
    }
}

impl<A: Space, B: Space, T: Scalar> Mul<Rotation<A, T>> for Affine3<A, B, T> {
    type Output = Self;
    fn mul(self, first: Rotation<A, T>) -> Self {
        self * Affine3::from(first)
    }
}

impl<A: Space, B: Space, T: Scalar> Mul<Rotation<A, T>> for Projective<A, B, T> {
    type Output = Self;
    fn mul(self, first: Rotation<A, T>) -> Self {
        self * Affine3::from(first)
    }
}

impl<A: Space, B: Space, T: Scalar> Mul<Affine3<A, B, T>> for Rotation<B, T> {
    type Output = Affine3<A, B, T>;
    fn mul(self, first: Self::Output) -> Self::Output {
        Affine3::from(self) * first
    }
}

impl<S: Space, T: Scalar> From<Rotation<S, T>> for Affine3<S, S, T> {
    fn from(rotation: Rotation<S, T>) -> Self {
        Self::from_axes(Point3::origin(), Self::identity().axes().map(|axis| rotation * axis))
    }
}

impl<S: Space, T: Scalar> From<nalgebra::UnitQuaternion<T>> for Rotation<S, T> {
    fn from(quaternion: nalgebra::UnitQuaternion<T>) -> Self {
        let [x, y, z, real] = quaternion.into_inner().coords.into();
        Self { imaginary: Vector3::new(x, y, z), real }
    }
}

impl<S: Space, T: Scalar> From<Rotation<S, T>> for nalgebra::UnitQuaternion<T> {
    fn from(rotation: Rotation<S, T>) -> Self {
        Self::new_unchecked(nalgebra::Quaternion { coords: rotation.to_quaternion().into() })
    }
}
