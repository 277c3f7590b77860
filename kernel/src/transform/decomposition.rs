//! An affine transform taken apart into elementary steps.

use nalgebra::SMatrix;

use super::affine::Affine;
use crate::algebra::{Normal3, Scalar, Sign, Space, Vector, World};
use crate::error::{Error, Result, ensure};

/// The steps of an affine transform, in the order in which they move an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decomposition<const D: usize, S: Space = World, T: Scalar = f64> {
    /// The factor along each axis. The last is negative if the transform mirrors.
    pub scale: [T; D],
    /// A shear whose matrix is upper triangular, with ones on the diagonal.
    pub shear: Affine<D, S, S, T>,
    /// A rotation about the origin. [`Rotation::from_axes`](super::Rotation::from_axes) reads it.
    pub rotation: Affine<D, S, S, T>,
    /// The final move.
    pub translation: Vector<D, S, T>,
}

impl<const D: usize, S: Space, T: Scalar> Decomposition<D, S, T> {
    /// The four steps as one transform again.
    pub fn compose(self) -> Affine<D, S, S, T> {
        Affine::translation(self.translation)
            * self.rotation
            * self.shear
            * Affine::scale_axes(self.scale)
    }
}

impl<const D: usize, S: Space, T: Scalar> Affine<D, S, S, T> {
    /// Splits this into a scale, a shear, a rotation and a translation.
    /// Fails if the matrix is not finite, singular, or too nearly so for `T`.
    pub fn decompose(self) -> Result<Decomposition<D, S, T>> {
        let orientation = self.orientation()?;
        let [first, second, third] = self.axes_in_3d();
        let x = first.normalize()?;
        let z = match D {
            2 => Normal3::new(third)?,
            _ => Normal3::spanned_by(first, second).or(Err(Error::IllConditioned))?,
        };
        let axes = [*x, z.cross(x), *z];
        let rotation = SMatrix::<T, D, D>::from_fn(|row, column| axes[column][row]);

        let upper = (rotation.transpose() * self.linear).upper_triangle();
        let scale: [T; D] = core::array::from_fn(|i| upper[(i, i)]);
        let sign_at = |i| if i + 1 == D { orientation } else { Sign::Positive };
        ensure((0..D).all(|i| Sign::of(scale[i]) == sign_at(i)), Error::IllConditioned)?;
        let shear =
            Self::from_linear(upper.map_with_location(|_, column, entry| entry / scale[column]));
        ensure(shear.is_finite(), Error::Overflow("shear"))?;

        let translation = self.origin().to_vector();
        Ok(Decomposition { scale, shear, rotation: Self::from_linear(rotation), translation })
    }
}
