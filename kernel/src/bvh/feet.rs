//! The distances from a point to four triangles, in floats.

use fearless_simd::{f64x4, prelude::*};

use super::tree::{LEAF_SIZE, Leaf};
use crate::algebra::{Float, Lerp, Point3, Space};
use crate::primitives::Triangle3;

/// Below this square of the sine of its first angle, a triangle's rounded normal is not trusted.
const THIN: f64 = 1e-6;

/// Scaled lengths below this may underflow in products of six.
const TINY: f64 = 1e-40;

/// What floats can tell of the distances.
pub(super) struct Feet<V: Simd> {
    /// Right to rounding at the size of the offsets. In a doubtful lane it is only a lower bound.
    pub(super) distances: f64x4<V>,
    /// A bit for each triangle that is too thin or too small.
    pub(super) doubtful: u8,
    /// A bit for each triangle whose nearest point is within its edges.
    over: u8,
    /// The second and third corners' weights in the foot on the plane.
    weights: [f64x4<V>; 2],
    /// For the edge from each corner, the square of its distance and the parameter of the foot.
    edges: [[f64x4<V>; 2]; 3],
}

impl<V: Simd> Feet<V> {
    /// The nearest point of the triangle in a lane, unless that is doubtful or overflows.
    #[inline(always)]
    pub(super) fn point<S: Space>(&self, lane: usize, triangle: Triangle3<S>) -> Option<Point3<S>> {
        let corners @ [a, b, c] = triangle.corners();
        let point = if self.over >> lane & 1 == 1 {
            a + ((b - a) * self.weights[0][lane] + (c - a) * self.weights[1][lane])
        } else {
            let nearer = |i: usize, j: usize| {
                if self.edges[j][0][lane] < self.edges[i][0][lane] { j } else { i }
            };
            let edge = nearer(nearer(0, 1), 2);
            corners[edge].lerp(corners[(edge + 1) % 3], self.edges[edge][1][lane])
        };
        (self.doubtful >> lane & 1 == 0 && point.is_finite())
            .then(|| triangle.bounds().clamp(point))
    }
}

#[derive(Clone, Copy)]
struct Vectors<V: Simd>([f64x4<V>; 3]);

impl<V: Simd> Vectors<V> {
    #[inline(always)]
    fn offsets<T: Float>(
        simd: V,
        leaf: &Leaf<T>,
        corner: usize,
        point: [f64; 3],
        scale: f64,
    ) -> Self {
        let [x, y, z] =
            [leaf.wide(simd, 0, corner), leaf.wide(simd, 1, corner), leaf.wide(simd, 2, corner)];
        Self([(x - point[0]) * scale, (y - point[1]) * scale, (z - point[2]) * scale])
    }

    #[inline(always)]
    fn minus(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }

    #[inline(always)]
    fn dot(self, Self([x, y, z]): Self) -> f64x4<V> {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    fn cross(self, Self([x, y, z]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    /// The square of the distance from the origin to the edge from here to `self - back`, and
    /// the parameter of the foot.
    #[inline(always)]
    fn edge(self, simd: V, back: Self) -> [f64x4<V>; 2] {
        let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
        let t = self.dot(back) / back.dot(back);
        let t = t.simd_gt(zero).select(lesser(t, one), zero);
        let foot = self.minus(Self([back.0[0] * t, back.0[1] * t, back.0[2] * t]));
        [foot.dot(foot), t]
    }
}

#[inline(always)]
fn lesser<V: Simd>(a: f64x4<V>, b: f64x4<V>) -> f64x4<V> {
    a.simd_lt(b).select(a, b)
}

/// The distances times `scale`, which must leave them below 10⁴⁰.
#[inline(always)]
pub(super) fn feet<V: Simd, T: Float>(
    simd: V,
    leaf: &Leaf<T>,
    point: [f64; 3],
    scale: f64,
) -> Feet<V> {
    let a = Vectors::offsets(simd, leaf, 0, point, scale);
    let b = Vectors::offsets(simd, leaf, 1, point, scale);
    let c = Vectors::offsets(simd, leaf, 2, point, scale);
    let (ba, cb, ac) = (a.minus(b), b.minus(c), c.minus(a));
    let edges = [a.edge(simd, ba), b.edge(simd, cb), c.edge(simd, ac)];
    let to_edges = lesser(lesser(edges[0][0], edges[1][0]), edges[2][0]);

    let normal = ac.cross(ba);
    let (area, height) = (normal.dot(normal), normal.dot(a));
    let [u, v, w] = [normal.dot(cb.cross(b)), normal.dot(ac.cross(c)), normal.dot(ba.cross(a))];
    let is_over = u.simd_gt(0.0) & v.simd_gt(0.0) & w.simd_gt(0.0);
    let (first, second) = (ba.dot(ba), ac.dot(ac));
    let is_sound = area.simd_gt(first * second * THIN + TINY * TINY * TINY * TINY);
    let mut distances = (is_over & is_sound).select(height * height / area, to_edges).sqrt();

    let doubtful = !(is_sound.to_bitmask() as u8) & ((1 << LEAF_SIZE) - 1);
    if doubtful != 0 {
        // No point of a thin triangle is further from an edge than the triangle is wide.
        let width = (lesser(first, second) * (4.0 * THIN)).sqrt() + 4.0 * TINY;
        distances = is_sound.select(distances, distances - width);
    }
    Feet {
        distances,
        doubtful,
        over: is_over.to_bitmask() as u8,
        weights: [v / area, w / area],
        edges,
    }
}
