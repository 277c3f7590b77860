//! The fast rasterizer. A pass takes three steps, each spread over the threads:
//!
//! 1. [`vertices`] transforms and snaps every vertex.
//! 2. [`binning`] culls and clips the primitives, and lists each under the tiles that it touches.
//! 3. A [`worker`] draws each tile. For plain draws, [`visibility`] finds the nearest primitive at
//!    each sample and [`resolve`] then shades only those; the others go [`forward`], in order,
//!    and the [`a_buffer`] puts blended fragments in the order of their depths.
//!
//! Where the lists of all tiles would be too long, the last two steps take a band of tiles at a time.

mod a_buffer;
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
mod regions;
mod resolve;
mod sides;
mod stamps;
mod threads;
mod tile;
mod tiny;
mod vertices;
mod visibility;
mod worker;

use uvn_asset::internal::ensure_room;
use uvn_kernel::prelude::InstructionSet;

use self::binning::Bins;
use self::layout::Layout;
pub(crate) use self::threads::Threads;
use self::vertices::Vertices;
use self::worker::Worker;
use crate::draw::{Outputs, Pass};
use crate::error::Result;

/// The memory that one pass leaves for the next.
#[derive(Default)]
pub(crate) struct Tiled {
    layout: Layout,
    vertices: Vertices,
    bins: Bins,
    /// One for each thread.
    workers: Vec<Worker>,
    /// The most records of a pass, entries of the workers and sorted ones that memory has been found for.
    granted: [usize; 3],
}

impl Tiled {
    pub(crate) fn render(
        &mut self,
        pass: &Pass<'_>,
        outputs: Outputs<'_>,
        threads: &Threads,
        instructions: InstructionSet,
    ) -> Result<()> {
        const RECORD_BYTES: usize = 16;
        // A worker keeps planes of all varyings for each entry of its list.
        const ENTRY_BYTES: usize = 512;
        // To sort, it keeps a stamp with its depths, colour and level as well.
        const SORTED_ENTRY_BYTES: usize = 768;
        let Self { layout, vertices, bins, workers, granted } = self;
        let [for_pass, for_list, for_sorting] = granted;
        let level = instructions.level();
        layout.set(pass.draws);
        ask_once(for_pass, layout.vertices.total() + 2 * layout.primitives.total(), RECORD_BYTES)?;
        vertices.transform(pass, layout, threads, level);
        workers.resize_with(threads.count(), Worker::default);

        let mut targets = output::targets(outputs);
        let tiles: usize = Bins::grid(pass).iter().product();
        let (mut done, mut width) = (0, tiles);
        while done < tiles {
            let band = done..tiles.min(done + width);
            if !bins.fill(pass, layout, vertices, band.clone(), threads, level) {
                width = band.len() / 2;
                continue;
            }
            let longest_list = bins.longest_list(band.clone());
            ask_once(for_list, longest_list * workers.len(), ENTRY_BYTES)?;
            if pass.first_sorted() < pass.draws.len() {
                ask_once(for_sorting, longest_list * workers.len(), SORTED_ENTRY_BYTES)?;
            }
            workers.iter_mut().for_each(|worker| worker.reserve(pass, longest_list));
            threads.share_with(workers, targets.by_ref().take(band.len()), |worker, targets| {
                worker.draw(level, pass, layout, vertices, bins, targets);
            });
            done = band.end;
        }
        Ok(())
    }
}

/// Fails if the system would not give that much, and does not ask for what it has granted before.
fn ask_once(granted: &mut usize, count: usize, size: usize) -> Result<()> {
    if count > *granted {
        ensure_room(count - *granted, size, "the primitives in view")?;
        *granted = count;
    }
    Ok(())
}
