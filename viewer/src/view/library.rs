//! The list of models, loaded on another thread and again when they change on disk.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow};
use uvn_raster::import::{Options, Reach};

use super::stage::Stage;
use super::watch::Watch;
use crate::model::{load, stem};

pub(crate) struct Library {
    models: Vec<PathBuf>,
    current: usize,
    together: bool,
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

struct Loading {
    news: Receiver<News>,
    progress: Progress,
}

enum News {
    Step(String, f32),
    Done(Result<Box<Loaded>>),
}

pub(crate) struct Progress {
    pub(crate) doing: String,
    /// The share of the steps that are done.
    pub(crate) done: f32,
    pub(crate) started: Instant,
}

pub(crate) struct Loaded {
    pub(crate) stage: Stage,
    pub(crate) warnings: Vec<String>,
}

impl Library {
    /// `wake` is called, on another thread, when [`poll`](Self::poll) may have news.
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            models: Vec::new(),
            current: 0,
            together: false,
            loading: None,
            shown: None,
            wanted: None,
            wake: Arc::new(wake),
        }
    }

    /// Takes a new list, and loads its first model.
    pub(crate) fn open(&mut self, models: Vec<PathBuf>) {
        (self.models, self.current) = (models, 0);
        self.reload();
    }

    /// Goes on, or back, through the list and round its ends.
    pub(crate) fn step(&mut self, by: isize) {
        let next = self.current.cast_signed() + by;
        self.current = next.rem_euclid(self.models.len().max(1).cast_signed()).cast_unsigned();
        self.together = false;
        self.reload();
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
            .filter_map(|request| request.watch.as_ref().ok()?.due)
            .min()
    }

    /// The outcome of a load that has just ended. Starts one if files have changed.
    pub(crate) fn poll(&mut self, now: Instant) -> Option<Result<Loaded>> {
        let Some(loading) = &mut self.loading else {
            let requests = self.shown.iter_mut().chain(&mut self.wanted);
            let changed = requests.filter_map(|Request { models, watch }| {
                watch.as_mut().ok()?.take_change(now).then(|| models.clone())
            });
            let latest = changed.fold(None, |_, models| Some(models))?;
            self.start(latest);
            return None;
        };
        let outcome = loop {
            match loading.news.try_recv() {
                Ok(News::Step(doing, done)) => {
                    (loading.progress.doing, loading.progress.done) = (doing, done)
                }
                Ok(News::Done(outcome)) => break outcome,
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break Err(anyhow!("loading stopped")),
            }
        };
        self.loading = None;
        Some(outcome.map(|loaded| self.adopt(*loaded)))
    }

    /// Starts a load. The result of any earlier one will go unheard.
    fn start(&mut self, models: Vec<PathBuf>) {
        let wake = Arc::clone(&self.wake);
        let watch =
            Watch::new(move || wake()).and_then(|mut watch| watch.add(&models).map(|()| watch));
        self.wanted = Some(Request { models: models.clone(), watch });

        let ((sender, news), wake) = (channel(), Arc::clone(&self.wake));
        thread::spawn(move || {
            let tell =
                |news| sender.send(news).map(|()| wake()).map_err(|_| anyhow!("no longer wanted"));
            let outcome = load_all(&models, |doing, done| tell(News::Step(doing, done)));
            let _ = tell(News::Done(outcome.map(Box::new)));
        });
        let progress = Progress { doing: String::new(), done: 0.0, started: Instant::now() };
        self.loading = Some(Loading { news, progress });
    }

    fn adopt(&mut self, mut loaded: Loaded) -> Loaded {
        self.shown = self.wanted.take();
        let trouble = self.shown.as_mut().and_then(|shown| match &mut shown.watch {
            Ok(watch) => watch.add(&loaded.stage.other_files).err().map(|error| error.to_string()),
            Err(error) => Some(error.to_string()),
        });
        loaded
            .warnings
            .extend(trouble.map(|cause| format!("changes on disk go unnoticed: {cause}")));
        loaded
    }
}

fn load_all(models: &[PathBuf], tell: impl Fn(String, f32) -> Result<()>) -> Result<Loaded> {
    let options = Options { reach: Reach::Anywhere, ..Options::default() };
    let (mut stage, mut warnings) = (Stage::empty()?, Vec::new());
    for (index, model) in models.iter().enumerate() {
        let (name, done) =
            (stem(model).display(), |part| (index as f32 + part) / models.len() as f32);
        tell(format!("Reading {name}"), done(0.1))?;
        let asset = load(model, &options)?;
        tell(format!("Preparing {name}"), done(0.5))?;
        warnings
            .extend(asset.warnings.iter().map(|warning| format!("{}: {warning}", model.display())));
        stage.add(model, asset);
    }
    Ok(Loaded { stage, warnings })
}
