//! The coordinates of the boxes, in which any mesh fits `f32`.

use core::array::from_fn;

use crate::algebra::{Point3, Scalar, Space};
use crate::primitives::Aabb3;

/// More than a few `f32` roundings can change a number by, as a share of it.
pub(super) const MARGIN: f64 = 1.0 / (1 << 21) as f64;

/// More than an `f32` loses to underflow.
const FLOOR: f64 = 1e-30;

/// Beyond this, the products of a query's coordinates might overflow.
const HORIZON: f32 = 1e15;

/// A shift, and a scaling by a power of two, that bring a mesh within ±4.
#[derive(Clone, Copy, Debug)]
pub(super) struct Local {
    anchor: [f64; 3],
    pub(super) scale: f64,
}

impl Local {
    pub(super) fn around<S: Space>(bounds: Option<Aabb3<S>>) -> Self {
        let Some(bounds) = bounds else { return Self { anchor: [0.0; 3], scale: 1.0 } };
        // Unlike the centre, this point is no further from any vertex than the origin is.
        let anchor = bounds.clamp(Point3::origin());
        let reach = [bounds.min(), bounds.max()].map(|corner| (corner - anchor).to_array());
        Self { anchor: anchor.to_array(), scale: f64::safe_scale(reach.as_flattened()) }
    }

    /// Local coordinates strictly below those of `point`.
    #[inline(always)]
    pub(super) fn below(&self, point: [f64; 3]) -> [f32; 3] {
        from_fn(|axis| -above((self.anchor[axis] - point[axis]) * self.scale))
    }

    /// Local coordinates strictly above those of `point`.
    #[inline(always)]
    pub(super) fn above(&self, point: [f64; 3]) -> [f32; 3] {
        from_fn(|axis| above((point[axis] - self.anchor[axis]) * self.scale))
    }

    /// Both, or `None` for a point so far away that boxes can tell nothing.
    #[inline(always)]
    pub(super) fn bracket(&self, point: [f64; 3]) -> Option<[[f32; 3]; 2]> {
        let (below, above) = (self.below(point), self.above(point));
        above.iter().all(|value| value.abs() < HORIZON).then_some([below, above])
    }
}

/// An `f32` above `value`, and above any number that `value` is a rounding of.
#[inline(always)]
pub(super) fn above(value: f64) -> f32 {
    (value + (value.abs() * (MARGIN / 4.0) + FLOOR)) as f32
}
