//! Two jobs at once, where the caller runs in one of rayon's pools. Results never depend on it.

/// Does both jobs, which together go through so many items.
pub fn both<A: Send, B: Send>(
    items: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    const WORTH_A_THREAD: usize = 1 << 15;
    if items >= WORTH_A_THREAD {
        // Outside a pool, rayon would start its global one, which nobody asked for.
        #[cfg(feature = "rayon")]
        if rayon::current_thread_index().is_some() {
            return rayon::join(first, second);
        }
    }
    (first(), second())
}
