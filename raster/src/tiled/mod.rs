//! The fast rasterizer. A pass takes three steps, each spread over the threads:
//!
//! 1. [`vertices`] transforms and snaps every vertex.
//! 2. [`binning`] culls and clips the primitives, and lists each under the tiles that it touches.
//! 3. A [`worker`] draws each tile. For plain draws, [`visibility`] finds the nearest primitive at
//!    each sample and [`resolve`] then shades only those; the others go [`forward`], in order.

mod batch;
mod binning;
mod blocks;
mod cover;
mod forward;
mod layer;
mod layout;
mod order;
mod output;
mod planes;
mod prepared;
mod resolve;
mod sides;
mod threads;
mod tile;
mod tiny;
mod vertices;
mod visibility;
mod worker;

use uvn_kernel::prelude::InstructionSet;

use self::binning::Bins;
use self::layout::Layout;
pub(crate) use self::threads::Threads;
use self::vertices::Vertices;
use self::worker::Worker;
use crate::draw::{Outputs, Pass};

/// The memory that one pass leaves for the next.
#[derive(Default)]
pub(crate) struct Tiled {
    layout: Layout,
    vertices: Vertices,
    bins: Bins,
    /// One for each thread.
    workers: Vec<Worker>,
}

impl Tiled {
    pub(crate) fn render(
        &mut self,
        pass: &Pass<'_>,
        outputs: Outputs<'_>,
        threads: &Threads,
        instructions: InstructionSet,
    ) {
        let Self { layout, vertices, bins, workers } = self;
        let level = instructions.level();
        layout.set(pass.draws);
        vertices.transform(pass, layout, threads, level);
        bins.fill(pass, layout, vertices, threads, level);

        workers.resize_with(threads.count(), Worker::default);
        let longest_list = bins.longest_list();
        workers.iter_mut().for_each(|worker| worker.reserve(pass, longest_list));
        threads.share_with(workers, output::targets(outputs), |worker, targets| {
            worker.draw(level, pass, layout, vertices, bins, targets);
        });
    }
}
