//! A tile's depths and slots, with a coarse level above them.

use fearless_simd::{f32x4, f32x16, i32x16, prelude::*};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::packet::join_quarters;
use super::tile::{Area, BLOCK, BLOCKS, Blocks, EMPTY, TILE};

/// Room for 4×4 blocks that start in the tile and overhang it.
const PADDED: usize = BLOCKS + 4;

/// The greater depth wins, and of two equal ones the earlier slot, so the order of tests is free.
///
/// Depths are never negative, so they order as their bits do. A depth of zero, the far plane, loses
/// to an empty pixel.
pub(super) struct DepthBuffer<'a> {
    depths: &'a mut Blocks<i32>,
    slots: &'a mut Blocks<i32>,
    /// No pixel of a block is below its floor, so nothing below that can show there.
    floors: [[f32; PADDED]; PADDED],
    /// The least floor, unless one has risen since it was taken.
    floor: Option<f32>,
}

impl<'a> DepthBuffer<'a> {
    #[inline(always)]
    pub(super) fn cleared(
        depths: &'a mut Blocks<i32>,
        slots: &'a mut Blocks<i32>,
        area: Area,
    ) -> Self {
        depths.0.as_flattened_mut().fill(0);
        slots.0.as_flattened_mut().fill(EMPTY);
        // Nothing shows outside the tile or the frame.
        let mut floors = [[f32::INFINITY; PADDED]; PADDED];
        for row in &mut floors[..area.height.div_ceil(BLOCK)] {
            row[..area.width.div_ceil(BLOCK)].fill(0.0);
        }
        Self { depths, slots, floors, floor: Some(0.0) }
    }

    /// The depth below which nothing shows anywhere in the tile.
    #[inline(always)]
    pub(super) fn floor<S: Simd>(&mut self, simd: S) -> f32 {
        if let Some(floor) = self.floor {
            return floor;
        }
        let mut least = f32x16::simd_from(simd, f32::INFINITY);
        for row in &self.floors[..BLOCKS] {
            least = least.at_most(f32x16::from_slice(simd, &row[..BLOCKS]));
        }
        *self.floor.insert(least_depth(least.bitcast()))
    }

    /// The floors of 4×4 blocks, from a column and row of blocks on.
    #[inline(always)]
    pub(super) fn floors<S: Simd>(&self, simd: S, [column, row]: [usize; 2]) -> f32x16<S> {
        let mut rows = [f32x4::splat(simd, 0.0); 4];
        for (i, floors) in rows.iter_mut().enumerate() {
            *floors =
                f32x4::from_slice(simd, &self.floors[row % BLOCKS + i][column % BLOCKS..][..4]);
        }
        join_quarters(rows)
    }

    /// Tests the pixels of a block where `coverage` is not negative, and returns the depths after.
    #[inline(always)]
    pub(super) fn test_block<S: Simd>(
        &mut self,
        block: usize,
        coverage: i32x16<S>,
        z: f32x16<S>,
        slot: i32x16<S>,
    ) -> i32x16<S> {
        let simd = z.simd;
        let (depths, slots) = (&mut self.depths.0[block], &mut self.slots.0[block]);
        let (old_z, old_slot) =
            (i32x16::load_array_ref(simd, depths), i32x16::load_array_ref(simd, slots));
        let z = z.bitcast::<i32x16<S>>() | (coverage & i32::MIN);
        let wins = z.simd_gt(old_z + old_slot.simd_gt(slot).to_vector()).to_vector();
        // A plain selection would compile to a masked store, which is very slow on some processors.
        (old_slot | wins).greatest(slot | !wins).store_array(slots);
        old_z.greatest(z).store_array(depths);
        old_z.greatest(z)
    }

    /// Notes what [`test_block`](Self::test_block) left in a block.
    #[inline(always)]
    pub(super) fn raise_floor<S: Simd>(&mut self, [column, row]: [usize; 2], depths: i32x16<S>) {
        self.floors[row][column] = least_depth(depths);
        self.floor = None;
    }

    /// Tests one pixel, by its index among the blocks' pixels.
    #[inline(always)]
    pub(super) fn test_pixel(&mut self, pixel: usize, z: f32, slot: i32) {
        let old_z = &mut self.depths.0.as_flattened_mut()[pixel % (TILE * TILE)];
        let old_slot = &mut self.slots.0.as_flattened_mut()[pixel % (TILE * TILE)];
        let z = z.to_bits().cast_signed();
        *old_slot = std::hint::select_unpredictable(
            z > *old_z - i32::from(*old_slot > slot),
            slot,
            *old_slot,
        );
        *old_z = z.max(*old_z);
    }
}

#[inline(always)]
fn least_depth<S: Simd>(depths: i32x16<S>) -> f32 {
    f32::from_bits(depths.simd.reduce_min_i32x16(depths).cast_unsigned())
}
