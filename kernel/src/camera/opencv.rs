//! OpenCV's pinhole camera: x right, y down, z forward, and pixel centres at whole numbers.

use super::lens::{Lens, Projection};
use super::pose::Pose;
use crate::algebra::scalar::{ensure_finite, ensure_fits, ensure_positive, half};
use crate::algebra::{Point3, Scalar, Vector3, World};
use crate::error::{Error, Result, ensure};
use crate::transform::Rotation;

/// A pinhole camera without distortion: (x, y, z) appears at (fx·x/z + cx, fy·y/z + cy).
///
/// The centre of the top left pixel is (0, 0) here, and (0.5, 0.5) on a
/// [`Screen`](crate::algebra::Screen).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Intrinsics<T = f64> {
    /// The focal length in pixel widths.
    pub fx: T,
    /// The focal length in pixel heights.
    pub fy: T,
    /// The column of the optical axis.
    pub cx: T,
    /// The row of the optical axis.
    pub cy: T,
    /// The width of the image in pixels.
    pub width: T,
    /// The height of the image in pixels.
    pub height: T,
}

impl<T: Scalar> Lens<T> {
    /// The lens of a calibrated camera.
    /// Fails unless the focal lengths and the image's sides are positive, and 0 < near < far.
    pub fn from_intrinsics(intrinsics: Intrinsics<T>, near: T, far: T) -> Result<Self> {
        let Intrinsics { fx, fy, cx, cy, width, height } = intrinsics;
        ensure_positive(fx, "focal length")?;
        ensure_positive(fy, "focal length")?;
        ensure_positive(width, "image's width")?;
        ensure_positive(height, "image's height")?;
        ensure_finite(&[cx, cy], "principal point")?;
        let (left, above) = (cx + half(), cy + half());
        let (x, y) = ([-left / fx, (width - left) / fx], [(above - height) / fy, above / fy]);
        Self::new(Projection::Perspective, x, y, near, far)
    }

    /// The intrinsics for an image of this size.
    /// Fails for an orthographic lens, and unless both sides are positive.
    pub fn intrinsics(self, width: T, height: T) -> Result<Intrinsics<T>> {
        ensure(self.is_perspective(), Error::NotPerspective)?;
        ensure_positive(width, "image's width")?;
        ensure_positive(height, "image's height")?;
        let window = self.window();
        let (fx, fy) = (width / window.size().x, height / window.size().y);
        let (cx, cy) = (-window.min().x * fx - half(), window.max().y * fy - half());
        ensure_fits(&[fx, fy, cx, cy], "focal length")?;
        Ok(Intrinsics { fx, fy, cx, cy, width, height })
    }
}

impl<T: Scalar> Pose<T> {
    /// The pose of the extrinsics [R|t], which take world points to OpenCV's camera axes. Its target
    /// is at distance one. Fails unless R is a rotation, as [`Rotation::from_axes`] judges it.
    pub fn from_extrinsics(rows: [[T; 4]; 3]) -> Result<Self> {
        ensure_finite(rows.as_flattened(), "matrix")?;
        let [right, down, forward] = rows.map(|[x, y, z, _]| Vector3::<World, T>::new(x, y, z));
        Rotation::from_axes([right, down, forward])?;
        let turned = Self::facing(Point3::origin(), -forward, -down, T::one())?;
        turned.slide(Vector3::new(-rows[0][3], rows[1][3], rows[2][3]))
    }

    /// The rows of [R|t], which take world points to OpenCV's camera axes.
    pub fn extrinsics(self) -> [[T; 4]; 3] {
        let [right, up, backwards, _] = self.view().to_rows();
        let negated = |row: [T; 4]| row.map(|entry| T::zero() - entry);
        [right, negated(up), negated(backwards)]
    }
}
