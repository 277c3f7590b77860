//! How far apart two meshes are.

use core::ops::ControlFlow;

use super::pairs::{Pair, PairSearch};
use super::tree::{Bvh, LEAF_SIZE, Leaf};
use crate::algebra::scalar::{ensure_fits, max, min};
use crate::algebra::{Float, Point3, Scalar, Space, Vector3, World};
use crate::error::{Error, Result};
use crate::primitives::{Proximity, Segment, Triangle3, edges, facing};
use crate::transform::Affine3;

/// Where two surfaces come nearest. All of it is rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap<S: Space = World, T: Scalar = f64> {
    /// A triangle of each mesh. They are as near as any, up to the rounding of the distance.
    pub triangles: [usize; 2],
    /// The point on each, both in the space of the first.
    pub points: [Point3<S, T>; 2],
    /// How far apart they are.
    pub distance: T,
}

impl<S: Space, T: Float> Bvh<S, T> {
    /// Where the surface comes nearest to another, or `None` exactly if they [meet](Self::meets).
    ///
    /// Fails as `meets` does, if one has no triangle with area, or if the distance overflows.
    pub fn gap<B: Space>(
        &self,
        other: &Bvh<B, T>,
        pose: Affine3<B, S, T>,
    ) -> Result<Option<Gap<S, T>>> {
        if self.meets(other, pose)? {
            return Ok(None);
        }
        let mut search = Narrowing { scale: self.local.scale, best: None };
        let _ = Pair::new(self, other, pose)?.walk(&mut search, f64::INFINITY);
        let Gap { triangles, points, distance } = search.best.ok_or(Error::NoPoints)?;
        let distance = T::from_f64(distance);
        ensure_fits(&[distance], "distance")?;
        Ok(Some(Gap { triangles, points: points.map(Point3::cast), distance }))
    }
}

struct Narrowing<S: Space> {
    best: Option<Gap<S>>,
    /// Of the first mesh's local coordinates.
    scale: f64,
}

/// A gap must be narrower by more than rounding, or parallel faces would all be compared.
const NARROWER: f64 = 1.0 - 1e-14;

impl<S: Space, T: Float> PairSearch<T> for Narrowing<S> {
    fn visit(&mut self, [a, b]: [&Leaf<T>; 2], reach: &mut f64) -> ControlFlow<()> {
        // The direction of the best gap so far parts most other pairs by nearly their distance.
        let across =
            self.best.and_then(|Gap { points: [from, to], .. }| (to - from).normalize().ok());
        let across = across.map_or([0.0; 3], |unit| unit.to_array());
        let (tops, bottoms) = (furthest(a, across), furthest(b, across.map(|step| -step)));
        for i in a.lanes() {
            for j in b.lanes() {
                if !is_short(-bottoms[j] - tops[i], *reach) {
                    continue;
                }
                let triangles = [a.triangle(i), b.triangle(j)];
                if is_short(parting(triangles, self.scale), *reach)
                    && facing(a.corners(i)).and(facing(b.corners(j))).is_some()
                {
                    let points = closest_points(triangles);
                    let distance = points[0].distance_to(points[1]);
                    if self.best.is_none_or(|best| distance < best.distance) {
                        let triangles = [a.ids[i] as usize, b.ids[j] as usize];
                        self.best = Some(Gap { triangles, points, distance });
                        *reach = distance * NARROWER;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Whether a lower bound leaves room for a narrower gap. One that overflowed does.
#[inline(always)]
fn is_short(bound: f64, reach: f64) -> bool {
    bound < reach || !bound.is_finite()
}

/// How far each triangle of a leaf reaches along a direction.
#[inline(always)]
fn furthest<T: Float>(leaf: &Leaf<T>, [u, v, w]: [f64; 3]) -> [f64; LEAF_SIZE] {
    core::array::from_fn(|lane| {
        let [a, b, c] = leaf.corners(lane).map(|[x, y, z]| x * u + y * v + z * w);
        max(max(a, b), c)
    })
}

/// A lower bound on the distance: how far the triangles are apart along the line of their middles.
#[inline(always)]
fn parting<S: Space>([a, b]: [Triangle3<S>; 2], scale: f64) -> f64 {
    let ([p, q, r], [u, v, w]) = (a.corners(), b.corners());
    let [q, r, u, v, w] = [q - p, r - p, u - p, v - p, w - p];
    let across: Vector3<S> = (u + v + w - q - r) * scale;
    let near = min(min(across.dot(u), across.dot(v)), across.dot(w));
    (near - max(max(0.0, across.dot(q)), across.dot(r))) / across.length()
}

/// The nearest points of two triangles that do not meet: of two edges, or a corner and its foot.
fn closest_points<S: Space>([a, b]: [Triangle3<S>; 2]) -> [Point3<S>; 2] {
    let (ours, theirs) = (a.corners(), b.corners());
    let mut best = (ours[0].distance_to(theirs[0]), [ours[0], theirs[0]]);
    let mut offer = |points: [Point3<S>; 2]| {
        let distance = points[0].distance_to(points[1]);
        if distance < best.0 {
            best = (distance, points);
        }
    };
    for corner in ours {
        b.closest_point(corner).into_iter().for_each(|foot| offer([corner, foot]));
    }
    for corner in theirs {
        a.closest_point(corner).into_iter().for_each(|foot| offer([foot, corner]));
    }
    for edge in edges(&ours).map(Segment::spanning) {
        edges(&theirs).for_each(|other| offer(edge.closest_points(Segment::spanning(other))));
    }
    best.1
}
