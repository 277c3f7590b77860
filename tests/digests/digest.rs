//! A checksum of results.

use std::fmt::Debug;

use uvn_raster::prelude::InstructionSet;

/// Computes some results, on these instructions wherever there is a choice.
pub(crate) type Job = fn(&mut Digest, InstructionSet) -> Outcome;
pub(crate) type Outcome = Result<(), Box<dyn std::error::Error>>;

pub(crate) struct Digest(crc32fast::Hasher);

impl Digest {
    pub(crate) fn add_bytes(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// As text, which tells all finite floats apart and is the same for any width of `usize`.
    pub(crate) fn add(&mut self, value: impl Debug) {
        self.add_bytes(format!("{value:?}").as_bytes());
    }
}

pub(crate) fn of(job: Job, instructions: InstructionSet) -> u32 {
    let mut digest = Digest(crc32fast::Hasher::new());
    job(&mut digest, instructions).unwrap();
    digest.0.finalize()
}
