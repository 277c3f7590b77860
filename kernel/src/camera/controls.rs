//! Camera moves that follow a pointer.

use super::projecting::Camera;
use super::viewport::Viewport;
use crate::algebra::scalar::{ensure_finite, half, min};
use crate::algebra::{Origin, Point2, Scalar, Screen, Unit3, Vector3, View};
use crate::error::Result;
use crate::transform::Rotation;

impl<T: Scalar> Camera<T> {
    /// Slides sideways, so that what is at the target's distance follows a drag between two pixels.
    /// Fails if a pixel is not finite.
    pub fn pan<O: Origin>(
        self,
        from: Point2<Screen<O>, T>,
        to: Point2<Screen<O>, T>,
        viewport: Viewport<O, T>,
    ) -> Result<Self> {
        let spread = self.lens.spread(self.pose.target_distance());
        let step = (self.on_window(from, viewport)? - self.on_window(to, viewport)?) * spread;
        Ok(Self { pose: self.pose.slide(Vector3::new(step.x, step.y, T::zero()))?, ..self })
    }

    /// Swings around the target, so that the scene turns with the [trackball](Viewport::trackball).
    /// Fails if a pixel is not finite.
    pub fn trackball<O: Origin>(
        self,
        from: Point2<Screen<O>, T>,
        to: Point2<Screen<O>, T>,
        viewport: Viewport<O, T>,
    ) -> Result<Self> {
        Ok(Self { pose: self.pose.swing(viewport.trackball(from, to)?.inverse())?, ..self })
    }
}

impl<O: Origin, T: Scalar> Viewport<O, T> {
    /// How a ball that fills the viewport turns under a drag between two pixels.
    ///
    /// From 45° outwards the ball gives way to a hyperbolic sheet, so there is no jump at its rim.
    /// Fails if a pixel is not finite.
    pub fn trackball(
        self,
        from: Point2<Screen<O>, T>,
        to: Point2<Screen<O>, T>,
    ) -> Result<Rotation<View, T>> {
        Ok(Rotation::between(self.on_trackball(from)?, self.on_trackball(to)?))
    }

    fn on_trackball(self, pixel: Point2<Screen<O>, T>) -> Result<Unit3<View, T>> {
        ensure_finite(&pixel.to_array(), "pixel position")?;
        let offset = (pixel - self.center()) / (min(self.size().x, self.size().y) * half());
        let squared = offset.length_squared();
        let height = if squared <= half() {
            (T::one() - squared).sqrt()
        } else {
            half::<T>() / offset.length()
        };
        Vector3::new(offset.x, offset.y * T::from_f64(O::UP), height).normalize()
    }
}
