//! The point of a mesh that is nearest to another.

use core::ops::ControlFlow;

use fearless_simd::{dispatch, f32x8, i32x8, prelude::*};

use super::bounds::Bounds;
use super::feet::{Feet, feet};
use super::local::{MARGIN, past, within_horizon};
use super::tree::{Bvh, LEAF_SIZE, Leaf, Node, WIDTH};
use super::walk::{Key, Search, Stack};
use crate::algebra::scalar::{ensure_finite, ensure_fits, min};
use crate::algebra::{Float, Point3, Scalar, Space, World};
use crate::error::{Error, Result};
use crate::primitives::Proximity;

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

/// A triangle's leaf and lane, and its nearest point if floats can tell that.
type Winner<'a, S, T> = (&'a Leaf<T>, usize, Option<Point3<S>>);

impl<S: Space, T: Float> Bvh<S, T> {
    /// The point of the surface nearest to `point`. Triangles of no area count.
    /// Fails if there are no triangles, the point is not finite, or the distance overflows.
    pub fn closest_point(&self, point: Point3<S, T>) -> Result<Nearest<S, T>> {
        ensure_finite(&point.to_array(), "point")?;
        let query = point.cast::<f64>();
        let Some((leaf, lane, foot)) = self.nearest_triangle(query, f64::INFINITY) else {
            return Err(Error::NoPoints);
        };
        let point = foot.map_or_else(|| leaf.triangle(lane).closest_point(query), Ok)?;
        let distance = T::from_f64(point.distance_to(query));
        ensure_fits(&[distance], "distance")?;
        Ok(Nearest { triangle: leaf.ids[lane] as usize, point: point.cast(), distance })
    }

    /// Whether any triangle is within a finite `distance` of a finite point, up to rounding.
    pub(crate) fn is_within(&self, point: Point3<S>, distance: f64) -> bool {
        self.nearest_triangle(point, distance).is_some()
    }

    /// With a finite reach, the first that is found within that will do.
    fn nearest_triangle(&self, point: Point3<S>, reach: f64) -> Option<Winner<'_, S, T>> {
        dispatch!(self.instructions.level(), simd => {
            let mut search = Approach {
                simd,
                point,
                around: self.local.around_point(point.into()),
                scale: self.local.scale,
                unit: 1.0 / self.local.scale,
                is_near: within_horizon(self.local.place(point.into())),
                distance: reach,
                takes_any: reach.is_finite(),
                best: None,
            };
            let limit = key_beyond(reach * self.local.scale);
            let _ = self.walk(&mut search, limit, &mut Stack::new());
            let (leaf, lane) = search.best?;
            let foot = feet(simd, leaf, point.into(), search.scale).point(lane, leaf.triangle(lane));
            Some((leaf, lane, foot.filter(|_| search.is_near)))
        })
    }
}

/// A key beyond every box within a local distance. Keys are squares of those.
#[inline(always)]
pub(super) fn key_beyond(distance: f64) -> Key {
    let padded = distance * (1.0 + MARGIN);
    past(padded * padded, 1.0).to_bits().cast_signed()
}

/// The children of a node that are nearer to a box than the limit, and their keys.
#[inline(always)]
#[expect(clippy::disallowed_methods, reason = "integers have one maximum everywhere")]
pub(super) fn admit_near<V: Simd>(
    simd: V,
    node: &Node,
    around: &Bounds,
    limit: Key,
) -> (u8, [Key; WIDTH]) {
    let mut sum = f32x8::splat(simd, 0.0);
    for axis in 0..3 {
        let before = f32x8::simd_from(simd, node.planes[2 * axis]) - around.high(axis);
        let after = f32x8::splat(simd, around.low(axis))
            - f32x8::simd_from(simd, node.planes[2 * axis + 1]);
        let (before, after): (i32x8<V>, i32x8<V>) = (before.bitcast(), after.bitcast());
        let gap: f32x8<V> = before.max(after).max(0).bitcast();
        sum += gap * gap;
    }
    let keys: i32x8<V> = sum.bitcast();
    (keys.simd_lt(limit).to_bitmask() as u8, keys.into())
}

struct Approach<'a, V: Simd, S: Space, T> {
    simd: V,
    point: Point3<S>,
    around: Bounds,
    scale: f64,
    /// The length of one local unit.
    unit: f64,
    /// Whether scaled offsets from the point are safe to multiply.
    is_near: bool,
    distance: f64,
    takes_any: bool,
    best: Option<(&'a Leaf<T>, usize)>,
}

impl<'a, V: Simd, S: Space, T: Float> Search<'a, T> for Approach<'a, V, S, T> {
    #[inline(always)]
    fn admit(&self, node: &Node, limit: Key) -> (u8, [Key; WIDTH]) {
        admit_near(self.simd, node, &self.around, limit)
    }

    #[inline(always)]
    fn visit(&mut self, leaf: &'a Leaf<T>, limit: &mut Key) -> ControlFlow<()> {
        const ALL: u8 = (1 << LEAF_SIZE) - 1;
        let Feet { distances, doubtful, .. } = feet(self.simd, leaf, self.point.into(), self.scale);
        let doubtful = if self.is_near { doubtful } else { ALL };
        if doubtful == 0 {
            let least = min(min(distances[0], distances[1]), min(distances[2], distances[3]));
            let lane = distances.simd_eq(least).to_bitmask().trailing_zeros() as usize;
            return self.offer(least * self.unit, leaf, lane, limit);
        }
        for lane in leaf.lanes() {
            if doubtful >> lane & 1 == 0 {
                self.offer(distances[lane] * self.unit, leaf, lane, limit)?;
            } else if !self.is_near || distances[lane] * self.unit <= self.distance {
                self.offer(careful_distance(leaf, lane, self.point), leaf, lane, limit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl<'a, V: Simd, S: Space, T: Float> Approach<'a, V, S, T> {
    #[inline(always)]
    fn offer(
        &mut self,
        distance: f64,
        leaf: &'a Leaf<T>,
        lane: usize,
        limit: &mut Key,
    ) -> ControlFlow<()> {
        if distance < self.distance || (distance == self.distance && self.best.is_none()) {
            (self.distance, self.best) = (distance, Some((leaf, lane)));
            *limit = key_beyond(distance * self.scale);
            if self.takes_any {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

#[cold]
fn careful_distance<S: Space, T: Float>(leaf: &Leaf<T>, lane: usize, point: Point3<S>) -> f64 {
    leaf.triangle(lane).distance_to(point).unwrap_or(f64::INFINITY)
}
