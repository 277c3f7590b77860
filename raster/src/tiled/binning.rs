//! Culling, clipping, and listing each primitive under the tiles that it touches.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, prelude::*};

use super::layout::Layout;
use super::sides::Sides;
use super::threads::Threads;
use super::tile::{Entry, TILE};
use super::vertices::{Vertices, from_record, grow, to_record};
use crate::draw::{Draw, Pass};
use crate::packet::{LANES, Record, dispatch, gather, set_lanes};
use crate::setup::{Figure, PixelBounds, Screen, Triangle};

const TILE_BITS: u32 = TILE.ilog2();
const LEAST_PRIMITIVES_A_JOB: usize = 1024;
const JOBS_A_THREAD: usize = 4;
/// How many entries the large primitives may make at a time, besides two for each primitive.
const SPARE_ENTRIES: usize = 1 << 23;

/// The primitives on each tile. Each job lists its own run of them, so the order of drawing stays.
#[derive(Default)]
pub(super) struct Bins {
    /// These only grow, since passes of different sizes take turns. The first `used` are in use.
    jobs: Vec<Job>,
    used: usize,
}

#[derive(Default)]
struct Job {
    /// A list for each tile, row by row.
    lists: Vec<Vec<Entry>>,
    columns: usize,
    cuts: Vec<Cut>,
    /// The tiles whose lists must be whole.
    band: Range<usize>,
    /// How many more entries large primitives may make. `None` once they have asked for more.
    room: Option<usize>,
}

/// A vertex that clipping made.
struct Cut {
    /// Its index among the pass's cuts.
    index: usize,
    on_screen: Record,
    place: [f32; 2],
}

/// One draw, as a job sees it.
struct Source<'a> {
    screen: &'a Screen,
    draw: &'a Draw,
    first_vertex: u32,
    first_primitive: usize,
    samples: &'a [[i32; 2]],
    /// How far a sample can lie from its pixel's centre, in sub-pixels.
    spread: i32,
    on_screen: &'a [Record],
    first_cut: usize,
    cut_count: &'a AtomicUsize,
}

impl Bins {
    /// The columns and the rows of tiles.
    pub(super) fn grid(pass: &Pass<'_>) -> [usize; 2] {
        [pass.screen.width, pass.screen.height].map(|side| (side as usize).div_ceil(TILE))
    }

    /// Lists the primitives of a band of tiles, and tells whether there was room. For one tile
    /// there always is.
    pub(super) fn fill(
        &mut self,
        pass: &Pass<'_>,
        layout: &Layout,
        vertices: &mut Vertices,
        band: Range<usize>,
        threads: &Threads,
        level: Level,
    ) -> bool {
        let total = layout.primitives.total();
        let most_jobs = if threads.count() == 1 { 1 } else { threads.count() * JOBS_A_THREAD };
        let share = total.div_ceil(most_jobs).max(LEAST_PRIMITIVES_A_JOB).next_multiple_of(LANES);
        self.used = total.div_ceil(share);
        self.jobs.resize_with(self.jobs.len().max(self.used), Job::default);
        let [columns, rows] = Self::grid(pass);
        let room =
            if band.len() > 1 { SPARE_ENTRIES / self.used.max(1) + 2 * share } else { usize::MAX };

        let (screen, first_cut, cut_count) =
            (pass.screen, vertices.first_cut, &AtomicUsize::new(0));
        let spread =
            pass.samples.as_flattened().iter().map(|offset| offset.abs()).max().unwrap_or(0);
        threads.share(self.jobs[..self.used].iter_mut().enumerate(), |(index, job)| {
            job.clear(columns, rows, band.clone(), room);
            for (draw, range) in layout.primitives.within(index * share..(index + 1) * share) {
                let own = layout.vertices.of(draw);
                let (first_vertex, on_screen) = (own.start as u32, &vertices.on_screen[own]);
                let source = Source {
                    screen,
                    draw: &pass.draws[draw],
                    first_vertex,
                    first_primitive: layout.primitives.of(draw).start,
                    samples: pass.samples,
                    spread,
                    on_screen,
                    first_cut,
                    cut_count,
                };
                dispatch!(level, simd => job.add_primitives(simd, &source, range));
            }
        });

        let cut_count = cut_count.load(Ordering::Relaxed);
        let on_screen = &mut grow(&mut vertices.on_screen, first_cut + cut_count)[first_cut..];
        let places = grow(&mut vertices.places, cut_count);
        for cut in self.jobs[..self.used].iter().flat_map(|job| &job.cuts) {
            on_screen[cut.index] = cut.on_screen;
            places[cut.index] = [cut.place[0], cut.place[1], 0.0, 0.0];
        }
        self.jobs[..self.used].iter().all(|job| job.room.is_some())
    }

    /// The parts of one tile's list, in order.
    pub(super) fn lists(&self, tile: usize) -> impl Iterator<Item = &[Entry]> {
        self.jobs[..self.used].iter().map(move |job| job.lists[tile].as_slice())
    }

    pub(super) fn longest_list(&self, band: Range<usize>) -> usize {
        let lengths = band.map(|tile| self.lists(tile).map(<[_]>::len).sum());
        lengths.max().unwrap_or(0)
    }
}

impl Job {
    fn clear(&mut self, columns: usize, rows: usize, band: Range<usize>, room: usize) {
        // Each band would leave its long lists behind.
        if band.len() < columns * rows {
            self.lists.clear();
        }
        (self.columns, self.band, self.room) = (columns, band, Some(room));
        self.lists.resize_with(self.lists.len().max(columns * rows), Vec::new);
        self.lists.iter_mut().for_each(Vec::clear);
        self.cuts.clear();
    }

    #[inline(always)]
    fn add_primitives<S: Simd>(&mut self, simd: S, source: &Source<'_>, range: Range<usize>) {
        let Source { draw, first_vertex, first_primitive, samples, spread, on_screen, .. } =
            *source;
        let (whole, rest) = draw.list()[range.clone()].as_chunks::<LANES>();
        let mut last = [[0; 3]; LANES];
        last[..rest.len()].copy_from_slice(rest);
        for first in range.clone().step_by(LANES) {
            let packet = whole.get((first - range.start) / LANES).unwrap_or(&last);
            let present = (1 << LANES.min(range.end - first)) - 1;
            let a = from_record(gather(simd, on_screen, |lane| packet[lane][0]));
            let b = from_record(gather(simd, on_screen, |lane| packet[lane][1]));
            let c = from_record(gather(simd, on_screen, |lane| packet[lane][2]));
            let triangle = Triangle([a, b, c]);
            let (drawn, back) = draw.facing(triangle.area());
            let PixelBounds { left, top, right, bottom } = draw.coverage.reach(&triangle, spread);

            let inside = (a.outcode | b.outcode | c.outcode).simd_eq(0);
            let to_clip =
                present & (!inside & (a.outcode & b.outcode & c.outcode).simd_eq(0)).to_bitmask();
            let mut kept =
                present & (inside & drawn & left.simd_le(right) & top.simd_le(bottom)).to_bitmask();
            let small = kept & ((right - left) | (bottom - top)).simd_lt(2).to_bitmask();
            if small != 0 && draw.coverage.figure == Figure::Triangle {
                // Much of a dense mesh falls between the samples.
                kept &= triangle.misses(samples).simd_gt(-1).to_bitmask();
            }
            if kept | to_clip == 0 {
                continue;
            }
            let on_one_tile =
                kept & (((left ^ right) | (top ^ bottom)) >> TILE_BITS).simd_eq(0).to_bitmask();
            let first_tile = (top >> TILE_BITS) * self.columns as i32 + (left >> TILE_BITS);
            let back = back.to_bitmask();

            let entry = |lane: usize| {
                let label = (first_primitive + first + lane) as u32
                    | (((back >> lane) as u32 & 1) * Entry::BACK);
                Entry { vertices: packet[lane].map(|index| first_vertex + index), label }
            };

            // A dense mesh's neighbours mostly share a tile.
            let tile = first_tile[kept.trailing_zeros() as usize % LANES];
            if kept | to_clip == on_one_tile & first_tile.simd_eq(tile).to_bitmask() {
                self.lists[tile as usize].extend(set_lanes(kept).map(entry));
                continue;
            }
            for lane in set_lanes(kept | to_clip) {
                if on_one_tile >> lane & 1 == 1 {
                    self.lists[first_tile[lane] as usize].push(entry(lane));
                } else if to_clip >> lane & 1 == 1 {
                    self.add_clipped(source, packet[lane], entry(lane).primitive() as u32);
                } else {
                    let corners = packet[lane].map(|index| from_record(on_screen[index as usize]));
                    self.add(source, &Triangle(corners), entry(lane));
                }
            }
        }
    }

    #[cold]
    fn add_clipped(&mut self, source: &Source<'_>, vertices: [u32; 3], primitive: u32) {
        source.draw.clip(source.screen, vertices, |piece, back| {
            // Which indices a thread gets varies, but nothing in the picture depends on them.
            let first = source.cut_count.fetch_add(3, Ordering::Relaxed);
            self.cuts.extend((0..3).map(|i| Cut {
                index: first + i,
                on_screen: to_record(piece.corners.0[i]),
                place: piece.places[i],
            }));
            let vertices = [0, 1, 2].map(|i| (source.first_cut + first + i) as u32);
            let label = primitive | Entry::PIECE | (u32::from(back) * Entry::BACK);
            self.add(source, &piece.corners, Entry { vertices, label });
        });
    }

    /// Lists a primitive of any size.
    #[inline]
    fn add(&mut self, source: &Source<'_>, corners: &Triangle<f32>, entry: Entry) {
        let coverage = &source.draw.coverage;
        let PixelBounds { left, top, right, bottom } = coverage.reach(corners, source.spread);
        let Some(mut room) = self.room.filter(|_| left <= right && top <= bottom) else { return };
        let [left, top, right, bottom] =
            [left, top, right, bottom].map(|pixel| pixel.0 as usize / TILE);
        let sides = (left < right && top < bottom).then(|| Sides::new(&coverage.shape(corners)));
        let Range { start, end } = self.band;
        for row in top..=bottom {
            let columns =
                sides.as_ref().map_or(left..=right, |sides| sides.columns(row, left, right));
            let first = row * self.columns;
            let tiles = start.max(first + columns.start())..end.min(first + columns.end() + 1);
            room = room.saturating_sub(tiles.len());
            tiles.for_each(|tile| self.lists[tile].push(entry));
        }
        self.room = Some(room).filter(|&room| room > 0);
    }
}
