//! Halving a tile until the stamps of each part fit in a fixed amount of memory.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::tile::{BLOCK, BLOCKS, Tile, WHOLE_TILE};
use crate::packet::{by_lane, set_lanes};
use crate::setup::{PixelBounds, SUBPIXELS};

/// The most stamps of a region that is larger than a block. More would outgrow the cache.
pub(super) const MOST_STAMPS: usize = 4096;

/// How many times a tile can be halved.
const MOST_HALVINGS: usize = (BLOCKS * BLOCKS).ilog2() as usize;

/// What takes a region, in the tile's pixels, and the slots that may touch it.
type Visitor<'a> = dyn FnMut(PixelBounds<i32>, &[u32]) + 'a;

/// All slots, and then those of each region from the whole tile down to the current one.
#[derive(Default)]
pub(super) struct Regions(Vec<u32>);

impl Regions {
    pub(super) fn reserve(&mut self, entries: usize) {
        self.0.clear();
        self.0.reserve(entries * (MOST_HALVINGS + 2));
    }

    /// Takes a tile's slots, and lists them.
    pub(super) fn start(&mut self, slots: Range<usize>) -> &[u32] {
        self.0.clear();
        self.0.extend(slots.map(|slot| slot as u32));
        &self.0
    }

    /// Passes on regions that make up the tile.
    pub(super) fn visit<S: Simd>(&mut self, simd: S, tile: &Tile<'_>, visitor: &mut Visitor<'_>) {
        if self.0.len() * BLOCKS * BLOCKS <= MOST_STAMPS {
            visitor(WHOLE_TILE, &self.0);
        } else {
            self.divide(simd, tile, WHOLE_TILE, 0, visitor);
        }
    }

    /// Visits a region or its parts. The slots that may touch it are listed from `first` on.
    fn divide<S: Simd>(
        &mut self,
        simd: S,
        tile: &Tile<'_>,
        region: PixelBounds<i32>,
        first: usize,
        visitor: &mut Visitor<'_>,
    ) {
        let end = self.0.len();
        self.0.extend_from_within(first..);
        let (outer, own) = self.0[first..].split_at_mut(end - first);
        let (count, stamps) = simd.vectorize(
            #[inline(always)]
            || select(simd, tile, region, outer, own),
        );
        self.0.truncate(end + count);
        match halves(region).filter(|_| stamps > MOST_STAMPS) {
            Some(halves) => {
                for half in halves {
                    self.divide(simd, tile, half, end, visitor);
                }
            }
            None => visitor(region, &self.0[end..]),
        }
        self.0.truncate(end);
    }
}

/// Copies the slots whose boxes meet a region. Gives their count, and how many blocks they span there.
#[inline(always)]
fn select<S: Simd>(
    simd: S,
    tile: &Tile<'_>,
    region: PixelBounds<i32>,
    slots: &[u32],
    selected: &mut [u32],
) -> (usize, usize) {
    let (mut count, mut stamps, bits) = (0, 0, BLOCK.ilog2());
    for slots in tile.packets(slots) {
        let coverage = &tile.draw_of(slots[0] as usize).coverage;
        let bounds = coverage.reach(&tile.packet(simd, slots).corners, SUBPIXELS / 2);
        let PixelBounds { left, top, right, bottom } = tile.area.local(bounds).within(region);
        let meets = (left.simd_le(right) & top.simd_le(bottom)).to_bitmask();
        let columns = (right >> bits) - (left >> bits) + 1;
        let blocks = columns * ((bottom >> bits) - (top >> bits) + 1);
        let blocks = by_lane(&blocks);
        for lane in set_lanes(meets & ((1 << slots.len()) - 1)) {
            selected[count] = slots[lane];
            count += 1;
            stamps += blocks[lane] as usize;
        }
    }
    (count, stamps)
}

/// A region cut across its longer side, unless it is one block.
fn halves(region: PixelBounds<i32>) -> Option<[PixelBounds<i32>; 2]> {
    let (width, height) = (region.right + 1 - region.left, region.bottom + 1 - region.top);
    if width > height {
        let left = region.left + width / 2;
        Some([PixelBounds { right: left - 1, ..region }, PixelBounds { left, ..region }])
    } else if height > BLOCK as i32 {
        let top = region.top + height / 2;
        Some([PixelBounds { bottom: top - 1, ..region }, PixelBounds { top, ..region }])
    } else {
        None
    }
}
