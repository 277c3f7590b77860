//! The tiled rasterizer against the reference, on each instruction set.

#![no_main]

#[path = "../../../raster/tests/pipeline"]
mod pipeline {
    pub(crate) mod comparison;
    #[expect(dead_code, reason = "the fuzzer brings its own generator")]
    pub(crate) mod random;
}

use pipeline::comparison::checked_frame;
use pipeline::random::Random;
use uvn_fuzz::Steered;
use uvn_raster::prelude::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    let Some(choices) = Steered::new(bytes) else { return };
    let renderer = |set| Renderer::new().with_instructions(set).with_threads(1).unwrap();
    let mut renderers: Vec<_> = InstructionSet::available().into_iter().map(renderer).collect();
    checked_frame(Random(choices), &mut renderers).unwrap();
}
