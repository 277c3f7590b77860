//! Decoding on several threads, where the caller runs in one of rayon's pools.

use rayon::prelude::*;

/// The result for each item, in order.
pub(super) fn map<T: Sync, U: Send>(items: &[T], job: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
    // Outside a pool, rayon would start its global one, which nobody asked for.
    if rayon::current_thread_index().is_some() {
        items.par_iter().map(job).collect()
    } else {
        items.iter().map(job).collect()
    }
}
