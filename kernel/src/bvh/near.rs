//! The point of a mesh that is nearest to another.

use core::array::from_fn;
use core::ops::ControlFlow;

use super::bounds::Bounds;
use super::local::{MARGIN, enclose, past, within_horizon};
use super::tree::{Bvh, Leaf, Node, WIDTH};
use super::walk::{Key, Search, Stack, UNLIMITED};
use crate::algebra::scalar::{ensure_finite, ensure_fits, max};
use crate::algebra::{Float, Point3, Scalar, Space, World};
use crate::error::{Error, Result};
use crate::primitives::{Proximity, Triangle3};

/// The point of a mesh's surface that is nearest to another. All of it is rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest<S: Space = World, T: Scalar = f64> {
    /// The index of a triangle that is as near as any, up to the rounding of the distance.
    pub triangle: usize,
    /// The point on that triangle.
    pub point: Point3<S, T>,
    /// How far it is.
    pub distance: T,
}

impl<S: Space, T: Float> Bvh<S, T> {
    /// The point of the surface nearest to `point`. Triangles of no area count.
    /// Fails if there are no triangles, the point is not finite, or the distance overflows.
    pub fn closest_point(&self, point: Point3<S, T>) -> Result<Nearest<S, T>> {
        ensure_finite(&point.to_array(), "point")?;
        let point = point.cast::<f64>();
        let place = self.local.place(point.into());
        let everywhere = Bounds::new([f32::MIN; 3], [f32::MAX; 3]);
        let around = if within_horizon(place) { enclose(place) } else { everywhere };
        let mut search = Approach { point, around, scale: self.local.scale, best: Ok(None) };
        let _ = self.walk(&mut search, UNLIMITED, &mut Stack::new());
        let Nearest { triangle, point, distance } = search.best?.ok_or(Error::NoPoints)?;
        let distance = T::from_f64(distance);
        ensure_fits(&[distance], "distance")?;
        Ok(Nearest { triangle, point: point.cast(), distance })
    }
}

/// Its keys are squares of local distances.
struct Approach<S: Space> {
    point: Point3<S>,
    around: Bounds,
    scale: f64,
    best: Result<Option<Nearest<S>>>,
}

impl<S: Space> Approach<S> {
    fn nearest_with<T: Float>(&self, leaf: &Leaf<T>) -> Result<Option<Nearest<S>>> {
        let mut best = *self.best.as_ref().map_err(Error::clone)?;
        for (id, triangle) in leaf.triangles() {
            let beats = |point: Point3<S>| {
                best.is_none_or(|best| point.distance_to(self.point) < best.distance)
            };
            let ruled_out = best.is_some_and(|best| is_beyond(triangle, self.point, best.distance));
            if !ruled_out && beats(triangle.bounds().clamp(self.point)) {
                let point = triangle.closest_point(self.point)?;
                if beats(point) {
                    let distance = point.distance_to(self.point);
                    best = Some(Nearest { triangle: id as usize, point, distance });
                }
            }
        }
        Ok(best)
    }
}

/// Whether a plane that far from `point` parts it from the triangle. For a small, distant triangle
/// this rules out far more than its box does.
#[inline]
fn is_beyond<S: Space>(triangle: Triangle3<S>, point: Point3<S>, distance: f64) -> bool {
    let [a, b, c] = triangle.corners();
    let (a, b, c) = (a - point, b - point, c - point);
    let towards = a + b + c;
    let plane = distance * towards.length_squared().sqrt() + f64::MIN_POSITIVE;
    (towards.dot(a) > plane) & (towards.dot(b) > plane) & (towards.dot(c) > plane)
}

impl<S: Space, T: Float> Search<'_, T> for Approach<S> {
    fn admit(&self, node: &Node, limit: Key) -> (u8, [Key; WIDTH]) {
        let gap = |axis: usize, lane: usize| {
            let (low, high) = (node.planes[2 * axis][lane], node.planes[2 * axis + 1][lane]);
            let gap = max(max(0.0, low - self.around.high(axis)), self.around.low(axis) - high);
            gap * gap
        };
        let keys: [Key; WIDTH] =
            from_fn(|lane| (gap(0, lane) + gap(1, lane) + gap(2, lane)).to_bits().cast_signed());
        (keys.iter().rfold(0, |bits, &key| bits << 1 | u8::from(key < limit)), keys)
    }

    fn visit(&mut self, leaf: &Leaf<T>, limit: &mut Key) -> ControlFlow<()> {
        self.best = self.nearest_with(leaf);
        let Ok(Some(best)) = self.best else { return ControlFlow::Break(()) };
        let distance = best.distance * self.scale * (1.0 + MARGIN);
        *limit = past(distance * distance, 1.0).to_bits().cast_signed();
        ControlFlow::Continue(())
    }
}
