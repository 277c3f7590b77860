//! The edges under the sweep line, in order: a linked list, with a treap over it for searching.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::arrangement::NONE;

/// The slot that stands below the lowest item and above the highest. The tree hangs from it.
pub(crate) const RIM: u32 = 0;

#[derive(Clone, Copy)]
struct Slot<E> {
    item: E,
    below: u32,
    above: u32,
    parent: u32,
    children: [u32; 2],
    priority: u32,
}

/// A sequence whose items keep their slots. Changes take O(1) expected time, searches O(log n).
pub(crate) struct Status<E> {
    slots: Vec<Slot<E>>,
    /// A list of unused slots, linked by `above`.
    vacant: u32,
    random: u64,
}

impl<E: Copy + Default> Status<E> {
    pub(crate) fn new() -> Self {
        let mut slots = Vec::with_capacity(32);
        let (item, children) = (E::default(), [NONE; 2]);
        slots.push(Slot { item, below: RIM, above: RIM, parent: RIM, children, priority: NONE });
        Self { slots, vacant: NONE, random: 0 }
    }

    #[inline]
    pub(crate) fn below(&self, id: u32) -> u32 {
        self.slots[id as usize].below
    }

    #[inline]
    pub(crate) fn above(&self, id: u32) -> u32 {
        self.slots[id as usize].above
    }

    /// The slots above `id`, in order.
    pub(crate) fn upwards(&self, id: u32) -> impl Iterator<Item = u32> + Clone {
        core::iter::successors(Some(self.above(id)), |&id| Some(self.above(id)))
            .take_while(|&id| id != RIM)
    }

    /// A slot that `is_low` holds for, or the rim, such that it fails for the next one up.
    #[inline]
    pub(crate) fn highest(&self, is_low: impl Fn(&E) -> bool) -> u32 {
        let (mut found, mut id) = (RIM, self.slots[RIM as usize].children[1]);
        while let Some(slot) = self.slots.get(id as usize) {
            let low = is_low(&slot.item);
            found = core::hint::select_unpredictable(low, id, found);
            id = slot.children[usize::from(low)];
        }
        found
    }

    #[inline(always)]
    pub(crate) fn insert_above(&mut self, below: u32, item: E) -> u32 {
        let above = self.above(below);
        // Of two neighbours in a search tree, one has no child on the side of the other.
        let (parent, side) =
            if self.slot(below).children[1] == NONE { (below, 1) } else { (above, 0) };
        self.random = self.random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x9e37_79b9);
        let priority = (self.random >> 32) as u32;
        let id = self.store(Slot { item, below, above, parent, children: [NONE; 2], priority });
        self.slot(below).above = id;
        self.slot(above).below = id;
        self.slot(parent).children[side] = id;
        while self.slots[self.slots[id as usize].parent as usize].priority < priority {
            self.promote(id);
        }
        id
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: u32) {
        let heir = loop {
            let priority = |id: u32| self.slots[id as usize].priority;
            match self.slots[id as usize].children {
                [NONE, only] | [only, NONE] => break only,
                [a, b] if priority(a) > priority(b) => self.promote(a),
                [_, b] => self.promote(b),
            }
        };
        let Slot { below, above, parent, .. } = *self.slot(id);
        self.replace_child(parent, id, heir);
        self.slot(below).above = above;
        self.slot(above).below = below;
        self.slot(id).above = core::mem::replace(&mut self.vacant, id);
    }

    #[inline(always)]
    fn store(&mut self, slot: Slot<E>) -> u32 {
        if let Some(place) = self.slots.get_mut(self.vacant as usize) {
            core::mem::replace(&mut self.vacant, core::mem::replace(place, slot).above)
        } else {
            self.slots.push(slot);
            self.slots.len() as u32 - 1
        }
    }

    /// Rotates `id` into its parent's place.
    fn promote(&mut self, id: u32) {
        let parent = self.slot(id).parent;
        let grandparent = self.slot(parent).parent;
        let inward = usize::from(self.slot(parent).children[0] == id);
        let inner = core::mem::replace(&mut self.slot(id).children[inward], parent);
        self.replace_child(grandparent, parent, id);
        self.replace_child(parent, id, inner);
        self.slot(parent).parent = id;
    }

    #[inline]
    fn replace_child(&mut self, parent: u32, old: u32, new: u32) {
        let children = &mut self.slot(parent).children;
        children[usize::from(children[1] == old)] = new;
        if let Some(child) = self.slots.get_mut(new as usize) {
            child.parent = parent;
        }
    }

    #[inline]
    fn slot(&mut self, id: u32) -> &mut Slot<E> {
        &mut self.slots[id as usize]
    }
}

impl<E> Index<u32> for Status<E> {
    type Output = E;
    #[inline]
    fn index(&self, id: u32) -> &E {
        &self.slots[id as usize].item
    }
}

impl<E> IndexMut<u32> for Status<E> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut E {
        &mut self.slots[id as usize].item
    }
}
