//! `uvn render`.

mod job;
mod names;
mod options;
mod textures;
mod views;

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use uvn_raster::Renderer;

use self::job::Job;
pub(crate) use self::options::Render;
use crate::report::report;

impl Render {
    pub(crate) fn run(self) -> Result<()> {
        let views = self.views.list()?;
        let jobs = names::plan(&self, self.views.count(&views))?;
        let threads = self.threads.map_or(0, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
        if let [(model, names)] = &jobs[..] {
            let other_textures = &HashSet::new();
            return Job { options: &self, views: &views, model, names, other_textures }
                .run(Renderer::new());
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} models, {eta} left")?;
        let (progress, failures) =
            (ProgressBar::new(jobs.len() as u64).with_style(style), AtomicUsize::new(0));
        let other_textures = &textures::at_risk(&self, &jobs);
        jobs.par_iter().with_max_len(1).try_for_each(|(model, names)| {
            let job = Job { options: &self, views: &views, model, names, other_textures };
            if let Err(error) = job.run(Renderer::new().with_threads(1)?) {
                progress.suspend(|| report("error", &format!("{error:#}")));
                failures.fetch_add(1, Ordering::Relaxed);
            }
            progress.inc(1);
            anyhow::Ok(())
        })?;
        progress.finish_and_clear();
        match failures.into_inner() {
            0 => Ok(()),
            failed => bail!("{failed} of {} models failed", jobs.len()),
        }
    }
}
