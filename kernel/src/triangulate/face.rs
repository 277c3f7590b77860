//! Faces of meshes: rings in space that are planar, or nearly.

use alloc::vec;
use alloc::vec::Vec;

use super::boundary::{Boundary, ensure_countable};
use super::error::{Corner, TriangulationError};
use super::sweep::Sweep;
use crate::algebra::scalar::abs;
use crate::algebra::{Float, Point2, Point3, Sign, Space, Vector3};
use crate::primitives::ring_orientation;

/// Exactly n − 2 triangles for a face of n corners, as indices into them, wound as the face is.
/// Fewer than three corners give none.
///
/// The face is seen along the axis nearest its normal, so it need not be quite planar. It may be
/// concave, touch itself, or walk a bridge to a hole and back. Corners that add no area, such as
/// repeats and spikes, get triangles of no area. A convex quad is cut from its first corner.
///
/// Fails if the face crosses itself, a corner is not finite, or there are more than 2³⁰.
///
/// ```
/// use uvn_kernel::prelude::*;
/// use uvn_kernel::triangulate::triangulate_face;
///
/// let dart = [[0.0, 0.0], [2.0, 1.0], [4.0, 0.0], [2.0, 4.0]].map(|[x, z]| point3(x, 7.0, z));
/// assert_eq!(triangulate_face(&dart), Ok(vec![[1, 2, 3], [1, 3, 0]]));
/// ```
pub fn triangulate_face<S: Space, T: Float>(
    corners: &[Point3<S, T>],
) -> Result<Vec<[u32; 3]>, TriangulationError> {
    ensure_countable(corners.len())?;
    Point3::ensure_all_finite(corners)?;
    match *corners {
        [] | [_] | [_, _] => Ok(Vec::new()),
        [_, _, _] => Ok(vec![[0, 1, 2]]),
        [a, b, c, d] => split_quad([a, b, c, d]).map_or_else(|| sweep_face(corners), Ok),
        _ => sweep_face(corners),
    }
}

/// Cuts along a diagonal that has the other two corners on opposite sides.
#[inline]
fn split_quad<S: Space, T: Float>([a, b, c, d]: [Point3<S, T>; 4]) -> Option<Vec<[u32; 3]>> {
    let [axis, ..] = axes_by_size((c - a).cross(d - b));
    let [a, b, c, d] = [a, b, c, d].map(|corner| seen_along(axis, corner).to_array());
    let agree = |one, other| (T::orient2d(one) as i8) * (T::orient2d(other) as i8) > 0;
    if agree([a, b, c], [a, c, d]) {
        Some(vec![[0, 1, 2], [0, 2, 3]])
    } else {
        agree([b, c, d], [b, d, a]).then(|| vec![[1, 2, 3], [1, 3, 0]])
    }
}

fn sweep_face<S: Space, T: Float>(
    corners: &[Point3<S, T>],
) -> Result<Vec<[u32; 3]>, TriangulationError> {
    let mut triangles = Vec::with_capacity(corners.len() - 2);
    let kept = trim_spikes(corners, &mut triangles);
    // The rounded normal only ranks the axes. A view that shows no area must still show no crossing.
    for axis in axes_by_size(rough_normal(corners)) {
        let ring: Vec<_> = kept.iter().map(|&id| seen_along(axis, corners[id as usize])).collect();
        let orientation = ring_orientation(&ring);
        let clockwise = orientation == Sign::Negative;
        let mut boundary = Boundary::with_capacity(ring.len())?;
        boundary.add_ring(ring.iter().map(|corner| corner.to_array().map(Into::into)), clockwise);
        let swept = Sweep::run(boundary).map_err(|error| renumber(error, corners, &kept))?;
        triangles.extend(swept.triangles.into_iter().map(|[a, b, c]| {
            (if clockwise { [a, c, b] } else { [a, b, c] }).map(|place| kept[place as usize])
        }));
        if orientation != Sign::Zero {
            break;
        }
    }
    if triangles.len() > corners.len() - 2 {
        return Err(TriangulationError::Tangled(Corner { ring: 0, index: 0 }));
    }
    // A face that is pinched to a point or a line needs fewer triangles than it has corners for.
    triangles.resize(corners.len() - 2, [0; 3]);
    Ok(triangles)
}

/// Cuts off each corner where the face stands still or turns straight back. Returns the others.
fn trim_spikes<S: Space, T: Float>(corners: &[Point3<S, T>], cut: &mut Vec<[u32; 3]>) -> Vec<u32> {
    let mut try_cut = |ids: [u32; 3]| {
        let [a, b, c] = ids.map(|id| corners[id as usize]);
        let [p, q, r] = [a, b, c].map(Point3::to_array);
        let advances = (p < q && q < r) || (p > q && q > r);
        let flat = |axis| T::orient2d([a, b, c].map(|p| seen_along(axis, p).to_array()));
        let spike = !advances && (0..3).all(|axis| flat(axis) == Sign::Zero);
        cut.extend(spike.then_some(ids));
        spike
    };
    let mut kept = Vec::with_capacity(corners.len());
    for id in 0..corners.len() as u32 {
        while let [.., a, b] = kept[..]
            && try_cut([a, b, id])
        {
            kept.pop();
        }
        kept.push(id);
    }
    let mut ring = &kept[..];
    while ring.len() >= 3 {
        let last = ring.len() - 1;
        if try_cut([ring[last - 1], ring[last], ring[0]]) {
            ring = &ring[..last];
        } else if try_cut([ring[last], ring[0], ring[1]]) {
            ring = &ring[1..];
        } else {
            break;
        }
    }
    ring.to_vec()
}

/// Newell's normal, at a scale where it neither overflows nor underflows.
fn rough_normal<S: Space, T: Float>(corners: &[Point3<S, T>]) -> Vector3<S, T> {
    let offsets = corners.iter().map(|&corner| corner - corners[0]);
    let scales = offsets.clone().map(|offset| T::safe_scale(&offset.to_array()));
    let scale = scales.reduce(crate::algebra::scalar::min).unwrap_or(T::one());
    offsets.clone().zip(offsets.skip(1)).map(|(a, b)| (a * scale).cross(b * scale)).sum()
}

#[inline]
fn axes_by_size<S: Space, T: Float>(normal: Vector3<S, T>) -> [usize; 3] {
    let mut axes = [0, 1, 2];
    for place in [1, 0, 1] {
        if abs(normal[axes[place]]) < abs(normal[axes[place + 1]]) {
            axes.swap(place, place + 1);
        }
    }
    axes
}

#[inline]
fn seen_along<S: Space, T: Float>(axis: usize, point: Point3<S, T>) -> Point2<S, T> {
    Point2::new(point[(axis + 1) % 3], point[(axis + 2) % 3])
}

/// Names the edges of an error as they were before trimming.
fn renumber<P: PartialEq>(
    error: TriangulationError,
    corners: &[P],
    kept: &[u32],
) -> TriangulationError {
    let original = |corner: Corner| {
        let [from, to] = [corner.index, (corner.index + 1) % kept.len()].map(|i| kept[i] as usize);
        let passed = (from..corners.len()).chain(0..from).take_while(|&id| id != to);
        let last_repeat = passed.filter(|&id| corners[id] == corners[from]).last();
        Corner { index: last_repeat.unwrap_or(from), ..corner }
    };
    match error {
        TriangulationError::EdgesCross(a, b) => {
            TriangulationError::EdgesCross(original(a), original(b))
        }
        TriangulationError::Tangled(corner) => TriangulationError::Tangled(original(corner)),
        other => other,
    }
}
