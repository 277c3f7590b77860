//! Drawing tiles, one after another.

use fearless_simd::{Level, f32x16, prelude::*};

use super::batch::BATCH;
use super::binning::Bins;
use super::forward::{Context, Forward};
use super::layer::Canvas;
use super::layout::Layout;
use super::order::Order;
use super::output::Target;
use super::planes::Planes;
use super::resolve::Resolver;
use super::tile::{Entry, Tile};
use super::vertices::{Vertices, grow};
use super::visibility;
use crate::draw::Pass;
use crate::packet::dispatch;
use crate::shading::Fragment;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Worker {
    entries: Vec<Entry>,
    draws: Vec<u32>,
    painter: Painter,
}

/// What turns a tile's list into samples.
#[derive(Default)]
struct Painter {
    order: Order,
    canvas: Canvas,
    planes: Planes,
    resolver: Resolver,
    forward: Forward,
}

impl Worker {
    /// Makes room once, so that it does not matter which thread gets the longest list.
    pub(super) fn reserve(&mut self, pass: &Pass<'_>, entries: usize) {
        self.entries.clear();
        self.entries.reserve(entries);
        grow(&mut self.draws, entries);
        let Painter { order, canvas, planes, resolver, forward } = &mut self.painter;
        order.reserve(entries);
        canvas.prepare(pass);
        planes.reserve(pass, entries);
        resolver.reserve(pass, entries);
        forward.reserve(pass, entries);
    }

    pub(super) fn draw(
        &mut self,
        level: Level,
        pass: &Pass<'_>,
        layout: &Layout,
        vertices: &Vertices,
        bins: &Bins,
        targets: &mut dyn Iterator<Item = Target<'_>>,
    ) {
        let Self { entries, draws, painter } = self;
        let first_sorted = pass.first_sorted();
        dispatch!(level, simd => {
            let fragments = &mut [Fragment::filled(f32x16::splat(simd, 0.0)); BATCH];
            while let Some(target) = &mut targets.next() {
                entries.clear();
                bins.lists(target.index).for_each(|list| entries.extend_from_slice(list));
                if entries.is_empty() {
                    target.clear(simd, pass);
                    continue;
                }
                let draws = &mut draws[..entries.len()];
                find_draws(layout, entries, draws);
                let tile = &Tile { pass, layout, vertices, area: target.area, entries, draws };
                painter.paint(simd, tile, first_sorted, target.shows_color(), fragments);
                target.write(simd, tile, &painter.canvas);
            }
        });
    }
}

impl Painter {
    /// Leaves the tile on the canvas: its depths, and its colours if it `shades`.
    #[inline(always)]
    fn paint<S: Simd>(
        &mut self,
        simd: S,
        tile: &Tile<'_>,
        first_sorted: usize,
        shades: bool,
        fragments: &mut [Fragment<f32x16<S>>; BATCH],
    ) {
        let (Self { order, canvas, planes, resolver, forward }, pass) = (self, tile.pass);
        canvas.clear(tile.area);
        let (mut start, mut unshaded) = (0, 0);
        let unsorted = tile.draws.partition_point(|&draw| (draw as usize) < first_sorted);
        for run in tile.draws[..unsorted].chunk_by(|&a, &b| a == b || can_share_a_run(pass, a, b)) {
            let slots = start..start + run.len();
            start = slots.end;
            if pass.draws[run[0] as usize].is_plain() {
                visibility::find(simd, tile, slots, order, canvas);
                continue;
            }
            if shades {
                resolver.shade(simd, tile, unshaded..slots.start, planes, fragments, canvas);
            }
            unshaded = slots.end;
            forward.draw(&mut Context { simd, tile, planes, fragments, canvas }, slots);
        }
        if shades {
            resolver.shade(simd, tile, unshaded..start, planes, fragments, canvas);
        }
        if unsorted < tile.draws.len() {
            let context = &mut Context { simd, tile, planes, fragments, canvas };
            forward.draw_sorted(context, unsorted..tile.draws.len());
        }
    }
}

/// Whether primitives of two draws can be tested in one packet.
fn can_share_a_run(pass: &Pass<'_>, a: u32, b: u32) -> bool {
    let (a, b) = (&pass.draws[a as usize], &pass.draws[b as usize]);
    a.is_plain() && b.is_plain() && a.coverage == b.coverage
}

/// Finds the draw of each entry.
fn find_draws(layout: &Layout, entries: &[Entry], draws: &mut [u32]) {
    let mut done = 0;
    while let Some(entry) = entries.get(done) {
        let draw = layout.primitives.owner_of(entry.primitive());
        let end = layout.primitives.of(draw).end;
        let count = entries[done..].partition_point(|entry| entry.primitive() < end);
        draws[done..][..count].fill(draw as u32);
        done += count;
    }
}
