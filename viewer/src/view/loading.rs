//! Loading models on another thread.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use uvn_raster::import::{Asset, Key, LoadError, Options, Reach};

use super::stage::Stage;
use crate::model::{load, stem};

/// A load under way. Dropping it stops the load at its next step.
pub(super) struct Loading {
    news: Receiver<News>,
    pub(super) progress: Progress,
}

enum News {
    Step(String, usize),
    Done(Box<Outcome>),
}

pub(crate) struct Progress {
    pub(crate) doing: String,
    /// How many of the steps are done.
    pub(crate) done: usize,
    pub(crate) steps: usize,
    pub(crate) started: Instant,
}

pub(super) struct Outcome {
    pub(super) loaded: Result<Loaded>,
    /// The materials, buffers and textures that the models name, sound or not.
    pub(super) other_files: Vec<PathBuf>,
}

pub(crate) struct Loaded {
    pub(crate) stage: Stage,
    pub(crate) warnings: Vec<String>,
}

impl Loading {
    /// `wake` is called, on another thread, when [`poll`](Self::poll) has news.
    pub(super) fn start(
        models: Vec<PathBuf>,
        variant: Option<Key>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let ((sender, news), steps) = (channel(), 2 * models.len());
        thread::spawn(move || {
            let tell =
                |news| sender.send(news).map(|()| wake()).map_err(|_| anyhow!("no longer wanted"));
            let mut other_files = Vec::new();
            // Within rayon's pool, large meshes are prepared on two threads.
            let loaded =
                rayon::scope(|_| load_all(&models, variant.as_ref(), &mut other_files, tell));
            let _ = tell(News::Done(Box::new(Outcome { loaded, other_files })));
        });
        let progress = Progress { doing: String::new(), done: 0, steps, started: Instant::now() };
        Self { news, progress }
    }

    /// Brings the progress up to date, and gives the outcome once there is one.
    pub(super) fn poll(&mut self) -> Option<Outcome> {
        loop {
            match self.news.try_recv() {
                Ok(News::Step(doing, done)) => {
                    (self.progress.doing, self.progress.done) = (doing, done)
                }
                Ok(News::Done(outcome)) => return Some(*outcome),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => {
                    let loaded = Err(anyhow!("loading stopped"));
                    return Some(Outcome { loaded, other_files: Vec::new() });
                }
            }
        }
    }
}

/// A bad model is left out with a warning, unless there is no other.
fn load_all(
    models: &[PathBuf],
    variant: Option<&Key>,
    other_files: &mut Vec<PathBuf>,
    tell: impl Fn(News) -> Result<()>,
) -> Result<Loaded> {
    let options = Options { reach: Reach::Anywhere, ..Options::default() };
    let (mut stage, mut warnings) = (Stage::empty()?, Vec::new());
    for (index, model) in models.iter().enumerate() {
        let name = stem(model).display();
        tell(News::Step(format!("Reading {name}"), 2 * index))?;
        let added = load(model, &options).and_then(|mut asset| {
            tell(News::Step(format!("Preparing {name}"), 2 * index + 1))?;
            other_files.extend_from_slice(&asset.other_files);
            let (variants, chosen) = (asset.variants.clone(), choose(variant, &mut asset));
            let warnings = stage.add(model, asset).with_context(|| model.display().to_string())?;
            if stage.variants.is_empty() {
                (stage.variants, stage.variant) = (variants, chosen);
            }
            Ok(warnings)
        });
        match added {
            Ok(own) => {
                warnings.extend(own.iter().map(|warning| format!("{}: {warning}", model.display())))
            }
            Err(error) => {
                if let Some(error) = error.downcast_ref::<LoadError>() {
                    other_files.extend_from_slice(&error.other_files);
                }
                if stage.models.is_empty() && index + 1 == models.len() {
                    return Err(error);
                }
                warnings.push(format!("{error:#}"));
            }
        }
    }
    Ok(Loaded { stage, warnings })
}

/// Gives the variant's index. A model that lacks it shows as it is, with a warning.
fn choose(variant: Option<&Key>, asset: &mut Asset) -> Option<usize> {
    let found = asset.find_variant(variant?);
    let chosen = found.and_then(|index| asset.choose_variant(index).map(|()| index));
    chosen.inspect_err(|cause| asset.warnings.push(cause.to_string())).ok()
}
