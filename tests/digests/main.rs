//! Prints a digest of each kind of result. Every machine must print `digests.txt`.
//!
//! After a change that is meant to change results:
//! `cargo run -p uvn-digests --example digests > tests/digests/digests.txt`.

mod digest;
mod geometry;
mod meshes;
mod pictures;
mod solids;

use uvn_raster::prelude::InstructionSet;

fn listing(instructions: InstructionSet) -> String {
    let jobs = geometry::JOBS.iter().chain(meshes::JOBS).chain(solids::JOBS).chain(pictures::JOBS);
    jobs.map(|&(name, job)| format!("{:08x} {name}\n", digest::of(job, instructions))).collect()
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    print!("{}", listing(InstructionSet::best()));
}

#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "bare WebAssembly has no output but what it imports")]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn put(byte: u32);
    }
    listing(InstructionSet::best()).bytes().for_each(|byte| put(byte.into()));
}

#[test]
fn every_instruction_set_gives_the_listed_digests() {
    for instructions in InstructionSet::available() {
        let (found, listed) = (listing(instructions), include_str!("digests.txt"));
        assert!(found.lines().eq(listed.lines()), "{instructions:?} gave\n{found}");
    }
}
