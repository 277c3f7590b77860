//! The border of what some triangles cover.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::algebra::{Float, Point2, Space};

/// The loops of edges that have a triangle only on their left, each from its least corner.
///
/// Unlike the rings that the triangles were cut from, these have a corner wherever rings touch, and
/// leave out what has no area. Of equal corners, the first stands for all.
pub(crate) fn border<S: Space, T: Float>(
    corners: &[Point2<S, T>],
    triangles: &[[u32; 3]],
) -> Vec<Vec<u32>> {
    let mut firsts = BTreeMap::new();
    let first_equal = |(corner, index): (&Point2<S, T>, u32)| {
        // Adding zero turns −0 into 0.
        *firsts
            .entry(corner.to_array().map(|value| (value.into() + 0.0).to_bits()))
            .or_insert(index)
    };
    let first_equal: Vec<u32> = corners.iter().zip(0..).map(first_equal).collect();

    let sides = triangles.iter().flat_map(|triangle| {
        let [a, b, c] = triangle.map(|corner| first_equal[corner as usize]);
        [([a, b], c), ([b, c], a), ([c, a], b)]
    });
    let apexes: BTreeMap<[u32; 2], u32> = sides.collect();
    let is_open = |&[a, b]: &[u32; 2]| !apexes.contains_key(&[b, a]);
    let mut open: BTreeSet<_> = apexes.keys().copied().filter(is_open).collect();

    // Turning through the triangles at a corner keeps apart two areas that only touch there.
    let next = |[from, corner]: [u32; 2]| {
        let mut to = apexes[&[from, corner]];
        while let Some(&further) = apexes.get(&[to, corner]) {
            to = further;
        }
        [corner, to]
    };
    let mut loops = Vec::new();
    while let Some(mut edge) = open.first().copied() {
        let mut ring = Vec::new();
        while open.remove(&edge) {
            ring.push(edge[0]);
            edge = next(edge);
        }
        loops.push(ring);
    }
    loops
}
