//! The uvn frame.

use crate::algebra::scalar::{ensure_finite, ensure_fits, ensure_positive};
use crate::algebra::{
    Angle, Float, Normal3, Point3, Scalar, Trig, Unit, Unit3, Vector3, View, World,
};
use crate::error::{Error, Result, ensure};
use crate::primitives::{Span, parallel};
use crate::transform::{Affine3, Rotation};

/// Where a camera stands and what it looks at.
///
/// Its axes are orthonormal and right-handed: `u` to the right, `v` up, and `n` backwards, from the
/// target to the eye. Each move returns a new pose, and fails if its amount is not finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<T: Scalar = f64> {
    eye: Point3<World, T>,
    axes: [Unit3<World, T>; 3],
    target_distance: T,
}

impl<T: Scalar> Pose<T> {
    /// Looks from `eye` at `target`, rolled so that `up` points up in the picture:
    /// n = eye − target, u = up × n and v = n × u, each normalized.
    ///
    /// Fails if the eye is at the target, `up` is zero or along the view, or any is not finite.
    pub fn look_at(
        eye: Point3<World, T>,
        target: Point3<World, T>,
        up: impl Into<Vector3<World, T>>,
    ) -> Result<Self> {
        ensure_finite(&eye.to_array(), "eye")?;
        ensure_finite(&target.to_array(), "target")?;
        ensure(eye != target, Error::EyeAtTarget)?;
        let backwards = eye - target;
        ensure_fits(&[backwards.length()], "distance to the target")?;
        let up = up.into();
        let pose = Self::facing(eye, backwards, up, backwards.length())?;
        // `backwards` is rounded, so it may have left the line of `up`.
        ensure(!parallel([Span::between(target, eye), Span::of(up)]), Error::UpAlongView)?;
        Ok(pose)
    }

    /// The pose with these axes, which are kept as they are if they are orthonormal up to rounding.
    /// Fails unless they are a rotation, as [`Rotation::from_axes`] judges it.
    pub(super) fn from_axes(
        eye: Point3<World, T>,
        axes: [Vector3<World, T>; 3],
        target_distance: T,
    ) -> Result<Self> {
        ensure_finite(&eye.to_array(), "eye")?;
        ensure_positive(target_distance, "distance to the target")?;
        Rotation::from_axes(axes)?;
        let mended = Self::facing(eye, axes[2], axes[1], target_distance)?;
        let is_close =
            |i: usize| (*mended.axes[i] - axes[i]).length() < T::epsilon() * T::from_f64(8.0);
        Ok(if (0..3).all(is_close) { Self { axes: axes.map(Unit), ..mended } } else { mended })
    }

    pub(super) fn facing(
        eye: Point3<World, T>,
        backwards: Vector3<World, T>,
        up: Vector3<World, T>,
        target_distance: T,
    ) -> Result<Self> {
        let n = backwards.normalize()?;
        let u = Normal3::spanned_by(up.as_direction("up vector")?, backwards);
        let u = u.or(Err(Error::UpAlongView))?;
        Ok(Self { eye, axes: [u.into(), Unit(n.cross(u)), n], target_distance })
    }

    /// Where the camera stands.
    pub fn eye(self) -> Point3<World, T> {
        self.eye
    }

    /// The point that it looks at, orbits and dollies towards.
    pub fn target(self) -> Point3<World, T> {
        self.eye - self.n() * self.target_distance
    }

    /// How far the target is from the eye; greater than zero.
    pub fn target_distance(self) -> T {
        self.target_distance
    }

    /// Right, in the picture.
    pub fn u(self) -> Unit3<World, T> {
        self.axes[0]
    }

    /// Up, in the picture.
    pub fn v(self) -> Unit3<World, T> {
        self.axes[1]
    }

    /// Out of the picture, against the view.
    pub fn n(self) -> Unit3<World, T> {
        self.axes[2]
    }

    /// The view matrix: its rows are u, v and n, and its translation is −eye·u, −eye·v, −eye·n.
    pub fn view(self) -> Affine3<World, View, T> {
        let rows = nalgebra::Matrix3::from(self.axes.map(|axis| axis.to_array())).transpose();
        Affine3::from_parts(rows, self.axes.map(|axis| -axis.dot(self.eye.to_vector())).into())
    }

    /// The inverse of the view matrix: its columns are u, v, n and the eye.
    pub fn placement(self) -> Affine3<View, World, T> {
        Affine3::from_axes(self.eye, self.axes.map(Unit::to_vector))
    }

    /// A point in view coordinates. Far from the origin this is more precise than `view() * point`.
    pub fn to_view(self, point: Point3<World, T>) -> Point3<View, T> {
        self.axes.map(|axis| axis.dot(point - self.eye)).into()
    }

    /// Moves eye and target together, by `step` along u, v and n.
    pub fn slide(self, step: Vector3<View, T>) -> Result<Self> {
        ensure_finite(&step.to_array(), "step")?;
        let eye = self.eye + self.placement() * step;
        ensure_fits(&eye.to_array(), "eye")?;
        Ok(Self { eye, ..self })
    }

    /// Moves the eye along the view, to `factor` times its distance from the target.
    /// Fails unless the factor is positive.
    pub fn dolly(self, factor: T) -> Result<Self> {
        ensure_positive(factor, "dolly factor")?;
        let distance = self.target_distance * factor;
        let step = Vector3::new(T::zero(), T::zero(), distance - self.target_distance);
        self.slide(step)?.with_target_distance(distance)
    }

    /// The same eye and axes, with the target at this distance. Fails unless that is positive.
    pub fn with_target_distance(self, target_distance: T) -> Result<Self> {
        ensure_positive(target_distance, "distance to the target")?;
        Ok(Self { target_distance, ..self })
    }

    /// Turns the camera about its eye, by a rotation given in its own axes.
    pub fn turn(self, rotation: Rotation<View, T>) -> Result<Self> {
        let [up, backwards] =
            [Unit3::y(), Unit3::z()].map(|axis| self.placement() * (rotation * *axis));
        Self::facing(self.eye, backwards, up, self.target_distance)
    }

    /// Swings the camera around its target, by a rotation given in its own axes.
    pub fn swing(self, rotation: Rotation<View, T>) -> Result<Self> {
        let turned = self.turn(rotation)?;
        let eye = self.target() + turned.n() * self.target_distance;
        ensure_fits(&eye.to_array(), "eye")?;
        Ok(Self { eye, ..turned })
    }
}

impl<T: Float> Pose<T> {
    /// The pose, rounded to another scalar type. Fails if the eye or the distance to the target does
    /// not fit that.
    pub fn cast<U: Scalar>(self) -> Result<Pose<U>> {
        let axes = self.axes.map(|axis| axis.to_vector().cast());
        Pose::from_axes(self.eye.cast(), axes, U::from_f64(self.target_distance.into()))
    }
}

impl<T: Trig> Pose<T> {
    /// Turns about u. A positive angle looks up.
    pub fn pitch(self, angle: Angle<T>) -> Result<Self> {
        self.turn(Rotation::new(Unit3::x(), angle)?)
    }

    /// Turns about v. A positive angle looks left.
    pub fn yaw(self, angle: Angle<T>) -> Result<Self> {
        self.turn(Rotation::new(Unit3::y(), angle)?)
    }

    /// Turns about n. A positive angle leans left, so the picture turns clockwise.
    pub fn roll(self, angle: Angle<T>) -> Result<Self> {
        self.turn(Rotation::new(Unit3::z(), angle)?)
    }

    /// Moves the eye as around a turntable: over the target by `rise`, and then counter-clockwise
    /// about the line through the target along `axis` by `around`.
    pub fn orbit(self, axis: Unit3<World, T>, around: Angle<T>, rise: Angle<T>) -> Result<Self> {
        let spin = Rotation::new(Unit(self.view() * *axis), around)?;
        self.swing(Rotation::new(Unit3::x(), -rise)?.then(spin))
    }
}
