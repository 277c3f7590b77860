//! Refusing a step whose memory the system would not give, since a failed allocation aborts.

use uvn_kernel::Result;

use crate::error::AssetError;

/// `Ok` if the system would give `count` items of `size` bytes, with some room to spare.
///
/// It reserves them and gives them back untouched, which costs no page. Small sizes pass unasked.
pub fn ensure_room(count: usize, size: usize, what: &'static str) -> Result<()> {
    const SMALL: usize = 1 << 20;
    const SPARE: usize = 64 << 20;
    let bytes = count.saturating_mul(size);
    if bytes < SMALL {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes.saturating_add(SPARE));
    // The compiler would otherwise drop an allocation that nothing uses.
    std::hint::black_box(&trial);
    reserved.or(Err(AssetError::Memory { what, bytes }.into()))
}
