//! Bytes as the choices of a test's generator.

use std::convert::Infallible;

use rand::rand_core::utils::fill_bytes_via_next_word;
use rand::{Rng, SeedableRng, TryRng};
use rand_pcg::Pcg64;

/// Random numbers that each start with one of a fuzzer's bytes, while those last.
pub struct Steered<'a> {
    bytes: std::slice::Iter<'a, u8>,
    random: Pcg64,
}

impl<'a> Steered<'a> {
    /// The first eight bytes seed whatever the others leave open. `None` if there are fewer.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (&seed, rest) = bytes.split_first_chunk()?;
        Some(Self { bytes: rest.iter(), random: Pcg64::seed_from_u64(u64::from_le_bytes(seed)) })
    }
}

impl TryRng for Steered<'_> {
    type Error = Infallible;

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        let drawn = self.random.next_u64();
        Ok(self.bytes.next().map_or(drawn, |&byte| u64::from(byte) << 56 | drawn >> 8))
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_u64() >> 32) as u32)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}
