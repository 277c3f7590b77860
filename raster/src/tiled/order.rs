//! Sorting a tile's primitives roughly from near to far, so that most hidden ones cost little.

use std::ops::Range;

use super::tile::Tile;
use super::vertices::from_record;

/// A longer list is mostly of primitives so small that sorting them costs more than drawing them.
const INDEX_BITS: u32 = 10;

/// Depths within a few percent count as equal, which keeps a mesh's neighbours together.
const COARSE_DEPTH: u32 = !0 << 18;

/// Fills `order` with these slots. The picture does not depend on their order.
pub(super) fn near_to_far(tile: &Tile<'_>, slots: Range<usize>, order: &mut Vec<u32>) {
    order.clear();
    if slots.len() > 1 << INDEX_BITS {
        return order.extend(slots.start as u32..slots.end as u32);
    }
    let depth = |vertex: u32| from_record(tile.vertices.on_screen[vertex as usize]).z.to_bits();
    order.extend(tile.entries[slots.clone()].iter().zip(0..).map(|(entry, index)| {
        let [a, b, c] = entry.vertices.map(depth);
        !a.max(b).max(c) & COARSE_DEPTH | index
    }));
    order.sort_unstable();
    order.iter_mut().for_each(|key| *key = slots.start as u32 + *key % (1 << INDEX_BITS));
}
