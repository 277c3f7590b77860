//! Sorting a tile's triangles roughly from near to far, so that most hidden ones cost little.

use super::tile::Entry;
use super::vertices::from_record;
use crate::geometry::Record;

/// A longer list is of triangles so small that sorting them costs more than drawing them.
const SLOT_BITS: u32 = 10;

/// Depths within a few percent count as equal, which keeps a mesh's neighbours together.
const COARSE_DEPTH: u32 = !0 << 18;

/// Fills `order` with the slots of `entries`. The picture does not depend on their order.
pub(super) fn near_to_far(entries: &[Entry], on_screen: &[Record], order: &mut Vec<u32>) {
    order.clear();
    order.extend(0..entries.len() as u32);
    if entries.len() > 1 << SLOT_BITS {
        return;
    }
    for (key, entry) in order.iter_mut().zip(entries) {
        let [a, b, c] =
            entry.vertices.map(|index| from_record(on_screen[index as usize]).z.to_bits());
        *key |= !a.max(b).max(c) & COARSE_DEPTH;
    }
    order.sort_unstable();
    order.iter_mut().for_each(|key| *key &= (1 << SLOT_BITS) - 1);
}
