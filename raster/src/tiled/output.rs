//! Handing each tile its own part of the frame, and copying its blocks there.

use arrayvec::ArrayVec;
use fearless_simd::{f32x16, i32x16, prelude::*};

use super::tile::{Area, BLOCK, BLOCKS, Blocks, TILE, Tile};
use crate::frame::Frame;
use crate::image::{Image, Rgba};
use crate::setup::Screen;

/// The rows of one tile in one image.
type Rows<'a, P> = ArrayVec<&'a mut [P], TILE>;

/// The part of a frame that one tile fills.
pub(super) struct Target<'a> {
    pub(super) area: Area,
    color: Rows<'a, Rgba>,
    depth: Option<Rows<'a, f32>>,
    ids: Option<Rows<'a, u32>>,
}

/// The frame's tiles, row by row.
pub(super) fn targets(frame: &mut Frame) -> impl Iterator<Item = Target<'_>> + Send {
    let [columns, rows] =
        [frame.width(), frame.height()].map(|side| (side as usize).div_ceil(TILE));
    let (mut depth, mut ids) = (frame.depth.as_mut().map(split), frame.ids.as_mut().map(split));
    (0..columns * rows).zip(split(&mut frame.color)).map(move |(tile, color)| Target {
        area: Area {
            left: (tile % columns * TILE) as i32,
            top: (tile / columns * TILE) as i32,
            width: color[0].len(),
            height: color.len(),
        },
        color,
        depth: depth.as_mut().and_then(Iterator::next),
        ids: ids.as_mut().and_then(Iterator::next),
    })
}

fn split<P: Copy>(image: &mut Image<P>) -> impl Iterator<Item = Rows<'_, P>> {
    let width = image.width() as usize;
    image.pixels_mut().chunks_mut(width * TILE).flat_map(move |band| {
        let mut rest: Rows<'_, P> = band.chunks_mut(width).collect();
        (0..width).step_by(TILE).map(move |left| {
            rest.iter_mut().flat_map(|row| row.split_off_mut(..TILE.min(width - left))).collect()
        })
    })
}

impl Target<'_> {
    pub(super) fn clear(&mut self, background: Rgba) {
        self.color.iter_mut().for_each(|row| row.fill(background));
        self.depth.iter_mut().flatten().for_each(|row| row.fill(0.0));
        self.ids.iter_mut().flatten().for_each(|row| row.fill(0));
    }

    #[inline(always)]
    pub(super) fn write<S: Simd>(&mut self, simd: S, screen: &Screen, tile: &mut Tile) {
        copy(&tile.color, &mut self.color, i32::to_le_bytes);
        if let Some(rows) = &mut self.depth {
            for block in &mut tile.depth.0 {
                let z: f32x16<S> = i32x16::load_array_ref(simd, block).bitcast();
                screen.distance(z).bitcast::<i32x16<S>>().store_array(block);
            }
            copy(&tile.depth, rows, |bits| f32::from_bits(bits.cast_unsigned()));
        }
        if let Some(rows) = &mut self.ids {
            let entry = |slot: i32| tile.entries.get(slot.cast_unsigned() as usize);
            copy(&tile.slots, rows, |slot| entry(slot).map_or(0, |entry| entry.id()));
        }
    }
}

#[inline(always)]
fn copy<T: Copy, P>(blocks: &Blocks<T>, rows: &mut Rows<'_, P>, convert: impl Fn(T) -> P) {
    for (y, row) in rows.iter_mut().enumerate() {
        let band = &blocks.0[y / BLOCK * BLOCKS..][..BLOCKS];
        let mut runs =
            band.iter().map(|block| block.as_chunks::<BLOCK>().0[y % BLOCK].map(&convert));
        let (whole, rest) = row.as_chunks_mut();
        whole.iter_mut().zip(&mut runs).for_each(|(pixels, run)| *pixels = run);
        rest.iter_mut().zip(runs.flatten()).for_each(|(pixel, value)| *pixel = value);
    }
}
