//! A ray against four triangles in floats, with a bound on the error that says when to trust them.
//!
//! The test is that of Woop, Benthin and Wald, "Watertight ray/triangle intersection" (2013).
//!
//! # The error bound
//!
//! The corners are moved and sheared so that the ray runs from the origin along z, its longest
//! axis. Let u = 2⁻⁵³, N be the sum of the corners' |x| and |y|, and Z that of their |z|.
//!
//! 1. The slopes are at most one, and their products are rounded twice, or four times for a
//!    segment. So each x and y is within e = 6u(N + Z), to first order.
//! 2. An edge's 2×2 determinant is then within eN + 2e² + uN², which is less than
//!    8u(N + Z)(N + 16u(N + Z)). A small constant covers underflow, and the bound overflows first.
//! 3. Each weight is within four such bounds over the sum of the determinants. The depth is off by
//!    at most that times the corners' spread in z, and by 8uZ for its own rounding.

use core::array::from_fn;

use fearless_simd::{f64x4, prelude::*};

use super::query::RayQuery;
use super::tree::Leaf;
use crate::algebra::{Float, Scalar, Sign, Space};
use crate::primitives::{Span, Volume};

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
    /// A bit for each corner whose weight is known to be exactly zero.
    pub(super) unweighted: u8,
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
    pub(super) fn new<S: Space>(simd: V, ray: &RayQuery<S>) -> Self {
        let (origin, direction) = (ray.origin.to_array(), ray.direction.to_array());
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
        leaf.wide(self.simd, self.axes[axis], corner) - self.origin[axis]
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

    /// The verdict on one of the candidates. `exact_area` gives the sign of one that is in doubt.
    #[inline(always)]
    pub(super) fn judge(
        &self,
        sighting: &Sighting<V>,
        lane: usize,
        exact_area: impl Fn(usize) -> Sign,
    ) -> Verdict {
        let (Sighting { areas, depths, .. }, error) = (sighting, sighting.error[lane]);
        let [u, v, w] = [areas[0][lane], areas[1][lane], areas[2][lane]];
        let [a, b, c] = [depths[0][lane], depths[1][lane], depths[2][lane]];
        let share = 1.0 / (u + v + w);
        let mut weights = [u * share, v * share, w * share];
        let mut depth = a + (weights[1] * (b - a) + weights[2] * (c - a));
        let mut unweighted = 0;
        if !((u.abs() > error) & (v.abs() > error) & (w.abs() > error)) {
            let Some(settled) = settle([u, v, w], error, exact_area) else { return Verdict::Miss };
            (weights, unweighted) = settled;
            depth = weights[0] * a + weights[1] * b + weights[2] * c;
        }
        let weight_error = 4.0 * error * share.abs();
        let depth_error = weight_error * ((b - a).abs() + (c - a).abs())
            + (ROUNDING * (a.abs() + b.abs() + c.abs()) + UNDERFLOW);
        let t = depth / self.speed;
        let front = (share < 0.0) == (self.speed > 0.0);
        let accurate = (weight_error < 256.0 * ACCURACY) & (depth_error < ACCURACY * depth.abs());
        match accurate & t.is_normal() {
            true if t < 0.0 => Verdict::Miss,
            true => Verdict::Hit(Piercing { t, weights, front, unweighted }),
            false => Verdict::Unsure,
        }
    }

    /// The exact sign of the area between the ray and the edge opposite a corner.
    #[inline(always)]
    pub(super) fn exact_area<S: Space, T: Float>(
        &self,
        ray: &RayQuery<S>,
        leaf: &Leaf<T>,
        lane: usize,
        corner: usize,
    ) -> Sign {
        let [x, y, _] = self.axes;
        let ends = [(corner + 1) % 3, (corner + 2) % 3];
        if (ray.direction[x] != 0.0) | (ray.direction[y] != 0.0) {
            let [from, to] = ends.map(|end| Span::between(ray.origin, leaf.corner(lane, end)));
            let sides = if self.speed > 0.0 { [from, to] } else { [to, from] };
            return f64::exact_sign(&Volume(sides, ray.step()));
        }
        let seen = |end: usize| {
            [leaf.coordinates[x][end][lane].into(), leaf.coordinates[y][end][lane].into()]
        };
        let [a, b, eye] = [seen(ends[0]), seen(ends[1]), [self.origin[0], self.origin[1]]];
        // On a grid, each of the determinant's two products mostly has a factor of zero.
        let vanishes = |i: usize, j: usize| (a[i] == eye[i]) | (b[j] == eye[j]);
        if vanishes(0, 1) & vanishes(1, 0) { Sign::Zero } else { f64::orient2d([a, b, eye]) }
    }
}

/// The weights where the ray passes on or near an edge, and a bit for each that is exactly zero.
/// `None` if it passes outside. An area of the wrong sign becomes zero, which is nearer the truth.
#[inline(always)]
fn settle(
    mut areas: [f64; 3],
    error: f64,
    exact_area: impl Fn(usize) -> Sign,
) -> Option<([f64; 3], u8)> {
    let (mut left, mut right, mut unweighted) = (false, false, 0);
    for (corner, area) in areas.iter_mut().enumerate() {
        let sign = if area.abs() > error { Sign::of(*area) } else { exact_area(corner) };
        *area = if sign == Sign::of(*area) { area.abs() } else { 0.0 };
        left |= sign == Sign::Positive;
        right |= sign == Sign::Negative;
        unweighted |= u8::from(sign == Sign::Zero) << corner;
    }
    let ([u, v, w], whole) = (areas, areas[0] + areas[1] + areas[2]);
    (!(left & right)).then(|| ([u / whole, v / whole, w / whole], unweighted))
}
