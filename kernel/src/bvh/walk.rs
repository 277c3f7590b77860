//! The one traversal that every query uses: depth first, the nearest child first.

use core::ops::ControlFlow;

use super::tree::{Bvh, LEAF, Leaf, MAX_DEPTH, Node, WIDTH};
use crate::algebra::{Float, Space};

/// The bits of a distance that is not negative. They order as the distances do.
pub(super) type Key = i32;

/// Further than everything.
pub(super) const UNLIMITED: Key = f32::INFINITY.to_bits().cast_signed();

/// The children that are put off, each under its key. A byte indexes it without a bounds check.
pub(super) struct Stack([u64; 256]);

const _: () = assert!(MAX_DEPTH * (WIDTH - 1) < 255);

impl Stack {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self([0; 256])
    }
}

/// A query on its way through the tree.
pub(super) trait Search<'a, T> {
    /// A bit for each child that may matter, and at most the key of anything within it.
    fn admit(&self, node: &Node, limit: Key) -> (u8, [Key; WIDTH]);

    /// Looks at a leaf, and lowers the limit if that rules out what is further.
    fn visit(&mut self, leaf: &'a Leaf<T>, limit: &mut Key) -> ControlFlow<()>;
}

impl<S: Space, T: Float> Bvh<S, T> {
    #[inline(always)]
    pub(super) fn walk<'a>(
        &'a self,
        search: &mut impl Search<'a, T>,
        mut limit: Key,
        Stack(stack): &mut Stack,
    ) -> ControlFlow<()> {
        let (mut current, mut height) = (0, 0_u8);
        loop {
            while let Some(node) = self.nodes.get(current as usize) {
                let (mut admitted, keys) = search.admit(node, limit);
                if admitted == 0 {
                    break;
                }
                // A branch for each lane lets the processor guess the child, and fetch it early.
                if let Some(lane) = (0..WIDTH).find(|lane| admitted == 1 << lane) {
                    current = node.children[lane];
                    continue;
                }
                let entry = |admitted: u8| {
                    let lane = admitted.trailing_zeros() as usize % WIDTH;
                    u64::from(keys[lane].cast_unsigned()) << 32 | u64::from(node.children[lane])
                };
                let (mut nearest, floor) = (entry(admitted), height);
                admitted &= admitted - 1;
                while admitted != 0 {
                    let other = entry(admitted);
                    let mut further = other.max(nearest);
                    nearest = other.min(nearest);
                    for place in floor..height {
                        let held = stack[usize::from(place)];
                        stack[usize::from(place)] = held.max(further);
                        further = held.min(further);
                    }
                    stack[usize::from(height)] = further;
                    height += 1;
                    admitted &= admitted - 1;
                }
                current = nearest as u32;
            }
            if let Some(leaf) = self.leaves.get((current ^ LEAF) as usize) {
                search.visit(leaf, &mut limit)?;
            }
            current = loop {
                let Some(top) = height.checked_sub(1) else { return ControlFlow::Continue(()) };
                height = top;
                if (stack[usize::from(top)] >> 32) as Key <= limit {
                    break stack[usize::from(top)] as u32;
                }
            };
        }
    }
}
