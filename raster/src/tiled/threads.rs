//! Sharing jobs among threads.

use std::sync::{Mutex, PoisonError};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use crate::error::{RenderError, Result};

/// The threads that help the calling one.
pub(crate) enum Threads {
    None,
    /// Those of the rayon pool that the caller is in, if it is in one.
    Callers,
    Own(ThreadPool),
}

impl Threads {
    /// `count` threads in all, of which the caller's is one.
    pub(crate) fn own(count: usize) -> Result<Self> {
        if count == 1 {
            return Ok(Self::None);
        }
        let pool = ThreadPoolBuilder::new().num_threads(count - 1).build();
        pool.map(Self::Own).map_err(|cause| RenderError::Threads(cause.to_string()).into())
    }

    pub(crate) fn count(&self) -> usize {
        match self {
            Self::None => 1,
            Self::Callers => {
                rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
            }
            Self::Own(pool) => pool.current_num_threads() + 1,
        }
    }

    /// Does every job, each on the next free thread.
    pub(crate) fn share<J>(&self, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        self.share_with(&mut vec![(); self.count()], jobs, |(), jobs| jobs.for_each(&work));
    }

    /// Gives each thread one of `scratch`, and the jobs to take from until none is left.
    pub(super) fn share_with<T: Send, J>(
        &self,
        scratch: &mut [T],
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut T, &mut dyn Iterator<Item = J>) + Sync,
    ) {
        let wanted = jobs.size_hint().1.unwrap_or(usize::MAX).min(scratch.len());
        let Some((own, others)) = scratch[..wanted].split_first_mut() else { return };
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = &|scratch: &mut T| work(scratch, &mut std::iter::from_fn(next));
        match self {
            _ if others.is_empty() => drain(own),
            Self::Own(pool) => pool.in_place_scope(|scope| fan_out(scope, own, others, drain)),
            _ => rayon::in_place_scope(|scope| fan_out(scope, own, others, drain)),
        }
    }
}

/// The caller works too, so a short frame need not wait for a sleeping thread to start it.
fn fan_out<'a, T: Send>(
    scope: &Scope<'a>,
    own: &mut T,
    others: &'a mut [T],
    drain: &'a (impl Fn(&mut T) + Sync),
) {
    others.iter_mut().for_each(|scratch| scope.spawn(move |_| drain(scratch)));
    drain(own);
}
