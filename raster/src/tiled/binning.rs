//! Culling, clipping, and listing each triangle under the tiles that it touches.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, dispatch, prelude::*};

use super::layout::Layout;
use super::packet::{gather, set_bits};
use super::threads::Threads;
use super::tile::{Entry, TILE};
use super::vertices::{Vertices, from_record, grow, to_record};
use crate::draw::{Draw, Pass};
use crate::geometry::{LANES, Record};
use crate::setup::{PixelBounds, SUBPIXEL_BITS, Screen, Triangle, clip_triangle};

const TILE_BITS: u32 = TILE.ilog2();
const LEAST_TRIANGLES_A_JOB: usize = 1024;
const JOBS_A_THREAD: usize = 4;

/// The triangles on each tile. Each job lists its own run of them, so the order of drawing stays.
#[derive(Default)]
pub(super) struct Bins {
    jobs: Vec<Job>,
}

#[derive(Default)]
struct Job {
    /// A list for each tile, row by row.
    lists: Vec<Vec<Entry>>,
    columns: usize,
    cuts: Vec<Cut>,
}

/// A vertex that clipping made.
struct Cut {
    /// Its index among the frame's cuts.
    index: usize,
    on_screen: Record,
    place: [f32; 2],
}

/// One draw, as a job sees it.
struct Source<'a> {
    screen: &'a Screen,
    draw: &'a Draw,
    first_vertex: u32,
    on_screen: &'a [Record],
    first_cut: usize,
    cut_count: &'a AtomicUsize,
}

impl Bins {
    pub(super) fn fill(
        &mut self,
        pass: &Pass<'_>,
        layout: &Layout,
        vertices: &mut Vertices,
        threads: &Threads,
        level: Level,
    ) {
        let total = layout.triangles.total();
        let most_jobs = if threads.count() == 1 { 1 } else { threads.count() * JOBS_A_THREAD };
        let share = total.div_ceil(most_jobs).max(LEAST_TRIANGLES_A_JOB).next_multiple_of(LANES);
        self.jobs.resize_with(total.div_ceil(share).max(1), Job::default);

        let (screen, first_cut, cut_count) =
            (&pass.screen, vertices.first_cut, &AtomicUsize::new(0));
        threads.share(self.jobs.iter_mut().enumerate(), |(index, job)| {
            job.clear(screen);
            for (draw, triangles) in layout.triangles.within(index * share..(index + 1) * share) {
                let own = layout.vertices.of(draw);
                let (first_vertex, on_screen) = (own.start as u32, &vertices.on_screen[own]);
                let source = Source {
                    screen,
                    draw: &pass.draws[draw],
                    first_vertex,
                    on_screen,
                    first_cut,
                    cut_count,
                };
                dispatch!(level, simd => job.add_triangles(simd, &source, triangles));
            }
        });

        let cut_count = cut_count.load(Ordering::Relaxed);
        let on_screen = &mut grow(&mut vertices.on_screen, first_cut + cut_count)[first_cut..];
        let places = grow(&mut vertices.places, cut_count);
        for cut in self.jobs.iter().flat_map(|job| &job.cuts) {
            on_screen[cut.index] = cut.on_screen;
            places[cut.index] = [cut.place[0], cut.place[1], 0.0, 0.0];
        }
    }

    /// The parts of one tile's list, in order.
    pub(super) fn lists(&self, tile: usize) -> impl Iterator<Item = &[Entry]> {
        self.jobs.iter().map(move |job| job.lists[tile].as_slice())
    }

    pub(super) fn longest_list(&self) -> usize {
        let lengths =
            (0..self.jobs[0].lists.len()).map(|tile| self.lists(tile).map(<[_]>::len).sum());
        lengths.max().unwrap_or(0)
    }
}

impl Job {
    fn clear(&mut self, screen: &Screen) {
        self.columns = (screen.width as usize).div_ceil(TILE);
        self.lists.resize_with(self.columns * (screen.height as usize).div_ceil(TILE), Vec::new);
        self.lists.iter_mut().for_each(Vec::clear);
        self.cuts.clear();
    }

    #[inline(always)]
    fn add_triangles<S: Simd>(&mut self, simd: S, source: &Source<'_>, range: Range<usize>) {
        let Source { screen, draw, first_vertex, on_screen, .. } = *source;
        let packets = draw.shader.geometry.0.triangles[range.clone()].as_chunks::<LANES>().0;
        for (packet, first) in packets.iter().zip(range.step_by(LANES)) {
            let a = from_record(gather(simd, on_screen, |lane| packet[lane][0]));
            let b = from_record(gather(simd, on_screen, |lane| packet[lane][1]));
            let c = from_record(gather(simd, on_screen, |lane| packet[lane][2]));
            let triangle = Triangle([a, b, c]);
            let (drawn, back) = draw.facing(triangle.area());
            let PixelBounds { left, top, right, bottom } = triangle.bounds(screen);

            let inside = (a.outcode | b.outcode | c.outcode).simd_eq(0);
            let to_clip = (!inside & (a.outcode & b.outcode & c.outcode).simd_eq(0)).to_bitmask();
            let kept = (inside & drawn & left.simd_le(right) & top.simd_le(bottom)).to_bitmask();
            if kept | to_clip == 0 {
                continue;
            }
            let on_one_tile =
                kept & (((left ^ right) | (top ^ bottom)) >> TILE_BITS).simd_eq(0).to_bitmask();
            let first_tile = (top >> TILE_BITS) * self.columns as i32 + (left >> TILE_BITS);
            let back = back.to_bitmask();

            let entry = |lane: usize| {
                let label = (draw.first_id + (first + lane) as u32)
                    | (((back >> lane) as u32 & 1) * Entry::BACK);
                Entry { vertices: packet[lane].map(|index| first_vertex + index), label }
            };

            // A dense mesh's neighbours mostly share a tile.
            let tile = first_tile[kept.trailing_zeros() as usize % LANES];
            if kept | to_clip == on_one_tile & first_tile.simd_eq(tile).to_bitmask() {
                self.lists[tile as usize].extend(set_bits(kept).map(|lane| entry(lane % LANES)));
                continue;
            }
            for lane in set_bits(kept | to_clip) {
                let entry = entry(lane);
                if on_one_tile >> lane & 1 == 1 {
                    self.lists[first_tile[lane] as usize].push(entry);
                } else if to_clip >> lane & 1 == 1 {
                    self.add_clipped(source, packet[lane], entry.id());
                } else {
                    let corners = packet[lane].map(|index| from_record(on_screen[index as usize]));
                    self.add(screen, &Triangle(corners), entry);
                }
            }
        }
    }

    #[cold]
    fn add_clipped(&mut self, source: &Source<'_>, corners: [u32; 3], id: u32) {
        let shader = &source.draw.shader;
        let in_clip =
            corners.map(|index| shader.to_clip(shader.geometry.0.positions[index as usize]));
        clip_triangle(source.screen, in_clip, |piece| {
            let (drawn, back) = source.draw.facing(piece.triangle.area());
            if drawn {
                // Which indices a thread gets varies, but nothing in the picture depends on them.
                let first = source.cut_count.fetch_add(3, Ordering::Relaxed);
                self.cuts.extend((0..3).map(|i| Cut {
                    index: first + i,
                    on_screen: to_record(piece.triangle.0[i]),
                    place: piece.places[i],
                }));
                let vertices = [0, 1, 2].map(|i| (source.first_cut + first + i) as u32);
                let label = id | Entry::PIECE | (u32::from(back) * Entry::BACK);
                self.add(source.screen, &piece.triangle, Entry { vertices, label });
            }
        });
    }

    /// Lists a triangle of any size.
    #[inline]
    fn add(&mut self, screen: &Screen, triangle: &Triangle<f32>, entry: Entry) {
        let PixelBounds { left, top, right, bottom } = triangle.bounds(screen);
        if left > right || top > bottom {
            return;
        }
        let [left, top, right, bottom] =
            [left, top, right, bottom].map(|pixel| pixel.0 as usize / TILE);
        let sides = (left < right && top < bottom).then(|| Sides::new(triangle));
        for row in top..=bottom {
            let columns =
                sides.as_ref().map_or(left..=right, |sides| sides.columns(row, left, right));
            columns.for_each(|column| self.lists[row * self.columns + column].push(entry));
        }
    }
}

/// The edges of a triangle in units of tiles, which keep a sliver out of most tiles of its box.
struct Sides([Side; 3]);

struct Side {
    start: [f32; 2],
    x_per_y: f32,
    /// Positive if the triangle lies to the right, negative if to the left, zero for a level edge.
    inwards: i32,
}

impl Sides {
    fn new(triangle: &Triangle<f32>) -> Self {
        const SUBPIXELS_A_TILE: f32 = (TILE << SUBPIXEL_BITS) as f32;
        let area = triangle.area();
        Self([0, 1, 2].map(|index| triangle.edge(index, area)).map(|edge| Side {
            start: [edge.start_x, edge.start_y].map(|start| start.0 as f32 / SUBPIXELS_A_TILE),
            x_per_y: -edge.b.0 as f32 / edge.a.0 as f32,
            inwards: edge.a.0,
        }))
    }

    /// The columns from `left` to `right` that the triangle may touch in a row of tiles.
    fn columns(&self, row: usize, mut left: usize, mut right: usize) -> RangeInclusive<usize> {
        // A quarter of a pixel, where rounding comes to less than a hundredth.
        const MARGIN: f32 = 0.25 / TILE as f32;
        for side in &self.0 {
            let outermost = row + usize::from((side.x_per_y < 0.0) == (side.inwards > 0));
            let x = side.start[0] + side.x_per_y * (outermost as f32 - side.start[1]);
            match side.inwards {
                1.. => left = left.max((x - MARGIN) as usize),
                0 => {}
                _ => right = right.min((x + MARGIN) as usize),
            }
        }
        left..=right
    }
}
