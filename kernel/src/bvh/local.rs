//! The coordinates of the boxes, in which any mesh fits `f32`.

use core::array::from_fn;

use super::bounds::Bounds;
use crate::algebra::{Point3, Scalar, Space};
use crate::primitives::Aabb3;

/// More than a few `f32` roundings can change a number by, as a share of it.
pub(super) const MARGIN: f64 = 1.0 / (1 << 21) as f64;

/// More than an `f32` loses to underflow.
const FLOOR: f64 = 1e-30;

/// Beyond this, the products of a query's coordinates might overflow.
const HORIZON: f64 = 1e15;

/// A shift, and a scaling by a power of two, that bring a mesh within ±4.
#[derive(Clone, Copy, Debug)]
pub(super) struct Local {
    pub(super) anchor: [f64; 3],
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

    /// A local box that holds a point, however far that is.
    #[inline(always)]
    pub(super) fn around_point(&self, point: [f64; 3]) -> Bounds {
        let place = self.place(point);
        if within_horizon(place) {
            enclose(place)
        } else {
            Bounds::new([f32::MIN; 3], [f32::MAX; 3])
        }
    }

    /// The local coordinates of a point, rounded.
    #[inline(always)]
    pub(super) fn place(&self, point: [f64; 3]) -> [f64; 3] {
        from_fn(|axis| (point[axis] - self.anchor[axis]) * self.scale)
    }
}

/// Whether boxes can tell anything about a query from this place.
#[inline(always)]
pub(super) fn within_horizon([x, y, z]: [f64; 3]) -> bool {
    (x.abs() < HORIZON) & (y.abs() < HORIZON) & (z.abs() < HORIZON)
}

/// A box that holds a place, and any that it is a rounding of, strictly inside.
#[inline]
pub(super) fn enclose(place: [f64; 3]) -> Bounds {
    Bounds::new(from_fn(|axis| past(place[axis], -1.0)), from_fn(|axis| past(place[axis], 1.0)))
}

/// An `f32` strictly past `value`, and past any number that `value` is a rounding of, on the side
/// of the sign of `way`.
#[inline(always)]
pub(super) fn past(value: f64, way: f64) -> f32 {
    (value + (value.abs() * (MARGIN / 4.0) + FLOOR).copysign(way)) as f32
}
