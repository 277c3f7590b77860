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
        let mut search = Narrowing { scale: self.local.scale, best: None, across: Vector3::zero() };
        let _ = Pair::new(self, other, pose)?.walk(&mut search, f64::INFINITY);
        let Gap { triangles, points, distance } = search.best.ok_or(Error::NoPoints)?;
        let distance = T::from_f64(distance);
        ensure_fits(&[distance], "distance")?;
        Ok(Some(Gap { triangles, points: points.map(Point3::cast), distance }))
    }
}

struct Narrowing<S: Space> {
    best: Option<Gap<S>>,
    /// The direction of that gap.
    across: Vector3<S>,
    /// Of the first mesh's local coordinates.
    scale: f64,
}

/// A gap must be narrower by more than rounding, or parallel faces would all be compared.
const NARROWER: f64 = 1.0 - 1e-14;

impl<S: Space, T: Float> PairSearch<T> for Narrowing<S> {
    fn visit(&mut self, [a, b]: [&Leaf<T>; 2], reach: &mut f64) -> ControlFlow<()> {
        let mut bounds = [[0.0; LEAF_SIZE]; LEAF_SIZE];
        // The best gap so far parts most of what lies around it, and normals part what is parallel.
        let [first, second, _] = directions([a.triangle(0), b.triangle(0)], self.scale);
        for across in [self.across, first, second] {
            let (tops, bottoms) = (furthest(a, across), furthest(b, -across));
            let per_length = 1.0 / Scalar::sqrt(across.length_squared());
            for (row, top) in bounds.iter_mut().zip(tops) {
                for (bound, bottom) in row.iter_mut().zip(bottoms) {
                    *bound = tighter(*bound, (-bottom - top) * per_length);
                }
            }
            if bounds.as_flattened().iter().all(|bound| bound >= reach) {
                return ControlFlow::Continue(());
            }
        }
        for (i, j) in a.lanes().flat_map(|i| b.lanes().map(move |j| (i, j))) {
            let triangles = [a.triangle(i), b.triangle(j)];
            let is_parted = |across| tighter(0.0, parting(triangles, across)) >= *reach;
            if bounds[i][j] >= *reach
                || directions(triangles, self.scale).into_iter().any(is_parted)
                || facing(a.corners(i)).and(facing(b.corners(j))).is_none()
            {
                continue;
            }
            let points = closest_points(triangles);
            let distance = points[0].distance_to(points[1]);
            if self.best.is_none_or(|best| distance < best.distance) {
                let triangles = [a.ids[i] as usize, b.ids[j] as usize];
                self.best = Some(Gap { triangles, points, distance });
                self.across = (points[1] - points[0]).normalize().map_or(self.across, |unit| *unit);
                *reach = distance * NARROWER;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The greater of two lower bounds, unless the second has overflowed.
#[inline(always)]
fn tighter(bound: f64, other: f64) -> f64 {
    if (other > bound) & (other < f64::INFINITY) { other } else { bound }
}

/// Ways from one triangle to another that may part them: each normal, and the line of their middles.
/// Any direction gives a true bound, so their rounding does not matter. Each is zero or about one long.
#[inline(always)]
fn directions<S: Space>(triangles: [Triangle3<S>; 2], scale: f64) -> [Vector3<S>; 3] {
    let [[p, q, r], [u, v, w]] = triangles.map(Triangle3::corners);
    let across = ((u - p) + (v - q) + (w - r)) * scale;
    let normal = |a: Vector3<S>, b: Vector3<S>| {
        let normal = (a * scale).cross(b * scale);
        if normal.dot(across) < 0.0 { -normal } else { normal }
    };
    [normal(q - p, r - p), normal(v - u, w - u), across]
        .map(|way| way * f64::safe_scale(&way.to_array()))
}

/// How far each triangle of a leaf reaches along a direction, times its length.
#[inline(always)]
fn furthest<S: Space, T: Float>(leaf: &Leaf<T>, way: Vector3<S>) -> [f64; LEAF_SIZE] {
    let along = |lane, corner| way.dot(leaf.corner(lane, corner));
    core::array::from_fn(|lane| max(max(along(lane, 0), along(lane, 1)), along(lane, 2)))
}

/// A lower bound on the distance: how far the triangles are apart along a direction.
#[inline(always)]
fn parting<S: Space>([a, b]: [Triangle3<S>; 2], across: Vector3<S>) -> f64 {
    let ([p, q, r], [u, v, w]) = (a.corners(), b.corners());
    let along = |corner: Point3<S>| across.dot(corner - p);
    let (top, bottom) = (max(max(0.0, along(q)), along(r)), min(min(along(u), along(v)), along(w)));
    (bottom - top) / Scalar::sqrt(across.length_squared())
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
