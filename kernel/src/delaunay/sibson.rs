//! Sibson's natural-neighbour interpolation.
//!
//! A site's weight is the area that its Voronoi cell would lose to a new site at the point. That
//! area is summed over the edges of the triangles whose circles hold the point. The Voronoi edge
//! across a Delaunay edge is as long as that, times half the sum of the cotangents of the two
//! opposite angles, so no circumcentre is needed.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::locate::{blend, corner_at, side_at};
use super::voronoi::Voronoi;
use super::walk::{position, positions};
use crate::algebra::scalar::max;
use crate::algebra::{Float, Point2, Scalar, Sign, Space, Vector2};
use crate::error::{Result, ensure_length};
use crate::exact::incircle;
use crate::point_set::Edge;
use crate::primitives::{Cross, Dot, Span};

type Weights = SmallVec<(u32, f64), 16>;

impl<S: Space, T: Float> Voronoi<S, T> {
    /// The sites whose cells a new site at `point` would take area from, each with its share.
    ///
    /// Which sites those are is decided exactly. The shares are rounded, are not negative, and sum to
    /// one. On the hull they are linear, as they are where rounding would leave less than half their
    /// digits. Empty outside the hull, and if the sites are collinear. Fails if the point is not finite.
    pub fn natural_neighbors(&self, point: Point2<S, T>) -> Result<Vec<(u32, T)>> {
        let mut weights = Weights::new();
        self.weigh(point, &mut weights)?;
        Ok(weights.iter().map(|&(site, weight)| (site, T::from_f64(weight))).collect())
    }

    /// The mean of `values`, one for each site, over the [natural neighbours](Self::natural_neighbors)
    /// of `point`. It is smooth except at the sites, and never beyond the neighbours' values.
    /// `None` if there are none. Fails if the point is not finite, or the number of values is wrong.
    pub fn interpolate(&self, values: &[T], point: Point2<S, T>) -> Result<Option<T>> {
        ensure_length("values", self.triangulation.points().len(), values.len())?;
        let mut weights = Weights::new();
        self.weigh(point, &mut weights)?;
        Ok((!weights.is_empty()).then(|| blend(&weights, values)))
    }

    #[inline]
    fn weigh(&self, point: Point2<S, T>, weights: &mut Weights) -> Result<()> {
        let Some((triangle, signs)) = self.triangulation.find(point)? else { return Ok(()) };
        let twins = self.triangulation.surface.twins(triangle);
        let is_on_hull = side_at(signs).is_some_and(|side| twins[side].triangle() == triangle);
        let is_linear = is_on_hull || corner_at(signs).is_some();
        if is_linear || !self.share_lost_areas(triangle, point.cast::<f64>().into(), weights) {
            weights.clear();
            weights.extend(self.triangulation.weights_in(triangle, signs, point)?);
            weights.retain(|&(_, weight)| weight > 0.0);
        }
        Ok(())
    }

    /// Spreads from the triangle that holds the point. Returns whether the shares can be trusted.
    fn share_lost_areas(&self, first: u32, point: [f64; 2], weights: &mut Weights) -> bool {
        let (surface, points) = (&self.triangulation.surface, self.triangulation.points());
        let corners = positions(points, surface.vertices(first));
        let offsets = corners.map(|[x, y]| [x - point[0], y - point[1]]);
        let frame = Frame { scale: f64::safe_scale(offsets.as_flattened()) };
        weights.extend(surface.vertices(first).map(|site| (site, 0.0)));

        let visit = |side: usize| Visit {
            edge: Edge::new(first, side),
            ends: [side as u32, (side as u32 + 1) % 3],
            corners: [corners[side], corners[(side + 1) % 3], corners[(side + 2) % 3]],
        };
        let mut pending = SmallVec::<Visit, 8>::new();
        pending.push(visit(2));
        pending.push(visit(1));
        let (mut next, mut magnitude) = (Some(visit(0)), 0.0);
        while let Some(Visit { edge, ends: [i, j], corners: [a, b, behind] }) = next {
            let twin = surface.twin(edge);
            let apex = surface.apex(twin);
            let ahead = position(points, apex);
            let goes_too = twin != edge && incircle([b, a, ahead, point]) == Sign::Positive;

            let near = frame.cotangent(a, b, behind);
            let far = frame.cotangent(a, b, if goes_too { ahead } else { point });
            let (to_a, to_b) = (frame.between(point, a), frame.between(point, b));
            let step = frame.between(a, b);
            weights[i as usize].1 += (near - far) * to_b.dot(step);
            weights[j as usize].1 -= (near - far) * to_a.dot(step);
            magnitude += (near.abs() + far.abs() + 1.0) * (size(to_a) + size(to_b)) * size(step);

            next = if goes_too {
                let k = weights.len() as u32;
                weights.push((apex, 0.0));
                pending.push(Visit { edge: twin.previous(), ends: [k, j], corners: [ahead, b, a] });
                Some(Visit { edge: twin.next(), ends: [i, k], corners: [a, ahead, b] })
            } else {
                pending.pop()
            };
        }

        let whole: f64 = weights.iter().map(|&(_, area)| max(0.0, area)).sum();
        for (_, area) in weights {
            *area = max(0.0, *area) / whole;
        }
        whole > magnitude * 1e-8
    }
}

/// A side of a triangle whose circle holds the point.
struct Visit {
    edge: Edge,
    /// Where its ends are among the weights.
    ends: [u32; 2],
    /// Its ends, and the triangle's third corner.
    corners: [[f64; 2]; 3],
}

/// At least the length, and enough for the rounding of a product of two to cover its underflow.
#[inline(always)]
fn size(offset: Vector2) -> f64 {
    offset.x.abs() + offset.y.abs() + 1e-140
}

/// Offsets at a scale where their products seldom overflow or underflow.
struct Frame {
    scale: f64,
}

impl Frame {
    #[inline(always)]
    fn between(&self, from: [f64; 2], to: [f64; 2]) -> Vector2 {
        Vector2::new(to[0] - from[0], to[1] - from[1]) * self.scale
    }

    /// Of the angle from `a` to `b`, counter-clockwise around `corner`, which is not on their line.
    #[inline(always)]
    fn cotangent(&self, a: [f64; 2], b: [f64; 2], corner: [f64; 2]) -> f64 {
        let (u, v) = (self.between(corner, a), self.between(corner, b));
        let (dot, cross) = (u.dot(v), u.cross(v));
        if cross.abs() * 4096.0 > dot.abs() + 1e-290 {
            dot / cross
        } else {
            thin_cotangent(a, b, corner)
        }
    }
}

#[cold]
#[inline(never)]
fn thin_cotangent(a: [f64; 2], b: [f64; 2], corner: [f64; 2]) -> f64 {
    let (u, v) = (Span::between(corner, a), Span::between(corner, b));
    f64::quotient(&Dot(u, v), &Cross(u, v))
}
