//! What a tile holds for each sample of its pixels.

use bytemuck::Zeroable;
use fearless_simd::{f32x4, f32x16, i32x16, mask32x16, prelude::*};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::blocks::Sink;
use super::tile::{Area, BLOCK, BLOCKS, EMPTY, TILE};
use crate::draw::Pass;
use crate::packet::{Aligned, LANES, broadcast, join_quarters, store_where};

/// Room for 4×4 blocks that start in the tile and overhang it.
const PADDED: usize = BLOCKS + 4;

/// Something for each block of a tile.
type Blocks<T> = Aligned<[T; BLOCKS * BLOCKS]>;

/// One sample of each pixel. Depths are floats that are never negative, kept as their bits, which
/// order as they do.
#[derive(Zeroable)]
pub(super) struct Layer {
    pub(super) depths: Blocks<[i32; LANES]>,
    /// What wrote each depth.
    pub(super) slots: Blocks<[i32; LANES]>,
    colors: Blocks<[[f32; LANES]; 4]>,
    /// A block's colours mean nothing until it is painted, which spares clearing them.
    painted: [bool; BLOCKS * BLOCKS],
    clear_color: [f32; 4],
    /// No pixel of a block is below its floor, so nothing below that can show there.
    floors: [[f32; PADDED]; PADDED],
    /// The least floor, unless one has risen since it was taken.
    floor: f32,
    risen: bool,
}

/// A layer for each sample.
#[derive(Default)]
pub(super) struct Canvas {
    layers: Vec<Layer>,
    samples: usize,
    clear_depth: f32,
}

impl Canvas {
    pub(super) fn prepare(&mut self, pass: &Pass<'_>) {
        (self.samples, self.clear_depth) = (pass.samples.len(), pass.clear_depth);
        self.layers.resize_with(self.layers.len().max(self.samples), Layer::zeroed);
        self.layers.iter_mut().for_each(|layer| layer.clear_color = pass.clear_color);
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, area: Area) {
        for layer in &mut self.layers[..self.samples] {
            layer.painted.fill(false);
            layer.depths.0.as_flattened_mut().fill(self.clear_depth.to_bits().cast_signed());
            layer.slots.0.as_flattened_mut().fill(EMPTY);
            layer.lower_floors(area);
        }
    }

    pub(super) fn layers(&self) -> &[Layer] {
        &self.layers[..self.samples]
    }

    pub(super) fn layers_mut(&mut self) -> &mut [Layer] {
        &mut self.layers[..self.samples]
    }
}

impl Layer {
    pub(super) fn is_painted(&self, block: usize) -> bool {
        self.painted[block]
    }

    #[inline(always)]
    pub(super) fn color<S: Simd>(&self, simd: S, block: usize) -> [f32x16<S>; 4] {
        let mut color = broadcast(simd, self.clear_color);
        if self.painted[block] {
            for (value, channel) in color.iter_mut().zip(&self.colors.0[block]) {
                *value = f32x16::load_array_ref(simd, channel);
            }
        }
        color
    }

    /// Gives some lanes of a block this colour.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(&mut self, block: usize, lanes: u16, color: &[f32x16<S>; 4]) {
        let (simd, mut color) = (color[0].simd, *color);
        if lanes != u16::MAX {
            let mask = mask32x16::from_bitmask(simd, lanes.into());
            for (value, old) in color.iter_mut().zip(self.color(simd, block)) {
                *value = mask.select(*value, old);
            }
        }
        for (channel, value) in self.colors.0[block].iter_mut().zip(color) {
            value.store_array(channel);
        }
        self.painted[block] = true;
    }

    /// Forgets the floors, as is needed wherever a depth may have sunk.
    pub(super) fn lower_floors(&mut self, area: Area) {
        // Nothing shows outside the tile or the screen.
        self.floors = [[f32::INFINITY; PADDED]; PADDED];
        for row in &mut self.floors[..area.height.div_ceil(BLOCK)] {
            row[..area.width.div_ceil(BLOCK)].fill(0.0);
        }
        (self.floor, self.risen) = (0.0, false);
    }

    /// Brings every floor up to its block's least depth.
    #[inline(always)]
    pub(super) fn raise_floors<S: Simd>(&mut self, simd: S, area: Area) {
        for block in area.blocks() {
            self.floors[block / BLOCKS % BLOCKS][block % BLOCKS] =
                least_depth(i32x16::load_array_ref(simd, &self.depths.0[block]));
        }
        self.risen = true;
    }

    /// The least floor of the 2×2 blocks from each one of a row on.
    #[inline(always)]
    pub(super) fn floors_of_squares<S: Simd>(&self, simd: S, row: usize) -> f32x16<S> {
        let mut least = f32x16::simd_from(simd, f32::INFINITY);
        for [down, across] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            let floors = &self.floors[row + down][across..][..BLOCKS];
            least = least.at_most(f32x16::from_slice(simd, floors));
        }
        least
    }

    /// The depth below which nothing shows anywhere in the tile.
    #[inline(always)]
    pub(super) fn floor<S: Simd>(&mut self, simd: S) -> f32 {
        if std::mem::take(&mut self.risen) {
            let mut least = f32x16::simd_from(simd, f32::INFINITY);
            for row in &self.floors[..BLOCKS] {
                least = least.at_most(f32x16::from_slice(simd, &row[..BLOCKS]));
            }
            self.floor = least_depth(least.bitcast());
        }
        self.floor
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

/// The greater depth wins, and of two equal ones the earlier slot, so the order of tests is free.
impl<S: Simd> Sink<S> for Layer {
    #[inline(always)]
    fn may_show(&self, [column, row]: [usize; 2], nearest: f32x16<S>) -> u64 {
        let mut rows = [f32x4::splat(nearest.simd, 0.0); 4];
        for (i, floors) in rows.iter_mut().enumerate() {
            *floors = f32x4::from_slice(
                nearest.simd,
                &self.floors[row % BLOCKS + i][column % BLOCKS..][..4],
            );
        }
        join_quarters(rows).simd_le(nearest).to_bitmask()
    }

    #[inline(always)]
    fn take<const LARGE: bool>(
        &mut self,
        [column, row]: [usize; 2],
        coverage: i32x16<S>,
        z: f32x16<S>,
        slot: i32x16<S>,
    ) {
        let (simd, block) = (z.simd, row * BLOCKS + column);
        let (depths, slots) = (&mut self.depths.0[block], &mut self.slots.0[block]);
        let old_z = i32x16::load_array_ref(simd, depths);
        let earlier = i32x16::load_array_ref(simd, slots).simd_gt(slot);
        let z = z.bitcast::<i32x16<S>>() | (coverage & i32::MIN);
        store_where(z.simd_gt(old_z + earlier.to_vector()), slot, slots);
        old_z.greatest(z).store_array(depths);
        // Only large primitives repay keeping the floors.
        if LARGE {
            (self.floors[row][column], self.risen) = (least_depth(old_z.greatest(z)), true);
        }
    }
}

#[inline(always)]
fn least_depth<S: Simd>(depths: i32x16<S>) -> f32 {
    f32::from_bits(depths.simd.reduce_min_i32x16(depths).cast_unsigned())
}
