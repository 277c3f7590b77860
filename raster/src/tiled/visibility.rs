//! Finding the nearest triangle at each pixel of a tile.

use fearless_simd::{f32x4, f32x16, i32x16, prelude::*};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::packet::{join_quarters, load, set_bits};
use super::setup::{Prepared, TileEdge};
use super::tile::{Area, BLOCK, BLOCKS, Blocks, COLUMNS, EMPTY, ROWS, TILE, Tile};
use super::vertices::{Vertices, from_record};
use crate::geometry::LANES;
use crate::setup::{DepthPlane, PixelBounds, Screen, Triangle};

/// Triangles whose box has no more pixels a side are tested across the lanes, not one by one.
const TINY: i32 = 3;

/// The side of a window, in pixels. Its 4×4 blocks are tested at once.
const WINDOW: usize = 4 * BLOCK;

/// A bound on the depth in each block, below which nothing can show. Windows may overhang the tile.
type Floors = [[f32; BLOCKS + 4]; BLOCKS + 4];

/// The coordinates of a block's pixels, for each column or row of blocks.
const fn coordinates(lanes: [i32; LANES]) -> [[f32; LANES]; BLOCKS] {
    let mut table = [[0.0; LANES]; BLOCKS];
    let mut i = 0;
    while i < LANES * BLOCKS {
        table[i / LANES][i % LANES] = ((i / LANES * BLOCK) as i32 + lanes[i % LANES]) as f32;
        i += 1;
    }
    table
}
static XS: [[f32; LANES]; BLOCKS] = coordinates(COLUMNS);
static YS: [[f32; LANES]; BLOCKS] = coordinates(ROWS);

struct Buffer<'a> {
    depth: &'a mut Blocks<f32>,
    slots: &'a mut Blocks<i32>,
    floors: Floors,
    /// Whether `floors` has risen since the least of them was last taken.
    risen: bool,
}

/// Fills the tile's depth and slots from its entries.
#[inline(always)]
pub(super) fn find<S: Simd>(simd: S, screen: &Screen, vertices: &Vertices, tile: &mut Tile) {
    let mut buffer = Buffer::cleared(&mut tile.depth, &mut tile.slots, tile.area);
    let (mut floor, on_screen) = (0.0, vertices.on_screen.as_slice());
    for (first, entries) in (0..).step_by(LANES).zip(tile.entries.chunks(LANES)) {
        let mut padded = [entries[0]; LANES];
        let packet = entries.first_chunk().unwrap_or_else(|| {
            padded[..entries.len()].copy_from_slice(entries);
            &padded
        });
        let triangle = Triangle([
            from_record(load(simd, |lane| &on_screen[packet[lane].vertices[0] as usize])),
            from_record(load(simd, |lane| &on_screen[packet[lane].vertices[1] as usize])),
            from_record(load(simd, |lane| &on_screen[packet[lane].vertices[2] as usize])),
        ]);
        if std::mem::take(&mut buffer.risen) {
            floor = buffer.least_floor(simd);
        }
        let [a, b, c] = &triangle.0;
        let showing = a.z.at_least(b.z).at_least(c.z).simd_gt(floor).to_bitmask()
            & ((1 << entries.len()) - 1);
        if showing == 0 {
            continue;
        }

        let prepared = Prepared::new(&triangle, screen, tile.area);
        let PixelBounds { left, top, right, bottom } = prepared.bounds;
        let tiny = showing & (right - left).greatest(bottom - top).simd_lt(TINY).to_bitmask();
        // A few tiny triangles are cheaper one by one.
        let tiny = if tiny.count_ones() > 3 { tiny } else { 0 };
        for lane in set_bits(showing & !tiny) {
            buffer.draw(simd, &prepared, lane % LANES, first + lane as i32);
        }
        if tiny != 0 {
            buffer.draw_tiny(simd, &prepared, tiny, first);
        }
    }
}

impl<'a> Buffer<'a> {
    #[inline(always)]
    fn cleared(depth: &'a mut Blocks<f32>, slots: &'a mut Blocks<i32>, area: Area) -> Self {
        depth.0.as_flattened_mut().fill(0.0);
        slots.0.as_flattened_mut().fill(EMPTY);
        // Nothing shows outside the tile or the frame.
        let mut floors = [[f32::INFINITY; BLOCKS + 4]; BLOCKS + 4];
        for row in &mut floors[..area.height.div_ceil(BLOCK)] {
            row[..area.width.div_ceil(BLOCK)].fill(0.0);
        }
        Self { depth, slots, floors, risen: false }
    }

    #[inline(always)]
    fn least_floor<S: Simd>(&self, simd: S) -> f32 {
        let mut least = f32x16::simd_from(simd, f32::INFINITY);
        for row in &self.floors[..BLOCKS] {
            least = least.at_most(f32x16::from_slice(simd, &row[..BLOCKS]));
        }
        least_lane(least)
    }

    /// Draws one triangle: windows, then blocks, then pixels, sixteen of each at a time.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, prepared: &Prepared<S>, lane: usize, slot: i32) {
        let PixelBounds { left, top, right, bottom } = &prepared.bounds;
        let (left, top) = (left[lane] as usize / BLOCK * BLOCK, top[lane] as usize / BLOCK * BLOCK);
        let (right, bottom) = (right[lane], bottom[lane]);
        let (edges, depth) = (prepared.edges_of(lane), prepared.depth_of(lane));
        let square = [i32x16::load_array(simd, COLUMNS), i32x16::load_array(simd, ROWS)];
        let mut steps = [square[0]; 3];
        for (step, edge) in steps.iter_mut().zip(&edges) {
            *step = edge.step[0] * square[0] + edge.step[1] * square[1];
        }
        let shape = Shape { edges, steps, depth, right, bottom, slot };

        if right < (left + WINDOW) as i32 && bottom < (top + WINDOW) as i32 {
            return self.draw_window::<S, false>(simd, &shape, left, top);
        }
        let (windows, _) = shape.squares::<4>(simd, left, top);
        for window in set_bits(windows) {
            self.draw_window::<S, true>(
                simd,
                &shape,
                left + window % 4 * WINDOW,
                top + window / 4 * WINDOW,
            );
        }
        self.risen = true;
    }

    #[inline(always)]
    fn draw_window<S: Simd, const LARGE: bool>(
        &mut self,
        simd: S,
        shape: &Shape<S>,
        left: usize,
        top: usize,
    ) {
        let (column, row) = (left / BLOCK % BLOCKS, top / BLOCK % BLOCKS);
        let (touched, corners) = shape.squares::<1>(simd, left, top);
        let mut floors = [f32x4::splat(simd, 0.0); 4];
        for (i, floor) in floors.iter_mut().enumerate() {
            *floor = f32x4::from_slice(simd, &self.floors[row + i][column..column + 4]);
        }
        let nearest =
            if LARGE { shape.nearest_in_blocks(simd, column, row) } else { shape.depth.range[1] };
        let showing = touched & join_quarters(floors).simd_lt(nearest).to_bitmask();

        for lane in set_bits(showing) {
            let lane = lane % LANES;
            let (column, row) = ((column + lane % 4) % BLOCKS, (row + lane / 4) % BLOCKS);
            let block = row * BLOCKS + column;
            let [a, b, c] = shape.steps;
            let outside = (a + corners[0][lane]) | (b + corners[1][lane]) | (c + corners[2][lane]);
            let z = shape.depth.at([XS[column].simd_into(simd), YS[row].simd_into(simd)]);
            let old = f32x16::load_array_ref(simd, &self.depth.0[block]);
            let wins = outside.simd_gt(-1) & old.simd_lt(z);
            let new = wins.select(z, old);
            new.store_array(&mut self.depth.0[block]);
            let slots = &mut self.slots.0[block];
            wins.select(i32x16::simd_from(simd, shape.slot), (*slots).simd_into(simd))
                .store_array(slots);
            if LARGE {
                self.floors[row][column] = least_lane(new);
            }
        }
    }

    /// Draws the triangles in `lanes`, each pixel of their boxes in turn.
    #[inline(always)]
    fn draw_tiny<S: Simd>(&mut self, simd: S, prepared: &Prepared<S>, lanes: u64, first_slot: i32) {
        let (PixelBounds { left, top, right, bottom }, [a, b, c]) =
            (prepared.bounds, prepared.edges);
        let mut hits = Hits::default();
        let mut row_values = [a.at([left, top]), b.at([left, top]), c.at([left, top])];
        let slots =
            i32x16::load_array(simd, ROWS) * 4 + i32x16::load_array(simd, COLUMNS) + first_slot;
        for down in 0..TINY {
            let (y, mut values) = (top + down, row_values);
            for across in 0..TINY {
                let x = left + across;
                let in_box = lanes & (x.simd_le(right) & y.simd_le(bottom)).to_bitmask();
                if in_box == 0 {
                    break;
                }
                let covered = in_box & (values[0] | values[1] | values[2]).simd_gt(-1).to_bitmask();
                let pixel = (y >> 2 << 8) | (x >> 2 << 4) | ((y & 3) << 2) | (x & 3);
                hits.push(covered, pixel, prepared.depth.at([x.to_f32(), y.to_f32()]), slots);
                values = [values[0] + a.step[0], values[1] + b.step[0], values[2] + c.step[0]];
            }
            row_values =
                [row_values[0] + a.step[1], row_values[1] + b.step[1], row_values[2] + c.step[1]];
        }

        let (depths, slots) = (self.depth.0.as_flattened_mut(), self.slots.0.as_flattened_mut());
        for i in 0..hits.count {
            let (pixel, z, slot) =
                (hits.pixels[i] as usize % (TILE * TILE), hits.depths[i], hits.slots[i]);
            // These come out of order, so a tie must go to the earlier slot by name.
            let wins = (z > depths[pixel]) | ((z == depths[pixel]) & (slot < slots[pixel]));
            (depths[pixel], slots[pixel]) =
                std::hint::select_unpredictable(wins, (z, slot), (depths[pixel], slots[pixel]));
        }
    }
}

const MOST_HITS: usize = (TINY * TINY) as usize * LANES;

/// The pixels that tiny triangles cover.
struct Hits {
    count: usize,
    pixels: [i32; MOST_HITS],
    depths: [f32; MOST_HITS],
    slots: [i32; MOST_HITS],
}

impl Default for Hits {
    #[inline(always)]
    fn default() -> Self {
        Self { count: 0, pixels: [0; MOST_HITS], depths: [0.0; MOST_HITS], slots: [0; MOST_HITS] }
    }
}

impl Hits {
    #[inline(always)]
    fn push<S: Simd>(
        &mut self,
        lanes: u64,
        pixels: i32x16<S>,
        depths: f32x16<S>,
        slots: i32x16<S>,
    ) {
        for lane in set_bits(lanes) {
            let lane = lane % LANES;
            (self.pixels[self.count], self.depths[self.count], self.slots[self.count]) =
                (pixels[lane], depths[lane], slots[lane]);
            self.count += 1;
        }
    }
}

/// One triangle, in all lanes.
struct Shape<S: Simd> {
    edges: [TileEdge<i32x16<S>>; 3],
    /// How each edge function changes from the first pixel of a block to each of its pixels.
    steps: [i32x16<S>; 3],
    depth: DepthPlane<f32x16<S>>,
    right: i32,
    bottom: i32,
    slot: i32,
}

impl<S: Simd> Shape<S> {
    /// Of 4×4 squares of `SIDE` blocks from a pixel on: those that the triangle may touch, and the
    /// edge functions at their first pixels.
    #[inline(always)]
    fn squares<const SIDE: usize>(
        &self,
        simd: S,
        left: usize,
        top: usize,
    ) -> (u64, [i32x16<S>; 3]) {
        let (left, top, side) = (left as i32, top as i32, (SIDE * BLOCK) as i32);
        let mut outside = (i32x16::load_array(simd, COLUMNS) * -side + (self.right - left))
            | (i32x16::load_array(simd, ROWS) * -side + (self.bottom - top));
        let mut corners = self.steps;
        for (corner, edge) in corners.iter_mut().zip(&self.edges) {
            *corner = *corner * side + edge.at([left.simd_into(simd), top.simd_into(simd)]);
            outside |= *corner + edge.rise(SIDE);
        }
        (outside.simd_gt(-1).to_bitmask(), corners)
    }

    /// The greatest depth in each of 4×4 blocks.
    #[inline(always)]
    fn nearest_in_blocks(&self, simd: S, column: usize, row: usize) -> f32x16<S> {
        let mut corner = [f32x16::load_array(simd, XS[0]), f32x16::load_array(simd, YS[0])];
        for ((corner, first), slope) in corner.iter_mut().zip([column, row]).zip(self.depth.slope) {
            let last = slope
                .simd_gt(0.0)
                .select(f32x16::simd_from(simd, 3.0), f32x16::simd_from(simd, 0.0));
            *corner = *corner * BLOCK as f32 + last + (first * BLOCK) as f32;
        }
        self.depth.at(corner)
    }
}

/// The least of sixteen depths.
#[inline(always)]
fn least_lane<S: Simd>(depths: f32x16<S>) -> f32 {
    // Floats that are not negative order as their bits do.
    f32::from_bits(depths.simd.reduce_min_i32x16(depths.bitcast()).cast_unsigned())
}
