//! An order of a tile's primitives in which most hidden ones cost little. The picture does not
//! depend on it.

use std::ops::Range;

use arrayvec::ArrayVec;
use uvn_asset::Cull;

use super::tile::{Entry, Tile};
use super::vertices::{from_record, grow};

/// A longer list is mostly of primitives so small that sorting them costs more than drawing them.
const MOST_SORTED: usize = 2048;

/// So many are sorted one by one. More go in groups of neighbours, each by its first.
const MOST_GROUPS: usize = 64;

/// Depths within a few percent count as equal, which keeps a mesh's neighbours together.
const COARSE_DEPTH: u32 = !0 << 18;

#[derive(Default)]
pub(super) struct Order {
    by_side: Vec<u32>,
    sorted: Vec<u32>,
}

impl Order {
    pub(super) fn reserve(&mut self, entries: usize) {
        grow(&mut self.by_side, entries);
        grow(&mut self.sorted, entries);
    }

    /// The slots that show their fronts and those that show their backs, each roughly from near
    /// to far. Where the first draw culls, all count as fronts.
    pub(super) fn of(&mut self, tile: &Tile<'_>, slots: Range<usize>) -> [&[u32]; 2] {
        let by_side = &mut self.by_side[..slots.len()];
        let fronts = if tile.draw_of(slots.start).cull == Cull::None {
            part(&tile.entries[slots.clone()], slots.start as u32, by_side)
        } else {
            by_side.iter_mut().zip(slots.start as u32..).for_each(|(place, slot)| *place = slot);
            slots.len()
        };
        let (sides, rooms) = (by_side.split_at(fronts), self.sorted.split_at_mut(fronts));
        [near_to_far(tile, sides.0, rooms.0), near_to_far(tile, sides.1, rooms.1)]
    }
}

/// Lists the slots from `first` on with the fronts before the backs, and counts the fronts.
fn part(entries: &[Entry], first: u32, slots: &mut [u32]) -> usize {
    let (mut fronts, mut end) = (0, entries.len());
    for (entry, slot) in entries.iter().zip(first..) {
        let is_back = usize::from(entry.label & Entry::BACK != 0);
        // Writing both ends spares a branch. A later slot overwrites the wrong one.
        (slots[fronts], slots[end - 1]) = (slot, slot);
        (fronts, end) = (fronts + 1 - is_back, end - is_back);
    }
    fronts
}

fn near_to_far<'a>(tile: &Tile<'_>, slots: &'a [u32], room: &'a mut [u32]) -> &'a [u32] {
    if !(2..=MOST_SORTED).contains(&slots.len()) {
        return slots;
    }
    let depth = |vertex: u32| from_record(tile.vertices.on_screen[vertex as usize]).z.to_bits();
    let (size, mut keys) = (slots.len().div_ceil(MOST_GROUPS), ArrayVec::<_, MOST_GROUPS>::new());
    for first in (0..slots.len()).step_by(size) {
        let [a, b, c] = tile.entries[slots[first] as usize].vertices;
        keys.push(!depth(a).max(depth(b)).max(depth(c)) & COARSE_DEPTH | first as u32);
    }
    keys.sort_unstable();
    let mut places = room.iter_mut();
    for key in keys {
        let group = slots[(key & !COARSE_DEPTH) as usize..].iter().take(size);
        group.zip(&mut places).for_each(|(&slot, place)| *place = slot);
    }
    &room[..slots.len()]
}
