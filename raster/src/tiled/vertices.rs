//! The vertex step, and the 16-byte records that it leaves.

use fearless_simd::{Level, Simd, SimdBase, i32x16};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::layout::Layout;
use super::threads::Threads;
use crate::draw::Pass;
use crate::packet::{LANES, Record, dispatch, load, scatter};
use crate::setup::{Screen, ScreenVertex};
use crate::shading::Surface;

const VERTICES_A_JOB: usize = 2048;

/// A snapped x or y needs 24 bits, which leaves these in each for half of the outcode.
const OUTCODE_BITS: u32 = 8;

/// Every vertex of a frame. The lists only grow, and may end in leftovers.
#[derive(Default)]
pub(super) struct Vertices {
    /// Those of the draws, and from `first_cut` on those that clipping made.
    pub(super) on_screen: Vec<Record>,
    pub(super) first_cut: usize,
    /// For each vertex that clipping made, where it lies in its whole triangle.
    pub(super) places: Vec<Record>,
}

#[inline(always)]
pub(super) fn to_record<L: Lanes>(vertex: ScreenVertex<L>) -> [L; 4] {
    let low = vertex.x.splat((1 << OUTCODE_BITS) - 1);
    let x = vertex.x.shift_left(OUTCODE_BITS) | (vertex.outcode & low);
    let y = vertex.y.shift_left(OUTCODE_BITS) | vertex.outcode.shift_right(OUTCODE_BITS);
    [x.bits_as_f32(), y.bits_as_f32(), vertex.z, vertex.inverse_w]
}

#[inline(always)]
pub(super) fn from_record<L: Lanes>([x, y, z, inverse_w]: [L; 4]) -> ScreenVertex<L> {
    let (x, y) = (x.to_bits(), y.to_bits());
    let low = x.splat((1 << OUTCODE_BITS) - 1);
    let outcode = (x & low) | (y & low).shift_left(OUTCODE_BITS);
    ScreenVertex {
        x: x.shift_right(OUTCODE_BITS),
        y: y.shift_right(OUTCODE_BITS),
        z,
        inverse_w,
        outcode,
    }
}

/// The first `length` items of a list that is never shortened, so that none is cleared twice.
pub(super) fn grow<T: Copy + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    list.resize(list.len().max(length), T::default());
    &mut list[..length]
}

impl Vertices {
    pub(super) fn transform(
        &mut self,
        pass: &Pass<'_>,
        layout: &Layout,
        threads: &Threads,
        level: Level,
    ) {
        let total = layout.vertices.total();
        self.first_cut = total;
        let jobs = grow(&mut self.on_screen, total).chunks_mut(VERTICES_A_JOB).enumerate();
        threads.share(jobs, |(job, records)| {
            let (start, mut rest) = (job * VERTICES_A_JOB, records);
            for (draw, own) in layout.vertices.within(start..start + rest.len()) {
                let (surface, records) = (&pass.draws[draw].surface, rest.split_off_mut(..own.len()));
                dispatch!(level, simd => project(simd, pass.screen, surface, own.start, records.unwrap_or_default()));
            }
        });
    }
}

/// Fills `records` from a surface's vertices, from `first` on.
#[inline(always)]
fn project<S: Simd>(
    simd: S,
    screen: &Screen,
    surface: &Surface,
    first: usize,
    records: &mut [Record],
) {
    let packets = surface.positions()[first..].as_chunks::<LANES>().0.iter();
    let mut indices = i32x16::from_fn(simd, |lane| (first + lane) as i32);
    for (positions, records) in packets.zip(records.as_chunks_mut::<LANES>().0) {
        let in_clip = surface.to_clip(indices, load(simd, |lane| &positions[lane]));
        scatter(to_record(screen.project(in_clip)), |lane, record| records[lane] = record);
        indices += LANES as i32;
    }
}
