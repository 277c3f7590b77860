//! A hash table of numbers that stand for values kept elsewhere.

use alloc::vec;
use alloc::vec::Vec;

use crate::overlay::NONE;
use crate::point_set::scramble;

/// Open addressing. Several entries may have one hash.
pub(super) struct Table {
    /// A hash and its entry.
    slots: Vec<(u32, u32)>,
    count: usize,
}

#[inline]
pub(super) fn hash<const N: usize>(words: [u64; N]) -> u32 {
    let mixed = words.iter().fold(0_u64, |hash, word| {
        (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    scramble(mixed) as u32
}

/// Equal for equal positions: adding zero turns −0 into +0.
#[inline]
pub(super) fn hash_position(position: [f64; 3]) -> u32 {
    hash(position.map(|coordinate| (coordinate + 0.0).to_bits()))
}

impl Table {
    pub(super) fn with_capacity(entries: usize) -> Self {
        Self { slots: vec![(0, NONE); (2 * entries).next_power_of_two().max(16)], count: 0 }
    }

    /// The entries with this hash.
    #[inline]
    pub(super) fn matches(&self, hash: u32) -> impl Iterator<Item = u32> {
        let last = self.slots.len() - 1;
        let run = (hash as usize & last..).map(move |slot| self.slots[slot & last]);
        run.take_while(|slot| slot.1 != NONE).filter(move |slot| slot.0 == hash).map(|slot| slot.1)
    }

    #[inline]
    pub(super) fn insert(&mut self, hash: u32, entry: u32) {
        if 2 * self.count >= self.slots.len() {
            self.grow();
        }
        let last = self.slots.len() - 1;
        let mut slot = hash as usize & last;
        while self.slots[slot].1 != NONE {
            slot = (slot + 1) & last;
        }
        self.slots[slot] = (hash, entry);
        self.count += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let old = core::mem::replace(self, Self::with_capacity(self.slots.len()));
        for (hash, entry) in old.slots.into_iter().filter(|slot| slot.1 != NONE) {
            self.insert(hash, entry);
        }
    }
}
