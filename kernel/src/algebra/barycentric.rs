//! A point as a blend of the corners of a segment or a triangle.

use core::array::from_fn;

use super::point::Point;
use super::scalar::{Scalar, ensure_finite, ensure_fits};
use super::space::Space;
use crate::error::{Error, Result, ensure};
use crate::exact::{Quotients, Ring, Sign};

impl<const D: usize, S: Space, T: Scalar> Point<D, S, T> {
    /// The weights of the two ends that give this point, or its foot on their line. Each is correctly
    /// rounded. Fails if the ends coincide or anything is not finite.
    pub fn barycentric_on_segment(self, ends: [Self; 2]) -> Result<[T; 2]> {
        ensure_finite(self.0.as_slice(), "point")?;
        ensure_finite(ends.map(Self::to_array).as_flattened(), "segment")?;
        ensure(ends[0] != ends[1], Error::ZeroLength("segment"))?;
        let weights = T::quotients(&Weights(self.to_array(), ends.map(Self::to_array)));
        ensure_fits(&weights, "weight")?;
        Ok(weights)
    }

    /// The weights of the three corners that give this point, or its foot on their plane. Each is
    /// correctly rounded. Fails if the corners are exactly collinear or anything is not finite.
    pub fn barycentric_on_triangle(self, corners: [Self; 3]) -> Result<[T; 3]> {
        const { assert!(D == 2 || D == 3) };
        ensure_finite(self.0.as_slice(), "point")?;
        Self::ensure_all_finite(&corners)?;
        let is_flat =
            |&[i, j]: &[usize; 2]| T::orient2d(corners.map(|p| [p[i], p[j]])) == Sign::Zero;
        ensure(!planes::<D>().iter().all(is_flat), Error::Collinear)?;
        let weights = T::quotients(&Weights(self.to_array(), corners.map(Self::to_array)));
        ensure_fits(&weights, "weight")?;
        Ok(weights)
    }
}

/// The coordinate planes, by their axes.
fn planes<const D: usize>() -> &'static [[usize; 2]] {
    if D == 2 { &[[0, 1]] } else { &[[0, 1], [1, 2], [2, 0]] }
}

/// A point, and `N` corners.
struct Weights<const D: usize, const N: usize, T>([T; D], [[T; D]; N]);

impl<const D: usize, const N: usize, T: Scalar> Weights<D, N, T> {
    /// The vectors from the point to the corners.
    fn offsets<R: Ring>(&self, lift: impl Fn(T) -> R) -> [[R; D]; N] {
        self.1.map(|corner| from_fn(|i| lift(corner[i]) - lift(self.0[i])))
    }
}

impl<const D: usize, T: Scalar> Quotients<T, 2> for Weights<D, 2, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; 2], R) {
        let [a, b] = self.offsets(&lift);
        let (mut first, mut second) = (lift(T::zero()), lift(T::zero()));
        for (a, b) in a.into_iter().zip(b) {
            let step = b.clone() - a.clone();
            first = first + b * step.clone();
            second = second - a * step;
        }
        ([first.clone(), second.clone()], first + second)
    }
}

impl<const D: usize, T: Scalar> Quotients<T, 3> for Weights<D, 3, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; 3], R) {
        let offsets = self.offsets(&lift);
        let sum = |[a, b, c]: &[R; 3]| a.clone() + b.clone() + c.clone();
        // In each plane, a corner's share is the area across from it, weighted by the whole area.
        let mut shares: [R; 3] = from_fn(|_| lift(T::zero()));
        for &[i, j] in planes::<D>() {
            let areas: [R; 3] = from_fn(|corner| {
                let (a, b) = (&offsets[(corner + 1) % 3], &offsets[(corner + 2) % 3]);
                a[i].clone() * b[j].clone() - a[j].clone() * b[i].clone()
            });
            let whole = sum(&areas);
            shares = from_fn(|k| shares[k].clone() + areas[k].clone() * whole.clone());
        }
        let whole = sum(&shares);
        (shares, whole)
    }
}
