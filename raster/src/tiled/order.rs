//! Sorting a tile's primitives roughly from near to far, so that most hidden ones cost little.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::tile::{Entry, Tile};
use super::vertices::from_record;

/// A longer list is mostly of primitives so small that sorting them costs more than drawing them.
const MOST_SORTED: usize = 2048;

/// So many are sorted one by one. More go in groups of neighbours, each by its first.
const MOST_GROUPS: usize = 64;

/// Depths within a few percent count as equal, which keeps a mesh's neighbours together.
const COARSE_DEPTH: u32 = !0 << 18;

/// Fills `order` with these slots. The picture does not depend on their order.
pub(super) fn near_to_far(tile: &Tile<'_>, slots: Range<usize>, order: &mut Vec<u32>) {
    let (start, end) = (slots.start as u32, slots.end as u32);
    order.clear();
    if slots.len() > MOST_SORTED {
        return order.extend(start..end);
    }
    let depth = |vertex: u32| from_record(tile.vertices.on_screen[vertex as usize]).z.to_bits();
    let key = |(entry, index): (&Entry, u32)| {
        let [a, b, c] = entry.vertices;
        !depth(a).max(depth(b)).max(depth(c)) & COARSE_DEPTH | index
    };
    let size = slots.len().div_ceil(MOST_GROUPS);
    let mut keys: ArrayVec<u32, MOST_GROUPS> =
        tile.entries[slots].iter().zip(0..).step_by(size).map(key).collect();
    keys.sort_unstable();
    for first in keys.into_iter().map(|key| start + (key & !COARSE_DEPTH)) {
        order.extend(first..end.min(first + size as u32));
    }
}
