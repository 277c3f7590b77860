//! Blending in order of depth, from lists of fragments, as in Carpenter's A-buffer.
//!
//! Only the blocks whose stamps come out of order are held. Their stamps are first sorted whole, by
//! the depth at the block's middle. An insertion sort in all lanes at once then mends the order where
//! surfaces cross.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};
use uvn_asset::AlphaMode;

use super::layer::{Canvas, Layer};
use super::stamps::{Stamp, Stamps};
use super::tile::BLOCKS;
use super::vertices::grow;
use crate::packet::{Aligned, LANES};
use crate::shading::Blending;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct ABuffer {
    lists: Vec<List>,
    /// For each block and each sample, the greatest depth so far.
    nearest: Vec<Aligned<[i32; LANES]>>,
    /// These three have a place for each stamp that is held, block by block in the order of drawing.
    held: Vec<Held>,
    colors: Vec<Aligned<[[f32; LANES]; 4]>>,
    /// A stamp's middle depth, over its place.
    keys: Vec<u64>,
    column: Column,
}

/// The stamps of one block.
#[derive(Clone, Copy, Default)]
struct List {
    count: u32,
    /// The place for the next one.
    end: u32,
    is_out_of_order: bool,
}

#[derive(Clone, Copy, Default)]
struct Held {
    /// Its index among the stamps.
    stamp: u32,
    lanes: [u16; 4],
    alpha: AlphaMode,
}

/// The fragments at one sample of each pixel of a block, from far to near.
///
/// A lane that a stamp does not cover repeats the fragment below, so that all lanes have equally
/// many levels. The first level lies below everything, and stands for no fragment.
#[derive(Default)]
struct Column {
    levels: Vec<Level>,
    count: usize,
    /// How many more steps insertion may take. Past that it would take quadratic time.
    steps_left: usize,
    one_lane: Vec<[i32; 2]>,
}

/// In each lane, a fragment's depth and the place of its stamp. They order fragments, in that order.
type Level = Aligned<[[i32; LANES]; 2]>;

impl ABuffer {
    /// Sets memory aside for so many stamps, in all and in one block, and leaves it untouched.
    pub(super) fn reserve(&mut self, stamps: usize, layers: usize) {
        fn reserve<T>(list: &mut Vec<T>, length: usize) {
            list.reserve(length.saturating_sub(list.len()));
        }
        grow(&mut self.lists, BLOCKS * BLOCKS);
        grow(&mut self.nearest, BLOCKS * BLOCKS * 4);
        reserve(&mut self.held, stamps);
        reserve(&mut self.colors, stamps);
        reserve(&mut self.keys, stamps);
        reserve(&mut self.column.levels, layers + 1);
        reserve(&mut self.column.one_lane, layers + 1);
    }

    /// Finds the blocks whose stamps are out of order at some sample, and tells whether there are any.
    #[inline(never)]
    pub(super) fn plan<S: Simd>(&mut self, simd: S, stamps: &Stamps, samples: usize) -> bool {
        let (lists, nearest) = (&mut self.lists[..], &mut self.nearest[..]);
        simd.vectorize(
            #[inline(always)]
            || {
                lists.fill(List::default());
                nearest[..BLOCKS * BLOCKS * samples].fill(Aligned::default());
                for (index, stamp) in stamps.list().iter().enumerate() {
                    let block = usize::from(stamp.block);
                    let list = &mut lists[block];
                    list.count += 1;
                    if list.is_out_of_order {
                        continue;
                    }
                    for (sample, &lanes) in stamp.lanes[..samples].iter().enumerate() {
                        let nearest = &mut nearest[block * samples + sample].0;
                        let old = i32x16::load_array_ref(simd, nearest);
                        let new = mask(simd, lanes).select(stamps.depths(simd, index, sample), old);
                        list.is_out_of_order |= new.simd_lt(old).any_true();
                        new.store_array(nearest);
                    }
                }
            },
        );
        let mut total = 0;
        for list in self.lists.iter_mut().filter(|list| list.is_out_of_order) {
            list.end = total;
            total += list.count;
        }
        grow(&mut self.held, total as usize);
        grow(&mut self.colors, total as usize);
        grow(&mut self.keys, total as usize);
        total > 0
    }

    /// Whether a stamp must be held.
    #[inline(always)]
    pub(super) fn wants(&self, stamp: &Stamp) -> bool {
        self.lists[usize::from(stamp.block)].is_out_of_order
    }

    /// Keeps the colour of the stamp with this index.
    #[inline(always)]
    pub(super) fn hold<S: Simd>(
        &mut self,
        stamp: &Stamp,
        index: usize,
        alpha: AlphaMode,
        color: &[f32x16<S>; 4],
    ) {
        let list = &mut self.lists[usize::from(stamp.block)];
        let place = list.end as usize;
        list.end += 1;
        self.held[place] = Held { stamp: index as u32, lanes: stamp.lanes, alpha };
        self.keys[place] = u64::from(stamp.middle_depth) << 32 | place as u64;
        for (channel, value) in self.colors[place].0.iter_mut().zip(color) {
            value.store_array(channel);
        }
    }

    /// Blends all that is held into the canvas.
    #[inline(never)]
    pub(super) fn composite<S: Simd>(&mut self, simd: S, stamps: &Stamps, canvas: &mut Canvas) {
        simd.vectorize(
            #[inline(always)]
            || {
                for block in 0..BLOCKS * BLOCKS {
                    let List { count, end, is_out_of_order: true } = self.lists[block] else {
                        continue;
                    };
                    let places = (end - count) as usize..end as usize;
                    self.keys[places.clone()].sort_unstable();
                    for (sample, layer) in canvas.layers_mut().iter_mut().enumerate() {
                        self.column.clear(places.len());
                        for &key in &self.keys[places.clone()] {
                            let place = key as i32;
                            let Held { stamp, lanes, .. } = &self.held[place as usize];
                            let depths = stamps.depths(simd, *stamp as usize, sample);
                            self.column.insert(lanes[sample], [depths, place.simd_into(simd)]);
                        }
                        self.column.finish();
                        self.blend(simd, block, layer);
                    }
                }
            },
        );
    }

    /// Blends the column into one block of a layer.
    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, block: usize, layer: &mut Layer) {
        let (mut sum, mut below) = (layer.color(simd, block), i32x16::simd_from(simd, -1));
        for Aligned([_, by_lane]) in &self.column.levels[1..self.column.count] {
            let places = i32x16::load_array_ref(simd, by_lane);
            let is_new = places.simd_ne(below);
            let mut lanes = is_new.to_bitmask();
            below = places;
            while lanes != 0 {
                let place = by_lane[lanes.trailing_zeros() as usize % LANES];
                let own = places.simd_eq(place) & is_new;
                lanes &= !own.to_bitmask();
                let mut color = sum;
                for (value, channel) in color.iter_mut().zip(&self.colors[place as usize].0) {
                    *value = f32x16::load_array_ref(simd, channel);
                }
                let blended = self.held[place as usize].alpha.blend(color, &sum);
                for (old, new) in sum.iter_mut().zip(&blended) {
                    *old = own.select(*new, *old);
                }
            }
        }
        layer.paint(block, u16::MAX, &sum);
    }
}

impl Column {
    /// Empties it, and makes room for so many stamps.
    #[inline(always)]
    fn clear(&mut self, stamps: usize) {
        const STEPS_A_STAMP: usize = 32;
        if self.levels.len() <= stamps {
            grow(&mut self.levels, stamps + 1);
        }
        self.levels[0] = Aligned([[-1; LANES]; 2]);
        self.count = 1;
        self.steps_left = stamps * STEPS_A_STAMP;
    }

    /// Adds a fragment in these lanes, and lets it sink below those that are nearer.
    #[inline(always)]
    fn insert<S: Simd>(&mut self, lanes: u16, fragment: [i32x16<S>; 2]) {
        let (simd, mut at) = (fragment[0].simd, self.count);
        let mut below = load(simd, &self.levels[at - 1]);
        let mut sinking = select(mask(simd, lanes), fragment, below);
        self.count += 1;
        loop {
            let sinks = is_before(sinking, below);
            if !sinks.any_true() || self.steps_left == 0 {
                return store(sinking, &mut self.levels[at]);
            }
            store(select(sinks, below, sinking), &mut self.levels[at]);
            sinking = select(sinks, sinking, below);
            at -= 1;
            below = load(simd, &self.levels[at - 1]);
            self.steps_left -= 1;
        }
    }

    #[inline(always)]
    fn finish(&mut self) {
        if self.steps_left == 0 {
            self.sort_each_lane();
        }
    }

    #[cold]
    fn sort_each_lane(&mut self) {
        let levels = &mut self.levels[..self.count];
        for lane in 0..LANES {
            self.one_lane.clear();
            self.one_lane.extend(levels.iter().map(|Aligned([a, b])| [a[lane], b[lane]]));
            self.one_lane.sort_unstable();
            for (Aligned([depths, places]), &fragment) in levels.iter_mut().zip(&self.one_lane) {
                [depths[lane], places[lane]] = fragment;
            }
        }
    }
}

/// Where one fragment is blended before another: it is farther, or as far and drawn earlier.
#[inline(always)]
fn is_before<S: Simd>([depth, place]: [i32x16<S>; 2], other: [i32x16<S>; 2]) -> mask32x16<S> {
    (depth + place.simd_lt(other[1]).to_vector()).simd_lt(other[0])
}

#[inline(always)]
fn mask<S: Simd>(simd: S, lanes: u16) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, lanes.into())
}

#[inline(always)]
fn select<S: Simd>(mask: mask32x16<S>, yes: [i32x16<S>; 2], no: [i32x16<S>; 2]) -> [i32x16<S>; 2] {
    [mask.select(yes[0], no[0]), mask.select(yes[1], no[1])]
}

#[inline(always)]
fn load<S: Simd>(simd: S, Aligned([depths, places]): &Level) -> [i32x16<S>; 2] {
    [i32x16::load_array_ref(simd, depths), i32x16::load_array_ref(simd, places)]
}

#[inline(always)]
fn store<S: Simd>([depths, places]: [i32x16<S>; 2], level: &mut Level) {
    depths.store_array(&mut level.0[0]);
    places.store_array(&mut level.0[1]);
}
