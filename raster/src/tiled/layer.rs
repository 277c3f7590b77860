//! What a tile holds for each sample of its pixels.

use bytemuck::Zeroable;
use fearless_simd::{f32x4, f32x16, i32x16, mask32x16, prelude::*};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::blocks::Sink;
use super::tile::{Area, BLOCK, BLOCKS, EMPTY, TILE};
use crate::draw::Pass;
use crate::packet::{Aligned, LANES, join_quarters, store_where};

/// Room for 4×4 blocks that start in the tile and overhang it.
const PADDED: usize = BLOCKS + 4;

/// Something for each block of a tile.
type Blocks<T> = Aligned<[T; BLOCKS * BLOCKS]>;

/// One sample of each pixel. Depths and colours are floats that are never negative, kept as their
/// bits, which order as they do.
#[derive(Zeroable)]
pub(super) struct Layer {
    pub(super) depths: Blocks<[i32; LANES]>,
    /// What wrote each depth.
    pub(super) slots: Blocks<[i32; LANES]>,
    colors: Blocks<[[i32; LANES]; 4]>,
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
    /// A block's colours mean nothing until it is painted, which spares clearing them.
    painted: Vec<bool>,
    clear_color: [f32; 4],
    clear_depth: f32,
}

impl Canvas {
    pub(super) fn prepare(&mut self, pass: &Pass<'_>) {
        (self.samples, self.clear_color, self.clear_depth) =
            (pass.samples.len(), pass.clear_color, pass.clear_depth);
        self.layers.resize_with(self.layers.len().max(self.samples), Layer::zeroed);
        self.painted.resize(BLOCKS * BLOCKS, false);
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, area: Area) {
        self.painted.fill(false);
        for layer in &mut self.layers[..self.samples] {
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

    pub(super) fn is_painted(&self, block: usize) -> bool {
        self.painted[block]
    }

    #[inline(always)]
    pub(super) fn color<S: Simd>(&self, simd: S, sample: usize, block: usize) -> [f32x16<S>; 4] {
        let mut color = [f32x16::simd_from(simd, 0.0); 4];
        for (i, channel) in color.iter_mut().enumerate() {
            *channel = match self.painted[block] {
                true => {
                    i32x16::load_array_ref(simd, &self.layers[sample].colors.0[block][i]).bitcast()
                }
                false => self.clear_color[i].simd_into(simd),
            };
        }
        color
    }

    /// Gives some lanes of one sample of a block this colour.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(
        &mut self,
        sample: usize,
        block: usize,
        lanes: u16,
        color: &[f32x16<S>; 4],
    ) {
        let covers_all = lanes == u16::MAX;
        let overwrites_all = covers_all && self.samples == 1;
        if !std::mem::replace(&mut self.painted[block], true) && !overwrites_all {
            for layer in &mut self.layers[..self.samples] {
                for (channel, clear) in layer.colors.0[block].iter_mut().zip(self.clear_color) {
                    channel.fill(clear.to_bits().cast_signed());
                }
            }
        }
        let channels = self.layers[sample].colors.0[block].iter_mut().zip(color);
        if covers_all {
            for (channel, value) in channels {
                value.bitcast::<i32x16<S>>().store_array(channel);
            }
        } else {
            let mask = mask32x16::from_bitmask(color[0].simd, lanes.into());
            for (channel, value) in channels {
                store_where(mask, value.bitcast(), channel);
            }
        }
    }
}

impl Layer {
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
