//! A ray against four triangles in floats, with a bound on the error that says when to trust them.
//!
//! # The error bound
//!
//! The corners are moved and sheared so that the ray runs from the origin along z, its longest
//! axis. Let u = 2⁻⁵³, N be the sum of the corners' |x| and |y|, and Z that of their |z|.
//!
//! 1. The slopes are at most one and rounded twice, so each x and y is within e = 6u(N + Z).
//! 2. An edge's 2×2 determinant is then within eN + 2e² + uN², which is less than
//!    8u(N + Z)(N + 16u(N + Z)). A small constant covers underflow, and the bound overflows first.
//! 3. Each weight is within four such bounds over the sum of the determinants. The depth is off by
//!    at most that times the corners' spread in z, and by 8uZ for its own rounding.

use core::array::from_fn;

use fearless_simd::{f64x4, prelude::*};

use super::tree::{LEAF_SIZE, Leaf};
use crate::algebra::{Float, Space};
use crate::primitives::Ray3;

/// The most that the parameter of a [`Piercing`] is off by, as a share of it.
pub(super) const ACCURACY: f64 = 1.0 / (1_u64 << 32) as f64;

/// Eight times the unit roundoff.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

const UNDERFLOW: f64 = 1e-290;

/// Where a ray meets a triangle.
#[derive(Clone, Copy)]
pub(super) struct Piercing {
    pub(super) t: f64,
    pub(super) weights: [f64; 3],
    pub(super) front: bool,
}

/// What floats can tell of a ray and a triangle.
pub(super) enum Verdict {
    Miss,
    Hit(Piercing),
    Unsure,
}

/// The view along a ray.
pub(super) struct Shear<V: Simd> {
    simd: V,
    axes: [usize; 3],
    origin: [f64; 3],
    slopes: [f64; 2],
    /// The direction's longest coordinate.
    speed: f64,
}

/// Four triangles in that view.
pub(super) struct Sighting<V: Simd> {
    /// A bit for each triangle that the ray's line may meet.
    pub(super) candidates: u8,
    /// For each corner, twice the area between the ray and the opposite edge.
    areas: [f64x4<V>; 3],
    depths: [f64x4<V>; 3],
    error: f64x4<V>,
}

impl<V: Simd> Shear<V> {
    #[inline(always)]
    pub(super) fn new<S: Space>(simd: V, ray: Ray3<S>) -> Self {
        let (origin, direction) = (ray.origin().to_array(), ray.direction().to_array());
        let [x, y, z] = direction.map(f64::abs);
        let longest = if y > x { 1 } else { 0 };
        let longest = if (z > x) & (z > y) { 2 } else { longest };
        let axes = [(longest + 1) % 3, (longest + 2) % 3, longest];
        let speed = direction[axes[2]];
        let slopes = from_fn(|i| direction[axes[i]] / speed);
        Self { simd, axes, origin: from_fn(|i| origin[axes[i]]), slopes, speed }
    }

    #[inline(always)]
    fn offsets<T: Float>(&self, leaf: &Leaf<T>, axis: usize, corner: usize) -> f64x4<V> {
        let [a, b, c, d] = leaf.coordinates[self.axes[axis]][corner];
        let wide: [f64; LEAF_SIZE] = [a.into(), b.into(), c.into(), d.into()];
        f64x4::simd_from(self.simd, wide) - self.origin[axis]
    }

    #[inline(always)]
    fn corner<T: Float>(&self, leaf: &Leaf<T>, corner: usize) -> [f64x4<V>; 3] {
        let z = self.offsets(leaf, 2, corner);
        let x = self.offsets(leaf, 0, corner) - z * self.slopes[0];
        [x, self.offsets(leaf, 1, corner) - z * self.slopes[1], z]
    }

    #[inline(always)]
    pub(super) fn sight<T: Float>(&self, leaf: &Leaf<T>) -> Sighting<V> {
        let ([ax, ay, az], [bx, by, bz]) = (self.corner(leaf, 0), self.corner(leaf, 1));
        let [cx, cy, cz] = self.corner(leaf, 2);
        let areas @ [u, v, w] = [bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx];
        let across = (ax.abs() + ay.abs()) + (bx.abs() + by.abs()) + (cx.abs() + cy.abs());
        let size = across + (az.abs() + bz.abs() + cz.abs());
        let error = size * (across + size * (2.0 * ROUNDING)) * ROUNDING + UNDERFLOW;
        let left = u.simd_gt(error) | v.simd_gt(error) | w.simd_gt(error);
        let right = u.simd_lt(-error) | v.simd_lt(-error) | w.simd_lt(-error);
        let candidates = !((left & right).to_bitmask() as u8) & 0b1111;
        Sighting { candidates, areas, depths: [az, bz, cz], error }
    }

    /// The verdict on one of the candidates.
    #[inline(always)]
    pub(super) fn judge(&self, sighting: &Sighting<V>, lane: usize) -> Verdict {
        let (Sighting { areas, depths, .. }, error) = (sighting, sighting.error[lane]);
        let [u, v, w] = [areas[0][lane], areas[1][lane], areas[2][lane]];
        let [a, b, c] = [depths[0][lane], depths[1][lane], depths[2][lane]];
        let share = 1.0 / (u + v + w);
        let weights = [u * share, v * share, w * share];
        let depth = a + (weights[1] * (b - a) + weights[2] * (c - a));
        let weight_error = 4.0 * error * share.abs();
        let depth_error = weight_error * ((b - a).abs() + (c - a).abs())
            + (ROUNDING * (a.abs() + b.abs() + c.abs()) + UNDERFLOW);
        let t = depth / self.speed;
        let within = (u.abs() > error) & (v.abs() > error) & (w.abs() > error);
        let accurate = (weight_error < 256.0 * ACCURACY) & (depth_error < ACCURACY * depth.abs());
        match within & accurate & t.is_normal() {
            true if t < 0.0 => Verdict::Miss,
            true => Verdict::Hit(Piercing { t, weights, front: (u < 0.0) == (self.speed > 0.0) }),
            false => Verdict::Unsure,
        }
    }
}
