//! A triangle in space, ready to say which side of it points are on.

use crate::algebra::{Ring, Scalar, Sign};
use crate::exact::{orient2d, orient3d};
pub(super) use crate::primitives::seen_along;

pub(super) type Place = [f64; 3];

/// An axis along which a triangle has area, and which way it faces along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Facing {
    axis: u8,
    pub(super) sign: Sign,
}

impl Facing {
    /// For a triangle of no area, or one that has been merged into another.
    pub(super) const NOWHERE: Self = Self { axis: 0, sign: Sign::Zero };

    /// The axis is the one nearest the normal, as far as floats can tell.
    #[inline]
    pub(super) fn of(corners: [Place; 3]) -> Self {
        let along = |axis: usize| {
            let [a, b, c] = corners;
            let sign = orient2d([seen_along(axis, a), seen_along(axis, b), seen_along(axis, c)]);
            Self { axis: axis as u8, sign }
        };
        let nearest = along(largest_axis(normal(corners)));
        if nearest.sign != Sign::Zero {
            return nearest;
        }
        (0..3).map(along).find(|facing| facing.sign != Sign::Zero).unwrap_or(Self::NOWHERE)
    }

    #[inline]
    pub(super) fn axis(self) -> usize {
        self.axis.into()
    }
}

/// A triangle that has area.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub(super) corners: [Place; 3],
    pub(super) facing: Facing,
    pub(super) normal: Product,
}

/// The rounded cross product of two rounded differences.
#[derive(Clone, Copy)]
pub(super) struct Product {
    pub(super) value: Place,
    /// The sizes of its terms.
    magnitude: Place,
}

/// Far more than underflow loses.
const UNDERFLOW: f64 = 1e-120;

impl Product {
    #[inline(always)]
    pub(super) fn new(u: Place, v: Place) -> Self {
        let size = |i: usize, j: usize| (u[i] * v[j]).abs() + (u[j] * v[i]).abs() + UNDERFLOW;
        Self { value: cross(u, v), magnitude: [size(1, 2), size(2, 0), size(0, 1)] }
    }

    /// The sign of the dot product with a third difference if floats can tell it, and else 0.
    /// The bound is that of the filter of `orient3d`.
    #[inline(always)]
    pub(super) fn clear_sign(&self, offset: Place) -> i32 {
        let size = dot(self.magnitude, [offset[0].abs(), offset[1].abs(), offset[2].abs()]);
        let (height, error) = (dot(self.value, offset), 4.5 * f64::EPSILON * (size + UNDERFLOW));
        i32::from(height > error) - i32::from(height < -error)
    }
}

impl Facet {
    #[inline(always)]
    pub(super) fn new(corners @ [a, b, c]: [Place; 3], facing: Facing) -> Self {
        Self { corners, facing, normal: Product::new(minus(b, a), minus(c, a)) }
    }

    /// Exactly which side a point is on: positive in front.
    #[inline(always)]
    pub(super) fn side(&self, point: Place) -> Sign {
        match self.clear_side(point) {
            0 => self.close_side(point),
            side => Sign::of(side),
        }
    }

    /// 1 or −1 if floats can tell the side, and else 0.
    #[inline(always)]
    pub(super) fn clear_side(&self, point: Place) -> i32 {
        self.normal.clear_sign(minus(point, self.corners[0]))
    }

    #[inline(never)]
    pub(super) fn close_side(&self, point: Place) -> Sign {
        let ([a, b, c], axis) = (self.corners, self.facing.axis());
        if is_level(self.corners, axis) {
            return Sign::of(point[axis] - a[axis]) * self.facing.sign;
        }
        -orient3d([a, b, c, point])
    }
}

/// Whether a triangle is perpendicular to an axis.
#[inline]
pub(super) fn is_level([a, b, c]: [Place; 3], axis: usize) -> bool {
    a[axis] == b[axis] && a[axis] == c[axis]
}

#[inline(always)]
pub(super) fn largest_axis(vector: Place) -> usize {
    let [x, y, z] = [vector[0].abs(), vector[1].abs(), vector[2].abs()];
    if z >= x && z >= y { 2 } else { usize::from(y >= x) }
}

/// A rounded normal, twice as long as the area.
#[inline(always)]
pub(super) fn normal([a, b, c]: [Place; 3]) -> Place {
    cross(minus(b, a), minus(c, a))
}

#[inline(always)]
pub(super) fn minus(a: Place, b: Place) -> Place {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub(super) fn dot<R: Ring>([a, b, c]: [R; 3], [x, y, z]: [R; 3]) -> R {
    a * x + b * y + c * z
}

#[inline(always)]
pub(super) fn cross<R: Ring>([a, b, c]: [R; 3], [x, y, z]: [R; 3]) -> [R; 3] {
    [b.clone() * z.clone() - c.clone() * y.clone(), c * x.clone() - a.clone() * z, a * y - b * x]
}

/// The rounded weights of a triangle's corners at a point near it, seen along an axis.
pub(super) fn barycentrics(corners: [Place; 3], axis: usize, point: Place) -> [f64; 3] {
    let offsets = corners.map(|corner| seen_along(axis, minus(corner, point)));
    let scale = f64::safe_scale(offsets.as_flattened());
    let [a, b, c] = offsets.map(|[x, y]| [x * scale, y * scale]);
    let areas = [[b, c], [c, a], [a, b]].map(|[from, to]| from[0] * to[1] - from[1] * to[0]);
    let weights = areas.map(|area| area / (areas[0] + areas[1] + areas[2]));
    if weights.iter().all(|weight| weight.is_finite()) { weights } else { [1.0 / 3.0; 3] }
}
