//! Independent jobs, which share the threads of a pool that the caller is in.

use alloc::vec::Vec;
use core::ops::Range;

use crate::error::Result;
use crate::threads::both;

/// The results of some numbered jobs in order, or the first failure. `size` tells how many items a
/// run of them goes through.
pub(super) fn in_order<R: Send>(
    jobs: Range<usize>,
    size: &(impl Fn(Range<usize>) -> usize + Sync),
    job: &(impl Fn(usize) -> Result<R> + Sync),
) -> Result<Vec<R>> {
    if jobs.len() <= 1 {
        return jobs.map(job).collect();
    }
    let middle = jobs.start.midpoint(jobs.end);
    let half = |jobs| move || in_order(jobs, size, job);
    let (first, second) =
        both(size(jobs.clone()), half(jobs.start..middle), half(middle..jobs.end));
    let mut all = first?;
    all.extend(second?);
    Ok(all)
}
