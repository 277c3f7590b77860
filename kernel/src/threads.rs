//! Two jobs at once, where the feature `rayon` allows. Results never depend on it.

/// Does both jobs, which together go through so many items.
pub(crate) fn both<A: Send, B: Send>(
    items: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    const WORTH_A_THREAD: usize = 1 << 15;
    if items >= WORTH_A_THREAD {
        #[cfg(feature = "rayon")]
        return rayon::join(first, second);
    }
    (first(), second())
}
