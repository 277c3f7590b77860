//! How the tree is stored and built.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::marker::PhantomData;

use crate::algebra::scalar::{max, min};
use crate::algebra::{Float, Point, Space, World};
use crate::error::{Error, Result, ensure};
use crate::hull::MAX_POINTS;
use crate::simd::InstructionSet;

/// The points of a leaf.
pub(super) const BUCKET: usize = 32;

/// No point.
pub(super) const NONE: u32 = u32::MAX;

/// A copy of some points in `D` dimensions, arranged for finding those near another.
#[derive(Clone)]
pub struct KdTree<const D: usize, S: Space = World, T: Float = f64> {
    /// The root is node 1, and node n has the children 2n and 2n + 1. There are as many of these
    /// as there are leaves, which are the nodes after them.
    pub(super) splits: Vec<Split<T>>,
    /// By leaf, axis and lane. Unused lanes repeat a point.
    pub(super) leaves: Vec<Leaf<D, T>>,
    /// The index of each leaf's points, or `NONE`.
    pub(super) indices: Vec<[u32; BUCKET]>,
    pub(super) instructions: InstructionSet,
    space: PhantomData<S>,
}

/// No point of the first child is above this value on the axis, and none of the second is below.
#[derive(Clone, Copy)]
pub(super) struct Split<T> {
    pub(super) value: T,
    pub(super) axis: u8,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Leaf<const D: usize, T>(pub(super) [[T; BUCKET]; D]);

impl<const D: usize, S: Space, T: Float> KdTree<D, S, T> {
    /// The tree of these points, which may repeat or be none. It takes O(n log n) time.
    /// Fails if one is not finite, or there are more than [`MAX_POINTS`].
    pub fn new(points: &[Point<D, S, T>]) -> Result<Self> {
        const { assert!(0 < D && D <= 256) };
        ensure(points.len() <= MAX_POINTS, Error::TooMany { what: "points", limit: MAX_POINTS })?;
        Point::ensure_all_finite(points)?;
        let leaves = points.len().div_ceil(BUCKET);
        let mut tree = Self {
            splits: vec![Split { value: T::zero(), axis: 0 }; leaves],
            leaves: vec![Leaf([[T::zero(); BUCKET]; D]); leaves],
            indices: vec![[NONE; BUCKET]; leaves],
            instructions: InstructionSet::best(),
            space: PhantomData,
        };
        let mut items: Vec<_> = points.iter().map(|point| point.to_array()).zip(0..).collect();
        if leaves > 0 {
            tree.fill(1, &mut items);
        }
        Ok(tree)
    }

    /// The same tree, with its queries run on these instructions. No result changes.
    pub fn with_instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    fn fill(&mut self, node: usize, items: &mut [([T; D], u32)]) {
        if let Some(leaf) = node.checked_sub(self.splits.len()) {
            for (lane, (point, _)) in items.iter().cycle().take(BUCKET).enumerate() {
                (0..D).for_each(|axis| self.leaves[leaf].0[axis][lane] = point[axis]);
            }
            self.indices[leaf].iter_mut().zip(items).for_each(|(index, item)| *index = item.1);
            return;
        }
        // The first child's share of the leaves of a complete binary tree.
        let leaves = items.len().div_ceil(BUCKET);
        let half = leaves.next_power_of_two() / 2;
        let middle = half.min(leaves - half / 2) * BUCKET;
        let axis = widest_axis(items);
        // How equal values are shared out varies between platforms, but no result depends on it.
        let order = |a: &([T; D], u32), b: &([T; D], u32)| match a.0[axis] < b.0[axis] {
            true => Ordering::Less,
            false => (a.0[axis] > b.0[axis]).cmp(&false),
        };
        let value = items.select_nth_unstable_by(middle, order).1.0[axis];
        self.splits[node] = Split { value, axis: axis as u8 };
        let (first, second) = items.split_at_mut(middle);
        self.fill(2 * node, first);
        self.fill(2 * node + 1, second);
    }
}

/// By a sample, which serves as well.
fn widest_axis<const D: usize, T: Float>(items: &[([T; D], u32)]) -> usize {
    let (mut low, mut high) = (items[0].0, items[0].0);
    for (point, _) in items.iter().step_by(items.len().div_ceil(64)) {
        for axis in 0..D {
            low[axis] = min(low[axis], point[axis]);
            high[axis] = max(high[axis], point[axis]);
        }
    }
    let width = |axis: usize| high[axis] - low[axis];
    (1..D).fold(0, |widest, axis| if width(axis) > width(widest) { axis } else { widest })
}

impl<const D: usize, S: Space, T: Float> fmt::Debug for KdTree<D, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KdTree").field("leaves", &self.leaves.len()).finish_non_exhaustive()
    }
}
