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

type Weights = SmallVec<[(u32, f64); 16]>;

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
            weights.retain(|&mut (_, weight)| weight > 0.0);
        }
        Ok(())
    }

    /// Spreads from the triangle that holds the point. Returns whether the shares can be trusted.
    fn share_lost_areas(&self, first: u32, point: [f64; 2], weights: &mut Weights) -> bool {
        let (surface, points) = (&self.triangulation.surface, self.triangulation.points());
        let corners = positions(points, surface.vertices(first));
        let offsets = corners.map(|[x, y]| [x - point[0], y - point[1]]);
        let frame = Frame { point, scale: f64::safe_scale(offsets.as_flattened()) };
        weights.extend(surface.vertices(first).map(|site| (site, 0.0)));

        // Each is an edge of a triangle that goes, where its ends are among the weights, and the
        // triangle's third corner.
        let mut pending: SmallVec<[(Edge, [usize; 2], [f64; 2]); 8]> = SmallVec::new();
        for side in 0..3 {
            pending.push((Edge::new(first, side), [side, (side + 1) % 3], corners[(side + 2) % 3]));
        }
        let mut magnitude = 0.0;
        while let Some((edge, [i, j], behind)) = pending.pop() {
            let (a, b) = (position(points, weights[i].0), position(points, weights[j].0));
            let twin = surface.twin(edge);
            let apex = surface.apex(twin);
            let ahead = position(points, apex);
            let goes_too = twin != edge && incircle([b, a, ahead, point]) == Sign::Positive;
            if goes_too {
                pending.push((twin.next(), [i, weights.len()], b));
                pending.push((twin.previous(), [weights.len(), j], a));
                weights.push((apex, 0.0));
            }

            let near = frame.cotangent(a, b, behind);
            let far = frame.cotangent(a, b, if goes_too { ahead } else { point });
            let step = frame.between(a, b);
            let to_a = frame.between(frame.point, b).dot(step);
            let to_b = -frame.between(frame.point, a).dot(step);
            weights[i].1 += (near - far) * to_a;
            weights[j].1 += (near - far) * to_b;
            magnitude += (near.abs() + far.abs()) * (to_a.abs() + to_b.abs());
        }

        let whole: f64 = weights.iter().map(|&(_, area)| max(0.0, area)).sum();
        for (_, area) in weights {
            *area = max(0.0, *area) / whole;
        }
        whole > magnitude * 1e-7
    }
}

/// Offsets at a scale where their products neither overflow nor underflow.
struct Frame {
    point: [f64; 2],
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
