//! The camera, and the way between the world and its pixels.

use super::lens::Lens;
use super::pose::Pose;
use super::viewport::Viewport;
use crate::algebra::scalar::{ensure_finite, ensure_fits};
use crate::algebra::{
    Clip, DepthRange, Float, Origin, Point2, Point3, Scalar, Screen, TopLeft, Vector3, View, World,
};
use crate::error::{Error, Result, ensure};
use crate::primitives::Ray3;
use crate::transform::Projective;

/// A lens in a pose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera<T: Scalar = f64> {
    /// Where it stands and what it looks at.
    pub pose: Pose<T>,
    /// How it projects.
    pub lens: Lens<T>,
}

/// Where a point appears in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projected<O: Origin = TopLeft, T: Scalar = f64> {
    /// Its place on the screen, which may be outside the viewport.
    pub pixel: Point2<Screen<O>, T>,
    /// Its distance along the view axis.
    pub distance: T,
}

impl<T: Scalar> Camera<T> {
    /// The camera with this pose and this lens. Nothing checks that the lens has the aspect ratio
    /// of the picture: another one stretches it.
    pub fn new(pose: Pose<T>, lens: Lens<T>) -> Self {
        Self { pose, lens }
    }

    /// The view matrix and then the projection matrix, for a depth range.
    pub fn view_projection<R: DepthRange>(self, range: R) -> Projective<World, Clip<R>, T> {
        self.pose.view().then(self.lens.projection(range))
    }

    /// Where `point` appears, whether or not it is inside the view volume.
    /// Fails if it is not finite or, with perspective, not in front of the eye.
    pub fn project<O: Origin>(
        self,
        point: Point3<World, T>,
        viewport: Viewport<O, T>,
    ) -> Result<Projected<O, T>> {
        ensure_finite(&point.to_array(), "point")?;
        let seen = self.pose.to_view(point);
        Ok(Projected { pixel: self.pixel_of(seen, viewport)?, distance: -seen.z })
    }

    /// The point that appears at `pixel` and lies at `distance` along the view axis.
    /// Fails if either is not finite or, with perspective, the distance is not positive.
    pub fn unproject<O: Origin>(
        self,
        pixel: Point2<Screen<O>, T>,
        distance: T,
        viewport: Viewport<O, T>,
    ) -> Result<Point3<World, T>> {
        ensure_finite(&[distance], "distance")?;
        ensure(self.lens.spread(distance) > T::zero(), Error::BehindEye)?;
        let point =
            self.pose.placement() * self.lens.through(self.on_window(pixel, viewport)?, distance);
        ensure_fits(&point.to_array(), "point")?;
        Ok(point)
    }

    /// The line of sight through `pixel`. It starts on the near plane, and its parameter is the
    /// distance beyond that plane. Fails if the pixel is not finite.
    pub fn pick_ray<O: Origin>(
        self,
        pixel: Point2<Screen<O>, T>,
        viewport: Viewport<O, T>,
    ) -> Result<Ray3<World, T>> {
        let on_window = self.on_window(pixel, viewport)?;
        let through = |distance| self.lens.through(on_window, distance);
        let direction = self.pose.placement() * (through(T::one()) - through(T::zero()));
        Ray3::new(self.pose.placement() * through(self.lens.near()), direction)
    }

    /// Where all lines along `direction`, or against it, appear to meet. Fails for an orthographic
    /// lens, and for a direction that is zero, not finite, or parallel to the picture.
    pub fn vanishing_point<O: Origin>(
        self,
        direction: impl Into<Vector3<World, T>>,
        viewport: Viewport<O, T>,
    ) -> Result<Point2<Screen<O>, T>> {
        ensure(self.lens.is_perspective(), Error::NotPerspective)?;
        let seen = self.pose.view() * direction.into().as_direction("direction")?;
        ensure(seen.z != T::zero(), Error::AtInfinity)?;
        self.pixel_of(Point3::origin() + if seen.z < T::zero() { seen } else { -seen }, viewport)
    }

    fn pixel_of<O: Origin>(
        self,
        seen: Point3<View, T>,
        viewport: Viewport<O, T>,
    ) -> Result<Point2<Screen<O>, T>> {
        let spread = self.lens.spread(-seen.z);
        ensure(spread > T::zero(), Error::BehindEye)?;
        let pixel =
            viewport.map_from(self.lens.window())? * Point2::new(seen.x / spread, seen.y / spread);
        ensure_fits(&pixel.to_array(), "pixel position")?;
        Ok(pixel)
    }

    pub(super) fn on_window<O: Origin>(
        self,
        pixel: Point2<Screen<O>, T>,
        viewport: Viewport<O, T>,
    ) -> Result<Point2<View, T>> {
        ensure_finite(&pixel.to_array(), "pixel position")?;
        Ok(viewport.map_from(self.lens.window())?.inverse()? * pixel)
    }
}

impl<T: Float> Camera<T> {
    /// The camera, rounded to another scalar type. Fails if its pose or its lens does not fit that.
    pub fn cast<U: Scalar>(self) -> Result<Camera<U>> {
        Ok(Camera::new(self.pose.cast()?, self.lens.cast()?))
    }
}
