//! Coverage of one shape, from coarse to fine: 4×4 windows, their 4×4 blocks, their 4×4 pixels.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};

use super::prepared::{Prepared, spread};
use super::tile::{BLOCK, BLOCKS, COLUMNS, ROWS, XS, YS};
use crate::packet::{LANES, set_lanes};
use crate::setup::{DepthPlane, PixelBounds};

/// The side of a window, in blocks.
const WINDOW: usize = 4;

/// What takes the blocks that a shape touches.
pub(super) trait Sink<S: Simd> {
    /// Of 4×4 blocks from this column and row on, those where something so near could show.
    fn may_show(&self, first: [usize; 2], nearest: f32x16<S>) -> u64;

    /// Takes one block, which the shape covers where `coverage` is not negative.
    fn take<const LARGE: bool>(
        &mut self,
        block: [usize; 2],
        coverage: i32x16<S>,
        z: f32x16<S>,
        slot: i32x16<S>,
    );
}

/// One shape, in all lanes.
struct Spread<S: Simd> {
    /// How each edge function changes from the first pixel of a block to each of its pixels.
    steps: [i32x16<S>; 3],
    /// The most that each grows in a pixel's step.
    rises: [i32; 3],
    depth: DepthPlane<f32x16<S>>,
    slot: i32x16<S>,
    /// The tile's columns and rows outside the shape's bounds, as bits, if the edges do not see to that.
    outside: Option<[u64; 2]>,
}

/// The part of a shape's box from one block on.
#[derive(Clone, Copy)]
struct Part {
    /// The column and row of that block.
    first: [usize; 2],
    /// How many columns and rows of blocks follow it.
    beyond: [usize; 2],
    /// The edge functions at its first pixel.
    origins: [i32; 3],
}

/// The blocks to fill in up to sixteen windows.
///
/// Finding them all first lets the processor learn early where each loop over blocks ends.
#[derive(Default)]
struct Found {
    blocks: [u16; LANES],
    windows: u64,
}

/// Draws the shapes in these lanes, in any order.
#[inline(always)]
pub(super) fn draw<S: Simd>(prepared: &Prepared<S>, lanes: u64, sink: &mut impl Sink<S>) {
    let (PixelBounds { left, top, right, bottom }, bits) = (prepared.bounds, BLOCK.ilog2());
    let beyond = ((right >> bits) - (left >> bits)) | ((bottom >> bits) - (top >> bits));
    let (in_one_window, mut found) = (beyond.simd_lt(WINDOW as i32).to_bitmask(), Found::default());
    for lane in set_lanes(lanes & in_one_window) {
        let (shape, part) = (Spread::new(prepared, lane), Part::whole(prepared, lane));
        found.add(lane, shape.blocks(part) & sink.may_show(part.first, shape.depth.range[1]));
    }
    for (lane, blocks) in found.iter() {
        Spread::new(prepared, lane).fill::<false>(Part::whole(prepared, lane), blocks, sink);
    }
    for lane in set_lanes(lanes & !in_one_window) {
        Spread::new(prepared, lane).draw_large(Part::whole(prepared, lane), sink);
    }
}

impl Found {
    #[inline(always)]
    fn add(&mut self, window: usize, blocks: u64) {
        self.blocks[window] = blocks as u16;
        self.windows |= u64::from(blocks != 0) << window;
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (usize, u64)> {
        set_lanes(self.windows).map(|window| (window, self.blocks[window].into()))
    }
}

impl Part {
    #[inline(always)]
    fn whole<S: Simd>(prepared: &Prepared<S>, lane: usize) -> Self {
        let PixelBounds { left, top, right, bottom } = &prepared.bounds;
        let first = [left[lane] as usize / BLOCK, top[lane] as usize / BLOCK];
        let last = [right[lane] as usize / BLOCK, bottom[lane] as usize / BLOCK];
        let beyond = [last[0] - first[0], last[1] - first[1]];
        Self { first, beyond, origins: of_lane(&prepared.at_first_block, lane) }
    }

    /// What lies in one of its 4×4 windows, whose edge functions are `origins`.
    #[inline(always)]
    fn window<S: Simd>(self, window: usize, origins: &[i32x16<S>; 3]) -> Self {
        let [across, down] = [window % 4 * WINDOW, window / 4 * WINDOW];
        Self {
            first: [self.first[0] + across, self.first[1] + down],
            beyond: [(self.beyond[0] - across).min(3), (self.beyond[1] - down).min(3)],
            origins: of_lane(origins, window),
        }
    }
}

#[inline(always)]
fn of_lane<S: Simd>([a, b, c]: &[i32x16<S>; 3], lane: usize) -> [i32; 3] {
    [a[lane], b[lane], c[lane]]
}

/// The lanes of a 4×4 square in the rows whose bits are set.
#[inline(always)]
fn lanes_of_rows(rows: u64) -> u64 {
    ((rows | rows << 3 | rows << 6 | rows << 9) & 0x1111) * 0xf
}

/// The lanes of a 4×4 square up to this column and row.
#[inline(always)]
fn in_box([column, row]: [usize; 2]) -> u64 {
    ((2 << column) - 1) * (0x1111 >> (12 - 4 * row))
}

impl<S: Simd> Spread<S> {
    #[inline(always)]
    fn new(prepared: &Prepared<S>, lane: usize) -> Self {
        let simd = prepared.slots.simd;
        let (columns, rows) = (i32x16::load_array(simd, COLUMNS), i32x16::load_array(simd, ROWS));
        let mut steps = [columns; 3];
        for (step, edge) in steps.iter_mut().zip(&prepared.edges) {
            *step = columns * edge.step[0][lane] + rows * edge.step[1][lane];
        }
        let PixelBounds { left, top, right, bottom } = &prepared.bounds;
        let beside = |first: i32, last: i32| !(u64::MAX << first & u64::MAX >> (63 - last));
        Self {
            steps,
            rises: of_lane(&prepared.rises, lane),
            depth: prepared.depth_of(lane),
            slot: spread(&prepared.slots, lane),
            outside: prepared
                .boxed
                .then(|| [beside(left[lane], right[lane]), beside(top[lane], bottom[lane])]),
        }
    }

    #[inline(always)]
    fn draw_large(&self, whole: Part, sink: &mut impl Sink<S>) {
        let (windows, origins) = self.squares::<{ WINDOW * BLOCK }>(whole.origins);
        let mut found = Found::default();
        for window in
            set_lanes(windows & in_box([whole.beyond[0] / WINDOW, whole.beyond[1] / WINDOW]))
        {
            let part = whole.window(window, &origins);
            found.add(
                window,
                self.blocks(part) & sink.may_show(part.first, self.nearest_in_blocks(part.first)),
            );
        }
        for (window, blocks) in found.iter() {
            self.fill::<true>(whole.window(window, &origins), blocks, sink);
        }
    }

    /// The blocks of a window that the shape may touch.
    #[inline(always)]
    fn blocks(&self, window: Part) -> u64 {
        self.squares::<BLOCK>(window.origins).0 & in_box(window.beyond)
    }

    /// Of 4×4 squares of `SIDE` pixels: those that no edge rules out, and the edge functions at their
    /// first pixels. `origins` are those of the first square.
    #[inline(always)]
    fn squares<const SIDE: usize>(&self, origins: [i32; 3]) -> (u64, [i32x16<S>; 3]) {
        let mut corners = self.steps;
        let mut outside = i32x16::splat(self.slot.simd, 0);
        for i in 0..3 {
            corners[i] = corners[i] * SIDE as i32 + origins[i];
            outside |= corners[i] + self.rises[i] * (SIDE as i32 - 1);
        }
        (outside.simd_gt(-1).to_bitmask(), corners)
    }

    /// The greatest depth in each block of the window that starts at this block.
    #[inline(always)]
    fn nearest_in_blocks(&self, first: [usize; 2]) -> f32x16<S> {
        let simd = self.slot.simd;
        let mut corner = [f32x16::load_array(simd, XS.0[0]), f32x16::load_array(simd, YS.0[0])];
        for ((corner, first), slope) in corner.iter_mut().zip(first).zip(&self.depth.slope) {
            let nearest = first * BLOCK + usize::from(slope[0] > 0.0) * (BLOCK - 1);
            *corner = *corner * BLOCK as f32 + nearest as i32 as f32;
        }
        self.depth.at(corner)
    }

    /// Tests every pixel of some blocks of a window.
    #[inline(always)]
    fn fill<const LARGE: bool>(
        &self,
        Part { first, origins, .. }: Part,
        blocks: u64,
        sink: &mut impl Sink<S>,
    ) {
        let (simd, [a, b, c]) = (self.slot.simd, self.steps);
        let (_, origins) = &self.squares::<BLOCK>(origins);
        for lane in set_lanes(blocks) {
            let [column, row] = [(first[0] + lane % 4) % BLOCKS, (first[1] + lane / 4) % BLOCKS];
            let mut coverage =
                (a + origins[0][lane]) | (b + origins[1][lane]) | (c + origins[2][lane]);
            let z = self.depth.at([XS.0[column].simd_into(simd), YS.0[row].simd_into(simd)]);
            if let Some([columns, rows]) = self.outside {
                let [columns, rows] =
                    [columns >> (column * BLOCK) & 0xf, rows >> (row * BLOCK) & 0xf];
                coverage |= mask32x16::from_bitmask(simd, (columns * 0x1111) | lanes_of_rows(rows))
                    .to_vector();
            }
            sink.take::<LARGE>([column, row], coverage, z, self.slot);
        }
    }
}
