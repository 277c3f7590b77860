//! The crossings ahead of the sweep: a binary heap whose order may need the geometry.

use alloc::vec::Vec;

use super::arrangement::Position;
use super::geometry::{Geometry, order};

#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) position: Position,
    pub(super) point: u32,
    pub(super) segments: [u32; 2],
}

#[derive(Default)]
pub(super) struct Queue {
    heap: Vec<Crossing>,
    total: usize,
}

impl Queue {
    pub(super) fn clear(&mut self) {
        self.heap.clear();
        self.total = 0;
    }

    /// How many have been inserted.
    #[inline]
    pub(super) fn total(&self) -> usize {
        self.total
    }

    #[inline]
    pub(super) fn first(&self) -> Option<&Crossing> {
        self.heap.first()
    }

    pub(super) fn insert(&mut self, geometry: &impl Geometry, crossing: Crossing) {
        self.total += 1;
        self.heap.push(crossing);
        self.raise(geometry, self.heap.len() - 1, crossing);
    }

    pub(super) fn remove_first(&mut self, geometry: &impl Geometry) {
        let Some(last) = self.heap.pop().filter(|_| !self.heap.is_empty()) else { return };
        // The gap sinks to the bottom first, since that is where the last one mostly belongs.
        let mut gap = 0;
        while let Some(left) = self.heap.get(2 * gap + 1) {
            let right = self.heap.get(2 * gap + 2);
            let is_right = right.is_some_and(|right| precedes(geometry, right, left));
            let child = 2 * gap + 1 + usize::from(is_right);
            self.heap[gap] = self.heap[child];
            gap = child;
        }
        self.raise(geometry, gap, last);
    }

    #[inline]
    fn raise(&mut self, geometry: &impl Geometry, mut gap: usize, crossing: Crossing) {
        while gap > 0 && precedes(geometry, &crossing, &self.heap[(gap - 1) / 2]) {
            self.heap[gap] = self.heap[(gap - 1) / 2];
            gap = (gap - 1) / 2;
        }
        self.heap[gap] = crossing;
    }
}

#[inline(always)]
fn precedes(geometry: &impl Geometry, a: &Crossing, b: &Crossing) -> bool {
    if a.position[0] == b.position[0] {
        return order(geometry, (a.position, a.point), (b.position, b.point)).is_lt();
    }
    a.position[0] < b.position[0]
}
