//! Parts of triangles, and cutting them by a plane.

use alloc::vec::Vec;

use crate::algebra::{Point3, Scalar, Sign, Space, World};
use crate::primitives::{Triangle3, edges, opposite};

/// A triangle of the mesh, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece<S: Space = World, T: Scalar = f64> {
    /// The index of that triangle.
    pub triangle: usize,
    /// Three or more corners, wound as the triangle is: a convex polygon, up to their rounding.
    pub corners: Vec<Point3<S, T>>,
}

/// Where a polygon lies, compared with a plane.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lie {
    Within,
    Behind,
    InFront,
    Across,
}

impl Lie {
    pub(super) fn of<S: Space, T: Scalar>(corners: &[Point3<S, T>], plane: &Divider<S, T>) -> Self {
        let (mut behind, mut in_front) = (false, false);
        for &corner in corners {
            let side = plane.side(corner);
            behind |= side == Sign::Negative;
            in_front |= side == Sign::Positive;
        }
        match (behind, in_front) {
            (false, false) => Self::Within,
            (true, false) => Self::Behind,
            (false, true) => Self::InFront,
            (true, true) => Self::Across,
        }
    }
}

/// The plane of a triangle that has area.
#[derive(Clone, Copy, Debug)]
pub(super) struct Divider<S: Space, T: Scalar>(pub(super) Triangle3<S, T>);

impl<S: Space, T: Scalar> Divider<S, T> {
    /// Positive in front.
    #[inline]
    pub(super) fn side(&self, point: Point3<S, T>) -> Sign {
        let [a, b, c] = self.0.corners();
        T::orient3d([b, a, c, point].map(Point3::to_array))
    }
}

impl<S: Space, T: Scalar> Piece<S, T> {
    /// The part behind the plane, and the part in front.
    pub(super) fn cut(&self, plane: &Divider<S, T>) -> [Self; 2] {
        let sided: Vec<_> =
            self.corners.iter().map(|&corner| (corner, plane.side(corner))).collect();
        [Sign::Positive, Sign::Negative].map(|unwanted| {
            let mut corners = Vec::with_capacity(sided.len() + 1);
            for [(from, side), (to, next_side)] in edges(&sided) {
                corners.extend((side != unwanted).then_some(from));
                if opposite(side, next_side) {
                    corners.push(plane.0.plane_crossing([from, to]));
                }
            }
            Self { triangle: self.triangle, corners }
        })
    }
}
