//! Cutting segments and polygons by one plane.

use core::marker::PhantomData;
use core::ops::{Add, Deref, Mul};

use smallvec::SmallVec;

use crate::algebra::scalar::{all_finite, ensure_fits};
use crate::algebra::{Clip, DepthRange, Float, Homogeneous3, Lerp, Scalar, Space, Vector};
use crate::error::{Error, Result, ensure};
use crate::primitives::Plane;
use crate::transform::Projective;

/// A corner in clip space, with whatever should be interpolated along with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipVertex<R: DepthRange, A = (), T: Scalar = f64> {
    /// Where it is.
    pub position: Homogeneous3<Clip<R>, T>,
    /// A colour, texture coordinates, or anything else that is [`Lerp`].
    pub attributes: A,
}

impl<R: DepthRange, T: Scalar> From<Homogeneous3<Clip<R>, T>> for ClipVertex<R, (), T> {
    fn from(position: Homogeneous3<Clip<R>, T>) -> Self {
        Self { position, attributes: () }
    }
}

impl<R: DepthRange, A, T: Scalar> From<(Homogeneous3<Clip<R>, T>, A)> for ClipVertex<R, A, T> {
    fn from((position, attributes): (Homogeneous3<Clip<R>, T>, A)) -> Self {
        Self { position, attributes }
    }
}

impl<R: DepthRange, A: Lerp<T>, T: Scalar> Lerp<T> for ClipVertex<R, A, T> {
    fn lerp(self, other: Self, t: T) -> Self {
        (self.position, self.attributes).lerp((other.position, other.attributes), t).into()
    }
}

/// What clipping leaves of a polygon: a slice of corners in the same winding, perhaps empty.
///
/// It holds 20 corners without allocating. A triangle gains at most one at each of 14 planes.
#[derive(Clone, Debug, PartialEq)]
pub struct ClippedPolygon<R: DepthRange, A = (), T: Scalar = f64>(
    pub(super) SmallVec<ClipVertex<R, A, T>, 20>,
);

impl<R: DepthRange, A, T: Scalar> Deref for ClippedPolygon<R, A, T> {
    type Target = [ClipVertex<R, A, T>];
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// The half of clip space where `a·x + b·y + c·z + d·w ≥ 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipPlane<R, T = f64> {
    coefficients: [T; 4],
    range: PhantomData<R>,
}

impl<R: DepthRange, T: Scalar> ClipPlane<R, T> {
    /// The half-space with the coefficients `[a, b, c, d]`. Fails if all are zero or one is not finite.
    pub fn new(coefficients: [T; 4]) -> Result<Self> {
        let scaled = Vector::<4, Clip<R>, T>::from(coefficients).as_direction("clip plane")?;
        Ok(Self { coefficients: scaled.to_array(), range: PhantomData })
    }

    /// The front of `plane`, carried into clip space. Fails if the transform has no inverse.
    pub fn from_plane<S: Space>(
        plane: Plane<S, T>,
        to_clip: Projective<S, Clip<R>, T>,
    ) -> Result<Self> {
        let plane = Vector::<4, S, T>::from(plane.coefficients());
        Self::new(to_clip.inverse()?.to_columns().map(|column| plane.dot(column)))
    }

    /// A positive multiple of `a·x + b·y + c·z + d·w`, rounded.
    pub fn boundary_value(self, point: Homogeneous3<Clip<R>, T>) -> T {
        self.boundary_values(point.to_array())
    }

    #[inline(always)]
    pub(super) fn boundary_values<L: Add<Output = L> + Mul<T, Output = L>>(
        self,
        [x, y, z, w]: [L; 4],
    ) -> L {
        let [a, b, c, d] = self.coefficients;
        x * a + y * b + z * c + w * d
    }

    /// What lies of a polygon on the inner side of this plane. Fails if a corner is not finite.
    pub fn clip_polygon<A: Lerp<T>>(
        self,
        corners: impl IntoIterator<Item: Into<ClipVertex<R, A, T>>>,
    ) -> Result<ClippedPolygon<R, A, T>> {
        let mut polygon = ClippedPolygon::new(corners, T::one())?;
        polygon.cut(|point| self.boundary_value(point));
        Ok(polygon)
    }
}

impl<R: DepthRange, T: Float> ClipPlane<R, T> {
    /// The coefficients, rounded to another scalar type.
    pub fn cast<U: Scalar>(self) -> ClipPlane<R, U> {
        ClipPlane {
            coefficients: self.coefficients.map(|c| U::from_f64(c.into())),
            range: PhantomData,
        }
    }
}

impl<R: DepthRange, A: Lerp<T>, T: Scalar> ClippedPolygon<R, A, T> {
    pub(super) fn new(
        corners: impl IntoIterator<Item: Into<ClipVertex<R, A, T>>>,
        guard: T,
    ) -> Result<Self> {
        let corners: SmallVec<_, _> = corners.into_iter().map(Into::into).collect();
        ensure_clippable(&corners, guard)?;
        Ok(Self(corners))
    }

    /// One pass of Sutherland-Hodgman.
    pub(super) fn cut(&mut self, boundary_value: impl Fn(Homogeneous3<Clip<R>, T>) -> T) {
        if self.iter().all(|corner| boundary_value(corner.position) >= T::zero()) {
            return;
        }
        let mut kept = SmallVec::new();
        for (i, &start) in self.iter().enumerate() {
            let end = self[(i + 1) % self.len()];
            let (at_start, at_end) = (boundary_value(start.position), boundary_value(end.position));
            if at_start >= T::zero() {
                kept.push(start);
            }
            if at_start > T::zero() && at_end < T::zero() {
                kept.push(crossing((start, at_start), (end, at_end)));
            } else if at_start < T::zero() && at_end > T::zero() {
                kept.push(crossing((end, at_end), (start, at_start)));
            }
        }
        self.0 = kept;
    }
}

/// Where an edge meets a plane, given its ends and their boundary values.
///
/// The ends come in an order that does not depend on the edge's direction, so both triangles at an
/// edge get the same bits. Starting from the nearer end keeps a distant one from costing precision.
pub(super) fn crossing<V: Lerp<T>, T: Scalar>(
    (inside, above): (V, T),
    (outside, below): (V, T),
) -> V {
    let span = above - below;
    if above <= -below {
        inside.lerp(outside, above / span)
    } else {
        outside.lerp(inside, -below / span)
    }
}

/// Checks that the corners are finite, and small enough that no boundary value overflows.
pub(super) fn ensure_clippable<R: DepthRange, A, T: Scalar>(
    corners: &[ClipVertex<R, A, T>],
    guard: T,
) -> Result<()> {
    // A plane's four coefficients are each below four, and two boundary values get subtracted.
    let headroom = guard * T::from_f64(32.0);
    for (index, corner) in corners.iter().enumerate() {
        let position = corner.position.to_array();
        ensure(all_finite(&position), Error::NotFiniteAt(index))?;
        ensure_fits(&position.map(|coordinate| coordinate * headroom), "corner to clip")?;
    }
    Ok(())
}
