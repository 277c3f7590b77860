//! OpenCV's pinhole camera: x right, y down, z forward, and pixel centres at whole numbers.

use super::lens::{Lens, Projection};
use super::pose::Pose;
use crate::algebra::scalar::{ensure_finite, ensure_fits, ensure_positive, half};
use crate::algebra::{Float, Scalar, Vector3, View, World};
use crate::error::{Error, Result, ensure};
use crate::transform::{Affine3, Rotation};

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

impl<T: Float> Intrinsics<T> {
    /// The numbers, rounded to another scalar type.
    pub fn cast<U: Scalar>(self) -> Intrinsics<U> {
        let Self { fx, fy, cx, cy, width, height } = self;
        let [fx, fy, cx, cy, width, height] =
            [fx, fy, cx, cy, width, height].map(|value| U::from_f64(value.into()));
        Intrinsics { fx, fy, cx, cy, width, height }
    }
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
    ///
    /// The eye is the point that the matrix as given takes to zero, so an R that was printed to a
    /// few decimals does not move it, however far from the origin it is.
    pub fn from_extrinsics(rows: [[T; 4]; 3]) -> Result<Self> {
        ensure_finite(rows.as_flattened(), "matrix")?;
        let [right, down, forward] = rows.map(|[x, y, z, _]| Vector3::<World, T>::new(x, y, z));
        Rotation::from_axes([right, down, forward])?;
        let [x, y, z] = rows;
        let last = [T::zero(), T::zero(), T::zero(), T::one()];
        let eye = Affine3::<World, View, T>::from_rows([x, y, z, last])?.inverse()?.origin();
        Self::facing(eye, -forward, -down, T::one())
    }

    /// The rows of [R|t], which take world points to OpenCV's camera axes.
    pub fn extrinsics(self) -> [[T; 4]; 3] {
        let [right, up, backwards, _] = self.view().to_rows();
        let negated = |row: [T; 4]| row.map(|entry| T::zero() - entry);
        [right, negated(up), negated(backwards)]
    }
}
