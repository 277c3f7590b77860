//! The vertex step, and the 16-byte records that it leaves.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::layout::Layout;
use super::packet::{load, store};
use super::threads::Threads;
use crate::draw::Pass;
use crate::geometry::{LANES, Record};
use crate::setup::ScreenVertex;
use crate::shading::Shader;

const VERTICES_A_JOB: usize = 2048;

/// A snapped x needs 24 bits, which leaves these for the outcode.
const OUTCODE_BITS: u32 = 8;

/// Every vertex of a frame. The lists only grow, and may end in leftovers.
#[derive(Default)]
pub(super) struct Vertices {
    /// Those of the draws, and from `first_cut` on those that clipping made.
    pub(super) on_screen: Vec<Record>,
    pub(super) first_cut: usize,
    /// For each vertex that clipping made, where it lies in its whole triangle.
    pub(super) places: Vec<Record>,
    /// The front and back colours of those that are lit at the vertices.
    pub(super) lit: [Vec<Record>; 2],
}

#[inline(always)]
pub(super) fn to_record<L: Lanes>(vertex: ScreenVertex<L>) -> [L; 4] {
    let x = vertex.x.shift_left(OUTCODE_BITS) | vertex.outcode;
    [x.bits_as_f32(), vertex.y.bits_as_f32(), vertex.z, vertex.inverse_w]
}

#[inline(always)]
pub(super) fn from_record<L: Lanes>([x, y, z, inverse_w]: [L; 4]) -> ScreenVertex<L> {
    let (x, y) = (x.to_bits(), y.to_bits());
    let outcode = x & x.splat((1 << OUTCODE_BITS) - 1);
    ScreenVertex { x: x.shift_right(OUTCODE_BITS), y, z, inverse_w, outcode }
}

pub(super) fn grow(records: &mut Vec<Record>, length: usize) -> &mut [Record] {
    records.resize(records.len().max(length), Record::default());
    &mut records[..length]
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
            for (shader, own, place) in parts(pass, layout, job) {
                dispatch!(level, simd => project(simd, pass, shader, own, &mut records[place]));
            }
        });

        if pass.draws.iter().any(|draw| draw.shader.normals_to_light().is_some()) {
            let [fronts, backs] =
                self.lit.each_mut().map(|side| grow(side, total).chunks_mut(VERTICES_A_JOB));
            threads.share(fronts.zip(backs).enumerate(), |(job, (front, back))| {
                for (shader, own, place) in parts(pass, layout, job) {
                    let sides = [&mut front[place.clone()], &mut back[place]];
                    dispatch!(level, simd => light(simd, pass, shader, own, sides));
                }
            });
        }
    }
}

/// For each draw in a job: which of its vertices those are, and where they lie in the job.
fn parts<'a>(
    pass: &Pass<'a>,
    layout: &Layout,
    job: usize,
) -> impl Iterator<Item = (&'a Shader, Range<usize>, Range<usize>)> {
    let start = job * VERTICES_A_JOB;
    layout.vertices.within(start..start + VERTICES_A_JOB).map(move |(draw, own)| {
        let place = layout.vertices.of(draw).start + own.start - start;
        (&pass.draws[draw].shader, own.clone(), place..place + own.len())
    })
}

#[inline(always)]
fn project<S: Simd>(
    simd: S,
    pass: &Pass<'_>,
    shader: &Shader,
    own: Range<usize>,
    records: &mut [Record],
) {
    let positions = shader.geometry.0.positions[own].as_chunks::<LANES>().0;
    for (positions, records) in positions.iter().zip(records.as_chunks_mut().0) {
        let in_clip = shader.to_clip(load(simd, |lane| &positions[lane]));
        store(to_record(pass.screen.project(in_clip)), records);
    }
}

#[inline(always)]
fn light<S: Simd>(
    simd: S,
    pass: &Pass<'_>,
    shader: &Shader,
    own: Range<usize>,
    sides: [&mut [Record]; 2],
) {
    let Some(normals) = shader.normals_to_light() else { return };
    let (geometry, [fronts, backs]) = (&*shader.geometry.0, sides);
    let packets = fronts.as_chunks_mut().0.iter_mut().zip(backs.as_chunks_mut().0);
    for (first, (fronts, backs)) in own.step_by(LANES).zip(packets) {
        let in_clip = shader.to_clip(load(simd, |lane| &geometry.positions[first + lane]));
        let normal = load(simd, |lane| &normals[first + lane]);
        let mut color = None;
        if let Some(colors) = &geometry.colors {
            color = Some(load(simd, |lane| &colors[first + lane]));
        }
        let [front, back] = shader.light_vertex(pass.lighting, in_clip, normal, color);
        store(front, fronts);
        store(back, backs);
    }
}
