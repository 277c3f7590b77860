//! Sums of squared distances from planes.

use crate::algebra::Vector3;

/// A weighted sum of squared distances from planes, as a function of the step from a vertex.
/// Keeping it about its own vertex leaves nothing large to cancel.
#[derive(Clone, Copy, Default)]
pub(super) struct Quadric {
    /// xx, yy, zz, yz, zx and xy of the symmetric matrix.
    matrix: [f64; 6],
    /// Half the gradient at the vertex.
    slope: [f64; 3],
    value: f64,
}

impl Quadric {
    /// For the plane through the vertex with this normal, times the square of its length and `weight`.
    #[inline]
    pub(super) fn plane(normal: Vector3, weight: f64) -> Self {
        let [x, y, z] = normal.to_array();
        let matrix = [x * x, y * y, z * z, y * z, z * x, x * y].map(|entry| entry * weight);
        Self { matrix, ..Self::default() }
    }

    /// The sum of the planes' weights.
    #[inline]
    pub(super) fn weight(&self) -> f64 {
        self.matrix[0] + self.matrix[1] + self.matrix[2]
    }

    #[inline]
    fn times(&self, step: Vector3) -> Vector3 {
        let ([xx, yy, zz, yz, zx, xy], [x, y, z]) = (self.matrix, step.to_array());
        Vector3::new(xx * x + xy * y + zx * z, xy * x + yy * y + yz * z, zx * x + yz * y + zz * z)
    }

    #[inline]
    pub(super) fn at(&self, step: Vector3) -> f64 {
        (self.times(step) + Vector3::from(self.slope) * 2.0).dot(step) + self.value
    }

    /// The step to where it is least, with a spring of this share of its weight pulling back.
    pub(super) fn least(&self, spring: f64) -> Vector3 {
        let weight = self.weight();
        let [xx, yy, zz, yz, zx, xy] = self.matrix.map(|entry| entry / weight);
        let rows = [[xx + spring, xy, zx], [xy, yy + spring, yz], [zx, yz, zz + spring]];
        let ([a, b, c], [x, y, z]) = (rows.map(Vector3::from), self.slope);
        (b.cross(c) * x + c.cross(a) * y + a.cross(b) * z) / (-weight * a.dot(b.cross(c)))
    }

    /// The same function, about the vertex that is a step away.
    #[inline]
    pub(super) fn moved(&self, step: Vector3) -> Self {
        let slope = (self.times(step) + self.slope.into()).into();
        Self { matrix: self.matrix, slope, value: self.at(step) }
    }

    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        self.matrix.iter_mut().zip(other.matrix).for_each(|(sum, term)| *sum += term);
        self.slope.iter_mut().zip(other.slope).for_each(|(sum, term)| *sum += term);
        self.value += other.value;
    }
}
