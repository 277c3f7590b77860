//! The rectangle of pixels that a picture fills.

use crate::algebra::scalar::{ensure_finite, ensure_fits, ensure_positive, half};
use crate::algebra::{
    BottomLeft, DepthRange, Float, Ndc, Origin, Point2, Point3, Scalar, Screen, Space, TopLeft,
    Vector2, Vector3,
};
use crate::error::{Error, Result, ensure};
use crate::primitives::Aabb2;
use crate::transform::{Affine2, Affine3};

/// A rectangle of positive size on a screen whose pixels count from the corner `O`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport<O: Origin = TopLeft, T: Scalar = f64> {
    center: Point2<Screen<O>, T>,
    size: Vector2<Screen<O>, T>,
}

impl<T: Scalar> Viewport<TopLeft, T> {
    /// A whole image, with y downwards. Fails unless both sides are positive.
    pub fn new(width: T, height: T) -> Result<Self> {
        Self::top_left(T::zero(), T::zero(), width, height)
    }

    /// A rectangle by its top left corner, with y downwards. Fails unless both sides are positive.
    pub fn top_left(x: T, y: T, width: T, height: T) -> Result<Self> {
        Self::from_corner(x, y, width, height)
    }
}

impl<T: Scalar> Viewport<BottomLeft, T> {
    /// A rectangle by its bottom left corner, with y upwards. Fails unless both sides are positive.
    pub fn bottom_left(x: T, y: T, width: T, height: T) -> Result<Self> {
        Self::from_corner(x, y, width, height)
    }
}

impl<O: Origin, T: Scalar> Viewport<O, T> {
    fn from_corner(x: T, y: T, width: T, height: T) -> Result<Self> {
        ensure_finite(&[x, y], "viewport's corner")?;
        ensure_positive(width, "viewport's width")?;
        ensure_positive(height, "viewport's height")?;
        ensure_fits(&[x + width, y + height], "viewport")?;
        let size = Vector2::new(width, height);
        Ok(Self { center: Point2::new(x, y) + size * half(), size })
    }

    /// The middle.
    pub fn center(self) -> Point2<Screen<O>, T> {
        self.center
    }

    /// The width and the height.
    pub fn size(self) -> Vector2<Screen<O>, T> {
        self.size
    }

    /// Width over height.
    pub fn aspect(self) -> T {
        self.size.x / self.size.y
    }

    /// The viewport transform, from normalized device coordinates to pixels.
    /// z becomes what a depth buffer holds: the range −1..1 maps to 0..1, and the others stay.
    pub fn transform<R: DepthRange>(self, _range: R) -> Affine3<Ndc<R>, Screen<O>, T> {
        let (o, reach) = (T::zero(), self.upright_size() * half());
        let (z_scale, z_offset) = if R::NEAR < 0.0 { (half(), half()) } else { (T::one(), o) };
        let axes = [[reach.x, o, o], [o, reach.y, o], [o, o, z_scale]].map(Vector3::from);
        Affine3::from_axes(Point3::new(self.center.x, self.center.y, z_offset), axes)
    }

    /// The window-to-viewport map: it stretches `window`, whose y is up, over this rectangle.
    /// Fails if the window has no area.
    pub fn map_from<S: Space>(self, window: Aabb2<S, T>) -> Result<Affine2<S, Screen<O>, T>> {
        let (from, to) = (window.size(), self.upright_size());
        ensure(from.x > T::zero() && from.y > T::zero(), Error::EmptyRange("window"))?;
        let axes = [[to.x / from.x, T::zero()], [T::zero(), to.y / from.y]].map(Vector2::from);
        let map = Affine2::from_axes(self.center, axes)
            * Affine2::translation(-window.center().to_vector());
        ensure(map.is_finite(), Error::Overflow("window-to-viewport map"))?;
        Ok(map)
    }

    /// The step from the bottom left corner to the top right one.
    fn upright_size(self) -> Vector2<Screen<O>, T> {
        Vector2::new(self.size.x, self.size.y * T::from_f64(O::UP))
    }
}

impl<O: Origin, T: Float> Viewport<O, T> {
    /// The rectangle, rounded to another scalar type. Fails as its constructor would.
    pub fn cast<U: Scalar>(self) -> Result<Viewport<O, U>> {
        let (corner, size) = ((self.center - self.size * half()).cast(), self.size.cast());
        Viewport::from_corner(corner.x, corner.y, size.x, size.y)
    }
}
