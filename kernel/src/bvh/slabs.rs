//! A ray against eight boxes, erring only towards a hit.
//!
//! The origin is moved on for the near planes and back for the far ones, and the reciprocals of the
//! direction are shrunk and grown to match. So no entry is rounded up and no exit down.

use core::array::from_fn;

use fearless_simd::{f32x8, i32x8, prelude::*};

use super::local::{Local, MARGIN, past, within_horizon};
use super::query::RayQuery;
use super::tree::{Node, WIDTH};
use super::walk::{Key, UNLIMITED};
use crate::algebra::scalar::{max, min};
use crate::algebra::{Scalar, Space};

/// How the ray reaches the three near planes of a box, or the three far ones.
#[derive(Clone, Copy)]
struct Approach {
    /// Where a node keeps those planes.
    rows: [usize; 3],
    origin: [f32; 3],
    reciprocals: [f32; 3],
}

impl Approach {
    /// Everything is entered at zero.
    const AT_ONCE: Self = Self { rows: [0; 3], origin: [0.0; 3], reciprocals: [0.0; 3] };

    /// Nothing is left, but the empty box of an unused lane.
    const NEVER: Self =
        Self { rows: [1; 3], origin: [f32::MIN; 3], reciprocals: [f32::INFINITY; 3] };

    /// As keys, negative parameters are below all others.
    #[inline(always)]
    fn keys<V: Simd>(&self, simd: V, node: &Node, axis: usize) -> i32x8<V> {
        let planes = f32x8::simd_from(simd, node.planes[self.rows[axis]]);
        ((planes - self.origin[axis]) * self.reciprocals[axis]).bitcast()
    }
}

pub(super) struct Slabs<V: Simd> {
    simd: V,
    near: Approach,
    far: Approach,
    /// The local parameter at t = 1.
    rate: f64,
}

impl<V: Simd> Slabs<V> {
    #[inline(always)]
    pub(super) fn new<S: Space>(simd: V, local: &Local, ray: &RayQuery<S>) -> Self {
        const STEEP: f64 = 1e18;
        let (origin, direction) = (local.place(ray.origin.into()), ray.direction.to_array());
        let scale = f64::safe_scale(&direction);
        let rate = local.scale / scale;
        if !within_horizon(origin) {
            return Self { simd, near: Approach::AT_ONCE, far: Approach::NEVER, rate };
        }
        let reciprocals: [f64; 3] = from_fn(|axis| 1.0 / (direction[axis] * scale));
        let bounded = |axis: usize| max(min(reciprocals[axis], STEEP), -STEEP);
        let near = Approach {
            rows: from_fn(|axis| 2 * axis + usize::from(direction[axis].is_sign_negative())),
            origin: from_fn(|axis| past(origin[axis], direction[axis])),
            reciprocals: from_fn(|axis| (bounded(axis) * (1.0 - MARGIN)) as f32),
        };
        let far = Approach {
            rows: from_fn(|axis| near.rows[axis] ^ 1),
            origin: from_fn(|axis| past(origin[axis], -direction[axis])),
            reciprocals: from_fn(|axis| (reciprocals[axis] * (1.0 + MARGIN)) as f32),
        };
        Self { simd, near, far, rate }
    }

    /// A key beyond every box that the ray enters by `t`, which is not negative.
    #[inline(always)]
    pub(super) fn key_beyond(&self, t: f64) -> Key {
        let key = past((t + f64::MIN_POSITIVE) * self.rate, 1.0).to_bits().cast_signed();
        if self.rate.is_normal() { key } else { UNLIMITED }
    }

    /// A NaN arises only where a padded box is just missed, so either answer is right.
    #[inline(always)]
    #[expect(clippy::disallowed_methods, reason = "integers have one minimum everywhere")]
    pub(super) fn admit(&self, node: &Node, limit: Key) -> (u8, [Key; WIDTH]) {
        let Self { simd, near, far, .. } = self;
        let enter = near.keys(*simd, node, 0).max(near.keys(*simd, node, 1));
        let enter = enter.max(near.keys(*simd, node, 2).max(0));
        let exit = far.keys(*simd, node, 0).min(far.keys(*simd, node, 1));
        let exit = exit.min(far.keys(*simd, node, 2).min(limit));
        (!(enter.simd_gt(exit).to_bitmask() as u8), enter.into())
    }
}
