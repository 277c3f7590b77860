//! A ray against eight boxes, erring only towards a hit.
//!
//! The origin is moved on for the near planes and back for the far ones, and the reciprocals of the
//! direction are shrunk and grown to match. So no entry is rounded up and no exit down.

use core::array::from_fn;

use fearless_simd::{f32x8, i32x8, prelude::*};

use super::local::{Local, MARGIN, above};
use super::tree::{Node, WIDTH};
use super::walk::{Key, UNLIMITED};
use crate::algebra::scalar::{max, min};
use crate::algebra::{Scalar, Space};
use crate::primitives::Ray3;

/// One of the two planes across one axis: its row in a node, and how to get its parameter.
#[derive(Clone, Copy)]
struct Crossing<V: Simd> {
    row: usize,
    origin: f32x8<V>,
    reciprocal: f32x8<V>,
}

impl<V: Simd> Crossing<V> {
    #[inline(always)]
    fn new(simd: V, row: usize, origin: f32, reciprocal: f64) -> Self {
        Self {
            row,
            origin: origin.simd_into(simd),
            reciprocal: (reciprocal as f32).simd_into(simd),
        }
    }

    /// As keys, negative parameters are below all others.
    #[inline(always)]
    fn keys(&self, node: &Node) -> i32x8<V> {
        let planes: f32x8<V> = node.planes[self.row].simd_into(self.origin.simd);
        ((planes - self.origin) * self.reciprocal).bitcast()
    }
}

pub(super) struct Slabs<V: Simd> {
    near: [Crossing<V>; 3],
    far: [Crossing<V>; 3],
    /// The local parameter at t = 1.
    rate: f64,
}

impl<V: Simd> Slabs<V> {
    #[inline(always)]
    pub(super) fn new<S: Space>(simd: V, local: &Local, ray: Ray3<S>) -> Self {
        const STEEP: f64 = 1e18;
        let direction = ray.direction().to_array();
        let scale = f64::safe_scale(&direction);
        let bracket = local.bracket(ray.origin().to_array());
        let mut slabs = Self {
            near: [Crossing::new(simd, 0, 0.0, 0.0); 3],
            far: [Crossing::new(simd, 1, f32::MIN, f64::INFINITY); 3],
            rate: local.scale / scale,
        };
        let Some(bracket) = bracket else { return slabs };
        let reciprocals: [f64; 3] = from_fn(|axis| 1.0 / (direction[axis] * scale));
        for (axis, reciprocal) in reciprocals.into_iter().enumerate() {
            let first = usize::from(reciprocal < 0.0);
            let last = 1 - first;
            let shrunk = max(min(reciprocal, STEEP), -STEEP) * (1.0 - MARGIN);
            slabs.near[axis] = Crossing::new(simd, 2 * axis + first, bracket[last][axis], shrunk);
            let grown = reciprocal * (1.0 + MARGIN);
            slabs.far[axis] = Crossing::new(simd, 2 * axis + last, bracket[first][axis], grown);
        }
        slabs
    }

    /// A key beyond every box that the ray enters by `t`, which is not negative.
    #[inline(always)]
    pub(super) fn key_beyond(&self, t: f64) -> Key {
        let key = above((t + f64::MIN_POSITIVE) * self.rate).to_bits().cast_signed();
        if self.rate.is_normal() { key } else { UNLIMITED }
    }

    /// A NaN arises only where a padded box is just missed, so either answer is right.
    #[inline(always)]
    #[expect(clippy::disallowed_methods, reason = "integers have one minimum everywhere")]
    pub(super) fn admit(&self, node: &Node, limit: Key) -> (u8, [Key; WIDTH]) {
        let ([a, b, c], [d, e, f]) = (&self.near, &self.far);
        let enter = a.keys(node).max(b.keys(node)).max(c.keys(node).max(0));
        let exit = d.keys(node).min(e.keys(node)).min(f.keys(node).min(limit));
        (!(enter.simd_gt(exit).to_bitmask() as u8), enter.into())
    }
}
