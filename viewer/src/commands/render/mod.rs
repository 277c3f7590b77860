//! `uvn render`.

// Each group imports only from those above it.
mod camera_file;
mod sparing;

mod views;

mod options;

mod names;

mod saving;

mod job;

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use uvn_raster::Renderer;

use self::job::Job;
pub(crate) use self::options::Render;
use crate::report::report;
use crate::search::find_models;

impl Render {
    pub(crate) fn run(self) -> Result<()> {
        let views = &self.views.list(self.shared_options()?)?;
        let layout = names::Layout::of(&self)?;
        let found = find_models(&self.models)?;
        let mut names = layout.names(&found.models)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.use_current_thread().build_global()?;
        if !layout.is_batch {
            let (model, names, named_by_others) =
                (&found.models[0], names.remove(0), &HashSet::new());
            return Job { options: &self, views, model, names, named_by_others }
                .run(Renderer::new());
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} models, {eta} left")?;
        let progress = ProgressBar::new(names.len() as u64).with_style(style);
        let failures = AtomicUsize::new(found.failures);
        let named_by_others = &sparing::named_by_any(&found, &self.output, &self.loading.options());
        let threads = if names.len() == 1 { Renderer::new as fn() -> _ } else { on_one_thread };
        found.models.par_iter().zip(names).with_max_len(1).for_each(|(model, names)| {
            let job = Job { options: &self, views, model, names, named_by_others };
            if let Err(error) = job.run(threads()) {
                progress.suspend(|| report("error", &format!("{error:#}")));
                failures.fetch_add(1, Ordering::Relaxed);
            }
            progress.inc(1);
        });
        progress.finish_and_clear();
        match failures.into_inner() {
            0 => Ok(()),
            failed => bail!("{failed} of {} models failed", found.models.len() + found.failures),
        }
    }
}

fn on_one_thread() -> Renderer {
    Renderer::new().with_threads(1).expect("that starts no thread")
}
