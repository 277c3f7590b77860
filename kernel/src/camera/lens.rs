//! Perspective and orthographic projection.

use nalgebra::Matrix4;

use crate::algebra::scalar::{ensure_finite, ensure_fits, ensure_positive, half, max, min, two};
use crate::algebra::{
    Angle, Clip, DepthRange, Float, Lerp, Point2, Point3, Scalar, Trig, Vector2, View, ZeroToOne,
};
use crate::error::{Error, Result, ensure};
use crate::primitives::Aabb2;
use crate::transform::Projective;

/// Whether things shrink with distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Projection {
    /// Lines of sight meet at the eye.
    #[default]
    Perspective,
    /// Lines of sight are parallel.
    Orthographic,
}

/// The volume that a camera sees, in its own axes. It is never empty, and its matrix is finite.
///
/// `near` and `far` are distances in front of the eye. With perspective, `near` must be positive
/// and `far` may be infinite. An orthographic lens needs both finite, and takes negative ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens<T: Scalar = f64> {
    pub(super) projection: Projection,
    window: Aabb2<View, T>,
    near: T,
    far: Option<T>,
}

impl<T: Trig> Lens<T> {
    /// A centred perspective lens. `fov` is the vertical field of view, and `aspect` is width over
    /// height. Fails unless 0° < fov < 180°, 0 < aspect and 0 < near < far.
    pub fn perspective(fov: Angle<T>, aspect: T, near: T, far: T) -> Result<Self> {
        ensure_finite(&[fov.radians()], "field of view")?;
        ensure(T::zero() < fov.radians() && fov.radians() < T::pi(), Error::FieldOfView)?;
        ensure_positive(aspect, "aspect ratio")?;
        let (sin, cos) = (fov * half()).sin_cos();
        let top = sin / cos;
        Self::new(Projection::Perspective, [-top * aspect, top * aspect], [-top, top], near, far)
    }

    /// The angle between the top and bottom planes; zero for an orthographic lens.
    pub fn fov(self) -> Angle<T> {
        let [bottom, top] = [self.window.min(), self.window.max()].map(|p| p.y.atan2(T::one()));
        Angle::from_radians(if self.is_perspective() { top - bottom } else { T::zero() })
    }
}

impl<T: Scalar> Lens<T> {
    /// A perspective lens, perhaps off centre, from its `[left, right]` and `[bottom, top]` on the
    /// near plane. Fails if an interval is empty, or unless 0 < near < far.
    pub fn frustum(x: [T; 2], y: [T; 2], near: T, far: T) -> Result<Self> {
        ensure_positive(near, "near distance")?;
        Self::new(Projection::Perspective, x.map(|x| x / near), y.map(|y| y / near), near, far)
    }

    /// A box, from its `[left, right]` and `[bottom, top]`. Fails if an interval is empty.
    pub fn orthographic(x: [T; 2], y: [T; 2], near: T, far: T) -> Result<Self> {
        Self::new(Projection::Orthographic, x, y, near, far)
    }

    /// An orthographic lens for drawing in the plane z = 0, which lies midway in its depth.
    pub fn orthographic_2d(x: [T; 2], y: [T; 2]) -> Result<Self> {
        Self::orthographic(x, y, -T::one(), T::one())
    }

    /// The lens with this [`window`](Self::window).
    pub(super) fn new(
        projection: Projection,
        x: [T; 2],
        y: [T; 2],
        near: T,
        far: T,
    ) -> Result<Self> {
        ensure_finite([x, y].as_flattened(), "extent of the lens")?;
        ensure(x[0] < x[1], Error::EmptyRange("interval from left to right"))?;
        ensure(y[0] < y[1], Error::EmptyRange("interval from bottom to top"))?;
        ensure_finite(&[near], "near distance")?;
        if projection == Projection::Perspective {
            ensure_positive(near, "near distance")?;
        }
        let endless = projection == Projection::Perspective && !far.is_finite() && far > near;
        ensure(far.is_finite() || endless, Error::NotFinite("far distance"))?;
        ensure(far > near, Error::FarNotBeyondNear)?;

        let window = Aabb2::around([0, 1].map(|i| Point2::new(x[i], y[i])))?;
        let lens = Self { projection, window, near, far: (!endless).then_some(far) };
        let depth = lens.far.map_or(near, |far| far - near);
        ensure_fits(&[window.size().x, window.size().y, depth], "view volume")?;
        // The range −1..1 has up to twice the entries of this one.
        let doubled =
            lens.projection(ZeroToOne).to_rows().map(|row| row.map(|entry| entry + entry));
        ensure_fits(doubled.as_flattened(), "projection matrix")?;
        Ok(lens)
    }

    /// Whether things shrink with distance.
    pub fn is_perspective(self) -> bool {
        self.projection == Projection::Perspective
    }

    /// The rectangle that the picture shows of the plane at distance one. An orthographic lens
    /// shows the same one at every distance.
    pub fn window(self) -> Aabb2<View, T> {
        self.window
    }

    /// Width over height.
    pub fn aspect(self) -> T {
        self.window.size().x / self.window.size().y
    }

    /// The distance of the near plane.
    pub fn near(self) -> T {
        self.near
    }

    /// The distance of the far plane; `None` if it is infinite.
    pub fn far(self) -> Option<T> {
        self.far
    }

    /// The same lens with other clip planes. Fails as its constructor would.
    pub fn with_clip_planes(self, near: T, far: T) -> Result<Self> {
        Self::from_window(self.projection, self.window, near, Some(far))
    }

    /// No `far` is an infinite one.
    pub(super) fn from_window(
        projection: Projection,
        window: Aabb2<View, T>,
        near: T,
        far: Option<T>,
    ) -> Result<Self> {
        let (min, max) = (window.min(), window.max());
        let far = far.unwrap_or_else(|| T::from_f64(f64::INFINITY));
        Self::new(projection, [min.x, max.x], [min.y, max.y], near, far)
    }

    /// Magnifies the picture by `factor` about its middle. Fails unless the factor is positive.
    pub fn zoom(self, factor: T) -> Result<Self> {
        ensure_positive(factor, "zoom factor")?;
        self.with_window_size(self.window.size() / factor)
    }

    /// The same height and middle, with this width over height. Fails unless that is positive.
    pub fn with_aspect(self, aspect: T) -> Result<Self> {
        ensure_positive(aspect, "aspect ratio")?;
        let height = self.window.size().y;
        self.with_window_size(Vector2::new(height * aspect, height))
    }

    fn with_window_size(self, size: Vector2<View, T>) -> Result<Self> {
        let (min, max) =
            (self.window.center() - size * half(), self.window.center() + size * half());
        let far = self.far.unwrap_or_else(|| T::from_f64(f64::INFINITY));
        Self::new(self.projection, [min.x, max.x], [min.y, max.y], self.near, far)
    }

    /// The projection matrix, for a depth range such as [`ZeroToOne`]. With perspective, the w that
    /// it gives is the distance along the view axis; otherwise w is one.
    pub fn projection<R: DepthRange>(self, range: R) -> Projective<View, Clip<R>, T> {
        let (o, l) = (T::zero(), T::one());
        let size = self.window.size();
        let sum = self.window.min().to_vector() + self.window.max().to_vector();
        let (scale_x, scale_y) = (two::<T>() / size.x, two::<T>() / size.y);
        let (shift_x, shift_y) = (sum.x / size.x, sum.y / size.y);
        let (a, b) = self.depth_coefficients(range);
        let rows = match self.projection {
            Projection::Perspective => {
                [[scale_x, o, shift_x, o], [o, scale_y, shift_y, o], [o, o, -a, b], [o, o, -l, o]]
            }
            Projection::Orthographic => {
                [[scale_x, o, o, -shift_x], [o, scale_y, o, -shift_y], [o, o, -a, b], [o, o, o, l]]
            }
        };
        Projective::wrap(Matrix4::from(rows).transpose())
    }

    /// The depth, or pseudodepth, of a point at this distance. Outside the clip planes it leaves
    /// the range. Fails if the distance is not finite or, with perspective, not positive.
    pub fn depth_at<R: DepthRange>(self, distance: T, range: R) -> Result<T> {
        let point = Point3::new(T::zero(), T::zero(), -distance);
        Ok((self.projection(range) * point).to_ndc()?.z)
    }

    /// The distance of a point with this depth.
    /// Fails outside the range, and at the depth of an infinite far plane.
    pub fn distance_at<R: DepthRange>(self, depth: T, _range: R) -> Result<T> {
        ensure_finite(&[depth], "depth")?;
        let (near, far) = (T::from_f64(R::NEAR), T::from_f64(R::FAR));
        ensure(min(near, far) <= depth && depth <= max(near, far), Error::DepthOutOfRange)?;
        let (gone, left) = ((depth - near) / (far - near), (far - depth) / (far - near));
        let distance = match self.far {
            Some(far) if !self.is_perspective() => self.near.lerp(far, gone),
            Some(far) => self.near / (left + gone * (self.near / far)),
            None if left == T::zero() => return Err(Error::AtInfinity),
            None => self.near / left,
        };
        ensure_fits(&[distance], "distance")?;
        Ok(distance)
    }

    /// `(a, b)`, such that the z of clip space is `a · distance + b`.
    fn depth_coefficients<R: DepthRange>(self, _range: R) -> (T, T) {
        let (near, at_near, at_far) = (self.near, T::from_f64(R::NEAR), T::from_f64(R::FAR));
        match (self.projection, self.far) {
            (_, None) => (at_far, (at_near - at_far) * near),
            (Projection::Perspective, Some(far)) => {
                let (near_share, far_share) = (near / (far - near), far / (far - near));
                (at_far * far_share - at_near * near_share, (at_near - at_far) * near * far_share)
            }
            (Projection::Orthographic, Some(far)) => {
                ((at_far - at_near) / (far - near), (at_near * far - at_far * near) / (far - near))
            }
        }
    }

    /// How many times larger than the window the picture is at this distance.
    pub(super) fn spread(self, distance: T) -> T {
        if self.is_perspective() { distance } else { T::one() }
    }

    /// The point at this distance on the line of sight through a point of the window.
    pub(super) fn through(self, point: Point2<View, T>, distance: T) -> Point3<View, T> {
        let spread = self.spread(distance);
        Point3::new(point.x * spread, point.y * spread, -distance)
    }
}

impl<T: Float> Lens<T> {
    /// The lens, rounded to another scalar type. Fails as its constructor would.
    pub fn cast<U: Scalar>(self) -> Result<Lens<U>> {
        let cast = |distance: T| U::from_f64(distance.into());
        Lens::from_window(self.projection, self.window.cast()?, cast(self.near), self.far.map(cast))
    }
}
