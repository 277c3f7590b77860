//! Stamps: the fragments of one primitive in one block that have passed the depth test.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::blocks::{self, Sink};
use super::layer::{Canvas, Layer};
use super::prepared::Prepared;
use super::tile::{BLOCK, BLOCKS, Tile};
use super::vertices::grow;
use crate::draw::Draw;
use crate::packet::{Aligned, LANES};

/// One stamp, but for its depths. It is shaded once, whatever samples it covers.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp {
    pub(super) slot: u32,
    pub(super) draw: u32,
    /// About how deep it lies, as bits that order as depths do.
    pub(super) middle_depth: u32,
    /// For each sample, the lanes that it covers.
    pub(super) lanes: [u16; 4],
    pub(super) block: u8,
}

/// The stamps that wait to be shaded, in the order of drawing.
#[derive(Default)]
pub(super) struct Stamps {
    list: Vec<Stamp>,
    /// For each stamp, those of each sample.
    depths: Vec<Aligned<[f32; LANES]>>,
    /// For each block, the index of its latest stamp. It may be stale.
    latest: Vec<u32>,
    count: usize,
    samples: usize,
}

/// What takes the blocks of one primitive at one sample.
struct DepthTester<'a> {
    draw: &'a Draw,
    layer: &'a Layer,
    sample: usize,
    samples: usize,
    /// What a new stamp starts from.
    blank: Stamp,
    list: &'a mut [Stamp],
    depths: &'a mut [Aligned<[f32; LANES]>],
    latest: &'a mut [u32],
    /// The primitive's stamps so far are those from `first` to `count`.
    first: usize,
    count: usize,
}

impl Stamps {
    /// Sets memory aside for so many, and leaves it untouched.
    pub(super) fn reserve(&mut self, samples: usize, count: usize) {
        let room = count + BLOCKS * BLOCKS + 1;
        self.samples = samples;
        self.list.reserve(room.saturating_sub(self.list.len()));
        self.depths.reserve((room * samples).saturating_sub(self.depths.len()));
        grow(&mut self.latest, BLOCKS * BLOCKS);
    }

    #[inline(always)]
    pub(super) fn list(&self) -> &[Stamp] {
        &self.list[..self.count]
    }

    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    /// The depths of a stamp at one sample. They mean nothing in the lanes that it does not cover.
    #[inline(always)]
    pub(super) fn depths<S: Simd>(&self, simd: S, stamp: usize, sample: usize) -> i32x16<S> {
        f32x16::load_array_ref(simd, &self.depths[stamp * self.samples + sample].0).bitcast()
    }

    /// Adds the stamps of the primitive in one lane of a packet that is prepared for each sample.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        tile: &Tile<'_>,
        prepared: &[Prepared<S>],
        lane: usize,
        canvas: &Canvas,
    ) {
        let (slot, first) = (prepared[0].slots[lane] as usize, self.count);
        let room = first + BLOCKS * BLOCKS + 1;
        if self.list.len() < room || self.depths.len() < room * self.samples {
            self.lengthen(room);
        }
        for (sample, (prepared, layer)) in prepared.iter().zip(canvas.layers()).enumerate() {
            let mut tester = DepthTester {
                draw: tile.draw_of(slot),
                layer,
                sample,
                samples: self.samples,
                blank: Stamp { slot: slot as u32, draw: tile.draws[slot], ..Stamp::default() },
                list: &mut self.list,
                depths: &mut self.depths,
                latest: &mut self.latest,
                first,
                count: self.count,
            };
            blocks::draw(prepared, prepared.on_tile & 1 << lane, &mut tester);
            self.count = tester.count;
        }
    }

    #[cold]
    fn lengthen(&mut self, room: usize) {
        grow(&mut self.list, room);
        grow(&mut self.depths, room * self.samples);
    }
}

impl<S: Simd> Sink<S> for DepthTester<'_> {
    #[inline(always)]
    fn may_show(&self, _: [usize; 2], _: f32x16<S>) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn take<const LARGE: bool>(
        &mut self,
        [column, row]: [usize; 2],
        coverage: i32x16<S>,
        z: f32x16<S>,
        _: i32x16<S>,
    ) {
        const MIDDLE_LANE: usize = BLOCK + 1;
        let block = row * BLOCKS + column;
        let old = i32x16::load_array_ref(z.simd, &self.layer.depths.0[block]).bitcast();
        let passes = coverage.simd_gt(-1) & self.draw.depth_test.passes(z, old);
        let (lanes, z) = (passes.to_bitmask() as u16, self.draw.layer_depth(z));

        let mut index = self.latest[block] as usize;
        let is_known = self.sample > 0
            && (self.first..self.count).contains(&index)
            && usize::from(self.list[index].block) == block;
        if !is_known {
            // An empty stamp is written too, and then overwritten, which spares a branch.
            index = self.count;
            let middle_depth = z[MIDDLE_LANE].to_bits();
            self.list[index] = Stamp { block: block as u8, middle_depth, ..self.blank };
            self.latest[block] = index as u32;
            self.count += usize::from(lanes != 0);
        }
        self.list[index].lanes[self.sample] = lanes;
        self.depths[index * self.samples + self.sample].0 = *z;
    }
}
