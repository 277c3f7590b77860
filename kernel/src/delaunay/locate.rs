//! Where a point lies in a triangulation, and linear interpolation there.

use super::triangulation::Triangulation;
use super::walk::{Stop, positions, sides_of, walk};
use crate::algebra::scalar::{ensure_finite, max, min};
use crate::algebra::{Float, Point2, Sign, Space};
use crate::error::{Result, ensure_length};

/// Where a point lies in a [`Triangulation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Located {
    /// In no triangle.
    Outside,
    /// Strictly inside the triangle with this index.
    Triangle(usize),
    /// On a side, between its ends. Of two triangles that share it, this names the first.
    Side {
        /// The index of the triangle.
        triangle: usize,
        /// The corner of the triangle that the side starts from.
        side: usize,
    },
    /// At the point with this index.
    Vertex(u32),
}

impl<S: Space, T: Float> Triangulation<S, T> {
    /// Exactly where `point` is. Fails if it is not finite.
    ///
    /// This takes constant expected time where the triangles are well shaped, however their sizes
    /// vary, and longer where many thin ones lie side by side.
    #[inline]
    pub fn locate(&self, point: Point2<S, T>) -> Result<Located> {
        let Some((triangle, signs)) = self.find(point)? else { return Ok(Located::Outside) };
        if let Some(corner) = corner_at(signs) {
            return Ok(Located::Vertex(self.surface.vertices(triangle)[corner]));
        }
        let Some(side) = side_at(signs) else { return Ok(Located::Triangle(triangle as usize)) };
        let twin = self.surface.twins(triangle)[side];
        let (triangle, side) = (triangle, side).min((twin.triangle(), twin.side()));
        Ok(Located::Side { triangle: triangle as usize, side })
    }

    /// The corners of a triangle that holds `point`, and their barycentric weights, each within
    /// 2⁻⁴⁰. None is negative, and on a side, that of the opposite corner is zero.
    /// `None` outside. Fails if the point is not finite.
    #[inline]
    pub fn weights(&self, point: Point2<S, T>) -> Result<Option<[(u32, T); 3]>> {
        let Some((triangle, signs)) = self.find(point)? else { return Ok(None) };
        let weights = self.weights_in(triangle, signs, point)?;
        Ok(Some(weights.map(|(vertex, weight)| (vertex, T::from_f64(weight)))))
    }

    /// The value at `point` of the function that is linear on each triangle, and has one of `values`
    /// at each of the [`points`](Self::points). It is never beyond those at the triangle's corners.
    /// `None` outside. Fails if the point is not finite, or the number of values is wrong.
    #[inline]
    pub fn interpolate(&self, values: &[T], point: Point2<S, T>) -> Result<Option<T>> {
        ensure_length("values", self.points.len(), values.len())?;
        let Some((triangle, signs)) = self.find(point)? else { return Ok(None) };
        Ok(Some(blend(&self.weights_in(triangle, signs, point)?, values)))
    }

    /// A triangle that is inside and holds the point, and the point's sign for each side.
    #[inline]
    pub(super) fn find(&self, point: Point2<S, T>) -> Result<Option<(u32, [Sign; 3])>> {
        ensure_finite(&point.to_array(), "point")?;
        let (point, surface) = (point.cast::<f64>().to_array(), &self.surface);
        let Some(start) = self.starts.item_near(point) else { return Ok(None) };
        Ok(match walk(surface, &self.points, start, point, |edge| surface.twin(edge) == edge) {
            Stop::Before(_) => None,
            Stop::Within(triangle, signs) if triangle < self.inside => Some((triangle, signs)),
            Stop::Within(triangle, signs) => self.inner_neighbor(triangle, signs).map(|inner| {
                (inner, sides_of(positions(&self.points, surface.vertices(inner)), point))
            }),
        })
    }

    /// A triangle that is inside, and shares the corner or the side that a point is on.
    fn inner_neighbor(&self, triangle: u32, signs: [Sign; 3]) -> Option<u32> {
        let is_inside = |&triangle: &u32| triangle < self.inside;
        if let Some(corner) = corner_at(signs) {
            let spokes = self.surface.spokes_around(self.surface.vertices(triangle)[corner]);
            return spokes.map(|spoke| spoke.triangle()).find(is_inside);
        }
        Some(self.surface.twins(triangle)[side_at(signs)?].triangle()).filter(is_inside)
    }

    #[inline]
    pub(super) fn weights_in(
        &self,
        triangle: u32,
        signs: [Sign; 3],
        point: Point2<S, T>,
    ) -> Result<[(u32, f64); 3]> {
        let vertices = self.surface.vertices(triangle);
        let (corners, point) = (positions(&self.points, vertices), point.cast::<f64>());
        let (mut areas, mut magnitude) = ([0.0; 3], 0.0);
        for (corner, area) in areas.iter_mut().enumerate() {
            let (side, next) = ((corner + 1) % 3, (corner + 2) % 3);
            let (a, b) = (Point2::from(corners[side]) - point, Point2::from(corners[next]) - point);
            let (left, right) = (a.x * b.y, a.y * b.x);
            *area = if signs[side] == Sign::Zero { 0.0 } else { max(0.0, left - right) };
            magnitude += left.abs() + right.abs();
        }
        // The areas are off by four roundings of the magnitude at most. The constant is underflow.
        let whole = areas[0] + areas[1] + areas[2];
        let weights = if whole > magnitude / 512.0 + 1e-290 {
            [areas[0] / whole, areas[1] / whole, areas[2] / whole]
        } else {
            point.barycentric_on_triangle(corners.map(Point2::from))?
        };
        Ok([(vertices[0], weights[0]), (vertices[1], weights[1]), (vertices[2], weights[2])])
    }
}

/// The corner that a point with these signs is at.
#[inline]
pub(super) fn corner_at(signs: [Sign; 3]) -> Option<usize> {
    (0..3).find(|&side| signs[side] == Sign::Zero && signs[(side + 2) % 3] == Sign::Zero)
}

/// A side that a point with these signs is on.
#[inline]
pub(super) fn side_at(signs: [Sign; 3]) -> Option<usize> {
    signs.iter().position(|&sign| sign == Sign::Zero)
}

/// The weighted mean, held between the values that have weight, so that a flat area stays flat.
#[inline]
pub(super) fn blend<T: Float>(weights: &[(u32, f64)], values: &[T]) -> T {
    let (mut mean, mut least, mut most) = (0.0, f64::INFINITY, f64::NEG_INFINITY);
    for &(vertex, weight) in weights.iter().filter(|(_, weight)| *weight > 0.0) {
        let value = values[vertex as usize].into();
        mean += weight * value;
        least = min(least, value);
        most = max(most, value);
    }
    T::from_f64(min(max(mean, least), most))
}
