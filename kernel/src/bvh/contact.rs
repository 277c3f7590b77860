//! Which triangles of two meshes meet, and which of one.

use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::ControlFlow;

use super::pairs::Pair;
use super::tree::{Bvh, LEAF_SIZE, Leaf, set_lanes};
use crate::algebra::scalar::{max, min};
use crate::algebra::{Float, Space};
use crate::error::Result;
use crate::primitives::{Corners, Incursion, collide, incursion};
use crate::transform::Affine3;

impl<S: Space, T: Float> Bvh<S, T> {
    /// Whether the surface has a point in common with another, which `pose` places in this one's
    /// space.
    ///
    /// The answer is exact for the other mesh as [`transformed`](crate::mesh::Mesh::transformed)
    /// would round it. Touching counts, and triangles of no area do not. A solid that lies wholly
    /// within another does not meet it: [`locate`](Self::locate) a vertex to learn that.
    /// Fails if the pose is not finite, or takes the box around the other mesh beyond `T`.
    pub fn meets<B: Space>(&self, other: &Bvh<B, T>, pose: Affine3<B, S, T>) -> Result<bool> {
        Ok(any_pair(&Pair::new(self, other, pose)?, |a, b| incursion(a, b) != Incursion::Apart))
    }

    /// Each triangle of this mesh with each of another that it [meets](Self::meets), sorted.
    pub fn intersections<B: Space>(
        &self,
        other: &Bvh<B, T>,
        pose: Affine3<B, S, T>,
    ) -> Result<Vec<[usize; 2]>> {
        let mut found = Vec::new();
        let mut search = |[a, b]: [&Leaf<T>; 2], _: &mut f64| {
            for [i, j] in touching_boxes([a, b]) {
                if incursion(a.corners(i), b.corners(j)) != Incursion::Apart {
                    found.push([a.ids[i] as usize, b.ids[j] as usize]);
                }
            }
            ControlFlow::Continue(())
        };
        let _ = Pair::new(self, other, pose)?.walk(&mut search, 0.0);
        found.sort_unstable();
        Ok(found)
    }

    /// Exactly the pairs of triangles that meet anywhere but in the corners and the edge that they
    /// share by position. Each has the lower index first, and the list is sorted.
    ///
    /// So it holds triangles that cross, that touch, that fold flat onto each other and that are
    /// listed twice. Triangles of no area meet nothing.
    pub fn self_intersections(&self) -> Vec<[usize; 2]> {
        let mut found = Vec::new();
        Pair::walk_within(self, &mut |[a, b]: [&Leaf<T>; 2], _: &mut f64| {
            for [i, j] in touching_boxes([a, b]) {
                let (one, other) = (a.ids[i] as usize, b.ids[j] as usize);
                if (a.ids[0] != b.ids[0] || i < j) && collide(a.corners(i), b.corners(j)) {
                    found.push([one.min(other), one.max(other)]);
                }
            }
            ControlFlow::Continue(())
        });
        found.sort_unstable();
        found
    }

    /// Whether some triangle passes through the inside of one of another mesh.
    pub(crate) fn crosses(&self, other: &Self) -> bool {
        any_pair(&Pair::in_place(self, other), |a, b| incursion(a, b) == Incursion::Crossing)
    }
}

fn any_pair<S: Space, B: Space, T: Float>(
    pair: &Pair<S, B, T>,
    test: impl Fn(Corners, Corners) -> bool,
) -> bool {
    let mut search = |[a, b]: [&Leaf<T>; 2], _: &mut f64| match touching_boxes([a, b])
        .any(|[i, j]| test(a.corners(i), b.corners(j)))
    {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    pair.walk(&mut search, 0.0).is_break()
}

/// The least and the greatest coordinates of a leaf's triangles, by axis and lane.
#[inline(always)]
fn extents<T: Float>(leaf: &Leaf<T>) -> [[[T; LEAF_SIZE]; 2]; 3] {
    let mut extents = [[[T::zero(); LEAF_SIZE]; 2]; 3];
    for ([low, high], [a, b, c]) in extents.iter_mut().zip(&leaf.coordinates) {
        *low = from_fn(|lane| min(min(a[lane], b[lane]), c[lane]));
        *high = from_fn(|lane| max(max(a[lane], b[lane]), c[lane]));
    }
    extents
}

/// The lanes of each pair of triangles whose boxes meet.
#[inline(always)]
fn touching_boxes<T: Float>([a, b]: [&Leaf<T>; 2]) -> impl Iterator<Item = [usize; 2]> {
    let (ours, theirs) = (extents(a), extents(b));
    a.lanes().flat_map(move |i| {
        let mut touches: [bool; LEAF_SIZE] = from_fn(|j| b.is_used(j));
        for ([low, high], [other_low, other_high]) in ours.iter().zip(&theirs) {
            for (j, touches) in touches.iter_mut().enumerate() {
                *touches &= (low[i] <= other_high[j]) & (other_low[j] <= high[i]);
            }
        }
        let bits = touches.iter().rfold(0, |bits, &touches| bits << 1 | u8::from(touches));
        set_lanes(bits).map(move |j| [i, j])
    })
}
