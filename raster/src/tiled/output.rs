//! Handing each tile its own part of the outputs, and copying its blocks there.

use arrayvec::ArrayVec;
use fearless_simd::{f32x16, i32x16, prelude::*};
use uvn_asset::{Image, Rect, Rgba};

use super::layer::{Canvas, Layer};
use super::tile::{Area, BLOCK, BLOCKS, EMPTY, TILE, Tile};
use crate::draw::{Outputs, Pass};
use crate::packet::{LANES, prefetch};
use crate::shading::{finish_color, finish_normal};

/// The rows of one tile in one image; none if that image is not wanted.
type Rows<'a, P> = ArrayVec<&'a mut [P], TILE>;

/// The part of the outputs that one tile fills.
pub(super) struct Target<'a> {
    /// Among the screen's tiles, row by row.
    pub(super) index: usize,
    pub(super) area: Area,
    color: Rows<'a, Rgba>,
    /// Most passes have none, and a target is moved about.
    arrays: Option<Box<Arrays<'a>>>,
}

struct Arrays<'a> {
    normals: Rows<'a, [f32; 3]>,
    reversed_depth: Rows<'a, f32>,
    distance: Rows<'a, f32>,
    ids: Rows<'a, u32>,
    objects: Rows<'a, u32>,
}

/// The screen's tiles, row by row.
pub(super) fn targets(outputs: Outputs<'_>) -> impl Iterator<Item = Target<'_>> + Send {
    let has_arrays = outputs.has_arrays();
    let Outputs { rect, color, normals, reversed_depth, distance, ids, objects } = outputs;
    let (mut color, mut normals) = (Cutter::new(color, rect), Cutter::new(normals, rect));
    let (mut reversed_depth, mut distance) =
        (Cutter::new(reversed_depth, rect), Cutter::new(distance, rect));
    let (mut ids, mut objects) = (Cutter::new(ids, rect), Cutter::new(objects, rect));
    let (width, height) = (rect.width as usize, rect.height as usize);
    let columns = width.div_ceil(TILE);
    (0..columns * height.div_ceil(TILE)).map(move |tile| {
        let (left, top) = (tile % columns * TILE, tile / columns * TILE);
        let area = Area {
            left: left as i32,
            top: top as i32,
            width: TILE.min(width - left),
            height: TILE.min(height - top),
        };
        let arrays = has_arrays.then(|| {
            Box::new(Arrays {
                normals: normals.next(area),
                reversed_depth: reversed_depth.next(area),
                distance: distance.next(area),
                ids: ids.next(area),
                objects: objects.next(area),
            })
        });
        Target { index: tile, area, color: color.next(area), arrays }
    })
}

/// Cuts an image into tiles, in order.
struct Cutter<'a, P> {
    rows: Box<dyn Iterator<Item = &'a mut [P]> + Send + 'a>,
    /// What is left of the rows of the current band of tiles.
    band: Rows<'a, P>,
}

impl<'a, P: Copy + Send> Cutter<'a, P> {
    fn new(image: Option<&'a mut Image<P>>, rect: Rect) -> Self {
        Self {
            rows: Box::new(image.into_iter().flat_map(move |image| image.rows_mut(rect))),
            band: Rows::new(),
        }
    }

    fn next(&mut self, area: Area) -> Rows<'a, P> {
        if area.left == 0 {
            self.band = self.rows.by_ref().take(TILE).collect();
        }
        self.band
            .iter_mut()
            .map(|row| row.split_off_mut(..area.width).unwrap_or_default())
            .collect()
    }
}

impl Target<'_> {
    /// Whether anything is made of the samples' colours.
    pub(super) fn shows_color(&self) -> bool {
        !self.color.is_empty()
            || self.arrays.as_ref().is_some_and(|arrays| !arrays.normals.is_empty())
    }

    #[inline(always)]
    pub(super) fn clear<S: Simd>(&mut self, simd: S, pass: &Pass<'_>) {
        fill(simd, &mut self.color, background(pass));
        if let Some(arrays) = &mut self.arrays {
            fill(simd, &mut arrays.normals, finish_normal(pass.clear_color));
            fill(simd, &mut arrays.reversed_depth, pass.clear_depth);
            fill(simd, &mut arrays.distance, 0.0);
            fill(simd, &mut arrays.ids, 0);
            fill(simd, &mut arrays.objects, 0);
        }
    }

    #[inline(always)]
    pub(super) fn write<S: Simd>(&mut self, simd: S, tile: &Tile<'_>, canvas: &Canvas) {
        match canvas.layers() {
            [a, b, c, d] => copy_colors(simd, &mut self.color, [a, b, c, d], background(tile.pass)),
            one => copy_colors(simd, &mut self.color, [&one[0]], background(tile.pass)),
        }
        let layer = &canvas.layers()[0];
        let Some(arrays) = &mut self.arrays else { return };
        copy(
            simd,
            &mut arrays.normals,
            #[inline(always)]
            |block| {
                let color = layer.color(simd, block);
                std::array::from_fn(|lane| {
                    finish_normal(color.each_ref().map(|channel| channel[lane]))
                })
            },
        );
        copy(simd, &mut arrays.reversed_depth, |block| bytemuck::cast(layer.depths.0[block]));
        copy(
            simd,
            &mut arrays.distance,
            #[inline(always)]
            |block| {
                let depths: f32x16<S> =
                    i32x16::load_array_ref(simd, &layer.depths.0[block]).bitcast();
                let empty = i32x16::load_array_ref(simd, &layer.slots.0[block]).simd_eq(EMPTY);
                *empty.select(f32x16::splat(simd, 0.0), tile.pass.screen.distance(depths))
            },
        );
        for (which, rows) in [&mut arrays.ids, &mut arrays.objects].into_iter().enumerate() {
            copy(simd, rows, |block| {
                layer.slots.0[block]
                    .map(|slot| usize::try_from(slot).map_or(0, |slot| tile.ids(slot)[which]))
            });
        }
    }
}

fn background(pass: &Pass<'_>) -> Rgba {
    finish_color(&[pass.clear_color]).0.to_le_bytes()
}

/// The rows of one row of blocks. It asks for those that come next, which lie too far apart for
/// the processor to foresee.
#[inline(always)]
fn band_of<'a, 'b, S: Simd, P>(
    simd: S,
    rows: &'a mut Rows<'b, P>,
    block_row: usize,
) -> &'a mut [&'b mut [P]] {
    let [first, next, beyond] = [0, 1, 2].map(|down| ((block_row + down) * BLOCK).min(rows.len()));
    for row in &rows[if first == 0 { first } else { next }..beyond] {
        (0..=TILE as u32).step_by(LANES).for_each(|column| prefetch(simd, row, column));
    }
    &mut rows[first..next]
}

#[inline(always)]
fn fill<S: Simd, P: Copy>(simd: S, rows: &mut Rows<'_, P>, value: P) {
    for block_row in 0..rows.len().div_ceil(BLOCK) {
        for row in band_of(simd, rows, block_row) {
            row.fill(value);
        }
    }
}

#[inline(always)]
fn copy_colors<S: Simd, const SAMPLES: usize>(
    simd: S,
    rows: &mut Rows<'_, Rgba>,
    layers: [&Layer; SAMPLES],
    background: Rgba,
) {
    copy(
        simd,
        rows,
        #[inline(always)]
        |block| {
            if !layers.iter().any(|layer| layer.is_painted(block)) {
                return [background; LANES];
            }
            let mut samples = [layers[0].color(simd, block); SAMPLES];
            for (sample, layer) in samples.iter_mut().zip(layers).skip(1) {
                *sample = layer.color(simd, block);
            }
            finish_color(&samples).map(i32::to_le_bytes)
        },
    );
}

#[inline(always)]
fn copy<S: Simd, P: Copy + Default>(
    simd: S,
    rows: &mut Rows<'_, P>,
    pixels_of: impl Fn(usize) -> [P; LANES],
) {
    let mut band = [[P::default(); TILE]; BLOCK];
    for block_row in 0..rows.len().div_ceil(BLOCK).min(BLOCKS) {
        let rows = band_of(simd, rows, block_row);
        for column in 0..rows[0].len().div_ceil(BLOCK).min(BLOCKS) {
            let pixels = pixels_of(block_row * BLOCKS + column);
            for (row, run) in band.iter_mut().zip(pixels.as_chunks::<BLOCK>().0) {
                row.as_chunks_mut().0[column] = *run;
            }
        }
        for (row, pixels) in rows.iter_mut().zip(&band) {
            match <&mut [P; TILE]>::try_from(&mut **row) {
                Ok(whole) => *whole = *pixels,
                Err(_) => row.copy_from_slice(&pixels[..row.len()]),
            }
        }
    }
}
