//! The fast rasterizer. A frame takes three steps, each spread over the threads:
//!
//! 1. [`vertices`] transforms and snaps every vertex.
//! 2. [`binning`] culls and clips the triangles, and lists each under the tiles that it touches.
//! 3. For each tile, [`visibility`] finds the nearest triangle at each pixel, [`resolve`] shades
//!    each pixel once, and [`output`] copies the result into the frame.

mod binning;
mod blocks;
mod depth_buffer;
mod layout;
mod order;
mod output;
mod packet;
mod planes;
mod resolve;
mod setup;
mod threads;
mod tile;
mod tiny;
mod vertices;
mod visibility;

use fearless_simd::dispatch;
use uvn_kernel::prelude::InstructionSet;

use self::binning::Bins;
use self::layout::Layout;
use self::resolve::Resolver;
pub(crate) use self::threads::Threads;
use self::tile::Tile;
use self::vertices::Vertices;
use crate::draw::Pass;
use crate::frame::Frame;

/// The memory that one frame leaves for the next.
#[derive(Default)]
pub(crate) struct Tiled {
    layout: Layout,
    vertices: Vertices,
    bins: Bins,
    /// One for each thread.
    tiles: Vec<(Tile, Resolver)>,
}

impl Tiled {
    pub(crate) fn render(
        &mut self,
        pass: &Pass<'_>,
        frame: &mut Frame,
        threads: &Threads,
        instructions: InstructionSet,
    ) {
        let Self { layout, vertices, bins, tiles } = self;
        let level = instructions.level();
        layout.set(pass.draws);
        vertices.transform(pass, layout, threads, level);
        bins.fill(pass, layout, vertices, threads, level);

        tiles.resize_with(threads.count(), Default::default);
        let longest_list = bins.longest_list();
        for (tile, resolver) in tiles.iter_mut() {
            tile.reserve(longest_list);
            resolver.reserve(longest_list);
        }
        threads.share_with(
            tiles,
            output::targets(frame).enumerate(),
            |(tile, resolver), (index, mut target)| {
                tile.start(target.area, bins.lists(index));
                if tile.entries.is_empty() {
                    return target.clear(pass.background);
                }
                dispatch!(level, simd => visibility::find(simd, &pass.screen, vertices, tile));
                dispatch!(level, simd => resolver.shade(simd, pass, layout, vertices, tile));
                dispatch!(level, simd => target.write(simd, &pass.screen, tile));
            },
        );
    }
}
