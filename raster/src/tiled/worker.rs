//! Drawing one tile.

use fearless_simd::{Level, f32x16, prelude::*};

use super::forward::Forward;
use super::layer::Canvas;
use super::layout::Layout;
use super::order::Order;
use super::output::Target;
use super::planes::{BATCH, Planes};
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
        self.order.reserve(entries);
        grow(&mut self.draws, entries);
        self.canvas.prepare(pass);
        self.planes.reserve(pass, entries);
        self.resolver.reserve(pass, entries);
    }

    pub(super) fn draw<'a>(
        &mut self,
        level: Level,
        pass: &Pass<'_>,
        layout: &Layout,
        vertices: &Vertices,
        lists: impl Iterator<Item = &'a [Entry]>,
        target: &mut Target<'_>,
    ) {
        let Self { entries, draws, order, canvas, planes, resolver, forward } = self;
        entries.clear();
        lists.for_each(|list| entries.extend_from_slice(list));
        if entries.is_empty() {
            return dispatch!(level, simd => target.clear(simd, pass));
        }
        let draws = &mut draws[..entries.len()];
        find_draws(layout, entries, draws);
        let tile = &Tile { pass, layout, vertices, area: target.area, entries, draws };
        let shades = target.shows_color();

        dispatch!(level, simd => {
            canvas.clear(tile.area);
            let fragments = &mut [Fragment::filled(f32x16::splat(simd, 0.0)); BATCH];
            let (mut start, mut unshaded) = (0, 0);
            for run in tile.draws.chunk_by(|&a, &b| a == b || can_share_a_run(pass, a, b)) {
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
                forward.draw(simd, tile, slots, planes, fragments, canvas);
            }
            if shades {
                resolver.shade(simd, tile, unshaded..start, planes, fragments, canvas);
            }
            target.write(simd, tile, canvas);
        });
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
