//! The tiled rasterizer against the reference, on each instruction set.

#![no_main]

use uvn_fuzz::Steered;
use uvn_raster::prelude::*;
use uvn_testkit::comparison::checked_frame;
use uvn_testkit::random::Random;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    let Some(choices) = Steered::new(bytes) else { return };
    let renderer = |set| Renderer::new().with_instructions(set).with_threads(1).unwrap();
    let mut renderers: Vec<_> = InstructionSet::available().into_iter().map(renderer).collect();
    checked_frame(Random(choices), &mut renderers).unwrap();
}
