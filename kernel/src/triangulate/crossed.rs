//! Flat faces whose edges cross.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::polygon::triangulate_multipolygon;
use crate::algebra::scalar::{max, min};
use crate::algebra::{Float, Lerp, Point2, Point3, Scalar, Sign, Space, Vector3};
use crate::overlay::{FillRule, crossings_of, fill};
use crate::primitives::{ring_orientation, seen_along};

/// A new vertex, where two edges of a face cross.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FaceCrossing<S: Space, T: Scalar> {
    /// Where it is.
    pub position: Point3<S, T>,
    /// The corners at the ends of one of those edges, as places in the face.
    pub edge: [usize; 2],
    /// How far along that edge it is, from 0 to 1.
    pub t: f64,
}

/// Triangles whose indices are places in a face, or after those, in a list of crossings.
pub(crate) type Filled<S, T> = (Vec<[u32; 3]>, Vec<FaceCrossing<S, T>>);

/// Covers all that a flat face winds around, wound as most of it is. `None` if the face is bent,
/// or has more than eight crossings a corner.
pub(crate) fn fill_face<S: Space, T: Float>(corners: &[Point3<S, T>]) -> Option<Filled<S, T>> {
    let corners: Vec<_> = corners.iter().map(|corner| corner.cast::<f64>()).collect();
    let axis = flat_axis(&corners)?;
    let ring: Vec<Point2<S>> =
        corners.iter().map(|at| seen_along(axis, at.to_array()).into()).collect();
    let key = |point: Point2<S>| point.to_array().map(|value| (value + 0.0).to_bits());
    let edges: BTreeMap<_, _> =
        crossings_of(&ring, 8 * ring.len())?.map(|(at, edge)| (key(at), edge)).collect();
    let mut numbers: BTreeMap<_, _> = (0..ring.len()).rev().map(|at| (key(ring[at]), at)).collect();

    let (region, mut crossings) = (fill([&ring], FillRule::NonZero).ok()?, Vec::new());
    let mut number = |point: Point2<S>| {
        if let Some(&number) = numbers.get(&key(point)) {
            return Some(number as u32);
        }
        let edge = edges.get(&key(point)).map(|&start| [start, (start + 1) % ring.len()])?;
        let [from, to] = edge.map(|end| ring[end]);
        let t = min(1.0, max(0.0, from.distance_to(point) / from.distance_to(to)));
        let mut position = corners[edge[0]].lerp(corners[edge[1]], t).to_array();
        (position[(axis + 1) % 3], position[(axis + 2) % 3]) = (point.x, point.y);
        numbers.insert(key(point), ring.len() + crossings.len());
        crossings.push(FaceCrossing { position: Point3::<S>::from(position).cast(), edge, t });
        Some((ring.len() + crossings.len() - 1) as u32)
    };
    let numbers = region.corners().map(&mut number).collect::<Option<Vec<_>>>()?;
    let is_clockwise = ring_orientation(&ring) == Sign::Negative;
    let wound = |[a, b, c]: [u32; 3]| if is_clockwise { [a, c, b] } else { [a, b, c] };
    let triangles = triangulate_multipolygon(&region).ok()?.into_iter();
    Some((
        triangles.map(|triangle| wound(triangle.map(|at| numbers[at as usize]))).collect(),
        crossings,
    ))
}

/// The axis nearest the normal of some points' plane, if they lie in one as nearly as the digits of
/// a model file allow.
fn flat_axis<S: Space>(corners: &[Point3<S>]) -> Option<usize> {
    const FLATNESS: f64 = 1e-4;
    let offsets = || corners.iter().map(|&corner| corner - corners[0]);
    let longer = |a: Vector3<S>, b: Vector3<S>| if b.length() > a.length() { b } else { a };
    let longest = offsets().reduce(longer)?;
    let along = longest.normalize().ok()?.to_vector();
    let normal = offsets().map(|offset| along.cross(offset)).reduce(longer)?.normalize().ok()?;
    let is_flat = offsets().all(|offset| offset.dot(normal).abs() <= FLATNESS * longest.length());
    let sizes = normal.to_array().map(f64::abs);
    (0..3).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b])).filter(|_| is_flat)
}
