//! Coverage of one shape, from coarse to fine: 4×4 windows, their 4×4 blocks, their 4×4 pixels.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};

use super::prepared::{Prepared, spread};
use super::tile::{BLOCK, BLOCKS, COLUMNS, ROWS, XS, YS};
use crate::packet::{LANES, set_bits};
use crate::setup::DepthPlane;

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
    depth: DepthPlane<f32x16<S>>,
    slot: i32x16<S>,
    /// The tile's columns and rows outside the shape's bounds, as bits, if the edges do not see to that.
    outside: Option<[u64; 2]>,
}

/// Draws the shape in one lane.
#[inline(always)]
pub(super) fn draw<S: Simd>(prepared: &Prepared<S>, lane: usize, sink: &mut impl Sink<S>) {
    let simd = prepared.slots.simd;
    let square = [i32x16::load_array(simd, COLUMNS), i32x16::load_array(simd, ROWS)];
    let (mut steps, mut origins, mut rises) = ([square[0]; 3], [0; 3], [0; 3]);
    for (i, edge) in prepared.edges.iter().enumerate() {
        steps[i] = square[0] * edge.step[0][lane] + square[1] * edge.step[1][lane];
        (origins[i], rises[i]) = (prepared.at_first_block[i][lane], prepared.rises[i][lane]);
    }
    let bounds = &prepared.bounds;
    let beside = |first: i32, last: i32| !(u64::MAX << first & u64::MAX >> (63 - last));
    let outside = prepared.boxed.then(|| {
        [
            beside(bounds.left[lane], bounds.right[lane]),
            beside(bounds.top[lane], bounds.bottom[lane]),
        ]
    });
    let shape = Spread {
        steps,
        depth: prepared.depth_of(lane),
        slot: spread(&prepared.slots, lane),
        outside,
    };
    let first = [bounds.left[lane] as usize / BLOCK, bounds.top[lane] as usize / BLOCK];
    let beyond = [
        bounds.right[lane] as usize / BLOCK - first[0],
        bounds.bottom[lane] as usize / BLOCK - first[1],
    ];

    if beyond[0] | beyond[1] < WINDOW {
        let (blocks, origins) = shape.squares::<BLOCK>(origins, rises);
        let showing = sink.may_show(first, shape.depth.range[1]);
        return shape.fill::<false>(blocks & showing & in_box(beyond), first, &origins, sink);
    }
    let (windows, at_windows) = shape.squares::<{ WINDOW * BLOCK }>(origins, rises);
    for window in set_bits(windows & in_box([beyond[0] / WINDOW, beyond[1] / WINDOW])) {
        let window = window % LANES;
        let offset = [window % 4 * WINDOW, window / 4 * WINDOW];
        let first = [first[0] + offset[0], first[1] + offset[1]];
        let origins = [at_windows[0][window], at_windows[1][window], at_windows[2][window]];
        let (blocks, origins) = shape.squares::<BLOCK>(origins, rises);
        let showing = sink.may_show(first, shape.nearest_in_blocks(first));
        let in_box = in_box([(beyond[0] - offset[0]).min(3), (beyond[1] - offset[1]).min(3)]);
        shape.fill::<true>(blocks & showing & in_box, first, &origins, sink);
    }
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
    /// Of 4×4 squares of `SIDE` pixels: those that no edge rules out, and the edge functions at their
    /// first pixels. `origins` are those of the first square, and `rises` their most in a pixel's step.
    #[inline(always)]
    fn squares<const SIDE: usize>(
        &self,
        origins: [i32; 3],
        rises: [i32; 3],
    ) -> (u64, [i32x16<S>; 3]) {
        let mut corners = self.steps;
        let mut outside = i32x16::splat(self.slot.simd, 0);
        for i in 0..3 {
            corners[i] = corners[i] * SIDE as i32 + origins[i];
            outside |= corners[i] + rises[i] * (SIDE as i32 - 1);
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
        blocks: u64,
        first: [usize; 2],
        origins: &[i32x16<S>; 3],
        sink: &mut impl Sink<S>,
    ) {
        let (simd, [a, b, c]) = (self.slot.simd, self.steps);
        for lane in set_bits(blocks) {
            let lane = lane % LANES;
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
