//! The list of models, which load again when they change on disk.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use uvn_raster::import::Key;

use super::loading::{Loaded, Loading, Outcome, Progress};
use super::watch::Watch;
use crate::model::demo_name;

pub(crate) struct Library {
    models: Vec<PathBuf>,
    current: usize,
    together: bool,
    /// The variant that each model is shown in at first, and the one that is asked for now.
    first_variant: Option<Key>,
    variant: Option<Key>,
    loading: Option<Loading>,
    /// What is on the screen, and what was asked for since but has not loaded.
    shown: Option<Request>,
    wanted: Option<Request>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

struct Request {
    models: Vec<PathBuf>,
    watch: Result<Watch>,
}

impl Library {
    /// `wake` is called, on another thread, when [`poll`](Self::poll) may have news.
    pub(crate) fn new(variant: Option<Key>, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            models: Vec::new(),
            current: 0,
            together: false,
            first_variant: variant.clone(),
            variant,
            loading: None,
            shown: None,
            wanted: None,
            wake: Arc::new(wake),
        }
    }

    /// Adds to the list, in place of any demos, and loads the first of `models`.
    pub(crate) fn open(&mut self, models: Vec<PathBuf>) {
        let new: HashSet<_> = models.iter().collect();
        self.models.retain(|model| demo_name(model).is_none() && !new.contains(model));
        (self.current, self.together) = (self.models.len(), false);
        self.models.extend(models);
        self.variant = self.first_variant.clone();
        self.reload();
    }

    /// Goes on, or back, through the list and round its ends.
    pub(crate) fn step(&mut self, by: isize) {
        let next = self.current.cast_signed() + by;
        self.current = next.rem_euclid(self.models.len().max(1).cast_signed()).cast_unsigned();
        self.together = false;
        self.variant = self.first_variant.clone();
        self.reload();
    }

    /// Loads what is shown again in the next of these variants, and after the last in none.
    pub(crate) fn next_variant(&mut self, names: &[String]) {
        let Some(shown) = self.shown.as_ref().filter(|_| !names.is_empty()) else { return };
        let index_of = |key: &Key| key.find("variant", names.iter().map(String::as_str)).ok();
        let next = self.variant.as_ref().and_then(index_of).map_or(0, |index| index + 1);
        self.variant = (next < names.len()).then_some(Key::Index(next));
        self.start(shown.models.clone());
    }

    pub(crate) fn toggle_together(&mut self) {
        self.together = !self.together;
        self.reload();
    }

    pub(crate) fn is_together(&self) -> bool {
        self.together
    }

    /// Which of how many models is shown, counting from one, if there is a choice.
    pub(crate) fn place(&self) -> Option<[usize; 2]> {
        let [shown] = &self.shown.as_ref()?.models[..] else { return None };
        let index = self.models.iter().position(|model| model == shown)?;
        (self.models.len() > 1).then_some([index + 1, self.models.len()])
    }

    pub(crate) fn reload(&mut self) {
        let chosen = if self.together {
            &self.models
        } else {
            self.models.get(self.current..=self.current).unwrap_or_default()
        };
        self.start(chosen.to_vec());
    }

    pub(crate) fn progress(&self) -> Option<&Progress> {
        self.loading.as_ref().map(|loading| &loading.progress)
    }

    /// When to poll again without being woken.
    pub(crate) fn due(&self) -> Option<Instant> {
        self.shown
            .iter()
            .chain(&self.wanted)
            .filter_map(|request| request.watch.as_ref().ok()?.due())
            .min()
    }

    /// The outcome of a load that has just ended. Starts one if files have changed.
    pub(crate) fn poll(&mut self, now: Instant) -> Option<Result<Loaded>> {
        let Some(loading) = &mut self.loading else {
            let requests = self.shown.iter().chain(&self.wanted);
            let has_changed = |request: &&Request| {
                request.watch.as_ref().is_ok_and(|watch| watch.take_change(now))
            };
            let latest = requests.filter(has_changed).fold(None, |_, latest| Some(latest))?;
            self.start(latest.models.clone());
            return None;
        };
        let Outcome { loaded, other_files } = loading.poll()?;
        self.loading = None;
        let trouble = match &mut self.wanted.as_mut()?.watch {
            Ok(watch) => watch.add(&other_files).err().map(|error| error.to_string()),
            Err(error) => Some(error.to_string()),
        };
        Some(loaded.map(|mut loaded| {
            self.shown = self.wanted.take();
            let unnoticed = |cause| format!("changes on disk go unnoticed: {cause}");
            loaded.warnings.extend(trouble.map(unnoticed));
            loaded
        }))
    }

    /// Starts a load. The result of any earlier one will go unheard.
    fn start(&mut self, models: Vec<PathBuf>) {
        let waker = || {
            let wake = Arc::clone(&self.wake);
            move || wake()
        };
        let watch = Watch::new(waker()).and_then(|mut watch| watch.add(&models).map(|()| watch));
        self.loading = Some(Loading::start(models.clone(), self.variant.clone(), waker()));
        self.wanted = Some(Request { models, watch });
    }
}
